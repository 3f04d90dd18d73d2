/*
 * A creep on the line of its route glides along it, and counts its progress in integers so that no
 * rounding builds up.
 */
#include "journey.h"

/* The longest leg on the largest map still fits 32 bits. */
static const double LEG_UNITS = 1 << 19;

enum {
    CORNERS_MEASURED = 256
};

static bool can_glide(const Travel *travel, SimSlot slot)
{
    return unit_type(travel->core, slot)->behaviour.gait == SIM_GAIT_WALK &&
           unit_type(travel->core, slot)->speed > 0 &&
           unit_route(travel->core, slot)->point_count > 1;
}

static float glide_speed(const Travel *travel, SimSlot slot)
{
    return unit_stats(travel->stats, slot)->speed *
           body_terrain_speed(travel->crowd, &travel->crowd->bodies[slot]);
}

static void get_on_line(Lane *lane)
{
    lane->waypoint++;
    lane->leg_done = 0;
    lane->on_line = true;
}

/* Only its centre has to be on floor: a route may run closer to a wall than a body could walk. */
static bool line_is_open(const Grid *grid, Vec2 from, Vec2 to)
{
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

/* The nearest point of the leg that ends at `waypoint`. */
static Vec2 nearest_on_leg(const SimRoute *route, uint32_t waypoint, Vec2 position)
{
    Vec2 start = route->points[waypoint - 1], leg = vec2_sub(route->points[waypoint], start);
    float along = vec2_dot(vec2_sub(position, start), leg) / float_max(vec2_dot(leg, leg), 1e-9f);
    return vec2_add_scaled(start, leg, float_clamp(along, 0, 1));
}

/* A leg behind a wall comes after any other. A route may cross itself, so a hint narrows them. */
static uint32_t nearest_leg(const Travel *travel, SimSlot slot, uint32_t hint)
{
    const SimRoute *route = unit_route(travel->core, slot);
    const Body *body = &travel->crowd->bodies[slot];
    uint32_t best = 1, last = route->point_count - 1;
    float least = INFINITY;
    for (uint32_t waypoint = u32_max(hint, 2) - 1;
         waypoint <= (hint ? u32_min(hint + 1, last) : last); waypoint++) {
        Vec2 point = nearest_on_leg(route, waypoint, body->position);
        float cost = vec2_distance(point, body->position) - (waypoint == hint ? 0.01f : 0);
        cost += cost >= least || line_is_open(body_grid(travel->crowd, body), body->position, point)
                    ? 0
                    : 2 * MAP_MAX_SIDE;
        best = cost < least ? waypoint : best;
        least = float_min(cost, least);
    }
    return best;
}

void lane_join(Travel *travel, SimSlot slot, uint32_t hint)
{
    const SimType *type = unit_type(travel->core, slot);
    const SimRoute *route = unit_route(travel->core, slot);
    Vec2 position = travel->crowd->bodies[slot].position;
    UNITS_OPEN_TABLE(travel->core, &travel->lanes);
    Lane *lane = &travel->lanes[slot];
    *lane = (Lane){.waypoint = (uint16_t)u32_min(hint, route->point_count - 1)};
    if (!sim_behaviour_is_creep(&type->behaviour) || route->point_count == 1) {
        return;
    }
    bool at_start =
        !hint && vec2_distance(position, route->points[0]) <= lane_arrival_distance(type);
    uint32_t leg = at_start ? 1 : nearest_leg(travel, slot, lane->waypoint);
    Vec2 point = at_start ? route->points[0] : nearest_on_leg(route, leg, position);
    float done = vec2_distance(point, route->points[leg - 1]);
    if (can_glide(travel, slot) && vec2_distance(position, point) <= lane_arrival_distance(type)) {
        *lane = (Lane){(uint32_t)(done * LEG_UNITS), (uint16_t)leg, .on_line = true};
        travel_glide(travel, slot, position);
    } else {
        lane->waypoint = (uint16_t)(leg - (done == 0));
    }
}

static Vec2 point_on_leg(Vec2 start, Vec2 end, double done, double length)
{
    return done >= length ? end
                          : vec2_add_scaled(start, vec2_sub(end, start), (float)(done / length));
}

LaneStep lane_glide(Travel *travel, SimSlot slot)
{
    const SimRoute *route = unit_route(travel->core, slot);
    Lane *lane = &travel->lanes[slot];
    const Body *body = &travel->crowd->bodies[slot];
    double radius = body->radius;
    uint32_t waypoint = lane->waypoint;
    double before = lane->leg_done, done = before + ceil(glide_speed(travel, slot) * LEG_UNITS);
    for (;; waypoint++) {
        Vec2 start = route->points[waypoint - 1], end = route->points[waypoint];
        double length = floor(vec2_distance(start, end) * LEG_UNITS);
        if (!line_is_open(body_grid(travel->crowd, body), point_on_leg(start, end, before, length),
                          point_on_leg(start, end, done + radius * LEG_UNITS, length))) {
            return LANE_CLOSED;
        }
        if (done < length || waypoint + 1 == route->point_count) {
            lane->waypoint = (uint16_t)waypoint;
            lane->leg_done = (uint32_t)(done < length ? done : length);
            travel_glide(travel, slot, point_on_leg(start, end, done, length));
            return done >= length ? LANE_ENDED : LANE_MOVED;
        }
        done -= length;
        before = 0;
    }
}

/* The last stride is a glide, so that it rejoins the line without a jump. */
void lane_pass_point(Travel *travel, SimSlot slot)
{
    Lane *lane = &travel->lanes[slot];
    const Body *body = &travel->crowd->bodies[slot];
    Vec2 from = body->position, point = lane_next_point(travel, slot);
    if (!can_glide(travel, slot) || !line_is_open(body_grid(travel->crowd, body), from, point)) {
        lane->waypoint++;
        return;
    }
    float speed = glide_speed(travel, slot), distance = vec2_distance(from, point);
    if (distance <= speed) {
        get_on_line(lane);
    }
    travel_glide(travel, slot, point_on_leg(from, point, speed, distance));
}

float lane_distance_left(const Travel *travel, SimSlot slot)
{
    SimRouteId route = travel->core->units[slot].route;
    if (!route || !sim_behaviour_is_creep(&unit_type(travel->core, slot)->behaviour)) {
        return -1;
    }
    const Lane *lane = &travel->lanes[slot];
    const Body *body = &travel->crowd->bodies[slot];
    float left = travel->lengths_left[travel->route_starts[route] + lane->waypoint];
    Vec2 from = body->aim;
    if (!lane->on_line) {
        Vec2 corners[CORNERS_MEASURED];
        size_t count = travel_route(travel, slot, corners, CORNERS_MEASURED);
        from = body->position;
        for (size_t i = 0; i < count; i++) {
            left += vec2_distance(from, corners[i]);
            from = corners[i];
        }
    }
    return left + vec2_distance(from, lane_next_point(travel, slot));
}

void lanes_rebuild(Travel *travel)
{
    const SimDefs *defs = travel->defs;
    uint32_t *starts = travel->route_starts = memory_alloc(defs->route_count + 2, sizeof *starts);
    for (uint32_t r = 1; r < defs->route_count; r++) {
        starts[r + 1] = starts[r] + defs->routes[r].point_count;
    }
    travel->lengths_left = memory_alloc(starts[defs->route_count] + 1, sizeof(float));
    for (uint32_t r = 1; r < defs->route_count; r++) {
        const Vec2 *points = defs->routes[r].points;
        float *left = travel->lengths_left + starts[r];
        for (uint32_t i = defs->routes[r].point_count - 1; i > 0; i--) {
            left[i - 1] = left[i] + vec2_distance(points[i - 1], points[i]);
        }
    }
    for (SimSlot slot = 1; slot < travel->core->slot_end; slot++) {
        if (travel->core->units[slot].route) {
            UNITS_OPEN_TABLE(travel->core, &travel->lanes);
        }
    }
}
