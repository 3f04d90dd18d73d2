/* What the files of the rules share. */
#pragma once

#include "common/integer.h"
#include "common/site.h"
#include "rules/spread.h"
#include "sim/standing.h"
#include "world.h"

typedef struct SpawnerState {
    uint32_t made;
    uint32_t last; /* the tick of its latest batch; zero before the first */
} SpawnerState;

typedef struct WaveState {
    uint32_t started, cleared; /* ticks; `cleared` is zero until it is */
} WaveState;

typedef struct Trainer {
    UnitRef ref;
    uint32_t started;
    Vec2 rally;
    int32_t paid[SIM_MAX_TRAINING_QUEUE]; /* costs may be tuned before it is given back */
    SimTypeId queue[SIM_MAX_TRAINING_QUEUE];
    uint8_t count;
    uint8_t has_rally;
    uint16_t spare;
} Trainer;

/* A living creep that finds its own way. */
typedef struct Mazer {
    UnitRef ref;
    uint32_t sales; /* of buildings, in its lifetime */
} Mazer;

/* A damaged obstacle. They are kept in order of cell. */
typedef struct Crack {
    uint32_t cell;
    int32_t damage;
} Crack;

typedef struct Broken {
    int x, y;
    Cell was;
} Broken;

typedef struct Way {
    Vec2 from, goal;
    float radius;
} Way;

typedef ARRAY(SimSlot) SlotList;

/* The living units of one name, in order of slot. A stale list holds those and maybe more. */
typedef struct Namesakes {
    SlotList slots;
    bool stale;
} Namesakes;

typedef struct RulesWork {
    /* Derived from the state. */
    Namesakes *names;
    uint32_t name_count;
    uint32_t *spawner_alive;
    uint32_t next_step;
    uint32_t last_scripted_spawn[SIM_MAX_TEAMS]; /* a tick */
    int64_t unit_income[SIM_MAX_TEAMS];

    /* What has happened in this tick, for its end to deal with. */
    SimTeamMask gold_changed, lives_changed;
    SimTeamMask *bereaved; /* for each ending: the teams that lost a unit of its name */
    ARRAY(Broken) broken;

    /* Scratch. */
    SlotList selection, squad;
    uint64_t *selected; /* a bit for each slot, all zero between commands */
    PlaceList places;
    ARRAY(Way) ways;
    SlotList teachers;
    ARRAY(uint64_t) idle;
    bool *wave_busy;
} RulesWork;

static const float FARTHEST_POINT = 4 * MAP_MAX_SIDE;

/* What the dice are thrown for. Other modules number their purposes from zero. */
enum {
    DICE_SEED = 0x52550000,
    DICE_PLACE,
    DICE_RECRUIT,
    DICE_SCOUT
};

static inline bool match_is_over(const SimWorld *world)
{
    return world->rules.outcome.tick != 0;
}

static inline bool team_is_defeated(const SimWorld *world, SimTeamId team)
{
    return world->rules.outcome.defeated & sim_team_bit(team);
}

static inline void raise_team_event(SimWorld *world, SimEventKind kind, SimTeamId team,
                                    int32_t amount)
{
    world_raise(world, (SimEvent){.kind = kind, .team = team, .amount = amount});
}

/* commands.c: checks and applies a command, and raises the event if it is refused. */
void command_run(SimWorld *world, const SimCommand *command);

/* selection.c */
bool type_takes(const SimType *type, SimCommandKind kind);
/* Lists in work->selection the distinct units that the sender may command and that take it. */
SimRefusal selection_make(SimWorld *world, const SimCommand *command);

/* namesakes.c */
void namesakes_note_spawn(SimWorld *world, SimSlot slot);
void namesakes_note_gone(SimWorld *world, SimSlot slot);
/* Valid until a unit next spawns. */
const SlotList *namesakes_of(SimWorld *world, SimNameId name);

/* placement.c: spawns at each of work->places, and lists the new units in work->squad. */
void spawn_at_places(SimWorld *world, SimSpawn spawn);
/* The same, over an area from spawn->at, or on that point if the area is zero. */
void spawn_group(SimWorld *world, const SimSpawn *spawn, Vec2 area, uint32_t count);

/* spawners.c */
void spawners_run(SimWorld *world);
void waves_note_cleared(SimWorld *world);
/* Whether it will make no more units. */
bool spawner_is_spent(const SimWorld *world, uint32_t index);
void spawners_carry_over(SimWorld *world, const SimWorld *old);

/* teams.c */
void team_add_gold(SimWorld *world, SimTeamId team, int64_t amount);
bool team_can_afford(const SimWorld *world, SimTeamId team, int32_t cost);
void team_set_seat(SimWorld *world, SimTeamId team, SimSeat seat, bool taken);
bool team_has_player(const SimWorld *world, SimTeamId team);
void teams_pay_income(SimWorld *world);
void teams_raise_changes(SimWorld *world);

/* buildings.c */
SimRefusal building_build(SimWorld *world, SimSpawn spawn, SimTeamId viewer);
SimRefusal building_sell(SimWorld *world, const SimCommand *command, const SlotList *selection);
void building_set_cells(SimWorld *world, SimSlot slot, Cell cell);
/* Why closing these floor cells would be wrong, as far as `viewer`, a team or none, can tell. */
SimRefusal site_check(SimWorld *world, Site site, SimTeamId viewer);

/* mazing.c */
bool creep_is_mazing(const SimDefs *defs, SimTypeId type, SimRouteId route);
bool way_is_open(const Grid *grid, Nav *nav, Vec2 from, Vec2 goal, float radius);
bool mazing_would_seal(SimWorld *world, Site site, SimTeamId viewer);
/* Counts a sale against every mazing creep. False if one that `seller` sees has had enough. */
bool mazing_allow_sale(SimWorld *world, SimTeamId seller);
void mazing_forget_gone(SimWorld *world);

/* training.c */
SimRefusal training_add(SimWorld *world, const SimSlot *slots, uint32_t count, SimTypeId type,
                        uint32_t wanted);
SimRefusal training_cancel(SimWorld *world, SimSlot slot);
void training_set_rally(SimWorld *world, SimSlot slot, Vec2 point);
uint32_t training_queue_length(const SimWorld *world, SimSlot slot);
void training_note_gone(SimWorld *world, SimSlot slot);
void training_run(SimWorld *world);

/* obstacles.c: for SIM_COMMAND_SET_CELL. */
SimRefusal cells_set(SimWorld *world, Vec2 corner, Vec2 area, Cell cell);
void obstacles_break(SimWorld *world);

/* commander.c */
void commanders_run(SimWorld *world);

/* endings.c */
void endings_note_death(SimWorld *world, SimSlot slot);
void endings_decide(SimWorld *world);
/* `winner` wins with its allies; SIM_NO_TEAM is a draw. */
void match_award(SimWorld *world, SimEndingKind kind, SimTeamId winner);

/* rules.c: takes a living unit out of the game without a death. */
void rules_withdraw(SimWorld *world, SimSlot slot);
