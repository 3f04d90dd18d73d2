/* What a unit does while it is in a state. */
#include "thinker.h"

static const float ORDER_ARRIVAL = 0.5f;
static const float POST_ARRIVAL = 0.3f;
/* A follower that has caught up lets its leader get this much further before it sets off again. */
static const float FOLLOW_SLACK = 0.5f;
/* How far ahead a fleeing unit picks its way. */
static const float FLIGHT_STRIDE = 3;

static bool holds_its_ground(const Thinker *self)
{
    const UnitOrder *order = self->order;
    return order->kind == ORDER(HOLD) ||
           (order->stance == SIM_STANCE_HOLD_GROUND && order->kind == ORDER_NONE);
}

static void stand(Thinker *self)
{
    gait_halt(self, self->target.in_range || holds_its_ground(self));
}

static void go_to_post(Thinker *self, float within)
{
    bool there = gait_go_to(self, thinker_post(self), within);
    self->going_home = true;
    if (there && self->brains->senses) {
        facing_set(self->mind, self->brains->senses[self->slot].post_facing);
    }
    if (there && mind_is(self->mind, MIND_RETURNING)) {
        mind_set(self->mind, MIND_RETURNING | MIND_RETREATING, false);
        mind_set(self->mind, MIND_MUST_SCAN, true);
        wake_within(self, 1);
    }
    thinker_report(self, there, false);
}

/* The order's point remembers where the leader was, for when the fog hides it. */
static void follow(Thinker *self)
{
    UnitOrder *order = self->order;
    SimSlot leader = unit_if_alive(self->core, order->target);
    if (leader && !thinker_team_sees(self, leader) && mind_is(self->mind, MIND_SAW_LEADER)) {
        order->kind = ORDER(MOVE);
        wake_within(self, 1);
        return;
    }
    if (!leader || leader == self->slot || !thinker_team_sees(self, leader)) {
        thinker_finish_order(self);
        return;
    }
    Hitbox hitbox = hitbox_of_unit(self->brains->combat, leader);
    float distance = vec2_distance(self->position, hitbox.at);
    float touch = hitbox_touch_distance(&hitbox, self->position, distance, self->type->radius);
    float near = float_max(self->behaviour->follow_distance, touch + FOLLOW_SLACK);
    order->point = hitbox.at;
    mind_set(self->mind, MIND_SAW_LEADER, true);

    bool caught_up = distance <= near + (mind_is(self->mind, MIND_DONE) ? FOLLOW_SLACK : 0) &&
                     thinker_in_view(self, &hitbox, distance);
    if (caught_up) {
        gait_wait(self);
    } else {
        wake_before_closing(self, distance - near, self->stats->speed);
    }
    thinker_report(self, caught_up,
                   !caught_up && gait_chase(self, hitbox.at, distance > near ? near : touch));
    wake_to_track(self, distance);
}

/* False if it has nowhere to be. */
static bool carry_out_order(Thinker *self)
{
    OrderKind kind = self->order->kind;
    if (self->stick) {
        gait_steer(self, self->stick->direction);
    } else if (mind_is(self->mind, MIND_RETURNING) &&
               (kind == ORDER_NONE || mind_is(self->mind, MIND_RETREATING))) {
        go_to_post(self, POST_ARRIVAL);
    } else if (order_goes_to_a_place(self->order)) {
        mind_set(self->mind, MIND_RETURNING, false);
        if (gait_go_to(self, self->order->point, ORDER_ARRIVAL)) {
            thinker_finish_order(self);
        }
    } else if (kind == ORDER(FOLLOW)) {
        follow(self);
    } else if (kind == ORDER(HOLD)) {
        stand(self);
    } else if (order_is_work(self->order)) {
        job_carry_out(self);
    } else {
        return false;
    }
    return true;
}

static void obey(Thinker *self)
{
    if (!carry_out_order(self)) {
        stand(self);
        thinker_report(self, true, false);
    }
}

