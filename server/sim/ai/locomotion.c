/* Getting about, whether the unit walks, hops or cannot move at all. */
#include "thinker.h"

static bool hops(const Thinker *self)
{
    return self->behaviour->gait != SIM_GAIT_WALK;
}

/* A unit that faces where it goes keeps that facing when it stops. */
static void remember_heading(Thinker *self)
{
    const Body *body = &self->crowd->bodies[self->slot];
    bool was_going = body_mode_walks(body->mode) || body->mode == BODY_GLIDING;
    if (was_going && self->behaviour->turn_share == 0) {
        facing_set(self->mind, body->velocity);
    }
}

/* With range to spare it can step up or aside for friends, and still shoot. */
static bool makes_room(const Thinker *self)
{
    const Target *target = &self->target;
    float radius = self->type->radius;
    return target->in_range && self->stats->weapon.range >= float_max(7 * radius, 2.5f) &&
           self->order->stance != SIM_STANCE_HOLD_GROUND && !self->stick &&
           target->range > 2 * radius + hitbox_touch_distance(&target->hitbox, self->position,
                                                              target->distance, radius);
}

static BodyMode standing_mode(const Thinker *self, bool firm)
{
    if (self->order->kind == ORDER(HOLD) && firm) {
        return BODY_ANCHORED;
    }
    return firm && !makes_room(self) ? BODY_FIRM : BODY_IDLE;
}

static void halt(Thinker *self, BodyMode mode)
{
    if (self->type->economy.footprint > 0) {
        return;
    }
    remember_heading(self);
    /* Nothing shifts a gliding body, not even a holding one that a hopper has landed against. */
    if (lane_is_on_line(self->brains->travel, self->slot) ||
        (hops(self) && self->target.in_range)) {
        travel_glide(self->brains->travel, self->slot, self->position);
    } else if (hops(self) || self->stats->speed == 0) {
        travel_halt(self->brains->travel, self->slot, BODY_ANCHORED);
    } else {
        travel_halt(self->brains->travel, self->slot, mode);
    }
}

void gait_halt(Thinker *self, bool firm)
{
    halt(self, standing_mode(self, firm));
}

void gait_wait(Thinker *self)
{
    halt(self, BODY_WAITING);
}

static bool follow_step(Thinker *self, TravelStep step)
{
    lane_leave_line(self->brains->travel, self->slot);
    wake_within(self, u32_min(step.rest, UINT16_MAX));
    return step.arrived;
}

static bool stay(Thinker *self)
{
    gait_halt(self, true);
    wake_later(self);
    return true;
}

void gait_continue_hop(Thinker *self)
{
    if (hop_continue(self->brains->travel, self->slot)) {
        wake_within(self, 1);
    } else {
        /* Its cell has closed, and every other that it could get to is held. */
        travel_halt(self->brains->travel, self->slot, BODY_IDLE);
        ARRAY_PUSH(&self->buffer->intents, (Intent){.kind = INTENT_REMOVE, .slot = self->slot});
    }
}

static bool hop_or_wait(Thinker *self, unsigned side)
{
    if (side != NO_SIDE) {
        hop_start(self->brains->travel, self->slot, side);
        wake_within(self, 1);
    } else {
        gait_halt(self, true);
        wake_soon(self);
    }
    return side != NO_SIDE;
}

/* Allies that meet with no way round leap past each other. */
static bool trade_places(Thinker *self, SimSlot blocker)
{
    Thinker other;
    thinker_init(&other, self->brains, blocker, self->buffer);
    if (team_enemies(self->core, self->unit->team) & sim_team_bit(other.unit->team) ||
        !order_goes_to_a_place(other.order) || !hops(&other) || other.stats->speed == 0 ||
        *other.target_ref || other.fighter->activity != FIGHTER_FREE ||
        hop_is_under_way(self->brains->travel, blocker) ||
        !hop_trade_places(self->brains->travel, self->slot, blocker, other.order->point)) {
        return false;
    }
    wake_within(self, 1);
    self->core->wake[blocker] = self->tick + 1;
    return true;
}

/* False if it stays where it is for good reason: it is there, or cannot get nearer. */
static bool hop_by_shortest_path(Thinker *self, Vec2 goal)
{
    HopChoice choice = hop_shortest_side(self->brains->travel, self->slot, goal);
    if (choice.arrived) {
        return false;
    }
    if (choice.blocker && choice.side == NO_SIDE && trade_places(self, choice.blocker)) {
        return true;
    }
    /* It waits for one that is going somewhere, and gives up on one that is there to stay. */
    OrderKind its_order = self->brains->orders->current[choice.blocker].kind;
    return hop_or_wait(self, choice.side) || !choice.blocker ||
           (its_order != ORDER_NONE && its_order != ORDER(HOLD));
}

/* One that a status holds still is on its way all the same. */
bool gait_go_to(Thinker *self, Vec2 goal, float within)
{
    if (self->stats->speed == 0) {
        return stay(self) && self->type->speed == 0;
    }
    if (hops(self)) {
        bool going =
            vec2_distance(self->position, goal) > within && hop_by_shortest_path(self, goal);
        return !going && stay(self);
    }
    remember_heading(self);
    return follow_step(
        self, travel_to(self->brains->travel, self->slot, goal, within, self->mind->scan_at));
}

bool gait_approach(Thinker *self, Approach target)
{
    if (self->stats->speed == 0) {
        return stay(self) && self->type->speed == 0;
    }
    if (hops(self)) {
        bool going =
            self->behaviour->gait == SIM_GAIT_HOP_GREEDY
                ? hop_or_wait(self, hop_greedy_side(self->brains->travel, self->slot, target.at))
                : hop_by_shortest_path(self, target.at);
        return !going && stay(self);
    }
    TravelStep step = travel_chase(self->brains->travel, self->slot, target, self->mind->scan_at);
    self->held_up = step.arrived || step.held_up;
    step.rest = self->held_up ? ticks_in_a_queue(self, step.rest) : step.rest;
    return follow_step(self, step);
}

bool gait_chase(Thinker *self, Vec2 target, float range)
{
    return gait_approach(self, (Approach){.at = target, .range = range});
}

void gait_steer(Thinker *self, Vec2 direction)
{
    if (vec2_equal(direction, vec2(0, 0)) || self->stats->speed == 0) {
        gait_halt(self, true);
    } else if (hops(self)) {
        hop_or_wait(self, hop_side_along(self->brains->travel, self->slot, direction));
    } else {
        lane_leave_line(self->brains->travel, self->slot);
        travel_steer(self->brains->travel, self->slot, vec2_scale(direction, self->stats->speed));
    }
    if (self->behaviour->turn_share == 0) {
        facing_set(self->mind, direction);
    }
}
