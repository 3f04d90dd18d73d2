/* Maps with terrain scattered over them, and how near the least time a lone walker comes there. */
#pragma once

#include "common/bytes.h"
#include "sim/world.h"

typedef enum Scatter {
    SCATTER_LANDSCAPE, /* roads at 1.5, and patches of swamp at 0.5 and mud at 0.25 */
    SCATTER_SPECKS,    /* the same three, drawn for each cell by itself */
    SCATTER_COUNT
} Scatter;

extern const char *const SCATTER_NAMES[SCATTER_COUNT];

/* A scenario with no units, as JSON. Only the map's floor takes terrain. */
ByteWriter terrain_scene(const CellMap *map, Scatter scatter, uint64_t seed);

/*
 * By Dijkstra's search between cells' centres, in eight headings and cutting no closed corner. A
 * cell at a speed of one counts as one. Infinite if there is no way.
 */
double terrain_least_time(const CellMap *map, const MoveClass *moves, Vec2 from, Vec2 goal);

/* The time, likewise, that a new dummy takes to get there. Infinite if it is over `most`. */
double terrain_walked_time(SimWorld *world, Vec2 from, Vec2 goal, double most);
