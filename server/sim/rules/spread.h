/* Even places for a number of bodies over the floor of an area. */
#pragma once

#include "grid/grid.h"

typedef ARRAY(Vec2) PlaceList;

/* Where bodies stand already, to a quarter of a cell. */
typedef struct TakenGround {
    uint64_t *bits;
    int width, height;     /* in quarters */
    uint32_t spare_points; /* that searches for the gaps between them may yet try */
    uint32_t scattered;    /* bodies that were put at random, once those were spent */
} TakenGround;

TakenGround taken_ground_create(const CellMap *map);
void taken_ground_add(TakenGround *ground, Vec2 centre, float radius);

typedef struct Spread {
    Vec2 corner, size;
    float radius;
    uint32_t count;
    float scatter; /* from 0 to 1: how much of the room between them chance may use */
    uint64_t random;
    TakenGround *taken; /* kept clear of while there is room; may be NULL */
} Spread;

/*
 * Replaces `places` with spread.count of them, in an order that keeps neighbours close. Bodies fit
 * there unless none fits anywhere in the area, when every place is the area's centre.
 */
void spread_places(const Grid *grid, Spread spread, PlaceList *places);
