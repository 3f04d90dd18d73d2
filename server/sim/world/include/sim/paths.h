/* The planner that units use, on a bare map and for one size of body. */
#pragma once

#include "common/cells.h"

typedef struct SimPaths SimPaths;

/* Takes a copy of the cells. */
SimPaths *sim_paths_create(const CellMap *map, float radius);
void sim_paths_destroy(SimPaths *paths);

/* The length of the route that a unit is given. False if there is none. */
bool sim_paths_length(SimPaths *paths, Vec2 from, Vec2 goal, double *length);
