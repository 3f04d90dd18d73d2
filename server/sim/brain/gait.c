/* Getting about, whether the unit walks, hops or cannot move at all. */
#include "brain/mind.h"

static bool hops(const Thinker *self)
{
    return self->behaviour->gait != SIM_GAIT_WALK;
}

/* A unit that faces where it goes keeps that facing when it stops. */
static void remember_heading(Thinker *self)
{
    const Body *body = &self->world->bodies[self->slot];
    bool was_going = body_mode_walks(body->mode) || body->mode == BODY_GLIDING;
    if (was_going && self->behaviour->turn_share == 0) {
        facing_set(self->mind, body->velocity);
    }
}

void gait_halt(Thinker *self, bool firm)
{
    if (self->type->economy.footprint > 0) {
        return;
    }
    remember_heading(self);
    /* Nothing shifts a gliding body, not even a holding one that a hopper has landed against. */
    if (mind_is(self->mind, MIND_ON_LINE) || (hops(self) && self->quarry.in_range)) {
        travel_glide(self->world, self->slot, self->position);
    } else if (hops(self) || self->type->speed == 0) {
        travel_forget(self->world, self->slot);
        crowd_set_mode(self->world, self->slot, BODY_ANCHORED);
    } else {
        travel_halt(self->world, self->slot, firm);
    }
}

static bool follow_step(Thinker *self, TravelStep step)
{
    mind_set(self->mind, MIND_ON_LINE, false);
    wake_within(self, u32_min(step.rest, UINT16_MAX));
    return step.arrived;
}

static bool stay(Thinker *self)
{
    gait_halt(self, true);
    wake_later(self);
    return true;
}

bool gait_go_to(Thinker *self, Vec2 goal, float within)
{
    if (self->type->speed == 0) {
        return stay(self);
    }
    if (hops(self)) {
        bool going =
            vec2_distance(self->position, goal) > within && hop_by_shortest_path(self, goal);
        return !going && stay(self);
    }
    remember_heading(self);
    return follow_step(self, travel_to(self->world, self->slot, goal, within));
}

bool gait_chase(Thinker *self, Vec2 quarry, float range)
{
    if (self->type->speed == 0) {
        return stay(self);
    }
    if (hops(self)) {
        bool going = self->behaviour->gait == SIM_GAIT_HOP_GREEDY
                         ? hop_greedily(self, quarry)
                         : hop_by_shortest_path(self, quarry);
        return !going && stay(self);
    }
    TravelStep step = travel_chase(self->world, self->slot, quarry, range);
    self->held_up = step.arrived || step.held_up;
    return follow_step(self, step);
}

void gait_steer(Thinker *self, Vec2 direction)
{
    if (vec2_equal(direction, vec2(0, 0)) || self->type->speed == 0) {
        gait_halt(self, true);
    } else if (hops(self)) {
        hop_along(self, direction);
    } else {
        mind_set(self->mind, MIND_ON_LINE, false);
        travel_steer(self->world, self->slot, vec2_scale(direction, self->type->speed));
    }
    if (self->behaviour->turn_share == 0) {
        facing_set(self->mind, direction);
    }
}
