/* How the match stands. */
#pragma once

#include "sim/world.h"

typedef struct SimTeamView {
    uint32_t alive;
    int32_t lives; /* negative if the team has none to lose */
    int32_t gold;  /* negative if it has no purse */
    uint32_t losses;
    uint64_t damage_dealt;
    bool defeated;
} SimTeamView;

typedef struct SimResult {
    bool over;
    SimTeamMask winners; /* none in a draw */
    SimEndingKind ending;
    const char *reason; /* the ending as scenarios spell it: "time_limit"; "" until it is over */
    uint32_t tick;
} SimResult;

SimTeamView sim_team_view(const SimWorld *world, SimTeamId team);
SimResult sim_result(const SimWorld *world);
/* The latest wave to begin, from 1; zero before the first. */
uint32_t sim_wave(const SimWorld *world);
/* When the next wave begins. Zero if there is none, or it waits for others to be cleared. */
uint32_t sim_next_wave_tick(const SimWorld *world);
/* Each team's living units, of those that a `unit_dies` ending counts. */
void sim_count_for_ending(const SimWorld *world, const SimEnding *ending,
                          uint32_t counts[SIM_MAX_TEAMS]);

/* Whether SIM_COMMAND_SEAT last said so. A loaded world remembers who sat when it was saved. */
bool sim_seat_is_taken(const SimWorld *world, SimTeamId team, SimSeat seat);

typedef struct SimTrainingView {
    SimTypeId queue[SIM_MAX_TRAINING_QUEUE]; /* the first is being trained */
    uint32_t count;
    uint32_t started; /* the tick at which the first began; it takes its type's train_time */
    bool has_rally;
    Vec2 rally;
} SimTrainingView;

/* Units that have, or have had, a training queue or a rally point. They are in order of slot. */
uint32_t sim_trainer_count(const SimWorld *world);
SimSlot sim_trainer_view(const SimWorld *world, uint32_t index, SimTrainingView *view);
