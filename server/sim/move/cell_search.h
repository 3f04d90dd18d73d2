/* A breadth-first search over floor in four directions, taken only as far as it is asked to go. */
#pragma once

#include "common/key_heap.h"
#include "move/travel.h"

#define UNREACHED UINT32_MAX

typedef struct CellPoint {
    int x, y;
} CellPoint;

/* Sides go round, so that a side's opposite is two further on. */
static inline CellPoint spot_beside(CellPoint spot, unsigned side)
{
    static const CellPoint offsets[SIDE_COUNT] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    return (CellPoint){spot.x + offsets[side].x, spot.y + offsets[side].y};
}

static inline bool spot_equal(CellPoint a, CellPoint b)
{
    return a.x == b.x && a.y == b.y;
}

static inline int spot_distance(CellPoint a, CellPoint b)
{
    return abs(a.x - b.x) + abs(a.y - b.y);
}

/* Zero is empty. */
typedef struct CellSearch {
    const CellMap *map;
    uint32_t *steps; /* by cell, plus one; zero until it is reached */
    ARRAY(CellPoint) reached;
    uint32_t taken;           /* of those, by cell_search_take */
    ARRAY(CellPoint) open[2]; /* for cell_search_head_for */
    KeyHeap queue;            /* for cell_search_quickest */
} CellSearch;

/* Costs as much as the last search reached, not as much as the map. */
void cell_search_clear(CellSearch *flood);
void cell_search_start(CellSearch *flood, const CellMap *map, CellPoint origin);
void cell_search_release(CellSearch *flood);

/* The nearest cell that has not been taken yet. False when there is none. */
bool cell_search_take(CellSearch *flood, CellPoint *spot);
/* Reaches the floor beside a cell that was just taken. */
void cell_search_spread(CellSearch *flood, CellPoint spot);

/* Instead of those two: A*, which finds one shortest way to a cell and leaves the rest unreached.
 */
void cell_search_head_for(CellSearch *flood, CellPoint end);

/* Likewise, but the way is the quickest over the grid's terrain, and it alone is left reached. */
void cell_search_quickest(CellSearch *flood, const Grid *grid, CellPoint end);

/* From the origin, or UNREACHED. */
uint32_t cell_search_steps(const CellSearch *flood, CellPoint spot);
