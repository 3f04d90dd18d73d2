/*
 * What a unit remembers, and the parts that it thinks with. A thought has three steps: look
 * (targeting.c), decide (decide.c) and act (actions.c). Each step says how soon its answer could
 * change, and the unit sleeps until the soonest, or until an order or a hit wakes it.
 */
#pragma once

#include "ai/brains.h"

/* So that a distance typed as exactly a range or a sight is within it, however the floats round. */
#define DISTANCE_TOLERANCE 0.0002f

/* What a unit is after: its target, that target's last known place, or a cell. */
typedef struct Target {
    Hitbox hitbox;
    float distance;
    float range; /* its weapon's, or more if it would touch the hitbox sooner */
    float edge;  /* how much nearer than its centre a building of several cells begins */
    bool exists;
    bool in_range;  /* and in view */
    uint8_t weapon; /* the one for it: zero for its main one */
} Target;

/* In place of a weapon's number. */
enum {
    WEAPONS_TOO_NEAR = SIM_MAX_FURTHER_WEAPONS + 1,
    NO_WEAPON
};

/* One worker's scratch memory. */
typedef struct ThinkWorker {
    struct SearchCache *searches;            /* NULL until it is needed */
    ClaimList claims;                        /* what its task has added to the shared ones */
    ARRAY(struct ClaimChange) claim_changes; /* in this pass */
    uint32_t changes_hidden;                 /* those of its earlier tasks */
    char against_false_sharing[64];
} ThinkWorker;

/* One unit, for the length of one thought. */
typedef struct Thinker {
    Brains *brains;
    Core *core;
    const Terrain *terrain;
    const Crowd *crowd;
    IntentBuffer *buffer;
    SimSlot slot;
    uint32_t tick;
    uint32_t worker;
    const Unit *unit;
    const SimType *type;
    const SimBehaviour *behaviour;
    const UnitStats *stats;
    Mind *mind;
    Fighter *fighter;
    Stick *stick; /* NULL unless a player steers it */
    UnitRef *target_ref;
    UnitOrder *order;
    Vec2 position;
    Target target;
    uint32_t wake;
    bool held_up; /* by a crowd or the terrain, on its way to its target */
    bool going_home;
    bool scans;       /* so it must wake for the next beat */
    bool has_scanned; /* in this thought */
    bool order_ended; /* so it has to look and decide again */
    bool one_weapon;  /* it thinks for stats->weapon alone */
} Thinker;

/* In place and field by field: clearing or copying the whole struct would stall each thought. */
static inline void thinker_init(Thinker *self, Brains *brains, SimSlot slot, IntentBuffer *buffer)
{
    self->brains = brains;
    self->core = brains->core;
    self->terrain = brains->terrain;
    self->crowd = brains->crowd;
    self->buffer = buffer;
    self->slot = slot;
    self->tick = brains->core->tick;
    self->worker = 0;
    self->unit = &brains->core->units[slot];
    self->type = unit_type(brains->core, slot);
    self->behaviour = &self->type->behaviour;
    self->stats = unit_stats(brains->stats, slot);
    self->mind = &brains->minds[slot];
    self->fighter = &brains->combat->fighters[slot];
    self->stick = unit_stick(brains->orders, slot);
    self->target_ref = &brains->targets[slot];
    self->order = &brains->orders->current[slot];
    self->position = brains->crowd->bodies[slot].position;
    self->target = (Target){0};
    self->wake = UINT32_MAX;
    self->held_up = self->going_home = self->scans = self->has_scanned = false;
    self->order_ended = self->one_weapon = false;
}

/* Where it can go, and what hides things from it. */
static inline const Grid *thinker_grid(const Thinker *self)
{
    return self->terrain->classes[self->type->moves].grid;
}

static inline const Nav *thinker_nav(const Thinker *self)
{
    return self->terrain->classes[self->type->moves].nav;
}

/* Whether no wall hides the hitbox, which is `distance` away. */
static inline bool thinker_in_view(const Thinker *self, const Hitbox *hitbox, float distance)
{
    return hitbox->flies || grid_in_view(thinker_grid(self), self->position, hitbox->at, distance);
}

static inline void thinker_finish_order(Thinker *self)
{
    order_finish(self->brains->orders, self->slot);
    self->order->fresh = true;
    self->order_ended = true;
}