static void search_last_known_place(Thinker *self)
{
    if (!gait_go_to(self, self->target.hitbox.at, ORDER_ARRIVAL)) {
        return;
    }
    thinker_drop_target(self);
    if (self->order->kind == ORDER(ATTACK)) {
        thinker_finish_order(self);
    } else if (self->order->kind == ORDER_NONE && self->order->stance == SIM_STANCE_DEFENSIVE) {
        mind_set(self->mind, MIND_RETURNING, true);
    }
    wake_within(self, 1);
}

/* Straight away from the threat if it can, and else as little to either side as will do. */
static Vec2 way_of_escape(const Thinker *self, Vec2 threat)
{
    static const Vec2 turns[] = {{1, 0}, {0.707f, 0.707f}, {0, 1}, {-0.5f, 0.866f}};
    Vec2 away =
        vec2_direction(vec2_sub(self->position, threat), facing_of(self->brains, self->slot));
    Vec2 best = self->position;
    float best_score = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(turns); i++) {
        Vec2 turn = turns[i / 2];
        Vec2 way = vec2_add_scaled(vec2_scale(away, turn.x), vec2_right(away),
                                   (i ^ self->slot) & 1 ? turn.y : -turn.y);
        Vec2 end = cells_slide_body(&thinker_grid(self)->map, self->position,
                                    vec2_scale(way, FLIGHT_STRIDE), self->type->radius);
        float progress = vec2_distance(self->position, end);
        if (progress > 0.9f * FLIGHT_STRIDE) {
            return end;
        }
        if (progress > best_score) {
            best = end;
            best_score = progress;
        }
    }
    return best;
}

static void close_in(Thinker *self)
{
    const Target *target = &self->target;
    bool blocked = false;
    if (target->in_range) {
        gait_halt(self, true);
    } else if (mind_is(self->mind, MIND_TARGET_HIDDEN)) {
        search_last_known_place(self);
    } else if (target->weapon == WEAPONS_TOO_NEAR) {
        blocked = gait_go_to(self, way_of_escape(self, target->hitbox.at), POST_ARRIVAL);
        wake_soon(self);
    } else if (!target->hitbox.slot && self->behaviour->gait != SIM_GAIT_WALK) {
        blocked = gait_go_to(self, target->hitbox.at, 0);
    } else {
        /* Near enough but behind a wall: only going on can bring it into view. */
        bool unseen = target->distance <= target->range;
        blocked = unseen ? gait_chase(self, target->hitbox.at, 0)
                         : gait_approach(self, thinker_approach(self, target));
    }
    thinker_report(self, target->in_range, blocked);
}

static void chase(Thinker *self)
{
    if (self->target.exists && !self->stick) {
        close_in(self);
    } else {
        obey(self);
    }
}

/* With its button down it swings whether or not there is anything to hit. */
static void strike(Thinker *self)
{
    if (!thinker_has_button(self)) {
        swing_if_able(self);
    } else if (self->tick < self->fighter->ready_at) {
        wake_by(self, self->fighter->ready_at);
    } else if (thinker_can_swing(self) && !hop_ticks_left(self->brains->travel, self->slot)) {
        swing_start(self);
    }
}

static void flee(Thinker *self)
{
    SimSlot attacker = unit_if_alive(self->core, self->fighter->attacker);
    Vec2 threat =
        self->target.exists ? self->target.hitbox.at : self->crowd->bodies[attacker].position;
    bool safe = (!self->target.exists && !attacker) ||
                vec2_distance(self->position, threat) >= thinker_state(self)->distance;
    if (safe) {
        gait_halt(self, false);
    }
    thinker_report(self, safe,
                   !safe && gait_go_to(self, way_of_escape(self, threat), POST_ARRIVAL));
    wake_soon(self);
}

static void wander(Thinker *self)
{
    uint64_t random = hash_mix(hash_mix(self->core->defs->seed, self->mind->entered_at),
                               (uint64_t)RANDOM_WANDER << 32 | self->unit->ref);
    float distance = thinker_state(self)->distance * sqrtf(hash_fraction(hash_mix(random, 0)));
    Vec2 centre = thinker_state(self)->around_mark ? thinker_mark(self) : thinker_post(self);
    Vec2 place = vec2_add_scaled(centre, direction_at_random(random), distance);
    thinker_report(self, gait_go_to(self, place, POST_ARRIVAL), false);
}

