/* The two ways to find a walk between two points of the lattice. Both note it in a funnel. */
#pragma once

#include "frontier.h"
#include "legs.h"

/* What things cost, in the units of NavPlan.work. */
enum {
    WORK_OF_SEARCH = 60,
    WORK_OF_NODE = 8,
    WORK_OF_CORNER = 3,
    WORK_OF_LINE = 4,
    WORK_OF_CREVICE_SPOT = 300,
    WAVEFRONT_ROWS_PER_WORK = 6,
    LINE_CELLS_PER_WORK = 12
};

/* Plots of one level, from `first` on. */
typedef struct ChunkRange {
    Point first, count;
} ChunkRange;

typedef struct Way {
    const Hierarchy *hierarchy;
    Point start, goal;
    uint32_t work;
    ChunkRange opened[MAX_LEVELS]
                     [2]; /* round each end: the blocks that are searched child by child */
    Frontier frontier;
    Funnel funnel;
    Legs legs;
} Way;

/*
 * Through portals, over any distance. It may be a few cells off the best at each end, and is sure
 * to find a walk only when the two points are in different regions of tiles.
 */
bool way_through_portals(Way *way);

/* Point by point, within WAVEFRONT_SIDE square and no longer than about `longest` cells. */
bool way_by_wavefront(Way *way, float longest);
