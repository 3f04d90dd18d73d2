/* The rule language, compiled: filters, amounts, conditions, steps, hooks, statuses and abilities.
 */
#pragma once

#include "sim/command.h"

enum {
    SIM_MAX_TAGS = 256, /* with the names of statuses */
    SIM_MAX_VARS = 128,
    SIM_MAX_ABILITIES = 255,
    SIM_MAX_DAMAGE_KINDS = 32,
    SIM_MAX_SIGNALS = 64,
    SIM_MAX_STACKS = 1000,
    SIM_MAX_VALUE = 1000000000, /* of a var or an amount, either way */
    SIM_MAX_TEXT = 1024         /* bytes that one `say` or message holds */
};

/* The first rows of their tables in SimLanguage. */
enum {
    SIM_VAR_GOLD,
    SIM_VAR_LIVES,
    SIM_DAMAGE_PHYSICAL = 0
};

enum {
    SIM_TAG_UNTARGETABLE,
    SIM_TAG_GHOST,
    SIM_TAG_UNCOMMANDABLE,
    SIM_TAG_HIDDEN,
    SIM_TAG_BUILDING,
    SIM_TAG_SITE
};

typedef struct SimTags {
    uint64_t bits[SIM_MAX_TAGS / 64];
} SimTags;

static inline bool sim_tags_have(const SimTags *tags, uint32_t tag)
{
    return tags->bits[tag / 64] >> tag % 64 & 1;
}

static inline void sim_tags_add(SimTags *tags, uint32_t tag)
{
    tags->bits[tag / 64] |= (uint64_t)1 << tag % 64;
}

static inline void sim_tags_join(SimTags *tags, const SimTags *more)
{
    for (int i = 0; i < SIM_MAX_TAGS / 64; i++) {
        tags->bits[i] |= more->bits[i];
    }
}

#define SIM_LIST(Item)     \
    struct {               \
        const Item *items; \
        uint32_t count;    \
    }

typedef SIM_LIST(uint32_t) SimIdList;
typedef SIM_LIST(char *const) SimNameList;

static inline bool sim_id_list_has(SimIdList list, uint32_t id)
{
    for (uint32_t i = 0; i < list.count; i++) {
        if (list.items[i] == id) {
            return true;
        }
    }
    return false;
}

typedef enum SimScope {
    SIM_OF_MATCH,
    SIM_OF_TEAM,
    SIM_OF_SEAT,
    SIM_OF_UNIT
} SimScope;

typedef struct SimVar {
    const char *name;
    SimScope scope;
    int32_t start, min, max;
    double rate;    /* a second */
    bool is_supply; /* types provide or use it */
    /* The engine's vars for how much of it a worker or a site holds, and a source has given. */
    SimVarId held, taken; /* zero where there is no call for one */
} SimVar;

typedef struct SimVarValue {
    SimVarId var;
    int32_t value;
} SimVarValue;

/* A price, an income or starting values. No var is in it twice. */
typedef SIM_LIST(SimVarValue) SimVarValues;

/* Zero if the var is not in it. */
static inline int32_t sim_value_of(SimVarValues values, SimVarId var)
{
    for (uint32_t i = 0; i < values.count; i++) {
        if (values.items[i].var == var) {
            return values.items[i].value;
        }
    }
    return 0;
}

/* A team meets it with a finished unit of the type, or with the status. One may be SIM_NO_ROW. */
typedef struct SimRequirement {
    SimTypeId type;
    SimStatusId status;
} SimRequirement;

typedef SIM_LIST(SimRequirement) SimRequirements;

/* Where a rule takes a unit, a place, a team or a seat from. */
typedef enum SimRole {
    SIM_STATED, /* in the rule itself */
    SIM_SELF,
    SIM_OTHER,
    SIM_POINT,
    SIM_SEAT
} SimRole;

typedef struct SimPlace {
    SimRole role;
    Vec2 at;
} SimPlace;

/* plus + times * a var or the event's amount, rounded. */
typedef struct SimAmount {
    enum {
        SIM_AMOUNT_CONSTANT,
        SIM_AMOUNT_OF_VAR,
        SIM_AMOUNT_OF_EVENT
    } kind;
    SimVarId var;
    SimRole of;
    SimTeamId team; /* if that is stated */
    double times, plus;
} SimAmount;

