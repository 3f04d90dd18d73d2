/*
 * A* over a lattice round one unit, in which standing bodies are obstacles as walls are. It is for
 * the few units that are stuck: everything else takes routes that know only walls.
 */
#pragma once

#include "move/travel.h"

enum {
    LOCAL_MOST_CORNERS = 24
};

/* Which standing bodies close the way. Each includes those before it. */
typedef enum Obstacles {
    OBSTACLES_FIRM,    /* enemies, and friends that fight or hold */
    OBSTACLES_WAITING, /* friends that queue */
    OBSTACLES_IDLE     /* friends that would step aside */
} Obstacles;

typedef struct LocalQuery {
    SimSlot slot;
    Approach goal;
    Obstacles obstacles;
    uint32_t region; /* unless zero, any place in this region of the map will do for the goal */
    uint32_t most_nodes;
    bool avoids_jams; /* on a coarser lattice, and so further */
    bool settles;     /* for the nearest free place, if the goal cannot be had */
} LocalQuery;

typedef struct LocalWay {
    Vec2 corners[LOCAL_MOST_CORNERS]; /* the last is where it ends */
    uint32_t corner_count;            /* zero if there is none */
    uint32_t work;                    /* as NavPlan.work */
} LocalWay;

/* Between the nodes of the lattice. */
static inline float local_spacing(const Body *body)
{
    return body->radius < 0.3f ? 0.25f : 0.5f;
}

/* One thread's scratch memory. */
typedef struct LocalSearch LocalSearch;
LocalSearch *local_search_create(void);
void local_search_destroy(LocalSearch *search);

LocalWay local_search(LocalSearch *search, const Travel *travel, LocalQuery query);

/* Whether the unit, put at the place, would overlap an obstacle. */
bool is_obstructed(const Travel *travel, SimSlot slot, Vec2 place, Obstacles obstacles);
