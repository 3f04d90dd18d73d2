/* What a unit does while it is in a state. */
#include "brain/mind.h"

static const float ORDER_ARRIVAL = 0.5f;
static const float POST_ARRIVAL = 0.3f;
/* A follower that has caught up lets its leader get this much further before it sets off again. */
static const float FOLLOW_SLACK = 0.5f;
/* How far ahead a fleeing unit picks its way. */
static const float FLIGHT_STRIDE = 3;

static void report(Thinker *self, uint32_t flag, bool holds)
{
    SimFact fact = flag == MIND_DONE ? SIM_FACT_DONE : SIM_FACT_BLOCKED;
    if (holds != mind_is(self->mind, flag) && self->behaviour->brain.facts >> fact & 1) {
        wake_within(self, 1);
    }
    mind_set(self->mind, flag, holds);
}

void thinker_report(Thinker *self, bool done, bool blocked)
{
    report(self, MIND_DONE, done);
    report(self, MIND_BLOCKED, blocked);
}

static bool holds_its_ground(const Thinker *self)
{
    const Order *order = self->order;
    return order->kind == ORDER_HOLD ||
           (order->stance == SIM_STANCE_HOLD_GROUND && order->kind == ORDER_NONE);
}

static void stand(Thinker *self)
{
    gait_halt(self, self->quarry.in_range || holds_its_ground(self));
}

static void go_to_post(Thinker *self, float within)
{
    bool there = gait_go_to(self, thinker_post(self), within);
    self->going_home = true;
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
    Order *order = self->order;
    SimSlot leader = unit_if_alive(self->world, order->target);
    if (leader && !thinker_team_sees(self, leader) && mind_is(self->mind, MIND_SAW_LEADER)) {
        order->kind = ORDER_MOVE;
        wake_within(self, 1);
        return;
    }
    if (!leader || leader == self->slot || !thinker_team_sees(self, leader)) {
        thinker_finish_order(self);
        return;
    }
    Mark mark = mark_of_unit(self->world, leader);
    float distance = vec2_distance(self->position, mark.at);
    float touch = mark_touch_distance(&mark, self->position, distance, self->type->radius);
    float near = float_max(self->behaviour->follow_distance, touch + FOLLOW_SLACK);
    order->point = mark.at;
    mind_set(self->mind, MIND_SAW_LEADER, true);

    bool caught_up = distance <= near + (mind_is(self->mind, MIND_DONE) ? FOLLOW_SLACK : 0) &&
                     combat_can_see(self->world, self->position, mark.at, distance);
    if (caught_up) {
        gait_halt(self, false);
    } else {
        wake_before_closing(self, distance - near, self->type->speed);
    }
    thinker_report(self, caught_up,
                   !caught_up && gait_chase(self, mark.at, distance > near ? near : touch));
    wake_soon(self);
}

