/* The game round the fight: commands, scripts, spawners, money, buildings and the result. */
#pragma once

#include "units.h"

typedef struct Rules {
    uint32_t next_step;
} Rules;

/* Puts the scenario's units on the map of a new world. */
bool rules_start(SimWorld *world, Error *err);

/* Runs the script's steps, the commands, spawners, training and commanders, in that order. */
void rules_begin_tick(SimWorld *world, const SimCommand *commands, size_t count);

/* Decides whether the match is over. */
void rules_end_tick(SimWorld *world);

/* What combat and brains report, from serial phases. `by` may be SIM_NO_TEAM. */
void rules_note_damage(SimWorld *world, SimTeamId by, int32_t amount);
void rules_note_death(SimWorld *world, SimSlot victim, SimTeamId by);
void rules_hit_cell(SimWorld *world, int x, int y, int32_t damage);
/* Raises `goal`, takes the life and removes the unit. */
void rules_reach_goal(SimWorld *world, SimSlot slot);
