/* What the files of the rules share. */
#pragma once

#include "common/site.h"
#include "common/sort.h"
#include "rules/rules.h"
#include "spread.h"

/* A living creep that finds its own way. */
typedef struct MazingCreep {
    UnitRef ref;
    uint32_t sales; /* of buildings, in its lifetime */
} MazingCreep;

/* A damaged obstacle. They are kept in order of cell. */
typedef struct ObstacleDamage {
    uint32_t cell;
    int32_t damage;
} ObstacleDamage;

typedef struct Broken {
    int x, y;
    Cell was;
} Broken;

typedef struct CreepWay {
    Vec2 from, goal;
    float radius;
    Nav *nav;
} CreepWay;

typedef struct RulesWork {
    /* Derived from the state. */
    uint32_t *spawner_alive;
    uint32_t next_step;
    uint32_t last_scripted_spawn[SIM_MAX_TEAMS]; /* a tick */
    int64_t unit_income[SIM_MAX_TEAMS];

    /* What has happened in this tick, for its end to deal with. */
    SimTeamMask gold_changed, lives_changed;
    SimTeamMask *lost_names; /* for each ending: the teams that lost a unit of its name */
    ARRAY(Broken) broken;

    /* Scratch. */
    SlotList selection, squad;
    uint64_t *selected; /* a bit for each slot, all zero between commands */
    PlaceList places;
    ARRAY(CreepWay) ways;
    SlotList producers;
    ARRAY(uint64_t) idle;
    bool *wave_busy;
} RulesWork;

static const float FARTHEST_POINT = 4 * MAP_MAX_SIDE;

static inline void raise_team_event(Rules *rules, SimEventKind kind, SimTeamId team, int32_t amount)
{
    event_raise(rules->core, (SimEvent){.kind = kind, .team = team, .amount = amount});
}

/* commands.c: checks and applies a command, and raises the event if it is refused. */
void command_run(Rules *rules, const SimCommand *command);

/* selection.c */
bool type_takes(const SimType *type, SimCommandKind kind);
/* Lists in work->selection the distinct units that the sender may command and that take it. */
SimRefusal selection_make(Rules *rules, const SimCommand *command);

/* placement.c: spawns at each of work->places, and lists the new units in work->squad. */
void spawn_at_places(Rules *rules, SimSpawn spawn);
/* The same, over an area from spawn->at, or on that point if the area is zero. */
void spawn_group(Rules *rules, const SimSpawn *spawn, Vec2 area, uint32_t count);
/* As unit_spawn, and enters the unit in the rules' accounts. */
SimSlot rules_spawn(Rules *rules, const SimSpawn *spawn);

/* spawners.c */
void spawners_run(Rules *rules);
void waves_note_cleared(Rules *rules);
/* Whether it will make no more units. */
bool spawner_is_spent(const Rules *rules, uint32_t index);
void spawners_carry_over(Rules *rules, const Rules *old);

/* teams.c */
void team_add_gold(Rules *rules, SimTeamId team, int64_t amount);
bool team_can_afford(const Rules *rules, SimTeamId team, int32_t cost);
void teams_pay_income(Rules *rules);
void teams_raise_changes(Rules *rules);

/* buildings.c */
SimRefusal building_build(Rules *rules, SimSpawn spawn, SimTeamId viewer);
SimRefusal building_sell(Rules *rules, const SimCommand *command);
/* Why closing these floor cells would be wrong, as far as `viewer`, a team or none, can tell. */
SimRefusal site_check(Rules *rules, Site site, const MoveClass *moves, SimTeamId viewer);

/* mazing.c */
bool mazing_would_seal(Rules *rules, Site site, SimTeamId viewer);
/* Counts a sale against every mazing creep. False if one that `seller` sees has had enough. */
bool mazing_allow_sale(Rules *rules, SimTeamId seller);
void mazing_forget_gone(Rules *rules);

/* training.c */
SimRefusal training_add(Rules *rules, const SimSlot *slots, uint32_t count, SimTypeId type,
                        uint32_t wanted);
SimRefusal training_cancel(Rules *rules, SimSlot slot);
void training_set_rally(Rules *rules, SimSlot slot, Vec2 point);
uint32_t training_queue_length(const Rules *rules, SimSlot slot);
void training_note_gone(Rules *rules, SimSlot slot);
/* How many more units a team's `max_units` lets it train or summon. */
uint32_t rules_room_for_units(const Rules *rules, SimTeamId team);
void training_run(Rules *rules);

/* obstacles.c: for SIM_COMMAND_SET_CELL. */
SimRefusal cells_set(Rules *rules, Vec2 corner, Vec2 area, Cell cell);
void rules_hit_cell(Rules *rules, int x, int y, int32_t damage);
void obstacles_break(Rules *rules);

/* commander.c */
void commanders_run(Rules *rules);

/* endings.c */
void endings_note_death(Rules *rules, SimSlot slot);
void endings_decide(Rules *rules);
/* `winner` wins with its allies; SIM_NO_TEAM is a draw. */
void match_award(Rules *rules, SimEndingKind kind, SimTeamId winner);

/* intents.c: a hit from nobody, before thinking. It kills at once. */
void rules_damage(Rules *rules, SimSlot victim, int32_t amount);

/* units.c */
/* Pays the bounty to `by`, which may be SIM_NO_TEAM. */
void rules_note_death(Rules *rules, SimSlot victim, SimTeamId by);
/* Raises `goal`, takes the life and removes the unit. */
void rules_reach_goal(Rules *rules, SimSlot slot);
/* Takes a living unit out of the game without a death. */
void rules_withdraw(Rules *rules, SimSlot slot);

static inline bool creep_is_mazing(const SimDefs *defs, SimTypeId type, SimRouteId route)
{
    return route && defs->routes[route].point_count == 1 &&
           sim_behaviour_is_creep(&defs->types[type].behaviour);
}

/* door.c: fills `places` for a squad that makes for the goal, or empties it if there is no room. */
void door_find_places(Rules *rules, SimSlot trainer, SimTypeId type, Vec2 goal, uint32_t count);
