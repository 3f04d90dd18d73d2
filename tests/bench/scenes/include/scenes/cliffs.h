/*
 * Ordinary scenes that each lean on one part of the simulation, and would show it if that part's
 * cost ran away. The field grows with the units, so that their density stays the same.
 */
#pragma once

#include "scenes/scene.h"

/* Knights who see the whole field chase one runner among pillars. */
BenchScene scene_horde(uint32_t units);

/* Two armies that see 40 cells march at each other among pillars, under fog. */
BenchScene scene_far_sight(uint32_t units);

/* Brawlers on the two banks of a river see each other, and cannot meet. */
BenchScene scene_river(uint32_t units);

/* Half of the units hunt the others, who stand at the far side of a wide field. */
BenchScene scene_hunt(uint32_t units);

/* Two hostile armies, each placed on one point. */
BenchScene scene_heaps(uint32_t units);

/* A square of about that many cells closes in one tick, and opens again. It has one unit. */
BenchScene scene_many_cells(uint32_t cells);

/* Deer and wolves whose brains test distances, times, counts and chances. */
BenchScene scene_herds(uint32_t units);

/* Lines of archers who spread their fire and avoid overkill. */
BenchScene scene_volleys(uint32_t units);

/* Creeps walk lanes past towers that shoot the first of them. */
BenchScene scene_lanes(uint32_t units);

/* Two armies of hoppers meet. */
BenchScene scene_hoppers(uint32_t units);
