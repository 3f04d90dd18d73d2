/*
 * What a unit remembers, and the parts that it thinks with. A thought has three steps: look
 * (targeting.c), decide (decide.c) and act (actions.c). Each step says how soon its answer could
 * change, and the unit sleeps until the soonest, or until an order or a hit wakes it.
 */
#pragma once

#include "world.h"

/* So that a distance typed as exactly a range or a sight is within it, however the floats round. */
#define DISTANCE_TOLERANCE 0.0002f

/* The values are stored in saves: append only. */
typedef enum MindFlag {
    MIND_SWINGING = 1 << 0,   /* it lands at busy_until */
    MIND_AT_CELL = 1 << 1,    /* that swing is at the cell at last_seen */
    MIND_STAGGERED = 1 << 2,  /* until busy_until */
    MIND_SLID_EARLY = 1 << 3, /* it was hit before it moved, so its slide ends a tick sooner */
    MIND_HIT = 1 << 4,        /* since its last thought */
    MIND_MUST_SCAN = 1 << 5,
    MIND_TARGET_HIDDEN = 1 << 6, /* so it is making for last_seen */
    MIND_PROVOKED = 1 << 7,      /* its target shot it from further than it would have gone */
    MIND_RETURNING = 1 << 8,     /* to its post */
    MIND_RETREATING = 1 << 9,    /* and picking no fight on the way */
    MIND_STEERED = 1 << 10,
    MIND_BUTTON = 1 << 11,
    MIND_TAPPED = 1 << 12, /* the button was down at some time since its last thought */
    MIND_DONE = 1 << 13,
    MIND_BLOCKED = 1 << 14,
    MIND_ON_LINE = 1 << 15, /* of its route, leg_done along the leg that ends at its waypoint */
    MIND_HAS_CELL = 1 << 16,
    MIND_SAW_LEADER = 1 << 17, /* the unit that it follows, at its order's point */
    MIND_LEASHED = 1 << 18,    /* its stance was defensive at its last thought */
    MIND_NEWBORN = 1 << 19,    /* it has yet to turn */
    MIND_ON_DETOUR = 1 << 20,  /* that has taken it out of sight of its target */
    MIND_ONLY_LOOKING =
        1 << 21,             /* it sleeps until its next scan, and has nothing else to do then */
    MIND_MAKING_DO = 1 << 22 /* with what is in range, since a crowd kept it from a better target */
} MindFlag;

/* Values of Mind.transition beyond those of the brain. */
enum {
    MIND_BY_START = SIM_MAX_TRANSITIONS,
    MIND_BY_STAGGER,
    MIND_BY_TUNING
};

typedef struct Mind {
    uint32_t flags;      /* MindFlag */
    uint32_t ready_at;   /* the first tick at which it may swing again */
    uint32_t busy_until; /* the end of its swing or stagger */
    uint32_t scan_at;
    uint32_t entered_at; /* its state */
    uint32_t hit_at;     /* zero if it never was; for the dead, when they died */
    uint32_t immune_until;
    UnitRef attacker;
    union {
        Vec2 post;
        Vec2 stick; /* instead, while it is steered */
    };
    Vec2 last_seen;
    int16_t facing[2];
    union {
        uint32_t leg_done; /* in LEG_UNITS to a cell */
        uint16_t cell[2];  /* a hopper's instead: where it stands or will land */
    };
    uint16_t waypoint; /* the point of its route that it is heading for */
    uint16_t hop_left; /* ticks until it lands */
    uint8_t came_from; /* the side that its last hop came from, plus one */
    uint8_t state;
    uint8_t transition; /* that took it there */
    uint8_t spare;
} Mind;

/* What a unit is after: its target, that target's last known place, or a cell. */
typedef struct Quarry {
    Mark mark;
    float distance;
    float range; /* its weapon's, or more if it would touch the mark sooner */
    bool exists;
    bool in_range; /* and in view */
} Quarry;

/* One unit, for the length of one thought. */
typedef struct Thinker {
    SimWorld *world;
    Outbox *outbox;
    SimSlot slot;
    uint32_t tick;
    const Unit *unit;
    const SimType *type;
    const SimBehaviour *behaviour;
    Mind *mind;
    UnitRef *target;
    Order *order;
    Vec2 position;
    Quarry quarry;
    uint32_t wake;
    bool held_up; /* by a crowd or the terrain, on its way to its quarry */
    bool going_home;
    bool scans;       /* so it must wake for the next beat */
    bool order_ended; /* so it has to look and decide again */
} Thinker;

Thinker thinker_of(SimWorld *world, SimSlot slot, Outbox *outbox);

static inline bool mind_is(const Mind *mind, uint32_t flags)
{
    return (mind->flags & flags) != 0;
}

static inline void mind_set(Mind *mind, uint32_t flags, bool on)
{
    mind->flags = on ? mind->flags | flags : mind->flags & ~flags;
}

static inline const SimBrainState *thinker_state(const Thinker *self)
{
    return &self->behaviour->brain.states[self->mind->state];
}

static inline Vec2 thinker_post(const Thinker *self)
{
    return mind_is(self->mind, MIND_STEERED) ? self->position : self->mind->post;
}

static inline void wake_by(Thinker *self, uint32_t tick)
{
    self->wake = u32_min(self->wake, u32_max(tick, self->tick + 1));
}

static inline void wake_within(Thinker *self, uint32_t ticks)
{
    wake_by(self, self->tick + ticks);
}

/* Wakes it before a gap that shrinks by `speed` a tick has closed. */
static inline void wake_before_closing(Thinker *self, float gap, float speed)
{
    if (speed > 0) {
        wake_within(self, (uint32_t)float_clamp(gap / speed, 1, UINT16_MAX));
    }
}

