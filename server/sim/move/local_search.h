/*
 * A* over a lattice round one unit, in which standing bodies are obstacles as walls are. It is for
 * the few units that are stuck: everything else takes routes that know only walls.
 */
#pragma once

#include "local_lattice.h"

enum {
    LOCAL_MOST_CORNERS = 24
};

typedef struct LocalWay {
    Vec2 corners[LOCAL_MOST_CORNERS]; /* the last is where it ends */
    uint32_t corner_count;            /* zero if there is none */
    uint32_t work;                    /* as NavPlan.work */
} LocalWay;

/* One thread's scratch memory. */
typedef struct LocalSearch LocalSearch;
LocalSearch *local_search_create(void);
void local_search_destroy(LocalSearch *search);

LocalWay local_search(LocalSearch *search, const Travel *travel, LocalQuery query);
