/*
 * Following a route. A unit heads for a corner only until the next comes into view, so a crowd cuts
 * each bend as widely as it stands. If it is pushed out of sight of its corner, it asks again.
 */
#include "travel/journey.h"

#include <float.h>

/* Seconds between looks at the way ahead, and for which it stands waiting for a route. */
#define LOOK_INTERVAL 0.27f
#define LONGEST_WAIT 0.5f

enum {
    MOST_CORNERS_SKIPPED = 4
};

static void head_for(SimWorld *world, SimSlot slot, Vec2 aim)
{
    world->bodies[slot].aim = aim;
    crowd_set_mode(world, slot, BODY_WALKING);
}

static void begin_leg(SimWorld *world, Journey *journey, uint32_t waypoint)
{
    journey->waypoint = waypoint;
    journey->closest = FLT_MAX;
    journey->since = world->tick;
}

void journey_take_route(SimWorld *world, SimSlot slot, uint32_t waypoint)
{
    Journey *journey = &world->travel.journeys[slot];
    begin_leg(world, journey, waypoint);
    journey->stage = STAGE_UNDER_WAY;
    world->travel.requests[slot] = REQUEST_NONE;
    head_for(world, slot, journey_aim(world, journey));
}

static bool can_walk_to(const SimWorld *world, const Body *body, Vec2 to)
{
    return grid_can_walk(&world->grid, body->position, to, body->radius);
}

static Vec2 reachable_place(const SimWorld *world, const Body *body, Vec2 goal, bool *in_view)
{
    const CellMap *map = &world->grid.map;
    bool on_map =
        goal.x >= 0 && goal.y >= 0 && goal.x < (float)map->width && goal.y < (float)map->height;
    *in_view = on_map && can_walk_to(world, body, goal) &&
               (grid_open_radius(&world->grid, goal) >= body->radius ||
                cells_fit_body(map, goal, body->radius));
    if (*in_view) {
        return goal;
    }
    Vec2 place = nav_nearest_reachable(world->nav, body->position, goal, body->radius);
    *in_view = !vec2_equal(place, goal) && can_walk_to(world, body, place);
    return place;
}

static bool is_on_its_way(const Journey *journey)
{
    return journey->stage >= STAGE_AWAITING_ROUTE && journey->stage <= STAGE_GOING_ROUND;
}

static void await_route(SimWorld *world, SimSlot slot)
{
    Journey *journey = &world->travel.journeys[slot];
    if (journey->stage != STAGE_AWAITING_ROUTE) {
        begin_leg(world, journey, 0);
        journey->stage = STAGE_AWAITING_ROUTE;
        crowd_set_mode(world, slot, BODY_IDLE);
    }
    world->travel.requests[slot] = REQUEST_URGENT;
}

static void request(SimWorld *world, SimSlot slot, RouteRequest kind)
{
    if (world->travel.requests[slot] != REQUEST_URGENT) {
        world->travel.requests[slot] = (uint8_t)kind;
    }
}

void journey_set_goal(SimWorld *world, SimSlot slot, Vec2 goal)
{
    Journey *journey = &world->travel.journeys[slot];
    const Body *body = &world->bodies[slot];
    bool same_terrain = journey->terrain == (uint16_t)world->travel.books.terrain;
    if (is_on_its_way(journey) && same_terrain && vec2_equal(goal, journey->goal)) {
        return;
    }
    bool in_view;
    Vec2 place = reachable_place(world, body, goal, &in_view);
    float drift = vec2_distance(place, journey->place);
    bool much_the_same =
        is_on_its_way(journey) && drift <= 1 + 0.25f * vec2_distance(body->position, place);
    journey->goal = goal;
    journey->place = place;
    journey->terrain = (uint16_t)world->travel.books.terrain;

    bool was_straight = !journey->waypoint && journey->stage != STAGE_AWAITING_ROUTE;
    if (in_view && !(much_the_same && was_straight)) {
        journey_take_route(world, slot, 0);
    } else if (!in_view && !(much_the_same && journey->waypoint)) {
        await_route(world, slot);
    } else if (!in_view && (!same_terrain || (drift > 0 && world_dice(world, slot, 0) % 4 == 0))) {
        /* The dice stand in for a memory of how far a quarry has drifted since the plan. */
        request(world, slot, REQUEST_REFRESH);
    }
}

/* True if it now heads for something further on. */
static bool skip_corners(SimWorld *world, const Body *body, Journey *journey)
{
    const Waypoint *waypoints = world->travel.waypoints.items;
    int skipped = 0;
    for (; journey->waypoint && skipped < MOST_CORNERS_SKIPPED; skipped++) {
        uint32_t next = waypoints[journey->waypoint].next;
        /* Two that strive for the very same corner can each keep the other off it. */
        bool jostling = journey_seconds(world, journey) > 0.5f &&
                        vec2_distance(body->position, waypoints[journey->waypoint].corner) <
                            body->radius + 0.1f;
        if (!grid_can_walk(&world->grid, body->position,
                           next ? waypoints[next].corner : journey->place,
                           jostling ? body->radius * 0.3f : body->radius)) {
            break;
        }
        begin_leg(world, journey, next);
    }
    return skipped > 0;
}

