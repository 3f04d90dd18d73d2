/* What brains ask of their bodies, and when a journey counts as over. */
#include "journey.h"

/* Seconds without progress before a unit tries something else, and before it settles for less. */
#define PATIENCE 0.4f
#define LONG_PATIENCE 1.5f
#define DEADLOCK 0.4f
#define CHASERS_DEADLOCK 1.5f /* since ranks in a fight often stand a while */

/* Seconds between the first searches of one that waits, and between any two. */
#define FIRST_RETRY 0.25f
#define LONGEST_RETRY 4.0f
#define CHASERS_LONGEST_RETRY 1.25f

/* With less headway than this it looks whether a body has stopped it. */
#define STOPPED 0.6f

/* A chaser at less than this share of its speed just presses on until its next look. */
#define HELD_UP 0.7f

/* How far an arrived unit may be pushed before the same goal sets it walking again. */
#define ARRIVAL_LEEWAY 1.0f

enum {
    MOST_TRIES_FOR_A_PLACE = 3
};

static bool makes_less_headway_than(const Travel *travel, const Body *body, float share)
{
    if (!body_mode_walks(body->posture)) {
        return false;
    }
    /* Squares settle all but near ties, without waiting for a root and three divisions. */
    Vec2 way = vec2_sub(body->aim, body->position);
    float along = vec2_dot(body->velocity, way), least = share * body_last_speed(travel, body);
    float excess = along * fabsf(along) - least * least * vec2_dot(way, way);
    if (fabsf(excess) > 1e-3f * along * along + 1e-9f) {
        return excess < 0;
    }
    return body_headway(travel, body) < share;
}

static TravelStep arrive(Travel *travel, SimSlot slot, BodyMode mode)
{
    Journey *journey = &travel->journeys[slot];
    Body *body = &travel->crowd->bodies[slot];
    journey->stage = STAGE_ARRIVED;
    journey->waypoint = 0;
    journey->since = travel->core->tick;
    journey->closest = vec2_distance(body->position, journey->place);
    travel->requests[slot] = REQUEST_NONE;
    body->aim = body->position;
    crowd_set_mode(travel->crowd, slot, mode);
    return (TravelStep){.arrived = true, .rest = ticks_in(travel->core, 0.5f)};
}

static bool is_still_there(const Travel *travel, const Body *body, const Journey *journey,
                           Vec2 goal)
{
    return journey->stage == STAGE_ARRIVED && vec2_equal(goal, journey->goal) &&
           journey->map_version == (uint16_t)travel->counters.map_version &&
           vec2_distance(body->position, journey->place) <= journey->closest + ARRIVAL_LEEWAY;
}

/* Others got there first, and this is as near as it will come. */
static bool is_crowded_out(const Travel *travel, SimSlot slot, float within)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (journey->stage == STAGE_GOING_ROUND) {
        return makes_less_headway_than(travel, body, STOPPED) &&
               is_obstructed(travel, slot, journey->place, OBSTACLES_IDLE) &&
               is_obstructed(travel, slot, point_ahead(body, body->aim, 0.5f), OBSTACLES_IDLE);
    }
    float stalled = journey_seconds(travel, journey);
    if (journey->stage != STAGE_UNDER_WAY || (journey->waypoint && stalled < PATIENCE) ||
        !makes_less_headway_than(travel, body, 0.97f)) {
        return false;
    }
    bool next_to_it = !journey->waypoint &&
                      vec2_distance(body->position, journey->place) <= within + 2.2f * body->radius;
    /* In a corridor, pressing on would only squash those ahead against its end. */
    bool hemmed_in = grid_open_radius(body_grid(travel->crowd, body), body->position) <= 0 &&
                     grid_open_radius(body_grid(travel->crowd, body), journey->place) <= 0 &&
                     makes_less_headway_than(travel, body, 0.6f);
    bool out_of_patience = stalled >= (next_to_it ? PATIENCE : LONG_PATIENCE);
    return way_is_filled(travel, slot, !hemmed_in && !out_of_patience);
}

