/* What every layer shares: the time, who exists, the teams, events and chance. */
#pragma once

#include "common/error.h"
#include "common/executor.h"
#include "common/hash.h"
#include "common/memory.h"
#include "core/state.h"
#include "sim/defs.h"
#include "sim/event.h"

/* A slot, and above it the slot's generation, so that it goes stale when its unit is removed. */
typedef uint32_t UnitRef;

typedef ARRAY(SimSlot) SlotList;

typedef enum Life {
    LIFE_NONE, /* an empty slot */
    LIFE_ALIVE,
    LIFE_DEAD /* shown until it is removed */
} Life;

/* Only serial phases write it, so any unit may read another's while thinking. */
typedef struct Unit {
    UnitRef ref; /* in an empty slot, that of its last unit */
    int32_t hp;
    SimNameId name;
    SimTypeId type;
    SimRouteId route;
    SimTeamId team;
    SimTeamId against;
    SimSeat owner;
    uint8_t life; /* Life */
} Unit;

/* Who did something, with enough to credit it once it is gone. */
typedef struct Source {
    UnitRef ref; /* zero for no unit */
    SimTypeId type;
    SimTeamId team; /* SIM_NO_TEAM for nobody */
    SimSeat seat;
} Source;

// NOLINTBEGIN(bugprone-macro-parentheses): offsetof takes no parentheses round a member
#define SOURCE_FIELDS(name, Row, member)                                 \
    STATE_FIELD(name, Row, member.ref, STATE_UNIT),                      \
        STATE_FIELD(name "_type", Row, member.type, STATE_PAST_TYPE),    \
        STATE_FIELD(name "_team", Row, member.team, STATE_TEAM_OR_NONE), \
        STATE_FIELD(name "_seat", Row, member.seat, STATE_NUMBER)
// NOLINTEND(bugprone-macro-parentheses)

/* A layer's array with a row for each slot. */
typedef struct UnitTable {
    void *pointer; /* to the layer's pointer to the rows */
    size_t row_size;
} UnitTable;

typedef struct TeamState {
    uint64_t damage_dealt;
    uint64_t seats_taken[4]; /* a bit for each seat */
    int32_t lives, gold;
    uint32_t losses;
    uint32_t spare;
} TeamState;

typedef struct Core {
    const SimDefs *defs;
    uint32_t tick;
    const Executor *executor; /* during a tick */
    SimRuleId rule;           /* whose step is taking effect */

    /* By slot. Row zero is an empty slot, so "no unit" can be looked up like any other. */
    Unit *units;
    uint32_t *wake;    /* the tick at which the unit next has to think */
    uint8_t *thoughts; /* how often it has thought, for watchers. It wraps, and is not saved */
    SimSlot slot_end;  /* one past the highest slot ever used */
    uint32_t capacity;
    ARRAY(UnitTable) unit_tables;
    SlotList free_slots;
    uint64_t id_secret; /* saved, but not hashed */

    ARRAY(TeamState) teams;
    uint32_t alive[SIM_MAX_TEAMS];
    ARRAY(SimEvent) events;
    ARRAY(struct IntentBuffer) buffers; /* empty between ticks */
} Core;

/* world.c says what these five are for. Each layer has those that it needs. */
extern const StateTable core_tables[];
bool core_check(const Core *core, Error *err);
void core_rebuild(Core *core);
void core_release(Core *core);

/* Gives a table zeroed rows that follow the slots, unless it has them. Serial phases only. */
void units_open_table(Core *core, UnitTable table);
#define UNITS_OPEN_TABLE(core, rows) units_open_table(core, (UnitTable){rows, sizeof **(rows)})

/* Makes room for slots below `end`, which costs no memory until they are used. */
void units_reserve(Core *core, SimSlot end);
/* Sizes every per-unit table for slots below `end`, zeroing the new rows. */
void units_extend(Core *core, SimSlot end);
/* Zero at the unit limit. Moves the per-unit tables, so drop pointers into them. */
UnitRef units_take_slot(Core *core);
void units_free_slot(Core *core, SimSlot slot);

/* The id that the outside knows it by, and back. Zero for zero, and for a unit that is gone. */
SimUnitId unit_id(const Core *core, UnitRef ref);
SimSlot unit_slot(const Core *core, SimUnitId id);
UnitRef unit_ref(const Core *core, SimUnitId id); /* even of one that is gone */

