/*
 * Following a route. A unit heads for a corner only until the next comes into view, so a crowd cuts
 * each bend as widely as it stands. If it is pushed out of sight of its corner, it asks again.
 */
#include "journey.h"

#include "shortcut.h"

#include <float.h>

/* Seconds between looks at the way ahead, and for which it stands waiting for a route. */
#define LOOK_INTERVAL 0.27f
#define LONGEST_WAIT 0.5f

/* Without progress, before it looks for another gap. */
#define JAM_SECONDS 0.1f
#define WIDEST_JAMMED_GAP 5.0f /* a queue at a wider one moves too well to leave */

/* Each of these many cells to its corner adds an interval between a walker's looks, up to a limit.
 */
#define FAR_FROM_CORNER 10.0f

/* From its place, in cells. A corner may hide a long way round, or a gap that is to be kept full.
 */
#define CLOSING_DISTANCE 40.0f
#define CLOSING_ROUND_CORNERS 10.0f

/* How far ahead it checks its way, in a large match. */
#define LONGEST_LOOK 128.0f

enum {
    LARGE_MATCH = 4096, /* units, beyond which that limit is doubled */
    MOST_CORNERS_SKIPPED = 4,
    LOOKS_A_BYPASS = 6
};

Chains waypoint_chains(Travel *travel)
{
    return (Chains){
        .nodes = travel->waypoints.items,
        .node_size = sizeof(Waypoint),
        .count = &travel->waypoints.count,
        .roots = &travel->journeys->waypoint,
        .root_stride = sizeof(Journey),
        .root_count = travel->core->slot_end,
    };
}

size_t travel_route(const Travel *travel, SimSlot slot, Vec2 *corners, size_t capacity)
{
    const Journey *journey = &travel->journeys[slot];
    if (journey->stage < STAGE_UNDER_WAY || journey->stage > STAGE_WAITING) {
        return 0;
    }
    const Waypoint *waypoints = travel->waypoints.items;
    size_t count = 0;
    for (uint32_t at = journey->waypoint; at && count < capacity; at = waypoints[at].next) {
        corners[count++] = waypoints[at].corner;
    }
    if (count < capacity) {
        corners[count++] = journey->place;
    }
    return count;
}

void journey_head_for(Travel *travel, SimSlot slot, Vec2 aim)
{
    travel->crowd->bodies[slot].aim = aim;
    const Journey *journey = &travel->journeys[slot];
    Vec2 position = travel->crowd->bodies[slot].position;
    /* Pressure keeps a gap full, but with none ahead it only squashes. One whose place is taken
     * presses on, to settle soon. */
    float near = journey->waypoint && !journey->range ? CLOSING_ROUND_CORNERS : CLOSING_DISTANCE;
    bool closing = vec2_distance_squared(position, journey->place) < near * near &&
                   (!journey->waypoint || !corner_is_in_a_gap(travel, slot, WIDEST_JAMMED_GAP)) &&
                   (journey->range > 0 ||
                    !crowd_is_covered(travel->crowd, (CrowdCircle){journey->place, 0, slot}));
    crowd_set_mode(travel->crowd, slot,
                   journey_goes_in_circles(journey) ? BODY_SQUEEZING
                   : closing                        ? BODY_CLOSING
                                                    : BODY_WALKING);
}

void journey_begin_leg(Travel *travel, Journey *journey, uint32_t waypoint)
{
    journey->waypoint = waypoint;
    journey->closest = FLT_MAX;
    journey->since = travel->core->tick;
}

void journey_take_route(Travel *travel, SimSlot slot, uint32_t waypoint)
{
    Journey *journey = &travel->journeys[slot];
    journey_begin_leg(travel, journey, waypoint);
    journey->stage = STAGE_UNDER_WAY;
    travel->requests[slot] = REQUEST_NONE;
    journey_head_for(travel, slot, journey_aim(travel, journey));
}

static bool can_walk_to(const Travel *travel, const Body *body, Vec2 to)
{
    return grid_can_walk(body_grid(travel->crowd, body), body->position, to, body->radius);
}

static bool can_stand_at(const Travel *travel, const Body *body, Vec2 place)
{
    const Grid *grid = body_grid(travel->crowd, body);
    return cells_contain_point(&grid->map, place) && can_walk_to(travel, body, place) &&
           (grid_open_radius(grid, place) >= body->radius ||
            cells_fit_body(&grid->map, place, body->radius));
}

static Vec2 reachable_place(const Travel *travel, const Body *body, Approach goal, bool *in_view)
{
    *in_view = true;
    if (can_stand_at(travel, body, goal.at)) {
        return goal.at;
    }
    /* The near face of a building, or the bank from which to shoot across a river. */
    Vec2 place = approach_place(goal, body->position);
    if (goal.range > 0 && can_stand_at(travel, body, place) &&
        grid_can_see(&travel->terrain->grid, place, goal.at)) {
        return place;
    }
    place =
        nav_nearest_reachable(body_nav(travel->crowd, body), body->position, goal.at, body->radius);
    *in_view = !vec2_equal(place, goal.at) && can_walk_to(travel, body, place);
    return place;
}

