/* A breadth-first search over floor in four directions, taken only as far as it is asked to go. */
#pragma once

#include "common/cells.h"
#include "common/memory.h"

#include <stdlib.h>

#define FLOOD_UNREACHED UINT32_MAX

typedef struct Spot {
    int x, y;
} Spot;

enum {
    SIDE_COUNT = 4
};

/* Sides go round, so that a side's opposite is two further on. */
static inline Spot spot_beside(Spot spot, unsigned side)
{
    static const Spot offsets[SIDE_COUNT] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return (Spot){spot.x + offsets[side].x, spot.y + offsets[side].y};
}

static inline bool spot_equal(Spot a, Spot b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int spot_distance(Spot a, Spot b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* Zero is empty. */
typedef struct Flood {
    const CellMap *map;
    uint32_t *steps; /* by cell, plus one; zero until it is reached */
    ARRAY(Spot) reached;
    uint32_t taken;      /* of those, by flood_take */
    ARRAY(Spot) open[2]; /* for flood_head_for */
} Flood;

/* Costs as much as the last search reached, not as much as the map. */
void flood_clear(Flood *flood);
void flood_start(Flood *flood, const CellMap *map, Spot origin);
void flood_release(Flood *flood);

/* The nearest cell that has not been taken yet. False when there is none. */
bool flood_take(Flood *flood, Spot *spot);
/* Reaches the floor beside a cell that was just taken. */
void flood_spread(Flood *flood, Spot spot);

/* Instead of those two: A*, which finds one shortest way to a cell and leaves the rest unreached.
 */
void flood_head_for(Flood *flood, Spot end);

/* From the origin, or FLOOD_UNREACHED. */
uint32_t flood_steps(const Flood *flood, Spot spot);