bool seat_is_taken(const Core *core, SimTeamId team, SimSeat seat);
/* Wakes the team's units if that changes anything. */
void team_set_seat(Core *core, SimTeamId team, SimSeat seat, bool taken);
bool team_has_player(const Core *core, SimTeamId team);
/* Whether a player who could command the unit is seated. */
bool unit_has_player(const Core *core, SimSlot slot);

/* Loops over the slots of the living, and of them and the dead that are still shown. */
#define EACH_LIVING_UNIT(slot, core)                            \
    for (SimSlot slot = 1; (slot) < (core)->slot_end; (slot)++) \
        if ((core)->units[slot].life == LIFE_ALIVE)
#define EACH_UNIT(slot, core)                                   \
    for (SimSlot slot = 1; (slot) < (core)->slot_end; (slot)++) \
        if ((core)->units[slot].life != LIFE_NONE)

static inline SimSlot ref_slot(UnitRef ref)
{
    return ref & SIM_MAX_UNITS;
}

/* Runs of slots share a bit, so that a mask can say of most units that nothing happened to them. */
static inline uint64_t slot_run_bit(SimSlot slot)
{
    return (uint64_t)1 << (slot >> 8 & 63);
}

static inline const SimType *unit_type(const Core *core, SimSlot slot)
{
    return &core->defs->types[core->units[slot].type];
}

static inline const SimRoute *unit_route(const Core *core, SimSlot slot)
{
    return &core->defs->routes[core->units[slot].route];
}

static inline Source unit_source(const Core *core, SimSlot slot)
{
    const Unit *unit = &core->units[slot];
    return (Source){unit->ref, unit->type, unit->team, unit->owner};
}

/* The nearest share of a new full health, so that repeated changes heal nobody. It kills nobody. */
static inline int32_t health_rescaled(int32_t hp, int64_t full_before, int64_t full_now)
{
    int32_t nearest = (int32_t)((hp * full_now + full_before / 2) / full_before);
    return nearest == 0 ? hp > 0 : nearest;
}

/* A product of decimals such as 45 * 0.7 can fall just short of the half that it stands for. */
static inline double round_half_up(double value)
{
    return floor(value + 0.5 + 1e-7);
}

/* The slot of a living unit, or zero. */
static inline SimSlot unit_if_alive(const Core *core, UnitRef ref)
{
    const Unit *unit = &core->units[ref_slot(ref)];
    return unit->ref == ref && unit->life == LIFE_ALIVE ? ref_slot(ref) : 0;
}

/* Makes the unit think at its next chance. Serial phases, or the unit itself. */
static inline void unit_wake(Core *core, SimSlot slot)
{
    core->wake[slot] = 0;
}

static inline SimTeamMask team_enemies(const Core *core, SimTeamId team)
{
    return sim_enemies(core->defs, team);
}

/* Serial phases only. */
static inline void event_raise(Core *core, SimEvent event)
{
    event.tick = core->tick;
    event.rule = event.rule ? event.rule : core->rule;
    ARRAY_PUSH(&core->events, event);
}

/* A duration of the simulation's own, in whole ticks and at least one. */
static inline uint32_t ticks_in(const Core *core, float seconds)
{
    return (uint32_t)float_max(seconds * (float)core->defs->tick_rate + 0.5f, 1);
}

/* What random bits are drawn for. A changed value changes results. */
enum {
    RANDOM_TRAVEL,
    RANDOM_HIT_ORDER = 0xb000,
    RANDOM_THINK_ORDER,
    RANDOM_HOP,
    RANDOM_SUMMON,
    RANDOM_WANDER,
    RANDOM_CHANCE, /* and up, by transition */
    RANDOM_SEED = 0x52550000,
    RANDOM_PLACE,
    RANDOM_RECRUIT,
    RANDOM_SCOUT,
    RANDOM_RULE,
    RANDOM_PICK,
    RANDOM_WORKPLACE
};

/* They depend on the seed, the tick and the arguments, never on the order of calls. */
static inline uint64_t random_bits(const Core *core, uint32_t subject, uint32_t purpose)
{
    uint64_t moment = hash_mix(core->defs->seed, core->tick);
    return hash_mix(moment, (uint64_t)purpose << 32 | subject);
}

/* Heads or tails, once a tick. */
static inline bool random_coin(const Core *core, uint32_t purpose)
{
    return random_bits(core, 0, purpose) & 1;
}
