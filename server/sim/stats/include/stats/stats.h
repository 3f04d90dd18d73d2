/* What can differ between units of one type, and change while they live: statuses, vars, stats. */
#pragma once

#include "core/core.h"
#include "core/slot_set.h"

/* A unit's type and statuses, resolved. */
typedef struct UnitStats {
    int32_t hp;           /* at full health */
    float speed;          /* zero while it cannot move */
    float expected_speed; /* what others reckon with: the type's, or more if it is faster */
    float sight, lose_sight;
    SimTypeId type;
    uint8_t disables; /* SIM_DISABLE_ bits */
    bool defended;    /* it has armour or resists something */
    bool is_site;     /* it is under construction, and does nothing */
    uint32_t hooked;  /* a bit for each SimHookEvent that its type or a status has a hook for */
    SimWeapon weapon;
    SimTags tags;
    float detect, armor;
    float resist[SIM_MAX_DAMAGE_KINDS];
    SimModifier damage, range, cooldown; /* in all, for its further weapons */
    uint64_t key;                        /* a hash of the type and the statuses */
} UnitStats;

/* A node of a unit's list. It may have stacks of its own, through its team, or both. */
typedef struct ActiveStatus {
    uint32_t next; /* always lower; zero after the last */
    SimStatusId status;
    uint16_t own_stacks, team_stacks;
    SimRuleId rule; /* that last applied it */
    uint32_t since;
    uint32_t ends_at; /* for its own stacks; zero for never */
    Source source;
} ActiveStatus;

typedef struct TeamStatus {
    SimStatusId status;
    uint16_t stacks;
    SimRuleId rule;
    SimTeamId team;
    uint8_t spare;
    uint32_t ends_at;
    Source source;
} TeamStatus;

/* A node of a unit's list. It has grown at its var's rate since then. */
typedef struct UnitVar {
    uint32_t next;
    int32_t value;
    uint32_t since;
    SimVarId var;
    uint16_t spare;
} UnitVar;

typedef struct SharedVar {
    int32_t value;
    SimVarId var;
    SimTeamId team;
    SimSeat seat;
} SharedVar;

/* Where a unit's lists start. */
typedef struct Bearer {
    uint32_t statuses, vars;
    uint32_t born_at;
} Bearer;

/* What a team's units and queues add to a var and take from it. */
typedef struct Supply {
    int64_t provided, used;
} Supply;

typedef struct Stats {
    const SimDefs *defs;
    Core *core;

    Bearer *bearers; /* by slot; NULL in a scenario that has no use for them */
    ARRAY(ActiveStatus) statuses;
    ARRAY(UnitVar) vars;
    uint32_t kept[2]; /* of those two, by the last sweep */
    ARRAY(TeamStatus) team_statuses;
    ARRAY(SharedVar) shared_vars;
    uint64_t hastened;   /* the slot_run_bit of each that its pursuers must look at again */
    uint32_t *work_left; /* by slot, with sites: ticks of one worker until it is finished */

    /* Units with equal stats share a block. The first blocks are the types' own. */
    ARRAY(UnitStats) blocks;
    uint32_t *block_of;              /* by slot; NULL in a scenario without statuses */
    uint32_t *buckets, bucket_count; /* a hash table of the other blocks */
    uint32_t blocks_kept, version;   /* the version changes when blocks are renumbered */
    float largest_detect;

    uint32_t *first_shared; /* by var: its first row in shared_vars */
    uint32_t first_seat[SIM_MAX_TEAMS];
    uint32_t *due; /* by slot, with bearers: no status ends and no timer runs out before this */
    SimTeamMask gold_changed, lives_changed; /* in this tick */

    SlotSet *of_type, *of_name; /* the living units; none has the name zero */
    SimTags gained_tags;        /* those that a unit can have though its type does not */

    /* The rules keep these counts. */
    uint32_t *finished; /* by team and type: living units that are not sites */
    Supply *supplies;   /* by team and declared var */
} Stats;

extern const StateTable stats_tables[];
bool stats_check(const Stats *stats, Error *err);
/* May be called again. */
void stats_rebuild(Stats *stats);
void stats_release(Stats *stats);

/* Gives a new unit its type's stats and vars. */
void stats_start(Stats *stats, SimSlot slot);

/*
 * After a change of its type or statuses. It keeps its share of its health, and is woken, as are
 * any who timed a sleep by its speed. Serial phases only.
 */
void stats_resolve(Stats *stats, SimSlot slot);

/* Frees the nodes and blocks that no unit has, once there are many. Call it between phases. */
void stats_sweep(Stats *stats);

/* Its main weapon is number zero. */
SimWeapon stats_weapon(const Stats *stats, const UnitStats *block, uint32_t number);

/* What armour and resistance leave of a hit. */
int32_t stats_reduce_damage(const UnitStats *block, int32_t damage, uint32_t kind);

/* For a caller that has the unit's type at hand. Valid until the next stats_resolve. */
static inline const UnitStats *stats_of(const Stats *stats, SimSlot slot, SimTypeId type)
{
    return &stats->blocks.items[stats->block_of ? stats->block_of[slot] : type];
}

static inline const UnitStats *unit_stats(const Stats *stats, SimSlot slot)
{
    return stats_of(stats, slot, stats->core->units[slot].type);
}

