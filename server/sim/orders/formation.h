/* Where each member of a group goes when they are all ordered to one point. */
#pragma once

#include "world.h"

typedef struct Group {
    uint32_t count;
    const SimSlot *slots;
    const Vec2 *starts; /* where each will be when the order begins */
    Vec2 goal;          /* any finite point */
    bool for_battle;    /* it will fight on the way, so it keeps a wide front if it can */
} Group;

/* Fills in a place for each member. */
void formation_place(const SimWorld *world, const Group *group, Vec2 *places);

/*
 * Up to `count` places on a lattice of `spacing` round `centre`, the nearest by walking first,
 * where a body of `radius` fits. Returns how many there are: at least one.
 */
uint32_t formation_find_room(const SimWorld *world, Vec2 centre, float radius, float spacing,
                             Vec2 *spots, uint32_t count);
