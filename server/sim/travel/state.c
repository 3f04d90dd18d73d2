#include "module.h"
#include "travel/journey.h"

Chains waypoint_chains(SimWorld *world)
{
    Travel *travel = &world->travel;
    return (Chains){
        .nodes = travel->waypoints.items,
        .node_size = sizeof(Waypoint),
        .count = &travel->waypoints.count,
        .roots = &travel->journeys->waypoint,
        .root_stride = sizeof(Journey),
        .root_count = world->roster.end,
    };
}

void travel_note_new_terrain(SimWorld *world)
{
    world->travel.books.terrain++;
}

size_t sim_unit_route(const SimWorld *world, SimSlot slot, Vec2 *corners, size_t capacity)
{
    const Journey *journey = &world->travel.journeys[slot];
    if (journey->stage != STAGE_UNDER_WAY && journey->stage != STAGE_GOING_ROUND) {
        return 0;
    }
    const Waypoint *waypoints = world->travel.waypoints.items;
    size_t count = 0;
    for (uint32_t at = journey->waypoint; at && count < capacity; at = waypoints[at].next) {
        corners[count++] = waypoints[at].corner;
    }
    if (count < capacity) {
        corners[count++] = journey->place;
    }
    return count;
}

static bool check_journeys(const SimWorld *world, Error *err)
{
    bool sound = chains_are_sound(waypoint_chains((SimWorld *)world), false);
    for (SimSlot slot = 0; sound && slot < world->roster.end; slot++) {
        sound = world->travel.journeys[slot].stage < STAGE_COUNT &&
                world->travel.requests[slot] < REQUEST_COUNT;
    }
    return sound || FAIL(err, "the units' routes do not hold together");
}

/* Bodies may have changed size, which is as good as the walls having moved. */
static bool review_routes(SimWorld *world, const SimWorld *old, Error *err)
{
    (void)old, (void)err;
    travel_note_new_terrain(world);
    return true;
}

static const StateField journey_fields[] = {
    STATE_FIELD(Journey, waypoint, STATE_NUMBER), STATE_FIELD(Journey, setbacks, STATE_NUMBER),
    STATE_FIELD(Journey, berth, STATE_FLOAT),     STATE_FIELD(Journey, goal, STATE_FLOAT),
    STATE_FIELD(Journey, place, STATE_POSITION),  STATE_FIELD(Journey, closest, STATE_FLOAT),
    STATE_FIELD(Journey, since, STATE_NUMBER),    STATE_FIELD(Journey, terrain, STATE_NUMBER),
    STATE_FIELD(Journey, stage, STATE_NUMBER),    STATE_FIELD(Journey, keeps_left, STATE_NUMBER),
};
static const StateField request_fields[] = {{"kind", 0, sizeof(uint8_t), STATE_NUMBER}};
static const StateField waypoint_fields[] = {
    STATE_FIELD(Waypoint, next, STATE_NUMBER),
    STATE_FIELD(Waypoint, corner, STATE_POSITION),
};
static const StateField book_fields[] = {
    STATE_FIELD(TravelBooks, terrain, STATE_NUMBER),
    STATE_FIELD(TravelBooks, next_request, STATE_NUMBER),
    STATE_FIELD(TravelBooks, ticks_behind, STATE_NUMBER),
    STATE_FIELD(TravelBooks, waypoints_kept, STATE_NUMBER),
};

/* All caches: without them, brains ask for their journeys again. */
static const StateTable tables[] = {
    {STATE_TABLE("journeys", STATE_PER_UNIT, travel.journeys, Journey, journey_fields),
     .is_cache = true},
    {STATE_TABLE("route_requests", STATE_PER_UNIT, travel.requests, uint8_t, request_fields),
     .is_cache = true},
    {STATE_TABLE("waypoints", STATE_LIST, travel.waypoints, Waypoint, waypoint_fields),
     .is_cache = true},
    {STATE_TABLE("travel", STATE_SINGLE, travel.books, TravelBooks, book_fields), .is_cache = true},
};

const SimModule travel_module = {
    .tables = tables,
    .table_count = COUNT_OF(tables),
    .carry_over = review_routes,
    .check = check_journeys,
    .release = planner_release,
};