static void patrol(Thinker *self)
{
    if (carry_out_order(self)) {
        return;
    }
    if (self->unit->route) {
        route_patrol(self);
    } else {
        go_to_post(self, POST_ARRIVAL);
    }
}

static void breach(Thinker *self)
{
    bool open = route_is_open(self);
    SimSlot building = open || self->target.exists ? 0 : breach_find_building(self);
    if (building) {
        thinker_take_target(self, building);
    }
    wake_later(self);
    if (open || !self->target.exists) {
        thinker_drop_target(self);
        gait_halt(self, false);
        thinker_report(self, open, !open);
        return;
    }
    bool blocked = false;
    if (self->target.in_range) {
        gait_halt(self, true);
        swing_if_able(self);
    } else if (mind_is(self->mind, MIND_TARGET_HIDDEN)) {
        search_last_known_place(self);
    } else {
        blocked = gait_approach(self, thinker_approach(self, &self->target));
        wake_soon(self);
    }
    thinker_report(self, false, blocked);
}

static void act_once(Thinker *self)
{
    stand(self);
    if (mind_is(self->mind, MIND_DONE)) {
        return;
    }
    if (thinker_state(self)->action == SIM_ACTION_HEAL) {
        support_heal(self);
    }
    mind_set(self->mind, MIND_DONE, true);
    wake_within(self, 1);
}

static void attack(Thinker *self)
{
    chase(self);
    strike(self);
}

static void halt_and_strike(Thinker *self)
{
    gait_halt(self, true);
    strike(self);
}

static void go_back(Thinker *self)
{
    go_to_post(self, thinker_state(self)->distance);
}

static void investigate(Thinker *self)
{
    thinker_report(self, gait_go_to(self, thinker_mark(self), thinker_state(self)->distance),
                   false);
}

/* A brain that takes orders but never asks about them would ignore them in these states. */
static bool order_comes_first(const Thinker *self)
{
    const uint32_t order_facts = (1u << SIM_FACT_FIRST_STANCE) - (1u << SIM_FACT_ORDER_NONE);
    const uint32_t own_errands = 1u << SIM_ACTION_WAIT | 1u << SIM_ACTION_SEEK |
                                 1u << SIM_ACTION_HUNT | 1u << SIM_ACTION_RETURN |
                                 1u << SIM_ACTION_WANDER | 1u << SIM_ACTION_ROUTE |
                                 1u << SIM_ACTION_INVESTIGATE;
    return self->order->kind != ORDER_NONE && own_errands >> thinker_state(self)->action & 1 &&
           !(self->behaviour->brain.facts & order_facts);
}

void thinker_act(Thinker *self)
{
    static void (*const ACTIONS[SIM_ACTION_COUNT])(Thinker *) = {
        [SIM_ACTION_WAIT] = stand,
        [SIM_ACTION_OBEY] = obey,
        [SIM_ACTION_CHASE] = chase,
        [SIM_ACTION_ATTACK] = attack,
        [SIM_ACTION_STRIKE] = halt_and_strike,
        [SIM_ACTION_FLEE] = flee,
        [SIM_ACTION_SEEK] = support_seek,
        [SIM_ACTION_HUNT] = support_hunt,
        [SIM_ACTION_RETURN] = go_back,
        [SIM_ACTION_WANDER] = wander,
        [SIM_ACTION_PATROL] = patrol,
        [SIM_ACTION_ROUTE] = route_advance,
        [SIM_ACTION_BREACH] = breach,
        [SIM_ACTION_HEAL] = act_once,
        [SIM_ACTION_SUMMON] = act_once,
        [SIM_ACTION_INVESTIGATE] = investigate,
    };
    if (!order_comes_first(self) || !carry_out_order(self)) {
        ACTIONS[thinker_state(self)->action](self);
    }
}
