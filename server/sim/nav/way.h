/* The two ways to find a walk between two points of the lattice. Both note it in a funnel. */
#pragma once

#include "nav/frontier.h"
#include "nav/funnel.h"

typedef struct Way {
    const Atlas *atlas;
    Point start, goal;
    uint32_t work;
    Frontier frontier;
    Funnel funnel;
    ARRAY(uint32_t) trail; /* nodes, from the goal back */
} Way;

/*
 * Through portals, over any distance. It may be a few cells off the best at each end, and is sure
 * to find a walk only when the two points are in different regions of tiles.
 */
bool way_through_portals(Way *way);

/* Point by point, within FLOOD_SIDE square and no longer than about `longest` cells. */
bool way_by_flood(Way *way, float longest);