static void ask_for_search(Travel *travel, SimSlot slot)
{
    Journey *journey = &travel->journeys[slot];
    journey->tries += journey->tries < MOST_TRIES;
    travel->requests[slot] = REQUEST_DETOUR;
}

/* A chaser gives up searching in the end, and then moves only when the way ahead opens. */
static void search_if_hopeful(Travel *travel, SimSlot slot)
{
    Journey *journey = &travel->journeys[slot];
    journey->since = travel->core->tick;
    bool has_asked = travel->requests[slot] == REQUEST_DETOUR;
    if (journey->range == 0 ||
        (journey->tries < MOST_TRIES && (has_asked || !has_no_room(travel, slot)))) {
        ask_for_search(travel, slot);
    }
}

static void begin_waiting(Travel *travel, SimSlot slot)
{
    Journey *journey = &travel->journeys[slot];
    if (journey->stage == STAGE_GOING_ROUND) {
        uint8_t tries = journey->tries;
        journey->stage = STAGE_NONE;
        journey_set_goal(travel, slot, journey->goal);
        journey->tries = tries;
        if (journey->stage == STAGE_AWAITING_ROUTE) {
            return;
        }
    }
    travel->requests[slot] = REQUEST_NONE;
    journey->since = travel->core->tick;
    journey->stage = STAGE_WAITING;
    crowd_set_mode(travel->crowd, slot, BODY_WAITING);
    if (journey->tries < MOST_TRIES_FOR_A_PLACE) {
        search_if_hopeful(travel, slot);
    }
}

/* Sets off again once the way ahead has opened. */
static void go_on_waiting(Travel *travel, SimSlot slot)
{
    Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    Vec2 aim = journey_aim(travel, journey);
    if (vec2_distance_squared(body->position, aim) > 0.0025f &&
        !is_blocked(travel, slot, aim, 1.5f)) {
        journey_take_route(travel, slot, journey->waypoint);
        return;
    }
    float retry = journey->tries ? FIRST_RETRY * (float)(1 << journey->tries) : 1;
    if (journey_seconds(travel, journey) >=
        float_min(retry, journey->range ? CHASERS_LONGEST_RETRY : LONGEST_RETRY)) {
        search_if_hopeful(travel, slot);
    }
}

/* One that is stuck among walkers, or behind idle friends with no room to step aside. */
static void squeeze_if_stuck(Travel *travel, SimSlot slot)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    float stalled = journey_seconds(travel, journey);
    if (journey->stage == STAGE_AWAITING_ROUTE || stalled < DEADLOCK) {
        return;
    }
    bool by_a_wall = grid_open_radius(body_grid(travel->crowd, body), body->position) <= 2;
    if ((stalled >= CHASERS_DEADLOCK || (by_a_wall && !journey->range)) &&
        (journey->range > 0 || !way_is_filled(travel, slot, false))) {
        crowd_set_mode(travel->crowd, slot, BODY_SQUEEZING);
    }
}

static bool is_stopped_by_bodies(const Travel *travel, SimSlot slot, float patience)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    /* It slides round one that stands on its corner, loses its way, and is sent there again. */
    if (journey->stage == STAGE_UNDER_WAY && journey->waypoint &&
        journey_goes_in_circles(journey) &&
        vec2_distance(body->position, journey_aim(travel, journey)) < 4 * body->radius &&
        is_obstructed(travel, slot, journey_aim(travel, journey), OBSTACLES_FIRM)) {
        return true;
    }
    return journey->stage != STAGE_AWAITING_ROUTE &&
           (journey_seconds(travel, journey) >= patience || journey_goes_in_circles(journey)) &&
           makes_less_headway_than(travel, body, STOPPED) &&
           is_blocked(travel, slot, body->aim, 0.5f);
}

