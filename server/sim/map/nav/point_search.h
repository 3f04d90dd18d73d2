/* A* over the points of the lattice, within a window between the two ends. */
#pragma once

#include "common/key_heap.h"
#include "patch.h"

enum {
    POINT_WINDOW = 64
};

typedef struct PointSearch {
    Point origin;
    float costs[POINT_WINDOW * POINT_WINDOW];      /* from the start, for those reached */
    uint8_t headings[POINT_WINDOW * POINT_WINDOW]; /* by which each was reached */
    uint64_t reached[POINT_WINDOW], closed[POINT_WINDOW];
    KeyHeap queue;
    uint32_t taken;
} PointSearch;

/* The cost of the quickest way there, or infinity if none costs less than `limit`. */
float point_search_find(PointSearch *search, const PatchMap *map, Point start, Point goal,
                        float limit);

/* The point before this one on the way found. */
static inline Point point_search_before(const PointSearch *search, Point point)
{
    int at = (point.y - search->origin.y) * POINT_WINDOW + point.x - search->origin.x;
    Point step = HEADINGS[search->headings[at]];
    return (Point){point.x - step.x, point.y - step.y};
}
