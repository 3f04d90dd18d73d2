/* The part of a unit type that says how it thinks and fights. docs/brains.md has the meanings. */
#pragma once

#include "sim/language.h"

enum {
    SIM_MAX_BRAIN_STATES = 62, /* with "stagger" and "dead" they fit six bits */
    SIM_MAX_TRANSITIONS = 250,
    SIM_MAX_FURTHER_WEAPONS = 7,
    SIM_NO_STATE = 255,
    SIM_ANY_TYPE = UINT16_MAX
};

typedef enum SimAction {
    SIM_ACTION_WAIT,
    SIM_ACTION_OBEY,
    SIM_ACTION_CHASE,
    SIM_ACTION_ATTACK,
    SIM_ACTION_STRIKE,
    SIM_ACTION_FLEE,   /* distance: to put between itself and the threat */
    SIM_ACTION_SEEK,   /* type; distance: at which to stop */
    SIM_ACTION_HUNT,   /* distance: at which to stop */
    SIM_ACTION_RETURN, /* distance: at which to stop */
    SIM_ACTION_WANDER, /* distance: from its post, or its mark */
    SIM_ACTION_PATROL, /* distance: at which to turn to the next point */
    SIM_ACTION_ROUTE,
    SIM_ACTION_BREACH,
    SIM_ACTION_HEAL,        /* type, distance, amount */
    SIM_ACTION_SUMMON,      /* the first of its steps is the spawn */
    SIM_ACTION_INVESTIGATE, /* distance: from its mark at which to stop */
    SIM_ACTION_COUNT
} SimAction;

/* What is true or false of a unit. Each is a bit in a mask. */
typedef enum SimFact {
    SIM_FACT_TARGET,
    SIM_FACT_IN_RANGE,
    SIM_FACT_READY,
    SIM_FACT_ARMED,
    SIM_FACT_HIT,
    SIM_FACT_DONE,
    SIM_FACT_BLOCKED,
    SIM_FACT_RETURNING,
    SIM_FACT_STICK,
    SIM_FACT_BUTTON,
    SIM_FACT_PLAYER,
    SIM_FACT_GATHERING,
    SIM_FACT_DELIVERING,
    SIM_FACT_BUILDING,

    /* Exactly one of these holds. */
    SIM_FACT_ORDER_NONE,
    SIM_FACT_ORDER_MOVE,
    SIM_FACT_ORDER_ATTACK_MOVE,
    SIM_FACT_ORDER_PATROL,
    SIM_FACT_ORDER_ATTACK,
    SIM_FACT_ORDER_FOLLOW,
    SIM_FACT_ORDER_HOLD,

    /* And one of these, which are in the order of SimStance. */
    SIM_FACT_FIRST_STANCE,
    SIM_FACT_COUNT = SIM_FACT_FIRST_STANCE + SIM_STANCE_COUNT
} SimFact;

typedef struct SimTransition {
    SimCondition condition;
    uint8_t to;
    const char *text; /* for people: "from patrol, when target_distance is below 6" */
} SimTransition;

typedef struct SimBrainState {
    const char *name;
    SimAction action;
    float distance;
    int32_t amount;
    SimTypeId type; /* or SIM_ANY_TYPE */
    uint8_t first_transition, transition_count;
    bool restless; /* its transitions test something that can change in any tick */
    bool around_mark;
    SimRuleId rule;
    SimSteps steps; /* on entering it */
} SimBrainState;

/* When a unit picks targets of its own. An attack-move or a patrol always lets it. */
typedef enum SimFights {
    SIM_FIGHTS_FREELY,
    SIM_FIGHTS_WHEN_ORDERED,
    SIM_FIGHTS_WITHOUT_PLAYER,
    SIM_FIGHTS_COUNT
} SimFights;

/* A state machine, compiled for one type: its parameters have become numbers. */
typedef struct SimBrain {
    const SimBrainState *states;
    const SimTransition *transitions; /* those from any state, and then each state's own */
    uint8_t state_count, transition_count, any_count;
    uint8_t start;
    uint8_t after_stagger; /* SIM_NO_STATE to go on with what it was doing */
    SimFights fights;
    uint32_t actions; /* a bit for each SimAction that it has */
    uint32_t facts;   /* and for each SimFact that it tests */
} SimBrain;

typedef struct SimWeapon {
    float range;
    float reach; /* at least the range */
    float splash;
    float projectile_speed; /* zero if it hits at once */
    int32_t damage;
    uint32_t cooldown; /* at least 1 */
    uint32_t windup;
    bool friendly_fire;
    bool homing;
    bool while_moving;
    uint8_t kind; /* of damage */
    float min_range;
    const SimFilter *targets; /* may be NULL */
} SimWeapon;

typedef enum SimTargeting {
    SIM_TARGETING_NEAREST,
    SIM_TARGETING_WEAKEST,
    SIM_TARGETING_PRIORITY,
    SIM_TARGETING_FIRST,
    SIM_TARGETING_COUNT
} SimTargeting;

typedef enum SimGait {
    SIM_GAIT_WALK,
    SIM_GAIT_HOP_GREEDY,
    SIM_GAIT_HOP_SHORTEST
} SimGait;

typedef struct SimWeight {
    SimTypeId type;
    float weight;
} SimWeight;

typedef struct SimBehaviour {
    SimBrain brain;
    SimWeapon weapon;
    SIM_LIST(SimWeapon) weapons; /* further ones */
    bool armed;
    bool selective;       /* which weapon it can use, if any, depends on the enemy */
    bool fires_by_itself; /* some weapon does */
    bool watches;         /* it has any use for a target */
    bool keeps_target;
    bool retaliates;
    bool avoids_overkill;
    bool interruptible;
    bool knocked_from_attacker; /* rather than against its own facing */

    float sight;
    float lose_sight;    /* at least its sight */
    bool sees_its_range; /* so its sight follows what statuses do to that */
    float cone;          /* the cosine of half its field of view; -1 for all round */
    uint32_t scan_interval;
    SimTargeting targeting;
    float spread;
    const SimWeight *weights;
    uint32_t weight_count;

    SimStance stance;
    float leash;
    float self_defence;
    float follow_distance;

    SimGait gait;
    float turn_share; /* of the remaining angle, each tick; zero to face things at once */

    uint32_t stagger;
    uint32_t immunity;
    float knockback;
    uint32_t corpse_time;

    uint32_t commands; /* a bit for each CommandNeed that its brain meets */
} SimBehaviour;

static inline bool sim_brain_has_action(const SimBrain *brain, SimAction action)
{
    return brain->actions >> action & 1;
}

/* Whether it takes its route to the end and raises `goal` there. */
static inline bool sim_behaviour_is_creep(const SimBehaviour *behaviour)
{
    return sim_brain_has_action(&behaviour->brain, SIM_ACTION_ROUTE);
}

/* For the commands that a brain carries out. Give a unit none that it does not obey. */
static inline bool sim_behaviour_obeys(const SimBehaviour *behaviour, SimCommandKind kind)
{
    return behaviour->commands >> command_info(kind)->needs & 1;
}
