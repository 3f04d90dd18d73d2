#include "journey.h"

void travel_note_new_terrain(Travel *travel)
{
    travel->counters.map_version++;
}

static uint32_t points_in_route(const Travel *travel, SimSlot slot)
{
    SimRouteId route = travel->core->units[slot].route;
    return route ? travel->defs->routes[route].point_count : 1;
}

static bool fits_gait(const Travel *travel, SimSlot slot)
{
    bool hops = unit_type(travel->core, slot)->behaviour.gait != SIM_GAIT_WALK;
    Lane lane = travel->lanes ? travel->lanes[slot] : (Lane){0};
    Hop hop = travel->hops ? travel->hops[slot] : (Hop){0};
    return lane.waypoint < points_in_route(travel, slot) && hop.came_from <= SIDE_COUNT &&
           (!lane.on_line || (lane.waypoint > 0 && !hops)) &&
           (!hop.has_cell ||
            (hops && cells_contain(&travel->terrain->grid.map, hop.cell[0], hop.cell[1])));
}

bool travel_check(const Travel *travel, Error *err)
{
    bool sound = chains_are_sound(waypoint_chains((Travel *)travel), false);
    for (SimSlot slot = 0; sound && slot < travel->core->slot_end; slot++) {
        sound = travel->journeys[slot].stage < STAGE_COUNT &&
                travel->journeys[slot].tries <= MOST_TRIES &&
                travel->requests[slot] < REQUEST_COUNT && fits_gait(travel, slot);
    }
    return sound || FAIL(err, "the units' routes do not hold together");
}

static bool has_same_route(const Travel *travel, const Travel *old, SimSlot slot)
{
    uint32_t count = points_in_route(travel, slot);
    if (!travel->core->units[slot].route || count != points_in_route(old, slot)) {
        return false;
    }
    const Vec2 *now = travel->defs->routes[travel->core->units[slot].route].points;
    const Vec2 *before = old->defs->routes[old->core->units[slot].route].points;
    for (uint32_t i = 0; i < count; i++) {
        if (!vec2_equal(now[i], before[i])) {
            return false;
        }
    }
    return true;
}

void travel_carry_over(Travel *travel, const Travel *old)
{
    for (SimSlot slot = 1; slot < travel->core->slot_end; slot++) {
        bool walks = unit_type(travel->core, slot)->behaviour.gait == SIM_GAIT_WALK;
        if (travel->hops && walks) {
            travel->hops[slot] = (Hop){0};
        }
        if (travel->lanes) {
            Lane *lane = &travel->lanes[slot];
            lane->on_line &= walks && has_same_route(travel, old, slot);
            lane->waypoint = (uint16_t)u32_min(lane->waypoint, points_in_route(travel, slot) - 1);
        }
    }
    /* Bodies may have changed size, which is as good as the walls having moved. */
    travel_note_new_terrain(travel);
}

void travel_rebuild(Travel *travel)
{
    lanes_rebuild(travel);
    hops_rebuild(travel);
}

void travel_release(Travel *travel)
{
    planner_release(travel);
    hops_release(travel);
    free(travel->route_starts);
    free(travel->lengths_left);
}

static const StateField journey_fields[] = {
    STATE_FIELD("waypoint", Journey, waypoint, STATE_NUMBER),
    STATE_FIELD("setbacks", Journey, setbacks, STATE_NUMBER),
    STATE_FIELD("berth", Journey, corner_offset, STATE_FLOAT),
    STATE_FIELD("goal", Journey, goal, STATE_FLOAT),
    STATE_FIELD("place", Journey, place, STATE_POSITION),
    STATE_FIELD("closest", Journey, closest, STATE_FLOAT),
    STATE_FIELD("since", Journey, since, STATE_NUMBER),
    STATE_FIELD("terrain", Journey, map_version, STATE_NUMBER),
    STATE_FIELD("stage", Journey, stage, STATE_NUMBER),
    STATE_FIELD("range", Journey, range, STATE_NUMBER),
    STATE_FIELD("side", Journey, side, STATE_NUMBER),
    STATE_FIELD("tries", Journey, tries, STATE_NUMBER),
};
static const StateField request_fields[] = {{"kind", 0, sizeof(uint8_t), STATE_NUMBER}};
static const StateField waypoint_fields[] = {
    STATE_FIELD("next", Waypoint, next, STATE_NUMBER),
    STATE_FIELD("corner", Waypoint, corner, STATE_POSITION),
};
static const StateField counter_fields[] = {
    STATE_FIELD("terrain", TravelCounters, map_version, STATE_NUMBER),
    STATE_FIELD("next_request", TravelCounters, next_request, STATE_NUMBER),
    STATE_FIELD("ticks_behind", TravelCounters, ticks_behind, STATE_NUMBER),
    STATE_FIELD("search_debts", TravelCounters, search_debts, STATE_NUMBER),
    STATE_FIELD("waypoints_kept", TravelCounters, waypoints_kept, STATE_NUMBER),
};

static const StateField lane_fields[] = {
    STATE_FIELD("leg_done", Lane, leg_done, STATE_NUMBER),
    STATE_FIELD("waypoint", Lane, waypoint, STATE_NUMBER),
    STATE_FIELD("on_line", Lane, on_line, STATE_NUMBER),
    STATE_FIELD("spare", Lane, spare, STATE_SPARE),
};
static const StateField hop_fields[] = {
    STATE_FIELD("cell", Hop, cell, STATE_NUMBER),
    STATE_FIELD("ticks_left", Hop, ticks_left, STATE_NUMBER),
    STATE_FIELD("came_from", Hop, came_from, STATE_NUMBER),
    STATE_FIELD("nearest", Hop, nearest, STATE_NUMBER),
    STATE_FIELD("goal", Hop, goal, STATE_NUMBER),
    STATE_FIELD("returns", Hop, returns, STATE_NUMBER),
    STATE_FIELD("hops", Hop, hops, STATE_NUMBER),
    STATE_FIELD("stopover", Hop, stopover, STATE_NUMBER),
    STATE_FIELD("destination", Hop, destination, STATE_NUMBER),
    STATE_FIELD("has_cell", Hop, has_cell, STATE_NUMBER),
};

/* Without the caches, brains ask for their journeys again. */
const StateTable travel_tables[] = {
    {STATE_TABLE("lanes", STATE_PER_UNIT_ON_USE, Travel, lanes, Lane, lane_fields)},
    {STATE_TABLE("hops", STATE_PER_UNIT_ON_USE, Travel, hops, Hop, hop_fields)},
    {STATE_TABLE("journeys", STATE_PER_UNIT, Travel, journeys, Journey, journey_fields),
     .is_cache = true},
    {STATE_TABLE("route_requests", STATE_PER_UNIT, Travel, requests, uint8_t, request_fields),
     .is_cache = true},
    {STATE_TABLE("waypoints", STATE_LIST, Travel, waypoints, Waypoint, waypoint_fields),
     .is_cache = true},
    {STATE_TABLE("travel", STATE_SINGLE, Travel, counters, TravelCounters, counter_fields),
     .is_cache = true},
    {0},
};
