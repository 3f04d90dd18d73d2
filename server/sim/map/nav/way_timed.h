/* The quickest walk between two points of the lattice, where speeds differ. */
#pragma once

#include "funnel.h"
#include "gate_search.h"

typedef struct TimedWay {
    GateSearch gates;
    PointList turns; /* the result, from the goal back to the start */
    uint32_t work;
    ARRAY(uint8_t) corridor;
    struct PointSearch *points; /* made when first needed */
} TimedWay;

void way_timed_release(TimedWay *way);

/* For two points of one region. It may be a few cells off the best at each end. */
void way_timed_find(TimedWay *way, const PatchMap *map, Point start, Point goal);

/* Point by point, for a short trip. False, leaving `turns` alone, if none costs less than `limit`.
 */
bool way_timed_find_near(TimedWay *way, const PatchMap *map, Point start, Point goal, float limit);
