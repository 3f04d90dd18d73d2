/*
 * Routes: a guard's loop, and a creep's way to its goal. A creep on the line glides along it, and
 * counts its progress in integers so that no rounding builds up. Off the line (it has only a goal,
 * began elsewhere, or found the line closed) it walks to its next point like any other unit.
 */
#include "brain/mind.h"

#include <stdlib.h>

/* The longest leg on the largest map still fits 32 bits. */
static const double LEG_UNITS = 1 << 19;

enum {
    CORNERS_MEASURED = 256
};

static const SimRoute *route_of(const SimWorld *world, SimSlot slot)
{
    return &world->defs->routes[world->units[slot].route];
}

Vec2 route_next_point(const Thinker *self)
{
    return route_of(self->world, self->slot)->points[self->mind->waypoint];
}

/* A point may lie so near a wall that this is as close as the body gets. */
static float arrival_distance(const SimType *type)
{
    return type->radius * 1.5f + 0.3f;
}

static bool can_glide(const SimType *type, const SimRoute *route)
{
    return type->behaviour.gait == SIM_GAIT_WALK && type->speed > 0 && route->point_count > 1;
}

static void get_on_line(Mind *mind)
{
    mind->waypoint++;
    mind->leg_done = 0;
    mind_set(mind, MIND_ON_LINE, true);
}

void route_join(SimWorld *world, SimSlot slot)
{
    const SimType *type = unit_type(world, slot);
    if (!world->units[slot].route || !sim_behaviour_is_creep(&type->behaviour)) {
        return;
    }
    const SimRoute *route = route_of(world, slot);
    Vec2 position = world->bodies[slot].position;
    if (can_glide(type, route) &&
        vec2_distance(position, route->points[0]) <= arrival_distance(type)) {
        get_on_line(&world->brains.minds[slot]);
        travel_glide(world, slot, position);
    }
}

void route_patrol(Thinker *self)
{
    const SimRoute *route = route_of(self->world, self->slot);
    float within = thinker_state(self)->distance;
    if (gait_go_to(self, route_next_point(self), within) && route->point_count > 1) {
        self->mind->waypoint = (uint16_t)((self->mind->waypoint + 1) % route->point_count);
        if (gait_go_to(self, route_next_point(self), within)) {
            wake_soon(self);
        }
    }
}

static void reach_goal(Thinker *self)
{
    ARRAY_PUSH(&self->outbox->deeds, (Deed){.kind = DEED_GOAL, .slot = self->slot});
    wake_within(self, 1);
}

/* Only its centre has to be on floor: a route may run closer to a wall than a body could walk. */
static bool line_is_open(const Thinker *self, Vec2 from, Vec2 to)
{
    const Grid *grid = &self->world->grid;
    float length = vec2_distance(from, to);
    if (grid_open_radius(grid, from) > length) {
        return true;
    }
    int samples = (int)(length * 4) + 1;
    for (int i = 1; i <= samples; i++) {
        Vec2 point = vec2_add_scaled(from, vec2_sub(to, from), (float)i / (float)samples);
        if (!cells_are_floor(&grid->map, (int)point.x, (int)point.y)) {
            return false;
        }
    }
    return true;
}

static Vec2 point_on_leg(Vec2 start, Vec2 end, double done, double length)
{
    return done >= length ? end
                          : vec2_add_scaled(start, vec2_sub(end, start), (float)(done / length));
}

/* False, with nothing changed, if a cell has closed on the line just ahead. */
static bool glide(Thinker *self, const SimRoute *route)
{
    uint32_t waypoint = self->mind->waypoint;
    double before = self->mind->leg_done, done = before + ceil(self->type->speed * LEG_UNITS);
    for (;; waypoint++) {
        Vec2 start = route->points[waypoint - 1], end = route->points[waypoint];
        double length = floor(vec2_distance(start, end) * LEG_UNITS);
        if (!line_is_open(
                self, point_on_leg(start, end, before, length),
                point_on_leg(start, end, done + self->type->radius * LEG_UNITS, length))) {
            return false;
        }
        if (done < length || waypoint + 1 == route->point_count) {
            self->mind->waypoint = (uint16_t)waypoint;
            self->mind->leg_done = (uint32_t)(done < length ? done : length);
            travel_glide(self->world, self->slot, point_on_leg(start, end, done, length));
            if (done >= length) {
                reach_goal(self);
            }
            return true;
        }
        done -= length;
        before = 0;
    }
}