static inline bool thinker_has_button(const Thinker *self)
{
    return self->stick && (self->stick->button || self->stick->tapped);
}

static inline const SimBrainState *thinker_state(const Thinker *self)
{
    return &self->behaviour->brain.states[self->mind->state];
}

static inline Vec2 thinker_post(const Thinker *self)
{
    return self->stick ? self->position : self->mind->post;
}

/* Its post, until it has a mark. */
static inline Vec2 thinker_mark(const Thinker *self)
{
    Vec2 mark = self->brains->senses[self->slot].mark;
    return vec2_equal(mark, vec2(0, 0)) ? thinker_post(self) : mark;
}

static inline void mind_enter(Mind *mind, const SimBrain *brain, uint8_t state, uint8_t transition,
                              uint32_t tick)
{
    mind->state = state;
    mind->transition = transition;
    mind->entered_at = tick;
    mind_set(mind, MIND_DONE | MIND_BLOCKED, false);
    mind_set(mind, MIND_OWES_STEPS, brain->states[state].steps.count > 0);
}

static inline uint32_t fact(unsigned which, bool holds)
{
    return (uint32_t)holds << which;
}

static inline bool facts_allow(const SimCondition *condition, uint32_t facts)
{
    return (facts & (condition->required | condition->forbidden)) == condition->required;
}

static inline void wake_by(Thinker *self, uint32_t tick)
{
    self->wake = u32_min(self->wake, u32_max(tick, self->tick + 1));
}

static inline void wake_within(Thinker *self, uint32_t ticks)
{
    wake_by(self, self->tick + ticks);
}

/* Wakes it before a gap that shrinks by `speed` a tick, on plain floor, has closed. */
static inline void wake_before_closing(Thinker *self, float gap, float speed)
{
    if (speed > 0) {
        wake_within(
            self, (uint32_t)float_clamp(gap / (speed * self->terrain->most_speed), 1, UINT16_MAX));
    }
}

/* For what can change unannounced, but need not be noticed in the very tick. */
static inline void wake_soon(Thinker *self)
{
    wake_within(self, u32_max(ticks_in(self->core, 0.13f), self->brains->poll_interval / 2));
}

/* For trying again something that has failed. */
static inline void wake_later(Thinker *self)
{
    wake_within(self, ticks_in(self->core, 0.5f));
}

static inline void thinker_set_fact(Thinker *self, uint16_t flag, bool holds)
{
    SimFact which = flag == MIND_DONE ? SIM_FACT_DONE : SIM_FACT_BLOCKED;
    if (holds != mind_is(self->mind, flag) && self->behaviour->brain.facts >> which & 1) {
        wake_within(self, 1);
    }
    mind_set(self->mind, flag, holds);
}

/* Sets the facts `done` and `blocked`. */
static inline void thinker_report(Thinker *self, bool done, bool blocked)
{
    thinker_set_fact(self, MIND_DONE, done);
    thinker_set_fact(self, MIND_BLOCKED, blocked);
}

/* pacing.c: how soon to look again at what cannot announce itself. */

void pacing_update(Brains *brains);
/* For a search that may well find nothing: whether to make it in this thought. Wakes it for the
 * next. */
bool search_is_due(Thinker *self, uint32_t interval);
/* For what may change in any tick. */
void wake_to_poll(Thinker *self);
/* For something that moves, and is that far away. */
void wake_to_track(Thinker *self, float distance);
/* How far out an enemy must be, for it not to come within `radius` before the next poll. */
float alert_distance(const Brains *brains, float radius, float own_speed);
/* For one that looks for enemies within `radius` every `interval` ticks, and has found none. */
uint32_t ticks_to_next_search(const Thinker *self, float radius, uint32_t interval);
static inline bool match_is_large(const Brains *brains)
{
    return brains->poll_interval > 1;
}
/* Whether it is so large that units look round less often once they are settled in a fight. */
bool match_is_huge(const Brains *brains);
/* For a chaser, as wake_before_closing. */
void wake_before_meeting(Thinker *self, float gap, float speed);
/* For one that has a target, in case nothing else wakes it. */
void wake_to_review(Thinker *self);
/* For a chaser that waits for room, and would look again within `rest` ticks. */
uint32_t ticks_in_a_queue(const Thinker *self, uint32_t rest);
/* After a scan. */
void pace_scans(Thinker *self, float radius);