/* For what can change unannounced, but need not be noticed in the very tick. */
static inline void wake_soon(Thinker *self)
{
    wake_within(self, world_ticks(self->world, 0.13f));
}

/* For trying again something that has failed. */
static inline void wake_later(Thinker *self)
{
    wake_within(self, world_ticks(self->world, 0.5f));
}

/* think.c */
void thinker_finish_order(Thinker *self);

/* lookout.c: looks on behalf of one or more of the due units, from the first. */
typedef struct Lookout {
    uint32_t count;
    bool excused; /* they need not think, and are asleep again */
} Lookout;
Lookout lookout_keep(SimWorld *world, const SimSlot *due, uint32_t count);

/* decide.c: takes the transitions that hold. */
void thinker_decide(Thinker *self);

/* actions.c: does what its state says. */
void thinker_act(Thinker *self);
/* Sets the facts `done` and `blocked`. */
void thinker_report(Thinker *self, bool done, bool blocked);

/* targeting.c: keeps, drops or picks a target, and fills in the quarry. May end its order. */
void thinker_look(Thinker *self);
void thinker_watch_range(Thinker *self);
void thinker_take_target(Thinker *self, SimSlot slot);
void thinker_drop_target(Thinker *self);

/* sense.c */
Quarry thinker_size_up(const Thinker *self, Mark mark);
/* Whether a swing that ends now would strike the quarry. */
bool thinker_reaches(const Thinker *self, const Quarry *quarry);
/* Whether it can walk to somewhere that has the mark in range. */
bool thinker_can_get_at(const Thinker *self, const Mark *mark);
bool thinker_team_sees(const Thinker *self, SimSlot slot);

/* scan.c */
typedef struct ScanLimits {
    float radius;
    float leash;       /* negative for none */
    bool in_range;     /* take nothing that it would have to move for */
    bool self_defence; /* the radius is that of its self-defence */
} ScanLimits;
/* The best enemy within the limits, which is the one that it has unless another is better. */
SimSlot thinker_scan(const Thinker *self, ScanLimits limits);

/* claims.c: what a team and its allies are already doing to each enemy. Serial phases only. */
typedef struct Claim {
    uint32_t attackers;
    int64_t damage; /* in swings and shots that have yet to land */
} Claim;
void claims_tally(SimWorld *world, SimTeamId team);
/* Adds one unit's target and swing, or with a sign of -1 takes them away. */
void claims_count_unit(SimWorld *world, SimSlot slot, int sign);
/* Adds the outbox's shots, and its hits from `first_hit` on. */
void claims_count_outbox(SimWorld *world, const Outbox *outbox, uint32_t first_hit,
                         SimTeamMask teams);

/* swing.c */
/* Starts a swing at its quarry if that is in range and the weapon is ready. */
void swing_if_able(Thinker *self);
void swing_start(Thinker *self);
void swing_continue(Thinker *self);

/* reaction.c */
void thinker_reel(Thinker *self);
void thinker_lie_dead(Thinker *self);

/* gait.c: walks or hops. */
void gait_halt(Thinker *self, bool firm);
/* True once it is there, or as near as it will get. */
bool gait_go_to(Thinker *self, Vec2 goal, float within);
/* True if it cannot get nearer now. */
bool gait_chase(Thinker *self, Vec2 quarry, float range);
void gait_steer(Thinker *self, Vec2 direction);

/* hop.c: serial phases only, but for one that is in the air. */
/* Claims the nearest free cell. False if there is none. */
bool hop_claim_cell(SimWorld *world, SimSlot slot);
/* Whether its next thought only carries on a hop, and so can be had in parallel. */
bool hop_is_in_the_air(const SimWorld *world, SimSlot slot);
/* False if it stands on its cell, free to think. */
bool hop_is_under_way(const Thinker *self);
void hop_continue(Thinker *self);
/* Each is false if it stays where it is for good reason: it is there, or cannot get nearer. */
bool hop_greedily(Thinker *self, Vec2 goal);
bool hop_by_shortest_path(Thinker *self, Vec2 goal);
void hop_along(Thinker *self, Vec2 direction);
void hopping_begin_pass(SimWorld *world);
void hopping_rebuild(SimWorld *world);
void hopping_release(SimWorld *world);

/* route.c */
void route_join(SimWorld *world, SimSlot slot);
void route_patrol(Thinker *self);
void route_advance(Thinker *self);
/* Whether there is a way to the point of its route that it is heading for. */
bool route_is_open(const Thinker *self);
Vec2 route_next_point(const Thinker *self);
/* Negative for a unit that is no creep. Serial phases only. */
float route_distance_left(const SimWorld *world, SimSlot slot);
void routes_rebuild(SimWorld *world);
void routes_release(SimWorld *world);

/* breach.c: the hostile building that most likely closes its way, or zero. */
SimSlot breach_find_building(const Thinker *self);

/* blocker.c: for a unit under an attack order. */
void blocker_note_headway(Thinker *self);
/* The nearest enemy that it is pressed against, once it has been stuck for a while. Else zero. */
SimSlot blocker_find(Thinker *self);
/* Whether its target, a blocker, still keeps it from the unit that its order names. */
bool blocker_remains(const Thinker *self);

/* company.c: the actions that involve other units than a target. */
uint32_t company_count(const Thinker *self, const SimTest *test, SimTeamMask teams);
void company_seek(Thinker *self);
void company_hunt(Thinker *self);
void company_heal(Thinker *self);

/* facing.c */
Vec2 facing_of(const SimWorld *world, SimSlot slot);
void facing_set(Mind *mind, Vec2 direction);
/* Turns a unit that turns smoothly by one tick's worth. */
void facing_turn(Thinker *self);
/* A unit vector, by the dice. */
Vec2 direction_at_random(uint64_t dice);
