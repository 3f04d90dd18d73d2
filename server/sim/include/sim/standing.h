/* How the match stands. */
#pragma once

#include "sim/world.h"

typedef struct SimTeamView {
    uint32_t alive;
    int32_t lives; /* negative if the team has none to lose */
    int32_t gold;  /* negative if it has no purse */
    uint32_t losses;
    uint64_t damage_dealt;
} SimTeamView;

typedef struct SimResult {
    bool over;
    SimTeamMask winners; /* none in a draw */
    const char *reason;
    uint32_t tick;
} SimResult;

SimTeamView sim_team_view(const SimWorld *world, SimTeamId team);
SimResult sim_result(const SimWorld *world);
/* The latest wave to begin, from 1; zero before the first. */
uint32_t sim_wave(const SimWorld *world);
