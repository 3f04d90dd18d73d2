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