typedef enum SimSide {
    SIM_SIDE_ANY,
    SIM_SIDE_ENEMY,
    SIM_SIDE_ALLY
} SimSide;

typedef enum SimPick {
    SIM_PICK_NEAREST,
    SIM_PICK_WEAKEST,
    SIM_PICK_RANDOM
} SimPick;

/* All zeroes takes every living unit that is not untargetable. */
typedef struct SimFilter {
    SimSide side;
    SimRole team_of, owner_of; /* SIM_STATED for the lists */
    SimIdList teams, owners, types, names;
    SimTags tags, without;
    bool takes_untargetable;

    bool has_within, has_area, has_health, has_view;
    bool in_view;
    float within;
    SimPlace around; /* SIM_SELF unless has_around */
    bool has_around;
    Vec2 corner, size;
    float least_health, most_health;

    uint32_t most; /* zero for all */
    SimPick pick;
} SimFilter;

typedef enum SimMeasure {
    SIM_MEASURE_TARGET_DISTANCE, /* infinite without a target */
    SIM_MEASURE_POST_DISTANCE,
    SIM_MEASURE_HEALTH, /* from 0 to 1 */
    SIM_MEASURE_TARGET_HEALTH,
    SIM_MEASURE_TIME,
    SIM_MEASURE_TIME_SINCE_HIT,
    SIM_MEASURE_ALLIES,
    SIM_MEASURE_ENEMIES,
    SIM_MEASURE_CHANCE, /* from 0 to 1; in a transition, drawn once for each visit to a state */
    SIM_MEASURE_CHANCE_PER_SECOND, /* from 0 to 1, drawn each tick */
    SIM_MEASURE_VAR,               /* index */
    SIM_MEASURE_FOUND,             /* by the filter */
    /* One or zero. */
    SIM_MEASURE_SELF, /* meets the filter */
    SIM_MEASURE_OTHER,
    SIM_MEASURE_HEARD,    /* the signal `index` */
    SIM_MEASURE_CAN_CAST, /* the ability `index` */
    SIM_MEASURE_COUNT
} SimMeasure;

typedef enum SimStat {
    SIM_STAT_HP,
    SIM_STAT_SPEED,
    SIM_STAT_SIGHT,
    SIM_STAT_DETECT,
    SIM_STAT_ARMOR,
    SIM_STAT_DAMAGE,
    SIM_STAT_RANGE,
    SIM_STAT_COOLDOWN,
    SIM_STAT_RESIST, /* and up, by kind of damage */
    SIM_STAT_COUNT = SIM_STAT_RESIST + SIM_MAX_DAMAGE_KINDS
} SimStat;

/* Holds when least <= the measure <= most. */
typedef struct SimTest {
    SimMeasure measure;
    double least, most;
    SimStat follows; /* SIGHT or RANGE if a bound is that stat, which statuses may change */
    float within;    /* for counting allies or enemies */
    SimTypeId type;  /* likewise; or SIM_ANY_TYPE */
    uint16_t index;
    SimRole of;     /* whose var */
    SimTeamId team; /* if that is stated */
    const SimFilter *filter;
} SimTest;

/* All zeroes always holds. */
typedef struct SimCondition {
    uint32_t required, forbidden; /* SimFact bits */
    SIM_LIST(SimTest) tests;
} SimCondition;

/* Units that a step is about: $self, $other, those that a filter finds, or the command's name. */
typedef struct SimUnits {
    SimRole role;
    const SimFilter *filter;
    const SimIdList *listed; /* or those that Lua gave by its ids */
} SimUnits;

/* A `call` step. */
typedef struct SimCall {
    const char *function; /* NULL for the next of Lua's own steps whose delay is over */
    uint32_t roles;       /* the loader's note of which of $self and the like there are */
} SimCall;

typedef SIM_LIST(struct SimStep) SimSteps;

/* What is worked out when a step is reached, in place of the fields of its command. */
typedef struct SimOperands {
    SimCondition condition;
    uint32_t delay;
    SimRuleId rule; /* its own, if it has a delay */
    bool is_group;
    SimSteps steps; /* of a group */
    const SimCall *call;
    const struct KeptStep *kept; /* if Lua gave it with a delay */

    SimUnits units, target;
    SimRole point_of, team_of, owner_of;
    SimAmount amount;
} SimOperands;

typedef struct SimStep {
    SimCommand command;
    const SimOperands *operands; /* NULL if the command says it all */
} SimStep;

