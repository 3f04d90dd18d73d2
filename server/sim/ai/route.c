/*
 * Routes: a guard's loop, and a creep's way to its goal. Off the line (it has only a goal, began
 * elsewhere, or found the line closed) a creep walks to its next point like any other unit.
 */
#include "thinker.h"

static Lane *lane_of(const Thinker *self)
{
    return &self->brains->travel->lanes[self->slot];
}

void route_patrol(Thinker *self)
{
    const SimRoute *route = unit_route(self->core, self->slot);
    float within = thinker_state(self)->distance;
    if (gait_go_to(self, lane_next_point(self->brains->travel, self->slot), within) &&
        route->point_count > 1) {
        lane_of(self)->waypoint = (uint16_t)((lane_of(self)->waypoint + 1) % route->point_count);
        if (gait_go_to(self, lane_next_point(self->brains->travel, self->slot), within)) {
            wake_soon(self);
        }
    }
}

static void reach_goal(Thinker *self)
{
    ARRAY_PUSH(&self->buffer->intents, (Intent){.kind = INTENT_GOAL, .slot = self->slot});
    wake_within(self, 1);
}

bool route_is_open(const Thinker *self)
{
    if (!self->unit->route || self->type->speed == 0) {
        return true;
    }
    Vec2 point = lane_next_point(self->brains->travel, self->slot);
    Vec2 place =
        nav_nearest_reachable(thinker_nav(self), self->position, point, self->type->radius);
    return vec2_distance(place, point) <= lane_arrival_distance(self->type);
}

static void pass_point(Thinker *self, bool last)
{
    wake_within(self, 1);
    if (last) {
        gait_halt(self, false);
        reach_goal(self);
    } else {
        lane_pass_point(self->brains->travel, self->slot);
    }
}

static void walk_to_next_point(Thinker *self, const SimRoute *route)
{
    Vec2 point = lane_next_point(self->brains->travel, self->slot);
    float distance = vec2_distance(self->position, point), near = lane_arrival_distance(self->type);
    bool last = lane_of(self)->waypoint + 1u == route->point_count;
    bool closed = !cells_are_floor(&thinker_grid(self)->map, (int)point.x, (int)point.y);
    if ((closed && !last) ||
        (distance <= near && grid_can_see(thinker_grid(self), self->position, point))) {
        pass_point(self, last);
        return;
    }
    wake_before_closing(self, distance - near, self->stats->speed);
    bool stopped = gait_go_to(self, point, 0);
    bool blocked = stopped && !route_is_open(self);
    if (stopped) {
        /* Halting forgets the arrival, so that it tries again: a crowd or a building may go. */
        gait_halt(self, false);
        wake_later(self);
    }
    thinker_report(self, false, blocked);
}

void route_advance(Thinker *self)
{
    if (!self->unit->route || self->stats->speed == 0) {
        gait_halt(self, false);
        return;
    }
    LaneStep step =
        lane_of(self)->on_line ? lane_glide(self->brains->travel, self->slot) : LANE_CLOSED;
    if (step == LANE_CLOSED) {
        lane_of(self)->on_line = false;
        walk_to_next_point(self, unit_route(self->core, self->slot));
    } else if (step == LANE_ENDED) {
        reach_goal(self);
    } else {
        wake_within(self, 1);
    }
}
