/* What brains ask of their bodies, and when a journey counts as over. */
#include "journey.h"

/* Seconds without progress before a unit tries something else, and before it settles for less. */
#define PATIENCE 0.4f
#define LONG_PATIENCE 1.5f
#define DEADLOCK 2.0f

/* Seconds that a chaser spends looking for a way round, and then waiting before it tries again. */
#define LONGEST_CIRCLING 3.0f
#define SHORT_CIRCLING 1.0f /* is enough where the target is nearly surrounded */
#define NO_WAY_WAIT 1.0f

/* A chaser at less than this share of its speed just presses on until its next look. */
#define HELD_UP 0.7f

/* How far an arrived unit may be pushed before the same goal sets it walking again. */
#define ARRIVAL_LEEWAY 1.0f

static bool makes_less_headway_than(const Travel *travel, const Body *body, float share)
{
    return body_mode_walks(body->posture) && body_headway(travel, body) < share;
}

static TravelStep stand(Travel *travel, SimSlot slot, JourneyStage stage, BodyMode mode)
{
    Journey *journey = &travel->journeys[slot];
    Body *body = &travel->crowd->bodies[slot];
    journey->stage = (uint8_t)stage;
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
    float stalled = journey_seconds(travel, journey);
    if (journey->stage == STAGE_AWAITING_ROUTE || (journey->waypoint && stalled < PATIENCE) ||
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

static uint32_t press_on(Travel *travel, SimSlot slot, uint32_t scan_at)
{
    Journey *journey = &travel->journeys[slot];
    if (journey->stage == STAGE_GOING_ROUND) {
        return detour_follow(travel, slot, scan_at);
    }
    uint32_t rest = journey_follow(travel, slot, scan_at);
    const Body *body = &travel->crowd->bodies[slot];
    float stalled = journey_seconds(travel, journey);
    if (journey->stage != STAGE_UNDER_WAY ||
        (stalled < PATIENCE && !journey_goes_in_circles(journey))) {
        return rest;
    }
    if (makes_less_headway_than(travel, body, 0.6f) && detour_begin(travel, slot)) {
        return detour_follow(travel, slot, scan_at);
    }
    /* Streams can lock solid in a narrow place. Chance keeps two from squeezing exactly alike. */
    if (stalled >= DEADLOCK && random_bits(travel->core, slot, RANDOM_TRAVEL) % 4 != 0 &&
        !is_near_firm_bodies(travel, slot)) {
        crowd_set_mode(travel->crowd, slot, BODY_SQUEEZING);
    }
    return rest;
}

TravelStep travel_to(Travel *travel, SimSlot slot, Vec2 goal, float within, uint32_t scan_at)
{
    Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (body->mode == BODY_BUILT || is_still_there(travel, body, journey, goal)) {
        return (TravelStep){.arrived = true, .rest = ticks_in(travel->core, 0.5f)};
    }
    journey_set_goal(travel, slot, goal);
    float left = vec2_distance(body->position, journey->place) - float_max(within, 0.01f);
    /* Near enough does not count through a wall. */
    bool there = left <= 0 && grid_can_walk(body_grid(travel->crowd, body), body->position,
                                            journey->place, 0.05f);
    if (there || is_crowded_out(travel, slot, within)) {
        bool near = there || (left > 0 && left < ARRIVAL_LEEWAY);
        /* Between walls there may be no stepping aside, so it must not insist on its place. */
        bool keeps_place =
            near && grid_open_radius(body_grid(travel->crowd, body), body->position) > 0;
        return stand(travel, slot, STAGE_ARRIVED, keeps_place ? BODY_PARKED : BODY_IDLE);
    }
    uint32_t rest = press_on(travel, slot, scan_at);
    return (TravelStep){.rest = u32_min(rest, ticks_to_cover(travel, body, left))};
}

/* The stage in which a chaser should now wait, or STAGE_NONE if it can get nearer. */
static JourneyStage reason_to_wait(const Travel *travel, SimSlot slot, Vec2 target, float range)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (journey->stage == STAGE_GOING_ROUND) {
        float circled = journey_seconds(travel, journey);
        bool gives_up =
            circled > LONGEST_CIRCLING ||
            (circled > SHORT_CIRCLING && target_is_surrounded(travel, slot, target, range, false));
        return gives_up ? STAGE_NO_WAY : STAGE_NONE;
    }
    if (vec2_distance_squared(body->position, journey->place) < 0.0025f) {
        return STAGE_NO_WAY;
    }
    bool surrounded = makes_less_headway_than(travel, body, 0.9f) &&
                      target_is_surrounded(travel, slot, target, range, true);
    return surrounded ? STAGE_CROWDED_OUT : STAGE_NONE;
}

static bool goes_on_waiting(const Travel *travel, SimSlot slot, Vec2 target, float range)
{
    const Journey *journey = &travel->journeys[slot];
    if (journey->stage == STAGE_NO_WAY && journey_seconds(travel, journey) < NO_WAY_WAIT &&
        vec2_distance_squared(target, journey->goal) < 1) {
        return true;
    }
    return (journey->stage == STAGE_CROWDED_OUT || journey->stage == STAGE_NO_WAY) &&
           target_is_surrounded(travel, slot, target, range, journey->stage == STAGE_CROWDED_OUT);
}

static TravelStep wait_for_next_look(const Travel *travel, SimSlot slot, uint32_t scan_at)
{
    return (TravelStep){.arrived = true, .rest = journey_ticks_to_look(travel, slot, 1, scan_at)};
}

TravelStep travel_chase(Travel *travel, SimSlot slot, Vec2 target, float range, uint32_t scan_at)
{
    const Body *body = &travel->crowd->bodies[slot];
    if (body->mode == BODY_BUILT || goes_on_waiting(travel, slot, target, range)) {
        return wait_for_next_look(travel, slot, scan_at);
    }
    journey_set_goal(travel, slot, target);
    JourneyStage reason = reason_to_wait(travel, slot, target, range);
    if (reason != STAGE_NONE) {
        stand(travel, slot, reason, BODY_WAITING);
        return wait_for_next_look(travel, slot, scan_at);
    }
    uint32_t rest = press_on(travel, slot, scan_at);
    if (travel_is_slowed(travel, slot, HELD_UP)) {
        return (TravelStep){.held_up = true,
                            .rest = journey_ticks_to_look(travel, slot, 1, scan_at)};
    }
    float left = vec2_distance(body->position, target) - range;
    return (TravelStep){.rest = u32_min(rest, ticks_to_cover(travel, body, left))};
}

bool travel_is_slowed(const Travel *travel, SimSlot slot, float share)
{
    const Body *body = &travel->crowd->bodies[slot];
    float pace = share * body_speed(travel, body);
    return body_mode_walks(body->posture) && vec2_dot(body->velocity, body->velocity) < pace * pace;
}

void travel_prefetch(const Travel *travel, SimSlot slot)
{
    memory_prefetch(&travel->journeys[slot].waypoint);
    memory_prefetch(&travel->journeys[slot].setbacks);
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
    if (mode == BODY_IDLE && body_mode_gives_way(travel->crowd->bodies[slot].mode) &&
        travel->journeys[slot].stage != STAGE_AWAITING_ROUTE) {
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
