/* The game round the fight: commands, scripts, spawners, money, buildings and the result. */
#pragma once

#include "lifecycle/lifecycle.h"

typedef struct MatchOutcome {
    uint32_t tick;   /* at which the match ended; zero while it runs */
    uint32_t ending; /* SimEndingKind */
    SimTeamMask winners, defeated;
} MatchOutcome;

typedef struct SpawnerState {
    uint32_t made;
    uint32_t last; /* the tick of its latest batch; zero before the first */
} SpawnerState;

typedef struct WaveState {
    uint32_t started, cleared; /* ticks; `cleared` is zero until it is */
} WaveState;

enum {
    RALLY_ON_GROUND = 1,
    RALLY_ON_SOURCE
};

typedef struct Trainer {
    UnitRef ref;
    uint32_t started;
    Vec2 rally;
    int32_t
        paid[SIM_MAX_TRAINING_QUEUE]; /* in gold, as costs may be tuned before it is given back */
    SimTypeId queue[SIM_MAX_TRAINING_QUEUE];
    uint8_t count;
    uint8_t has_rally; /* RALLY_ON_GROUND or RALLY_ON_SOURCE, if so */
    uint16_t spare;
} Trainer;

/* A step that is waiting out its delay. Its context's rule says which. */
typedef struct DelayedStep {
    RuleContext context;
    uint32_t due;
} DelayedStep;

/* A unit that is within the reach of a `near` hook, or in the area of an `enter` or a `leave`. */
typedef struct Contact {
    UnitRef self; /* zero for an area */
    UnitRef other;
    SimRuleId rule;
    uint16_t spare;
} Contact;

typedef ARRAY(Contact) ContactList;

typedef struct Rules {
    const SimDefs *defs;
    Core *core;
    Terrain *terrain;
    Stats *stats;
    Crowd *crowd;
    Travel *travel;
    const Vision *vision;
    Combat *combat;
    Orders *orders;
    Brains *brains;
    Lifecycle *lifecycle;

    MatchOutcome outcome;
    ARRAY(SpawnerState) spawners;
    ARRAY(WaveState) waves; /* those that have begun */
    uint16_t *origins;      /* by slot: the spawner that made the unit, from 1 */
    ARRAY(Trainer) trainers;
    ARRAY(struct MazingCreep) mazing_creeps;
    ARRAY(struct ObstacleDamage) damaged_cells;
    ARRAY(struct CellHarvest) harvests;
    ARRAY(DelayedStep) delayed;
    ContactList contacts;
    ARRAY(uint8_t) lua_state, lua_steps; /* see sandbox/data.c and kept_steps.c */
    ARRAY(char) texts;                   /* of this tick's events */
    struct RulesWork *work;              /* whatever is derived, or lasts no longer than a tick */
} Rules;

extern const StateTable rules_tables[];
bool rules_carry_over(Rules *rules, const Rules *old, Error *err);
/* After a live edit, which may have changed whom they affect. */
void team_statuses_refresh(Rules *rules);
bool rules_check(const Rules *rules, Error *err);
void rules_rebuild(Rules *rules);
void rules_release(Rules *rules);

/* Puts the scenario's units on the map of a new world, once that has been rebuilt. */
bool rules_start(Rules *rules, Error *err);

/* Runs the script's steps, the commands, spawners and training, in that order. */
void rules_begin_tick(Rules *rules, const SimCommand *commands, size_t count);

/* Applies what units intend: healing, then every hit, and only then the deaths. */
void rules_resolve_intents(Rules *rules);

/* Runs the hooks and delayed steps, breaks obstacles, pays income, and decides whether the match is
 * over. */
void rules_end_tick(Rules *rules);

/* A player's command, to units of the team whichever seat owns them. A refusal raises no event. */
SimRefusal rules_command_for_team(Rules *rules, SimTeamId team, SimCommand command,
                                  const SimSlot *slots, uint32_t count);

bool type_takes(const SimType *type, SimCommandKind kind);
/* NULL if it has no queue and no rally point. */
Trainer *trainer_find(const Rules *rules, SimSlot slot);
uint32_t training_queue_length(const Rules *rules, SimSlot slot);

/* Waves, `max_alive`, `max_units` and endings go by a unit's type, whatever its statuses. */
static inline bool type_is_counted(const SimType *type)
{
    return !sim_tags_have(&type->tags, SIM_TAG_UNTARGETABLE);
}

static inline bool match_is_over(const Rules *rules)
{
    return rules->outcome.tick != 0;
}

static inline bool team_is_defeated(const Rules *rules, SimTeamId team)
{
    return rules->outcome.defeated & sim_team_bit(team);
}

/* UINT64_MAX if no wave is left, or the next waits for others to be cleared. */
uint64_t rules_next_wave_tick(const Rules *rules);
