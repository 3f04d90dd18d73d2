/*
 * Following a route. A unit heads for a corner only until the next comes into view, so a crowd cuts
 * each bend as widely as it stands. If it is pushed out of sight of its corner, it asks again.
 */
#include "travel/journey.h"

#include <float.h>

/* Seconds between looks at the way ahead, and for which it stands waiting for a route. */
#define LOOK_INTERVAL 0.27f
#define LONGEST_WAIT 0.5f

/* In cells. Beyond this from its corner, a walker looks half as often. */
#define FAR_FROM_CORNER 10.0f

enum {
    MOST_CORNERS_SKIPPED = 4
};

static void head_for(SimWorld *world, SimSlot slot, Vec2 aim)
{
    world->bodies[slot].aim = aim;
    bool squeezing = journey_goes_in_circles(&world->travel.journeys[slot]);
    crowd_set_mode(world, slot, squeezing ? BODY_SQUEEZING : BODY_WALKING);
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
    if (journey_is_on(journey) && same_terrain && vec2_equal(goal, journey->goal)) {
        return;
    }
    bool in_view;
    Vec2 place = reachable_place(world, body, goal, &in_view);
    float drift = vec2_distance(place, journey->place);
    bool much_the_same =
        journey_is_on(journey) && drift <= 1 + 0.25f * vec2_distance(body->position, place);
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

/* Two that strive for the very same corner can each keep the other off it. */
static bool is_jostling_at_corner(const SimWorld *world, const Body *body, const Journey *journey)
{
    return journey_seconds(world, journey) > 0.5f &&
           vec2_distance(body->position, journey_aim(world, journey)) < body->radius + 0.1f;
}

/* True if it now heads for something further on. */
static bool skip_corners(SimWorld *world, const Body *body, Journey *journey)
{
    int skipped = 0;
    for (; journey->waypoint && skipped < MOST_CORNERS_SKIPPED; skipped++) {
        float radius = body->radius * (is_jostling_at_corner(world, body, journey) ? 0.3f : 1);
        if (!grid_can_walk(&world->grid, body->position, journey_aim_after(world, journey),
                           radius)) {
            break;
        }
        begin_leg(world, journey, world->travel.waypoints.items[journey->waypoint].next);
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

uint32_t journey_ticks_to_look(const SimWorld *world, SimSlot slot, uint32_t intervals)
{
    uint32_t interval = intervals * world_ticks(world, LOOK_INTERVAL);
    uint32_t to_scan = brain_ticks_to_scan(world, slot);
    if (to_scan > 0) {
        uint32_t looks = (to_scan + interval - 1) / interval;
        return (to_scan + looks - 1) / looks;
    }
    return interval - (world->tick + slot) % interval;
}

static uint32_t ticks_to_next_look(const SimWorld *world, SimSlot slot, float distance)
{
    return u32_min(journey_ticks_to_look(world, slot, distance > FAR_FROM_CORNER ? 2 : 1),
                   ticks_to_cover(world, &world->bodies[slot], distance));
}

static uint32_t wait_for_route(SimWorld *world, SimSlot slot)
{
    const Journey *journey = &world->travel.journeys[slot];
    if (journey_seconds(world, journey) >= LONGEST_WAIT) {
        head_for(world, slot, journey->place);
    }
    return journey->since == world->tick ? 1 : world_ticks(world, LOOK_INTERVAL);
}

/* Deep in a queue the view changes slowly, so it traces its lines at every other look only. */
static bool can_keep_its_aim(const SimWorld *world, SimSlot slot)
{
    const Journey *journey = &world->travel.journeys[slot];
    const Body *body = &world->bodies[slot];
    uint32_t look = (world->tick + slot) / (2 * world_ticks(world, LOOK_INTERVAL));
    return look % 2 && journey->waypoint && journey->berth > 0 && body->mode == BODY_WALKING &&
           vec2_distance(body->position, journey_aim(world, journey)) > FAR_FROM_CORNER;
}

uint32_t journey_follow(SimWorld *world, SimSlot slot)
{
    Journey *journey = &world->travel.journeys[slot];
    const Body *body = &world->bodies[slot];
    if (journey->stage == STAGE_AWAITING_ROUTE) {
        return wait_for_route(world, slot);
    }
    berth_adapt(world, slot);
    if (can_keep_its_aim(world, slot)) {
        float distance = vec2_distance(body->position, journey_aim(world, journey));
        note_progress(world, body, journey, distance);
        return ticks_to_next_look(world, slot, distance);
    }
    bool skipped = skip_corners(world, body, journey);
    Vec2 aim = journey_aim(world, journey);
    float distance = vec2_distance(body->position, aim);
    note_progress(world, body, journey, distance);

    bool lost =
        !berth_find_aim(world, slot, &aim) && !skipped && has_lost_its_way(world, body, journey);
    head_for(world, slot, aim);
    if (lost) {
        journey->setbacks = u32_min(journey->setbacks + LOOKS_A_SETBACK, MOST_SETBACKS);
        request(world, slot, REQUEST_URGENT);
        return 1;
    }
    journey->setbacks -= journey->setbacks > 0 && body_headway(world, body) > 0.8f;
    return ticks_to_next_look(world, slot, distance);
}