static void await_route(Travel *travel, SimSlot slot)
{
    Journey *journey = &travel->journeys[slot];
    if (journey->stage != STAGE_AWAITING_ROUTE) {
        journey_begin_leg(travel, journey, 0);
        journey->stage = STAGE_AWAITING_ROUTE;
        crowd_set_mode(travel->crowd, slot, BODY_IDLE);
    }
    travel->requests[slot] = REQUEST_URGENT;
}

void journey_resume(Travel *travel, SimSlot slot)
{
    const Body *body = &travel->crowd->bodies[slot];
    Vec2 place = travel->journeys[slot].place;
    if (can_walk_to(travel, body, place) && straight_is_quickest(travel, body, place)) {
        journey_take_route(travel, slot, 0);
    } else {
        await_route(travel, slot);
    }
}

static void request(Travel *travel, SimSlot slot, RouteRequest kind)
{
    if (travel->requests[slot] != REQUEST_URGENT) {
        travel->requests[slot] = (uint8_t)kind;
    }
}

void journey_set_goal(Travel *travel, SimSlot slot, Vec2 goal)
{
    Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    bool same_map = journey->map_version == (uint16_t)travel->counters.map_version;
    if (journey_is_on(journey) && same_map && vec2_equal(goal, journey->goal)) {
        return;
    }
    float moved = vec2_distance_squared(goal, journey->goal);
    journey->tries = journey_is_on(journey) && moved < 1 ? journey->tries : 0;
    if (journey->stage >= STAGE_GOING_ROUND) {
        float leeway = journey->stage == STAGE_GOING_ROUND ? 1 : 0.01f;
        if (journey_is_on(journey) && same_map && moved < leeway) {
            return;
        }
        journey->stage = STAGE_NONE;
    }
    journey->goal = goal;
    bool in_view;
    Vec2 place = reachable_place(travel, body, journey_approach(journey), &in_view);
    float drift = vec2_distance(place, journey->place);
    bool much_the_same =
        journey_is_on(journey) && drift <= 1 + 0.25f * vec2_distance(body->position, place);
    journey->place = place;
    journey->map_version = (uint16_t)travel->counters.map_version;

    bool was_straight = !journey->waypoint && journey->stage != STAGE_AWAITING_ROUTE;
    bool direct = in_view && straight_is_quickest(travel, body, place);
    if (direct && !(much_the_same && was_straight)) {
        journey_take_route(travel, slot, 0);
    } else if (!direct && !(much_the_same && (journey->waypoint || (in_view && was_straight)))) {
        await_route(travel, slot);
    } else if (!direct &&
               (!same_map ||
                (drift > 0 && random_bits(travel->core, slot, RANDOM_TRAVEL) % 4 == 0))) {
        /* Chance stands in for a memory of how far a target has drifted since the plan. */
        request(travel, slot, REQUEST_REFRESH);
    }
}

/* Two that strive for the very same corner can each keep the other off it. */
static bool is_jostling_at_corner(const Travel *travel, const Body *body, const Journey *journey)
{
    return journey_seconds(travel, journey) > 0.5f &&
           vec2_distance(body->position, journey_aim(travel, journey)) < body->radius + 0.1f;
}

/* True if it now heads for something further on. */
static bool skip_corners(Travel *travel, const Body *body, Journey *journey)
{
    int skipped = 0;
    for (; journey->waypoint && skipped < MOST_CORNERS_SKIPPED; skipped++) {
        float radius = body->radius * (is_jostling_at_corner(travel, body, journey) ? 0.3f : 1);
        if (!shortcut_pays(travel, body, journey, body->position) ||
            !grid_can_walk(body_grid(travel->crowd, body), body->position,
                           journey_aim_after(travel, journey), radius)) {
            break;
        }
        journey_begin_leg(travel, journey, travel->waypoints.items[journey->waypoint].next);
    }
    return skipped > 0;
}

/* A thinner body is tried, since one that merely clips a corner slides round it anyway. */
static bool has_lost_its_way(const Travel *travel, const Body *body, const Journey *journey)
{
    Vec2 aim = journey_aim(travel, journey);
    float distance = vec2_distance(body->position, aim);
    /* A bypass ends short of the place. */
    if (journey->waypoint &&
        (distance < 0.01f || (distance < 4 && !travel->waypoints.items[journey->waypoint].next &&
                              !grid_can_walk(body_grid(travel->crowd, body), aim, journey->place,
                                             0.5f * body->radius)))) {
        return true;
    }
    float radius = journey_seconds(travel, journey) > 1 ? body->radius : body->radius * 0.5f;
    if (travel->match_is_large && distance > LONGEST_LOOK) {
        aim =
            vec2_add_scaled(body->position, vec2_sub(aim, body->position), LONGEST_LOOK / distance);
    }
    return !grid_can_walk(body_grid(travel->crowd, body), body->position, aim, radius);
}