/* batched_scan.c: scans on behalf of one or more of the due units, from the first. */
typedef struct BatchResult {
    uint32_t count;
    bool skipped; /* they need not think, and are asleep again */
} BatchResult;
BatchResult scan_in_batch(Brains *brains, const SimSlot *due, uint32_t count);

/* conditions.c */
uint32_t thinker_facts(const Thinker *self);
/* $other is its target, or else its attacker. */
RuleContext thinker_context(const Thinker *self);
bool thinker_passes_tests(const Thinker *self, const SimTransition *transition);
/* Wakes it before the transition's tests can give another answer. */
void thinker_watch_tests(Thinker *self, const SimTransition *transition);
SimRefusal thinker_check_cast(const Thinker *self, SimAbilityId id, const Cast *cast);

/* cast.c: false if it is free to do what its brain says. */
bool thinker_cast(Thinker *self);
void thinker_drop_cast(Thinker *self);

/* job.c: for a match in which some unit has been told to work. */
void job_drop_if_stale(Thinker *self);
uint32_t job_facts(const Thinker *self);
void job_carry_out(Thinker *self);

/* weapons.c: those that need no swing. */
void thinker_fire_weapons(Thinker *self);

/* decide.c: takes the transitions that hold. */
void thinker_decide(Thinker *self);

/* actions.c: does what its state says. */
void thinker_act(Thinker *self);

/* targeting.c: keeps, drops or picks a target, and measures it. May end its order. */
void thinker_look(Thinker *self);
void thinker_watch_range(Thinker *self);
void thinker_take_target(Thinker *self, SimSlot slot);
void thinker_drop_target(Thinker *self);

/* sense.c */
/* These fill in the target where it is, since copying one that is just written stalls. */
void thinker_measure(const Thinker *self, Hitbox hitbox, Target *target);
void thinker_measure_unit(const Thinker *self, SimSlot slot, Target *target);
bool thinker_has_in_range(const Thinker *self, SimSlot slot);
/* Whether a swing that ends now would strike the target. */
bool thinker_reaches(const Thinker *self, const Target *target);
/* Whether it can walk to somewhere that has the hitbox in range. */
bool thinker_can_reach(const Thinker *self, const Hitbox *hitbox);
bool thinker_team_sees(const Thinker *self, SimSlot slot);
/* Whether the unit is of that type or, with SIM_ANY_TYPE, can be targeted. */
static inline bool thinker_wants_type(const Thinker *self, SimTypeId type, SimSlot slot)
{
    return type == SIM_ANY_TYPE ? !unit_has_tag(self->brains->stats, slot, SIM_TAG_UNTARGETABLE)
                                : self->core->units[slot].type == type;
}
/* Whether its team sees the unit, and an enemy is within its field of view. */
bool thinker_notices(const Thinker *self, SimSlot slot);
/* Only under an order does it go for one that is too near for its weapons. */
bool thinker_may_target(const Thinker *self, SimSlot slot, bool ordered);
/* For serial phases: a thinker that has measured the target that it has. */
Thinker thinker_with_target(Brains *brains, SimSlot slot);

/* Whether it is a building that cannot hit back. */
bool target_is_harmless(const Thinker *self, const Target *target);

/* How far beyond its centre the largest building may reach. */
static inline float widest_edge(const Crowd *crowd)
{
    float radius = crowd_largest_radius(crowd);
    return radius >= 1 ? 1.42f * radius : 0;
}

/* walk.c */
Approach thinker_approach(const Thinker *self, const Target *target);
bool thinker_has_straight_way(const Thinker *self, const Target *target);
/* Until it is in range. Infinite if that is too far, or goes beyond a leash that is not negative.
 */
float thinker_walk_length(const Thinker *self, const Target *target, float leash);

/* scan.c */
typedef struct ScanLimits {
    float radius;
    float leash;       /* negative for none */
    bool in_range;     /* take nothing that it would have to move for */
    bool self_defence; /* the radius is that of its self-defence */
} ScanLimits;
/* The best enemy within the limits, which is the one that it has unless another is better. */
SimSlot thinker_scan(const Thinker *self, const ScanLimits *limits);

