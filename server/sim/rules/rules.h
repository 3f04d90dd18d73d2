/* The game round the fight: commands, scripts, spawners, money, buildings and the result. */
#pragma once

#include "units.h"

typedef struct TeamState {
    uint64_t damage_dealt;
    uint64_t seats_taken[4]; /* a bit for each seat */
    int32_t lives, gold;
    uint32_t losses;
    uint32_t spare;
} TeamState;

typedef struct Outcome {
    uint32_t tick;   /* at which the match ended; zero while it runs */
    uint32_t ending; /* SimEndingKind */
    SimTeamMask winners, defeated;
} Outcome;

typedef struct Rules {
    Outcome outcome;
    ARRAY(TeamState) teams;
    ARRAY(struct SpawnerState) spawners;
    ARRAY(struct WaveState) waves; /* those that have begun */
    uint16_t *origins;             /* by slot: the spawner that made the unit, from 1 */
    ARRAY(struct Trainer) trainers;
    ARRAY(struct Mazer) mazers;
    ARRAY(struct Crack) cracks;
    struct RulesWork *work; /* whatever is derived, or lasts no longer than a tick */
} Rules;

/* Puts the scenario's units on the map of a new world, after world_rebuild. */
bool rules_start(SimWorld *world, Error *err);

/* Runs the script's steps, the commands, spawners, training and commanders, in that order. */
void rules_begin_tick(SimWorld *world, const SimCommand *commands, size_t count);

/* Breaks obstacles, pays income, and decides whether the match is over. */
void rules_end_tick(SimWorld *world);

/* For unit_spawn: the centre of the nearest free square for a building. False if none is near. */
bool rules_find_site(const SimWorld *world, Vec2 near, int footprint, Vec2 *centre);
/* For unit_spawn, once the unit is whole. A building's cells close. */
void rules_note_spawn(SimWorld *world, SimSlot slot);

/* What combat and brains report, from serial phases. `by` may be SIM_NO_TEAM. */
void rules_note_damage(SimWorld *world, SimTeamId by, int32_t amount);
/* Once for each death, just before or after unit_mark_dead. */
void rules_note_death(SimWorld *world, SimSlot victim, SimTeamId by);
void rules_hit_cell(SimWorld *world, int x, int y, int32_t damage);
/* Raises `goal`, takes the life and removes the unit. */
void rules_reach_goal(SimWorld *world, SimSlot slot);

/* How many more units a team's `max_units` lets it train or summon. */
uint32_t rules_room_for_units(const SimWorld *world, SimTeamId team);

/* Whether a player who could command the unit is seated. Units are woken when that changes. */
bool rules_unit_has_player(const SimWorld *world, SimSlot slot);

/* Whether it is a kind of cell and, if an obstacle, of a type that the definitions have. */
bool rules_cell_is_valid(const SimDefs *defs, Cell cell);
