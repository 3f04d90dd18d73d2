/* Which units need to be read again, for one who reads them all again and again. */
#pragma once

#include "sim/world.h"

enum {
    SIM_WATCH_RUN = 16 /* slots are told of in runs of so many */
};

typedef struct SimWatchedRun {
    SimTeamMask near_teams; /* only these teams and their allies can see one of its units */
    bool changed;           /* else sim_unit_view gives what it did at the update before */
} SimWatchedRun;

typedef struct SimWatch SimWatch;

/* It serves one world. */
SimWatch *sim_watch_create(void);
void sim_watch_destroy(SimWatch *watch);

/* Between ticks. At the first, every run has changed. */
void sim_watch_update(SimWatch *watch, const SimWorld *world, const Executor *executor);

/* One for each run below sim_slot_end, as of the latest update. */
const SimWatchedRun *sim_watch_runs(const SimWatch *watch);
