/* Where each member of a group goes when they are all ordered to one point. */
#pragma once

#include "orders/orders.h"

typedef struct Formation {
    ClassMap map; /* its members are of one class */
    uint32_t count;
    const SimSlot *slots;
    const Vec2 *starts; /* where each will be when the order begins */
    Vec2 goal;          /* any finite point */
    bool for_battle;    /* it will fight on the way, so it keeps a wide front if it can */
} Formation;

/* Fills in a place for each member. */
void formation_place(const Orders *orders, const Formation *group, Vec2 *places);

/*
 * Up to `count` places on a lattice of `spacing` round `centre`, the nearest by walking first,
 * where a body of `radius` fits. Returns how many there are: at least one.
 */
uint32_t formation_find_room(ClassMap map, Vec2 centre, float radius, float spacing, Vec2 *spots,
                             uint32_t count);
