/* The vector loops that call each other, or that Kernels lists. */
#pragma once

#include "simd_bodies.h"
#include "simd_cursor.h"
#include "simd_neighbours.h"

void FOR_THIS_BUILD(crowd_sort_row)(Crowd *crowd, int y, CrowdWorker *worker);
void FOR_THIS_BUILD(crowd_load_row)(Crowd *crowd, int y, CrowdWorker *worker);
void FOR_THIS_BUILD(crowd_steer_row)(Crowd *crowd, int y, CrowdWorker *worker);
void FOR_THIS_BUILD(crowd_push_row)(Crowd *crowd, int y, CrowdWorker *worker);
void FOR_THIS_BUILD(crowd_search)(const CrowdIndex *index, CrowdSearch what, CrowdVisitor *visit,
                                  void *context);
float FOR_THIS_BUILD(crowd_standing_area)(const Crowd *crowd, CrowdCircle what);
bool FOR_THIS_BUILD(crowd_is_covered)(const Crowd *crowd, CrowdCircle what);

/* Keeps the lanes whose own steps are long for their size from passing firm bodies. */
void FOR_THIS_BUILD(crowd_block_lanes)(const CrowdIndex *index, uint32_t at, LaneBits quick,
                                       Neighbours neighbours);

/* After its step, sends a parked body back to its place or lets it rest. */
void FOR_THIS_BUILD(crowd_keep_place)(Crowd *crowd, SimSlot slot, float pace);