/* claims.c: what a team and its allies are already doing to each enemy. */
typedef struct Claim {
    uint32_t attackers;
    int64_t damage; /* in swings and shots that have yet to land */
} Claim;
typedef struct BufferMark {
    uint32_t shots, hits;
} BufferMark;
/* Serial phases only. */
void claims_tally(Brains *brains, SimTeamId team);
void claims_end_pass(Brains *brains);
/* Adds one unit's target and swing, or with a sign of -1 takes them away. */
void claims_count_unit(Brains *brains, ThinkWorker *worker, SimSlot slot, int sign);
/* Adds the buffer's shots and hits from the mark on. */
void claims_count_buffer(Brains *brains, ThinkWorker *worker, const IntentBuffer *buffer,
                         BufferMark from, SimTeamMask teams);
void claims_end_task(ThinkWorker *worker);

static inline Claim thinker_claim_on(const Thinker *self, SimSlot slot)
{
    Claim shared = self->brains->claims.items[slot];
    Claim own = self->brains->workers.items[self->worker].claims.items[slot];
    return (Claim){shared.attackers + own.attackers, shared.damage + own.damage};
}

/* Whether it avoids overkill, and enough is on its way to kill the unit. */
static inline bool thinker_sees_as_doomed(const Thinker *self, SimSlot slot)
{
    return self->behaviour->avoids_overkill &&
           thinker_claim_on(self, slot).damage >= self->core->units[slot].hp;
}

/* thought.c: one unit's whole thought, which sets its next wake. */
void thinker_think(Thinker *self);

/* turns.c: those whose choices depend on others' in the same tick. */
enum {
    FIRST_TASK_BUFFER = SERIAL_BUFFER + 1
};
bool must_take_a_turn(const Brains *brains, SimSlot slot);
/* For the units that wait in the serial buffer, who are of those teams. */
void think_in_turns(Brains *brains, SimTeamMask teams);

/* swing.c */
static inline bool thinker_can_swing(const Thinker *self)
{
    return self->behaviour->armed && !(self->stats->disables & SIM_DISABLE_ATTACK);
}
/* Starts a swing at its target if that is in range and the weapon is ready. */
void swing_if_able(Thinker *self);
void swing_start(Thinker *self);
void swing_continue(Thinker *self);

/* reaction.c */
void thinker_stagger(Thinker *self);
void thinker_wait_for_removal(Thinker *self);

/* locomotion.c: walks or hops. */
void gait_halt(Thinker *self, bool firm);
/* Halts beside a unit that it went to. Those behind queue, and do not push it into that unit. */
void gait_wait(Thinker *self);
/* True once it is there, or as near as it will get. */
bool gait_go_to(Thinker *self, Vec2 goal, float within);
/* True if it cannot get nearer now. */
bool gait_approach(Thinker *self, Approach target);
bool gait_chase(Thinker *self, Vec2 target, float range);
void gait_steer(Thinker *self, Vec2 direction);
void gait_continue_hop(Thinker *self);

/* route.c */

void route_patrol(Thinker *self);
void route_advance(Thinker *self);
/* Whether there is a way to the point of its route that it is heading for. */
bool route_is_open(const Thinker *self);

/* breach.c: the hostile building that most likely closes its way, or zero. */
SimSlot breach_find_building(const Thinker *self);

/* blocker.c: for a unit under an attack order. */
void blocker_note_headway(Thinker *self);
/* The nearest enemy that it is pressed against, once it has been stuck for a while. Else zero. */
SimSlot blocker_find(Thinker *self);
/* Whether its target, a blocker, still keeps it from the unit that its order names. */
bool blocker_remains(const Thinker *self);

/* support.c: the actions that involve other units than a target. */
uint32_t support_count(const Thinker *self, const SimTest *test, SimTeamMask teams);
SimSlot support_nearest_enemy(const Thinker *self, float radius);
void support_seek(Thinker *self);
void support_hunt(Thinker *self);
void support_heal(Thinker *self);

/* facing.c */

void facing_set(Mind *mind, Vec2 direction);
/* Turns a unit that turns smoothly by one tick's worth. */
void facing_turn(Thinker *self);