typedef enum SimHookEvent {
    SIM_ON_SPAWN,
    SIM_ON_GOAL,
    SIM_ON_HIT,
    SIM_ON_DEATH,
    SIM_ON_STRIKE,
    SIM_ON_KILL,
    SIM_ON_EVERY,
    SIM_ON_NEAR,
    SIM_ON_ENTER,
    SIM_ON_LEAVE,
    SIM_ON_SIGNAL,
    SIM_ON_EXPIRE,
    SIM_ON_WAVE,
    SIM_ON_JOIN,
    SIM_ON_QUIT,
    SIM_ON_MESSAGE,
    SIM_HOOK_EVENT_COUNT
} SimHookEvent;

#define SIM_ANY_KEY UINT32_MAX

typedef struct SimHook {
    SimHookEvent event;
    SimRuleId rule;
    SimVarId once;          /* the var that says that it has run; zero if it may run again */
    SimScope owner;         /* SIM_OF_UNIT on a type or a status, else SIM_OF_MATCH */
    uint32_t key;           /* `every`: the interval. Else a signal, a topic or SIM_ANY_KEY */
    const SimFilter *units; /* who can be $self; may be NULL */
    const SimFilter *by;    /* `near`: who. `enter` and `leave`: where */
    SimCondition condition;
    SimSteps steps;
} SimHook;

typedef struct SimHooks {
    const SimHook *items;
    uint32_t count;
    uint32_t events; /* a bit for each SimHookEvent among them */
} SimHooks;

/* In the units of the stat's field: cells a tick, or ticks. */
typedef struct SimModifier {
    SimStat stat;
    double plus, times;
} SimModifier;

enum {
    SIM_DISABLE_MOVE = 1,
    SIM_DISABLE_ATTACK = 2,
    SIM_DISABLE_CAST = 4
};

typedef struct SimStatus {
    const char *name;
    const char *user;  /* the game's own JSON, for clients; "" if none */
    uint32_t duration; /* zero if it is permanent */
    uint32_t stacks;   /* at most */
    SimTags tags;      /* with its name */
    uint8_t disables;
    SIM_LIST(SimModifier) modifiers;
    const SimFilter *affects; /* may be NULL */
    SimHooks hooks;
} SimStatus;

typedef enum SimAim {
    SIM_AIM_NONE,
    SIM_AIM_POINT,
    SIM_AIM_UNIT
} SimAim;

typedef struct SimAbility {
    const char *name;
    const char *description; /* for players; "" if none */
    const char *user;
    SimAim aim;
    const SimFilter *targets; /* for SIM_AIM_UNIT */
    float range;              /* may be infinite */
    uint32_t cast_time, cooldown;
    SimVarId ready_at; /* the var that holds the tick at which its cooldown ends */
    SimVarValues cost;
    SimRequirements requirements;
    uint8_t button; /* from 1; zero for none */
    bool automatic;
    SimRuleId rule;
    SimCondition condition;
    SimSteps steps;
} SimAbility;

/* Something that runs steps, for saying what caused an event and for finding it after a reload. */
typedef struct SimRule {
    const char *name;       /* its place in the scenario: "types.frost.on[0]" */
    const SimHook *hook;    /* if it is one */
    const SimStep *delayed; /* likewise */
} SimRule;

/* The scenario's tables. Every row begins with its name. */
typedef struct SimLanguage {
    SimNameList tags, damage_kinds, signals;
    SIM_LIST(SimVar) vars;
    uint32_t declared_vars; /* the first ones. The rest are the engine's, and are never shown */
    SIM_LIST(SimStatus) statuses;
    SIM_LIST(SimAbility) abilities;
    SIM_LIST(SimRule) rules;  /* the first is unused, so that zero means none */
    SimHooks hooks;           /* the scenario's own */
    uint32_t hooked_events;   /* a bit for each SimHookEvent that anything has a hook for */
    SimTags tags_in_use;      /* of any type or status */
    bool uses_marks;          /* some brain goes to its mark */
    const struct SimLua *lua; /* may be NULL */
} SimLanguage;

static inline bool sim_language_watches_places(const SimLanguage *language)
{
    return language->hooked_events & (1u << SIM_ON_NEAR | 1u << SIM_ON_ENTER | 1u << SIM_ON_LEAVE);
}