/* Follows its route or detour, or waits. Returns the ticks until it should be called again. */
static uint32_t press_on(Travel *travel, SimSlot slot, bool patient, uint32_t scan_at)
{
    Journey *journey = &travel->journeys[slot];
    bool going_round = journey->stage == STAGE_GOING_ROUND;
    if (journey->stage == STAGE_WAITING) {
        go_on_waiting(travel, slot);
    } else if (is_stopped_by_bodies(travel, slot, patient || going_round ? PATIENCE : 0)) {
        begin_waiting(travel, slot);
    }
    if (journey->stage == STAGE_WAITING) {
        return journey_ticks_to_look(travel, slot, 1, scan_at);
    }
    uint32_t rest = journey->stage == STAGE_GOING_ROUND ? detour_follow(travel, slot, scan_at)
                                                        : journey_follow(travel, slot, scan_at);
    squeeze_if_stuck(travel, slot);
    return rest;
}

static TravelStep seek(Travel *travel, SimSlot slot, JourneyStage stage)
{
    Journey *journey = &travel->journeys[slot];
    journey->stage = (uint8_t)stage;
    journey->since = travel->core->tick;
    crowd_set_mode(travel->crowd, slot, BODY_IDLE);
    ask_for_search(travel, slot);
    return (TravelStep){.rest = 1};
}

/* Routes are planned for the widest body of a span, so they miss slanting gaps that it fits. */
static bool may_fit_a_gap(const Travel *travel, SimSlot slot)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    const Nav *nav = body_nav(travel->crowd, body);
    if (body->radius <= 0.5f || vec2_equal(journey->place, journey->goal) ||
        journey->tries >= MOST_TRIES ||
        !cells_contain_point(&travel->terrain->grid.map, journey->goal)) {
        return false;
    }
    uint32_t region = nav_region(nav, journey->goal, body->radius);
    return region && region != nav_region(nav, body->position, body->radius);
}

/* Whether its cell, or one beside that, is clear of walls all round. */
static bool is_by_open_ground(const Travel *travel, const Body *body)
{
    static const Vec2 steps[] = {{0, 0}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    const Grid *grid = body_grid(travel->crowd, body);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        Vec2 point = vec2_add(body->position, steps[i]);
        if (cells_contain_point(&grid->map, point) && grid_open_radius(grid, point) > 0) {
            return true;
        }
    }
    return false;
}

/* It is `left` short of its place, and will get no nearer that way. */
static TravelStep stop_short(Travel *travel, SimSlot slot, float left)
{
    const Body *body = &travel->crowd->bodies[slot];
    if (may_fit_a_gap(travel, slot)) {
        return seek(travel, slot, STAGE_SEEKING_GAP);
    }
    /* If a great crowd that arrives at once all went round, they would jam and be long about it. */
    if (left > 4 * body->radius && travel->journeys[slot].tries < MOST_TRIES_FOR_A_PLACE &&
        (left < 15 * body->radius || !is_among_walkers(travel, slot))) {
        return seek(travel, slot, STAGE_SEEKING_PLACE);
    }
    /* Between walls there may be no stepping aside, so it must not insist on its place. */
    bool keeps_place = left < ARRIVAL_LEEWAY && is_by_open_ground(travel, body);
    return arrive(travel, slot, keeps_place ? BODY_PARKED : BODY_IDLE);
}

TravelStep travel_to(Travel *travel, SimSlot slot, Vec2 goal, float within, uint32_t scan_at)
{
    Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (body->mode == BODY_BUILT || is_still_there(travel, body, journey, goal)) {
        return (TravelStep){.arrived = true, .rest = ticks_in(travel->core, 0.5f)};
    }
    journey->range = journey->side = 0;
    journey_set_goal(travel, slot, goal);
    if (journey->stage == STAGE_SEEKING_PLACE || journey->stage == STAGE_SEEKING_GAP) {
        bool in_vain = !travel->requests[slot] || journey_seconds(travel, journey) > LONG_PATIENCE;
        return in_vain ? arrive(travel, slot, BODY_IDLE)
                       : (TravelStep){.rest = journey_ticks_to_look(travel, slot, 1, scan_at)};
    }
    float left = vec2_distance(body->position, journey->place) - float_max(within, 0.01f);
    /* Near enough does not count through a wall. */
    if (left <= 0 &&
        grid_can_walk(body_grid(travel->crowd, body), body->position, journey->place, 0.05f)) {
        return stop_short(travel, slot, 0);
    }
    if (is_crowded_out(travel, slot, within) ||
        (journey->stage == STAGE_WAITING && way_is_filled(travel, slot, false))) {
        return stop_short(travel, slot, left);
    }
    uint32_t rest = press_on(travel, slot, true, scan_at);
    bool walks = journey->stage != STAGE_WAITING;
    return (TravelStep){.rest = walks ? u32_min(rest, ticks_to_cover(travel, body, left)) : rest};
}

