/* Runs each unit's state machine. */
#pragma once

#include "combat/combat.h"
#include "move/gaits.h"
#include "orders/orders.h"
#include "vision/vision.h"

/* The values are stored in saves: append only. */
typedef enum MindFlag {
    MIND_MUST_SCAN = 1 << 0,
    MIND_TARGET_HIDDEN = 1 << 1, /* so it is making for last_seen */
    MIND_PROVOKED = 1 << 2,      /* its target shot it from further than it would have gone */
    MIND_RETURNING = 1 << 3,     /* to its post */
    MIND_RETREATING = 1 << 4,    /* and picking no fight on the way */
    MIND_DONE = 1 << 5,
    MIND_BLOCKED = 1 << 6,
    MIND_SAW_LEADER = 1 << 7,       /* the unit that it follows, at its order's point */
    MIND_LEASHED = 1 << 8,          /* its stance was defensive at its last thought */
    MIND_NEWBORN = 1 << 9,          /* it has yet to turn */
    MIND_ON_DETOUR = 1 << 10,       /* that has taken it out of sight of its target */
    MIND_ONLY_LOOKING = 1 << 11,    /* it has nothing to do until its next scan */
    MIND_FALLBACK_TARGET = 1 << 12, /* a crowd kept it from a better target than the one in range */
    MIND_PASSED_OVER = 1 << 13,     /* an enemy that was too far on foot, when it last measured */
    MIND_GAVE_UP = 1 << 14,         /* its leash kept it from the enemy at last_seen */
    MIND_OWES_STEPS = 1 << 15       /* of the state that it has entered */
} MindFlag;

/* Values of Mind.transition beyond those of the brain. */
enum {
    MIND_BY_START = SIM_MAX_TRANSITIONS,
    MIND_BY_STAGGER,
    MIND_BY_TUNING
};

typedef struct Mind {
    Vec2 post;
    Vec2 last_seen; /* its target's place, or the cell that it swings at */
    uint32_t scan_at;
    uint32_t entered_at; /* its state */
    int16_t facing[2];
    uint16_t flags; /* MindFlag */
    uint8_t state;
    uint8_t transition; /* that took it there */
} Mind;

static inline bool mind_is(const Mind *mind, uint16_t flags)
{
    return (mind->flags & flags) != 0;
}

static inline void mind_set(Mind *mind, uint16_t flags, bool on)
{
    mind->flags = on ? mind->flags | flags : mind->flags & ~flags;
}

/* The values are stored in saves: append only. */
typedef enum CastStage {
    CAST_NONE,
    CAST_GIVEN, /* since its last thought, so an order from the same tick does not replace it */
    CAST_APPROACHING,
    CAST_STANDING
} CastStage;

/* The values are stored in saves: append only. */
typedef enum CastCause {
    CAST_AUTOMATIC,
    CAST_OF_ORDER, /* the unit's current order, which ends with it */
    CAST_DIRECT    /* commanded while in range, so the unit's orders wait for it */
} CastCause;

typedef struct Cast {
    UnitRef target;
    Vec2 point;
    uint32_t lands_at;
    SimAbilityId ability;
    uint8_t stage; /* CastStage */
    SimSeat seat;  /* that last told the unit to cast */
    uint8_t cause; /* CastCause */
} Cast;

/* From best to worst. */
typedef enum CastFit {
    CAST_IN_RANGE,
    CAST_NEEDS_A_WALK,
    CAST_OUT_OF_REACH,
    CAST_HAS_NO_TARGET
} CastFit;

typedef struct Senses {
    uint64_t heard;   /* a bit for each signal since its last thought */
    Vec2 mark;        /* zero for none */
    Vec2 post_facing; /* the way that it was placed to look; zero for any */
} Senses;

typedef ARRAY(struct Claim) ClaimList; /* by slot */

typedef struct Brains {
    const SimDefs *defs;
    Core *core;
    const Terrain *terrain;
    Stats *stats;
    Crowd *crowd;
    Travel *travel;
    const Vision *vision;
    Combat *combat;
    Orders *orders;

    Mind *minds;      /* by slot */
    UnitRef *targets; /* by slot; apart, so that finding whose target has died is quick */
    Cast *casts;      /* by slot, in a scenario with abilities */
    Senses *senses;   /* by slot, in one with signals, marks or view cones */
    uint32_t born[SIM_MAX_TEAMS];
    uint64_t lost_targets; /* the slot_run_bit of each that died or left since the last thinking */

    /* Of use for one tick only. */
    uint32_t poll_interval, review_interval; /* see pacing.c */
    float top_speed;
    ClaimList claims;
    ARRAY(struct ThinkWorker) workers;
    ARRAY(uint64_t) turns;     /* of one team's waiting units; see turns.c */
    ARRAY(uint32_t) task_ends; /* in turns */
} Brains;

extern const StateTable brains_tables[];
bool brains_carry_over(Brains *brains, const Brains *old, Error *err);
bool brains_check(const Brains *brains, Error *err);

void brains_rebuild(Brains *brains);
void brains_release(Brains *brains);

/* Sets up a unit that has just spawned. It first thinks in the next tick, unless it is woken. */
void brain_start(Brains *brains, SimSlot slot, Vec2 facing);

/* After a change of type: it stays in the state of the same name, if there is one. */
void brain_morph(Brains *brains, SimSlot slot, const SimType *before);
/* Ends its orders and its cast, and it forgets its target. */
void brain_stop(Brains *brains, SimSlot slot);
/* `place` becomes its mark, unless it is NULL. */
void brain_hear(Brains *brains, SimSlot slot, uint32_t signal, const Vec2 *place);

/* Whether the target is an enemy that one of its weapons can take. */
bool brain_may_attack(Brains *brains, SimSlot slot, SimSlot target);

/* For a rule. The crowd must be sorted. Adds to `work`. */
bool condition_holds(Brains *brains, const SimCondition *condition, const RuleContext *context,
                     uint32_t *work);

RuleContext cast_context(const Crowd *crowd, SimSlot slot, const Cast *cast);
/* Why it could not cast now. Without `cast`, $other is its own target. */
SimRefusal brain_check_cast(Brains *brains, SimSlot slot, SimAbilityId ability, const Cast *cast);
/* Picks a target near the point if it needs one, and draws a steered unit's point into range. */
CastFit brain_aim_cast(Brains *brains, SimSlot slot, Cast *cast);
/* Cancels a cast that it is standing for, or is about to, with the order to cast it. */
void brain_interrupt_cast(Brains *brains, SimSlot slot);
/* Gives up any cast, and leaves its orders as they are. */
void brain_drop_cast(Brains *brains, SimSlot slot);

/* Where a worker of the type must be to work at something. */
Approach job_approach(const SimType *worker, const Hitbox *goal);

/* Every unit that is due decides what to do. */
void brains_think(Brains *brains);

/* Applies a checked SIM_COMMAND_STEER to a unit. Unless it is neutral, it ends the unit's orders.
 */
SimRefusal brain_steer(Brains *brains, SimSlot slot, Vec2 direction, bool attack);

/* From serial phases. A death is told while the unit still lives. */
void brain_note_hit(Brains *brains, const Hit *hit, bool before_thinking);
void brain_note_death(Brains *brains, SimSlot slot);

Vec2 facing_of(const Brains *brains, SimSlot slot);
/* A unit vector, from random bits. */
Vec2 direction_at_random(uint64_t random);