/* False if it has nowhere to be. */
static bool carry_out_order(Thinker *self)
{
    OrderKind kind = self->order->kind;
    if (mind_is(self->mind, MIND_STEERED)) {
        gait_steer(self, self->mind->stick);
    } else if (mind_is(self->mind, MIND_RETURNING) &&
               (kind == ORDER_NONE || mind_is(self->mind, MIND_RETREATING))) {
        go_to_post(self, POST_ARRIVAL);
    } else if (kind == ORDER_MOVE || kind == ORDER_ATTACK_MOVE || kind == ORDER_PATROL) {
        mind_set(self->mind, MIND_RETURNING, false);
        if (gait_go_to(self, self->order->point, ORDER_ARRIVAL)) {
            thinker_finish_order(self);
        }
    } else if (kind == ORDER_FOLLOW) {
        follow(self);
    } else if (kind == ORDER_HOLD) {
        stand(self);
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
    if (!gait_go_to(self, self->quarry.mark.at, ORDER_ARRIVAL)) {
        return;
    }
    thinker_drop_target(self);
    if (self->order->kind == ORDER_ATTACK) {
        thinker_finish_order(self);
    } else if (self->order->kind == ORDER_NONE && self->order->stance == SIM_STANCE_DEFENSIVE) {
        mind_set(self->mind, MIND_RETURNING, true);
    }
    wake_within(self, 1);
}

static void close_in(Thinker *self)
{
    const Quarry *quarry = &self->quarry;
    bool blocked = false;
    if (quarry->in_range) {
        gait_halt(self, true);
    } else if (mind_is(self->mind, MIND_TARGET_HIDDEN)) {
        search_last_known_place(self);
    } else if (!quarry->mark.slot && self->behaviour->gait != SIM_GAIT_WALK) {
        blocked = gait_go_to(self, quarry->mark.at, 0);
    } else {
        /* Near enough but behind a wall: only going on can bring it into view. */
        bool unseen = quarry->distance <= quarry->range;
        blocked = gait_chase(self, quarry->mark.at, unseen ? 0 : quarry->range);
    }
    thinker_report(self, quarry->in_range, blocked);
}

static void chase(Thinker *self)
{
    if (self->quarry.exists && !mind_is(self->mind, MIND_STEERED)) {
        close_in(self);
    } else {
        obey(self);
    }
}

/* With its button down it swings whether or not there is anything to hit. */
static void strike(Thinker *self)
{
    if (!mind_is(self->mind, MIND_BUTTON | MIND_TAPPED)) {
        swing_if_able(self);
    } else if (self->tick < self->mind->ready_at) {
        wake_by(self, self->mind->ready_at);
    } else if (self->behaviour->armed && self->mind->hop_left == 0) {
        swing_start(self);
    }
}

/* Straight away from the threat if it can, and else as little to either side as will do. */
static Vec2 way_of_escape(const Thinker *self, Vec2 threat)
{
    static const Vec2 turns[] = {{1, 0}, {0.707f, 0.707f}, {0, 1}, {-0.5f, 0.866f}};
    Vec2 away =
        vec2_direction(vec2_sub(self->position, threat), facing_of(self->world, self->slot));
    Vec2 best = self->position;
    float best_score = 0;
    for (size_t i = 0; i < 2 * COUNT_OF(turns); i++) {
        Vec2 turn = turns[i / 2];
        Vec2 way = vec2_add_scaled(vec2_scale(away, turn.x), vec2_right(away),
                                   (i ^ self->slot) & 1 ? turn.y : -turn.y);
        Vec2 end = cells_slide_body(&self->world->grid.map, self->position,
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

static void flee(Thinker *self)
{
    SimSlot attacker = unit_if_alive(self->world, self->mind->attacker);
    Vec2 threat =
        self->quarry.exists ? self->quarry.mark.at : self->world->bodies[attacker].position;
    bool safe = (!self->quarry.exists && !attacker) ||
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
    uint64_t dice = hash_mix(hash_mix(self->world->defs->seed, self->mind->entered_at),
                             (uint64_t)BRAIN_DICE_WANDER << 32 | self->unit->ref);
    float distance = thinker_state(self)->distance * sqrtf(hash_fraction(hash_mix(dice, 0)));
    Vec2 place = vec2_add_scaled(thinker_post(self), direction_at_random(dice), distance);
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
    SimSlot building = open || self->quarry.exists ? 0 : breach_find_building(self);
    if (building) {
        thinker_take_target(self, building);
    }
    wake_later(self);
    if (open || !self->quarry.exists) {
        thinker_drop_target(self);
        gait_halt(self, false);
        thinker_report(self, open, !open);
        return;
    }
    bool blocked = false;
    if (self->quarry.in_range) {
        gait_halt(self, true);
        swing_if_able(self);
    } else if (mind_is(self->mind, MIND_TARGET_HIDDEN)) {
        search_last_known_place(self);
    } else {
        blocked = gait_chase(self, self->quarry.mark.at, self->quarry.range);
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
        company_heal(self);
    } else {
        ARRAY_PUSH(&self->outbox->deeds, (Deed){.kind = DEED_SUMMON, .slot = self->slot});
    }
    mind_set(self->mind, MIND_DONE, true);
    wake_within(self, 1);
}

void thinker_act(Thinker *self)
{
    const SimBrainState *state = thinker_state(self);
    switch (state->action) {
    case SIM_ACTION_OBEY:
        obey(self);
        break;
    case SIM_ACTION_CHASE:
        chase(self);
        break;
    case SIM_ACTION_ATTACK:
        chase(self);
        strike(self);
        break;
    case SIM_ACTION_STRIKE:
        gait_halt(self, true);
        strike(self);
        break;
    case SIM_ACTION_FLEE:
        flee(self);
        break;
    case SIM_ACTION_SEEK:
        company_seek(self);
        break;
    case SIM_ACTION_HUNT:
        company_hunt(self);
        break;
    case SIM_ACTION_RETURN:
        go_to_post(self, state->distance);
        break;
    case SIM_ACTION_WANDER:
        wander(self);
        break;
    case SIM_ACTION_PATROL:
        patrol(self);
        break;
    case SIM_ACTION_ROUTE:
        route_advance(self);
        break;
    case SIM_ACTION_BREACH:
        breach(self);
        break;
    case SIM_ACTION_HEAL:
    case SIM_ACTION_SUMMON:
        act_once(self);
        break;
    case SIM_ACTION_WAIT:
    default:
        stand(self);
        break;
    }
}
