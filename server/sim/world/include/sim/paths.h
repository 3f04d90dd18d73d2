/* The planner that units use, on a bare map and for one class and size of body. */
#pragma once

#include "common/move_class.h"

typedef struct SimPaths SimPaths;

/* `map` and `moves` must outlive it. */
SimPaths *sim_paths_create(const CellMap *map, const MoveClass *moves, float radius);
void sim_paths_destroy(SimPaths *paths);

typedef struct SimPathSize {
    double length;
    double time; /* at a speed of one cell a second on plain floor */
} SimPathSize;

/* Measures the route that a unit is given. False if there is none. */
bool sim_paths_measure(SimPaths *paths, Vec2 from, Vec2 goal, SimPathSize *size);