TravelStep travel_chase(Travel *travel, SimSlot slot, Approach target, uint32_t scan_at)
{
    Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (body->mode == BODY_BUILT) {
        return (TravelStep){.arrived = true, .rest = ticks_in(travel->core, 0.5f)};
    }
    bool was_waiting = journey->stage == STAGE_WAITING;
    if (journey->stage > STAGE_WAITING) {
        travel_forget(travel, slot);
    }
    journey->range = (uint16_t)float_min(target.range * RANGE_UNITS, UINT16_MAX);
    journey->side = (uint8_t)(2 * target.half_side);
    journey_set_goal(travel, slot, target.at);
    /* One in a queue does not shove those before it just because it has a new target. */
    if (journey->stage == STAGE_UNDER_WAY &&
        (vec2_distance_squared(body->position, journey->place) < 0.0025f ||
         (was_waiting && is_blocked(travel, slot, body->aim, 1.5f)))) {
        begin_waiting(travel, slot);
    }
    uint32_t rest = press_on(travel, slot, false, scan_at);
    if (journey->stage == STAGE_WAITING) {
        return (TravelStep){.arrived = true, .rest = rest};
    }
    if (travel_is_slowed(travel, slot, HELD_UP)) {
        return (TravelStep){.held_up = true,
                            .rest = journey_ticks_to_look(travel, slot, 1, scan_at)};
    }
    float left = approach_gap(target, body->position);
    return (TravelStep){.rest = u32_min(rest, ticks_to_cover(travel, body, left))};
}

void travel_keep_within(Travel *travel, SimSlot slot, Vec2 centre, float radius)
{
    const Journey *journey = &travel->journeys[slot];
    const Waypoint *waypoints = travel->waypoints.items;
    if (journey->stage != STAGE_GOING_ROUND) {
        return;
    }
    for (uint32_t at = journey->waypoint; at; at = waypoints[at].next) {
        if (vec2_distance(waypoints[at].corner, centre) >= radius) {
            begin_waiting(travel, slot);
            return;
        }
    }
}

bool travel_is_slowed(const Travel *travel, SimSlot slot, float share)
{
    const Body *body = &travel->crowd->bodies[slot];
    float pace = share * body_last_speed(travel, body);
    return body_mode_walks(body->posture) && vec2_dot(body->velocity, body->velocity) < pace * pace;
}

void travel_prefetch(const Travel *travel, SimSlot slot)
{
    memory_prefetch(&travel->journeys[slot].waypoint);
    memory_prefetch(&travel->journeys[slot].tries);
}

void travel_forget(Travel *travel, SimSlot slot)
{
    travel->journeys[slot].stage = STAGE_NONE;
    travel->journeys[slot].waypoint = 0;
    travel->journeys[slot].setbacks = 0;
    travel->requests[slot] = REQUEST_NONE;
}

void travel_halt(Travel *travel, SimSlot slot, BodyMode mode)
{
    /* One that has arrived keeps its place. */
    if (mode == BODY_IDLE && travel->crowd->bodies[slot].mode < BODY_WAITING &&
        !journey_is_on(&travel->journeys[slot])) {
        return;
    }
    travel_forget(travel, slot);
    crowd_set_mode(travel->crowd, slot, mode);
}

void travel_steer(Travel *travel, SimSlot slot, Vec2 step)
{
    travel_forget(travel, slot);
    travel->crowd->bodies[slot].aim = step;
    crowd_set_mode(travel->crowd, slot, BODY_STEERED);
}

void travel_glide(Travel *travel, SimSlot slot, Vec2 to)
{
    travel_forget(travel, slot);
    travel->crowd->bodies[slot].aim = to;
    crowd_set_mode(travel->crowd, slot, BODY_GLIDING);
}