bool route_is_open(const Thinker *self)
{
    if (!self->unit->route || self->type->speed == 0) {
        return true;
    }
    Vec2 point = route_next_point(self);
    Vec2 place = nav_nearest_reachable(self->world->nav, self->position, point, self->type->radius);
    return vec2_distance(place, point) <= arrival_distance(self->type);
}

/* The last stride is a glide, so that it rejoins the line without a jump. */
static void step_onto_line(Thinker *self, Vec2 point, float distance)
{
    if (distance <= self->type->speed) {
        get_on_line(self->mind);
    }
    travel_glide(self->world, self->slot,
                 point_on_leg(self->position, point, self->type->speed, distance));
}

static void pass_point(Thinker *self, const SimRoute *route, float distance)
{
    Vec2 point = route_next_point(self);
    wake_within(self, 1);
    if (self->mind->waypoint + 1u == route->point_count) {
        gait_halt(self, false);
        reach_goal(self);
    } else if (can_glide(self->type, route) && line_is_open(self, self->position, point)) {
        step_onto_line(self, point, distance);
    } else {
        self->mind->waypoint++;
    }
}

static void walk_to_next_point(Thinker *self, const SimRoute *route)
{
    Vec2 point = route_next_point(self);
    float distance = vec2_distance(self->position, point), near = arrival_distance(self->type);
    bool last = self->mind->waypoint + 1u == route->point_count;
    bool closed = !cells_are_floor(&self->world->grid.map, (int)point.x, (int)point.y);
    if ((closed && !last) ||
        (distance <= near && grid_can_see(&self->world->grid, self->position, point))) {
        pass_point(self, route, distance);
        return;
    }
    wake_before_closing(self, distance - near, self->type->speed);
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
    if (!self->unit->route || self->type->speed == 0) {
        gait_halt(self, false);
        return;
    }
    const SimRoute *route = route_of(self->world, self->slot);
    if (mind_is(self->mind, MIND_ON_LINE) && glide(self, route)) {
        wake_within(self, 1);
    } else {
        mind_set(self->mind, MIND_ON_LINE, false);
        walk_to_next_point(self, route);
    }
}

float route_distance_left(const SimWorld *world, SimSlot slot)
{
    SimRouteId route = world->units[slot].route;
    if (!route || !sim_behaviour_is_creep(&unit_type(world, slot)->behaviour)) {
        return -1;
    }
    const Mind *mind = &world->brains.minds[slot];
    const Body *body = &world->bodies[slot];
    float left = world->brains.route_rests[route][mind->waypoint];
    Vec2 from = body->aim;
    if (!mind_is(mind, MIND_ON_LINE)) {
        Vec2 corners[CORNERS_MEASURED];
        size_t count = sim_unit_route(world, slot, corners, CORNERS_MEASURED);
        from = body->position;
        for (size_t i = 0; i < count; i++) {
            left += vec2_distance(from, corners[i]);
            from = corners[i];
        }
    }
    return left + vec2_distance(from, route_of(world, slot)->points[mind->waypoint]);
}

void routes_release(SimWorld *world)
{
    if (world->brains.route_rests) {
        free(world->brains.route_rests[0]);
    }
    free(world->brains.route_rests);
    world->brains.route_rests = NULL;
}

void routes_rebuild(SimWorld *world)
{
    const SimDefs *defs = world->defs;
    size_t points = 1;
    for (uint32_t r = 1; r < defs->route_count; r++) {
        points += defs->routes[r].point_count;
    }
    routes_release(world);
    float *rests = memory_alloc(points, sizeof *rests);
    world->brains.route_rests = memory_alloc(defs->route_count + 1, sizeof(float *));
    world->brains.route_rests[0] = rests;
    for (uint32_t r = 1; r < defs->route_count; r++) {
        const SimRoute *route = &defs->routes[r];
        for (uint32_t i = route->point_count - 1; i > 0; i--) {
            rests[i - 1] = rests[i] + vec2_distance(route->points[i - 1], route->points[i]);
        }
        world->brains.route_rests[r] = rests;
        rests += route->point_count;
    }
}
