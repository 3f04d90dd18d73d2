#pragma once

#include "stats/stats.h"

/* Makes the types' blocks, and then every unit's. */
void blocks_rebuild(Stats *stats);

/* Gives each var of the match, a team or a seat its row, keeping the values that there are. */
void shared_vars_rebuild(Stats *stats);

void census_rebuild(Stats *stats);
void census_release(Stats *stats);