void journey_note_progress(Travel *travel, const Body *body, Journey *journey, float distance)
{
    float second_at_full_speed = body_speed(travel, body) * (float)travel->defs->tick_rate;
    if (distance < journey->closest - float_min(second_at_full_speed * 0.06f, 0.3f)) {
        journey->closest = distance;
        journey->since = travel->core->tick;
    }
}

uint32_t journey_ticks_to_look(const Travel *travel, SimSlot slot, uint32_t intervals,
                               uint32_t scan_at)
{
    uint32_t interval = intervals * ticks_in(travel->core, LOOK_INTERVAL);
    uint32_t to_scan = u32_max(scan_at, travel->core->tick) - travel->core->tick;
    if (to_scan > 0) {
        uint32_t looks = (to_scan + interval - 1) / interval;
        return (to_scan + looks - 1) / looks;
    }
    return interval - (travel->core->tick + slot) % interval;
}

static uint32_t intervals_a_look(const Travel *travel, float distance)
{
    uint32_t most = travel->core->slot_end > LARGE_MATCH ? 4 : 2;
    return u32_min(1 + (uint32_t)(distance / FAR_FROM_CORNER), most);
}

static uint32_t ticks_to_next_look(const Travel *travel, SimSlot slot, float distance,
                                   uint32_t scan_at)
{
    uint32_t intervals = intervals_a_look(travel, distance);
    return u32_min(journey_ticks_to_look(travel, slot, intervals, scan_at),
                   ticks_to_cover(travel, &travel->crowd->bodies[slot], distance));
}

static uint32_t wait_for_route(Travel *travel, SimSlot slot)
{
    const Journey *journey = &travel->journeys[slot];
    if (journey_seconds(travel, journey) >= LONGEST_WAIT) {
        journey_head_for(travel, slot, journey->place);
    }
    return journey->since == travel->core->tick ? 1 : ticks_in(travel->core, LOOK_INTERVAL);
}

/* Deep in a queue, or far from its aim, the view changes slowly, so it traces its lines at every
 * other look only. */
static bool can_keep_its_aim(const Travel *travel, SimSlot slot)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    uint32_t intervals =
        intervals_a_look(travel, vec2_distance(body->position, journey_aim(travel, journey)));
    uint32_t look =
        (travel->core->tick + slot) / (intervals * ticks_in(travel->core, LOOK_INTERVAL));
    bool queues = journey->waypoint && journey->corner_offset > 0;
    return intervals > (queues ? 1 : 2) && look % 2 && body->mode == BODY_WALKING &&
           !walks_uneven_ground(travel, body);
}

/* Only a few ask, so that a short queue seldom does. */
static bool is_in_a_jam(const Travel *travel, SimSlot slot)
{
    const Journey *journey = &travel->journeys[slot];
    return journey->waypoint && journey->corner_offset > 1.5f && !travel->requests[slot] &&
           journey_seconds(travel, journey) > JAM_SECONDS &&
           random_bits(travel->core, slot, RANDOM_TRAVEL) % LOOKS_A_BYPASS == 0 &&
           corner_is_in_a_gap(travel, slot, WIDEST_JAMMED_GAP);
}

uint32_t journey_follow(Travel *travel, SimSlot slot, uint32_t scan_at)
{
    Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (journey->stage == STAGE_AWAITING_ROUTE) {
        return wait_for_route(travel, slot);
    }
    corner_offset_adapt(travel, slot);
    if (is_in_a_jam(travel, slot)) {
        travel->requests[slot] = REQUEST_BYPASS;
    }
    if (can_keep_its_aim(travel, slot)) {
        float distance = vec2_distance(body->position, journey_aim(travel, journey));
        journey_note_progress(travel, body, journey, distance);
        return ticks_to_next_look(travel, slot, distance, scan_at);
    }
    bool skipped = skip_corners(travel, body, journey);
    Vec2 aim = journey_aim(travel, journey);
    float distance = vec2_distance(body->position, aim);
    journey_note_progress(travel, body, journey, distance);

    bool lost = !corner_offset_aim(travel, slot, &aim) && !skipped &&
                has_lost_its_way(travel, body, journey);
    if (!lost && walks_uneven_ground(travel, body)) {
        aim = aim_round_slow_ground(travel, body, aim);
        distance = float_min(distance, vec2_distance(body->position, aim));
    }
    journey_head_for(travel, slot, aim);
    if (lost) {
        journey->setbacks = (uint8_t)u32_min(journey->setbacks + LOOKS_A_SETBACK, MOST_SETBACKS);
        request(travel, slot, REQUEST_URGENT);
        return 1;
    }
    journey->setbacks -= journey->setbacks > 0 && body_headway(travel, body) > 0.8f;
    return ticks_to_next_look(travel, slot, distance, scan_at);
}
