/* What brains ask of their bodies, and when a journey counts as over. */
#include "travel/journey.h"

/* Seconds without progress before a unit tries something else, and before it settles for less. */
#define PATIENCE 0.4f
#define LONG_PATIENCE 1.5f
#define DEADLOCK 2.0f

/* Seconds that a chaser spends looking for a way round, and then waiting before it tries again. */
#define LONGEST_CIRCLING 3.0f
#define SHORT_CIRCLING 1.0f /* is enough where the quarry is nearly surrounded */
#define THWARTED_WAIT 1.0f

/* A chaser at less than this share of its speed just presses on until its next look. */
#define HELD_UP 0.7f

/* How far an arrived unit may be pushed before the same goal sets it walking again. */
#define ARRIVAL_LEEWAY 1.0f

static bool makes_less_headway_than(const SimWorld *world, const Body *body, float share)
{
    return body_mode_walks(body->posture) && body_headway(world, body) < share;
}

static TravelStep stand(SimWorld *world, SimSlot slot, Stage stage, BodyMode mode)
{
    Journey *journey = &world->travel.journeys[slot];
    Body *body = &world->bodies[slot];
    journey->stage = (uint8_t)stage;
    journey->waypoint = 0;
    journey->since = world->tick;
    journey->closest = vec2_distance(body->position, journey->place);
    world->travel.requests[slot] = REQUEST_NONE;
    body->aim = body->position;
    crowd_set_mode(world, slot, mode);
    return (TravelStep){.arrived = true, .rest = world_ticks(world, 0.5f)};
}

static bool is_still_there(const SimWorld *world, const Body *body, const Journey *journey,
                           Vec2 goal)
{
    return journey->stage == STAGE_ARRIVED && vec2_equal(goal, journey->goal) &&
           journey->terrain == (uint16_t)world->travel.books.terrain &&
           vec2_distance(body->position, journey->place) <= journey->closest + ARRIVAL_LEEWAY;
}

/* Others got there first, and this is as near as it will come. */
static bool is_crowded_out(const SimWorld *world, SimSlot slot, float within)
{
    const Journey *journey = &world->travel.journeys[slot];
    const Body *body = &world->bodies[slot];
    float stalled = journey_seconds(world, journey);
    if (journey->stage == STAGE_AWAITING_ROUTE || (journey->waypoint && stalled < PATIENCE) ||
        !makes_less_headway_than(world, body, 0.97f)) {
        return false;
    }
    bool next_to_it = !journey->waypoint &&
                      vec2_distance(body->position, journey->place) <= within + 2.2f * body->radius;
    /* In a corridor, pressing on would only squash those ahead against its end. */
    bool hemmed_in = grid_open_radius(&world->grid, body->position) <= 0 &&
                     grid_open_radius(&world->grid, journey->place) <= 0 &&
                     makes_less_headway_than(world, body, 0.6f);
    bool out_of_patience = stalled >= (next_to_it ? PATIENCE : LONG_PATIENCE);
    return way_is_filled(world, slot, !hemmed_in && !out_of_patience);
}

static uint32_t press_on(SimWorld *world, SimSlot slot)
{
    Journey *journey = &world->travel.journeys[slot];
    if (journey->stage == STAGE_GOING_ROUND) {
        return detour_follow(world, slot);
    }
    uint32_t rest = journey_follow(world, slot);
    const Body *body = &world->bodies[slot];
    float stalled = journey_seconds(world, journey);
    if (journey->stage != STAGE_UNDER_WAY ||
        (stalled < PATIENCE && !journey_goes_in_circles(journey))) {
        return rest;
    }
    if (makes_less_headway_than(world, body, 0.6f) && detour_begin(world, slot)) {
        return detour_follow(world, slot);
    }
    /* Streams can lock solid in a narrow place. The dice keep two from squeezing exactly alike. */
    if (stalled >= DEADLOCK && world_dice(world, slot, 0) % 4 != 0 &&
        !is_near_firm_bodies(world, slot)) {
        crowd_set_mode(world, slot, BODY_SQUEEZING);
    }
    return rest;
}

TravelStep travel_to(SimWorld *world, SimSlot slot, Vec2 goal, float within)
{
    Journey *journey = &world->travel.journeys[slot];
    const Body *body = &world->bodies[slot];
    if (body->mode == BODY_BUILT || is_still_there(world, body, journey, goal)) {
        return (TravelStep){.arrived = true, .rest = world_ticks(world, 0.5f)};
    }
    journey_set_goal(world, slot, goal);
    float left = vec2_distance(body->position, journey->place) - float_max(within, 0.01f);
    /* Near enough does not count through a wall. */
    bool there = left <= 0 && grid_can_walk(&world->grid, body->position, journey->place, 0.05f);
    if (there || is_crowded_out(world, slot, within)) {
        bool near = there || (left > 0 && left < ARRIVAL_LEEWAY);
        /* Between walls there may be no stepping aside, so it must not insist on its place. */
        bool keeps_place = near && grid_open_radius(&world->grid, body->position) > 0;
        return stand(world, slot, STAGE_ARRIVED, keeps_place ? BODY_PARKED : BODY_IDLE);
    }
    uint32_t rest = press_on(world, slot);
    return (TravelStep){.rest = u32_min(rest, ticks_to_cover(world, body, left))};
}