/* A thinner body is tried, since one that merely clips a corner slides round it anyway. */
static bool has_lost_its_way(const SimWorld *world, const Body *body, const Journey *journey)
{
    Vec2 aim = journey_aim(world, journey);
    if (journey->waypoint && vec2_distance_squared(body->position, aim) < 1e-4f) {
        return true;
    }
    float radius = journey_seconds(world, journey) > 1 ? body->radius : body->radius * 0.5f;
    return !grid_can_walk(&world->grid, body->position, aim, radius);
}

static void note_progress(SimWorld *world, const Body *body, Journey *journey, float distance)
{
    float second_at_full_speed = body_speed(world, body) * (float)world->defs->tick_rate;
    if (distance < journey->closest - float_min(second_at_full_speed * 0.06f, 0.3f)) {
        journey->closest = distance;
        journey->since = world->tick;
    }
}

extern float TUNE[32];
/* How far open ground goes on from a point, up to `most`. */
static float open_distance(const Grid *grid, Vec2 from, Vec2 direction, float most)
{
    float distance = 0;
    while (distance < most) {
        Vec2 probe = vec2_add_scaled(from, direction, distance + 0.5f);
        if (probe.x < 0 || probe.y < 0 ||
            !cells_are_floor(&grid->map, (int)probe.x, (int)probe.y)) {
            return distance;
        }
        distance += 0.5f + grid_open_radius(grid, probe);
    }
    return most;
}

static void adapt_berth(const SimWorld *world, const Body *body, Journey *journey)
{
    Vec2 heading = vec2_direction(vec2_sub(body->aim, body->position), vec2(0, 0));
    float pace = vec2_dot(body->velocity, heading) / float_max(body_speed(world, body), 1e-6f);
    if (body_mode_walks(body->posture)) {
        journey->berth = float_clamp(
            journey->berth + (float_min(TUNE[20], 0.98f) - pace) * TUNE[21], 0, TUNE[22]);
    }
}

static Vec2 wide_of_corner(const SimWorld *world, const Body *body, const Journey *journey)
{
    const Waypoint *waypoints = world->travel.waypoints.items;
    Vec2 corner = waypoints[journey->waypoint].corner;
    uint32_t next = waypoints[journey->waypoint].next;
    Vec2 way = vec2_sub(corner, body->position);
    Vec2 beyond = next ? waypoints[next].corner : journey->place;
    Vec2 onward = vec2_sub(beyond, corner);
    Vec2 outward = vec2_right(vec2_direction(way, vec2(1, 0)));
    outward = vec2_scale(outward, vec2_cross(way, onward) > 0 ? -1 : 1);
    float wanted = float_min(journey->berth * vec2_length(way), TUNE[23]);
    float share = TUNE[24] + TUNE[26] * (hash_fraction(hash_mix(0, body - world->bodies)) - 0.5f);
    float offset = share * open_distance(&world->grid, corner, outward, wanted / 0.6f);
    for (int tries = 0; tries < 2; tries++, offset *= 0.4f) {
        Vec2 aim = vec2_add_scaled(corner, outward, offset);
        if (grid_can_walk(&world->grid, aim, beyond, body->radius) &&
            grid_can_walk(&world->grid, body->position, aim, body->radius * 0.5f)) {
            return aim;
        }
    }
    return corner;
}

uint32_t journey_follow(SimWorld *world, SimSlot slot)
{
    Journey *journey = &world->travel.journeys[slot];
    const Body *body = &world->bodies[slot];
    /* Varied, so that units ordered together do not all look on the same tick ever after. */
    uint32_t interval = world_ticks(world, LOOK_INTERVAL);
    uint32_t rest = interval - (world->tick + slot) % interval;
    if (journey->stage == STAGE_AWAITING_ROUTE) {
        if (journey_seconds(world, journey) >= LONGEST_WAIT) {
            head_for(world, slot, journey->place);
        }
        return journey->since == world->tick ? 1 : rest;
    }
    if (!skip_corners(world, body, journey) && has_lost_its_way(world, body, journey)) {
        request(world, slot, REQUEST_URGENT);
        rest = 1;
    }
    Vec2 aim = journey_aim(world, journey);
    float distance = vec2_distance(body->position, aim);
    note_progress(world, body, journey, distance);
    adapt_berth(world, body, journey);
    head_for(world, slot,
             journey->waypoint && journey->berth > 0 ? wide_of_corner(world, body, journey) : aim);
    float ticks_to_corner = distance / float_max(body_speed(world, body), 1e-6f);
    return journey->waypoint ? (uint32_t)float_clamp(ticks_to_corner, 1, (float)rest) : rest;
}