/* Costs nothing for a tag that the scenario does not use. */
static inline bool unit_has_tag(const Stats *stats, SimSlot slot, uint32_t tag)
{
    return sim_tags_have(&stats->defs->language.tags_in_use, tag) &&
           sim_tags_have(&unit_stats(stats, slot)->tags, tag);
}

static inline float unit_health(const Stats *stats, SimSlot slot)
{
    return (float)stats->core->units[slot].hp / (float)unit_stats(stats, slot)->hp;
}

static inline bool unit_is_site(const Stats *stats, SimSlot slot)
{
    return stats->work_left && stats->work_left[slot];
}

/* The ticks of work that it takes in all. */
static inline uint32_t site_work(const SimType *type)
{
    return u32_max(type->economy.build_time, 1);
}

/* Its type's hooks, which a site is without. */
static inline SimHooks unit_hooks(const Stats *stats, SimSlot slot)
{
    return unit_is_site(stats, slot) ? (SimHooks){0} : unit_type(stats->core, slot)->hooks;
}

/* census.c: for a unit that begins or ceases to live, and round a change of its type. */
void census_add(Stats *stats, SimSlot slot);
void census_remove(Stats *stats, SimSlot slot);

/* statuses.c. These change the list alone: call stats_resolve afterwards. */

#define EACH_STATUS(node, stats, slot)                                                 \
    for (ActiveStatus * (node) =                                                       \
             status_at(stats, (stats)->bearers ? (stats)->bearers[slot].statuses : 0); \
         (node); (node) = status_at(stats, (node)->next))

static inline ActiveStatus *status_at(const Stats *stats, uint32_t index)
{
    return index ? &stats->statuses.items[index] : NULL;
}

static inline uint32_t status_stacks(const Stats *stats, const ActiveStatus *node)
{
    return u32_min((uint32_t)node->own_stacks + node->team_stacks,
                   stats->defs->language.statuses.items[node->status].stacks);
}

/* NULL if it does not have it. */
ActiveStatus *status_find(const Stats *stats, SimSlot slot, SimStatusId status);
/* The same, or else a new node with no stacks. It moves the others. */
ActiveStatus *status_make(Stats *stats, SimSlot slot, SimStatusId status);
/* Unlinks the nodes that have no stacks. */
void statuses_prune(Stats *stats, SimSlot slot);

TeamStatus *team_status_find(const Stats *stats, SimTeamId team, SimStatusId status);

/* vars.c */

/* Whose var is meant. Each scope reads only what it needs. */
typedef struct Holder {
    SimSlot slot;
    SimTeamId team;
    SimSeat seat;
} Holder;

static inline Holder holder_of_unit(const Core *core, SimSlot slot)
{
    return (Holder){slot, core->units[slot].team, core->units[slot].owner};
}

/* False, and zero, if the holder does not have it. */
bool var_read(const Stats *stats, SimVarId var, Holder holder, int32_t *value);
int32_t var_value(const Stats *stats, SimVarId var, Holder holder);
/* Within its bounds. Gold, lives and the engine's vars come into being. True if it changed. */
bool var_write(Stats *stats, SimVarId var, Holder holder, int64_t value);
bool var_add(Stats *stats, SimVarId var, Holder holder, int64_t amount);
/* Gives a unit those of its type's vars that it lacks. */
void vars_give(Stats *stats, SimSlot slot);
/* After a live edit, so that what units' vars have grown so far is counted by the old numbers. */
void vars_carry_over(Stats *stats, const Stats *old);
/* A tick's growth of the vars that are not units'. */
void vars_grow(Stats *stats);

static inline uint32_t ability_ready_at(const Stats *stats, SimSlot slot, const SimAbility *ability)
{
    return (uint32_t)var_value(stats, ability->ready_at, (Holder){.slot = slot});
}

/* economy.c */

/* Why something cannot be had. The refusal says what the index is a row of. */
typedef struct Lack {
    SimRefusal refusal; /* SIM_ACCEPTED if nothing is missing */
    uint16_t index;
} Lack;

/* Each finds the first thing that is missing. */
Lack price_lack(const Stats *stats, SimVarValues price, Holder holder);
Lack supply_lack(const Stats *stats, SimVarValues uses, uint32_t units, SimTeamId team);
Lack requirements_lack(const Stats *stats, SimRequirements requirements, SimTeamId team);
Lack ability_lack(const Stats *stats, const SimAbility *ability, Holder holder);

bool requirement_is_met(const Stats *stats, SimRequirement requirement, SimTeamId team);

static inline uint32_t team_finished(const Stats *stats, SimTeamId team, SimTypeId type)
{
    return stats->finished[team * stats->defs->type_count + type];
}

/* `provided` includes the var's own value, and is no more than its maximum. */
Supply team_supply(const Stats *stats, SimTeamId team, SimVarId var);

/* Enters a living unit in its team's counts, or with a sign of -1 takes it out. */
void team_count_unit(Stats *stats, SimSlot slot, int sign);
/* Likewise for so many units that are in a queue. */
void team_count_uses(Stats *stats, SimTeamId team, SimVarValues uses, int64_t units);

/* What a worker carries, or what was paid for a site. */
int32_t unit_load(const Stats *stats, SimSlot slot, SimVarId var);
void unit_add_load(Stats *stats, SimSlot slot, SimVarId var, int32_t amount);
/* What is left of its `yields`. */
int32_t unit_stock(const Stats *stats, SimSlot slot, SimVarId var);