/* The stage in which a chaser should now wait, or STAGE_NONE if it can get nearer. */
static Stage reason_to_wait(const SimWorld *world, SimSlot slot, Vec2 quarry, float range)
{
    const Journey *journey = &world->travel.journeys[slot];
    const Body *body = &world->bodies[slot];
    if (journey->stage == STAGE_GOING_ROUND) {
        float circled = journey_seconds(world, journey);
        bool gives_up =
            circled > LONGEST_CIRCLING ||
            (circled > SHORT_CIRCLING && quarry_is_mobbed(world, slot, quarry, range, false));
        return gives_up ? STAGE_THWARTED : STAGE_NONE;
    }
    if (vec2_distance_squared(body->position, journey->place) < 0.0025f) {
        return STAGE_THWARTED;
    }
    bool mobbed = makes_less_headway_than(world, body, 0.9f) &&
                  quarry_is_mobbed(world, slot, quarry, range, true);
    return mobbed ? STAGE_CROWDED_OUT : STAGE_NONE;
}

static bool goes_on_waiting(const SimWorld *world, SimSlot slot, Vec2 quarry, float range)
{
    const Journey *journey = &world->travel.journeys[slot];
    if (journey->stage == STAGE_THWARTED && journey_seconds(world, journey) < THWARTED_WAIT &&
        vec2_distance_squared(quarry, journey->goal) < 1) {
        return true;
    }
    return (journey->stage == STAGE_CROWDED_OUT || journey->stage == STAGE_THWARTED) &&
           quarry_is_mobbed(world, slot, quarry, range, journey->stage == STAGE_CROWDED_OUT);
}

static TravelStep wait_for_next_look(const SimWorld *world, SimSlot slot)
{
    return (TravelStep){.arrived = true, .rest = journey_ticks_to_look(world, slot, 1)};
}

TravelStep travel_chase(SimWorld *world, SimSlot slot, Vec2 quarry, float range)
{
    const Body *body = &world->bodies[slot];
    if (body->mode == BODY_BUILT || goes_on_waiting(world, slot, quarry, range)) {
        return wait_for_next_look(world, slot);
    }
    journey_set_goal(world, slot, quarry);
    Stage reason = reason_to_wait(world, slot, quarry, range);
    if (reason != STAGE_NONE) {
        stand(world, slot, reason, BODY_WAITING);
        return wait_for_next_look(world, slot);
    }
    uint32_t rest = press_on(world, slot);
    if (travel_is_slowed(world, slot, HELD_UP)) {
        return (TravelStep){.held_up = true, .rest = journey_ticks_to_look(world, slot, 1)};
    }
    float left = vec2_distance(body->position, quarry) - range;
    return (TravelStep){.rest = u32_min(rest, ticks_to_cover(world, body, left))};
}

bool travel_is_slowed(const SimWorld *world, SimSlot slot, float share)
{
    const Body *body = &world->bodies[slot];
    float pace = share * body_speed(world, body);
    return body_mode_walks(body->posture) && vec2_dot(body->velocity, body->velocity) < pace * pace;
}

void travel_prefetch(const SimWorld *world, SimSlot slot)
{
    memory_prefetch(&world->travel.journeys[slot].waypoint);
    memory_prefetch(&world->travel.journeys[slot].setbacks);
}

void travel_forget(SimWorld *world, SimSlot slot)
{
    world->travel.journeys[slot].stage = STAGE_NONE;
    world->travel.journeys[slot].waypoint = 0;
    world->travel.journeys[slot].setbacks = 0;
    world->travel.requests[slot] = REQUEST_NONE;
}

void travel_halt(SimWorld *world, SimSlot slot, bool firm)
{
    if (!firm && body_mode_gives_way(world->bodies[slot].mode) &&
        world->travel.journeys[slot].stage != STAGE_AWAITING_ROUTE) {
        return;
    }
    bool holding = world->orders.current[slot].kind == ORDER_HOLD;
    travel_forget(world, slot);
    crowd_set_mode(world, slot, !firm ? BODY_IDLE : holding ? BODY_ANCHORED : BODY_FIRM);
}

void travel_steer(SimWorld *world, SimSlot slot, Vec2 step)
{
    travel_forget(world, slot);
    world->bodies[slot].aim = step;
    crowd_set_mode(world, slot, BODY_STEERED);
}

void travel_glide(SimWorld *world, SimSlot slot, Vec2 to)
{
    travel_forget(world, slot);
    world->bodies[slot].aim = to;
    crowd_set_mode(world, slot, BODY_GLIDING);
}
