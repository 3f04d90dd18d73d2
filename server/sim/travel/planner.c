/*
 * Plans the routes that units asked for, in parallel waves, until the tick's work is spent. Units
 * that start near each other and go to near the same place share one route, if both its ends are in
 * their view, so an order to an army costs a few searches and not thousands.
 */
#include "travel/journey.h"

#include <stdlib.h>
#include <string.h>

enum {
    /* In NavPlan.work, for each second of the match. */
    URGENT_WORK = 12000000,
    MOST_URGENT_WORK = 3 * URGENT_WORK,
    REFRESH_WORK = 1500000,
    WORK_OF_SHARING = 25,

    MOST_SEARCHES_A_WAVE = 16,
    MOST_SHARERS_A_WAVE = 1024,
    SHARED_ROUTES = 1024,
    /* A shorter trip is quick to plan, and another unit's route would be a poor fit. */
    SHORTEST_SHARED_TRIP = 24
};

typedef struct SharedRoute {
    uint64_t key; /* includes the tick, so entries need no clearing */
    uint32_t first;
    Vec2 last_corner;
    bool planned;
} SharedRoute;

typedef struct Search {
    SimSlot slot;
    uint32_t work;
    ARRAY(Vec2) corners;
} Search;

typedef struct Planner {
    SharedRoute shared[SHARED_ROUTES];
    Search searches[MOST_SEARCHES_A_WAVE];
    uint32_t search_count;
    SimSlot sharers[MOST_SHARERS_A_WAVE]; /* waiting on this wave's searches */
    uint32_t sharer_count;
    ARRAY(NavSearch *) scratch; /* by worker */
    uint32_t work, budget;      /* in this tick */
    uint32_t searched, wave_size;
} Planner;

static uint64_t block_of(Vec2 point, unsigned shift)
{
    return (uint64_t)((int)point.x >> shift) << 12 | (uint64_t)((int)point.y >> shift);
}

/* Zero for a trip that is not shared. The longer the trip, the wider the circle that shares it. */
static uint64_t trip_key(const SimWorld *world, SimSlot slot)
{
    const Body *body = &world->bodies[slot];
    Vec2 place = world->travel.journeys[slot].place;
    float length = vec2_distance(body->position, place);
    if (length < SHORTEST_SHARED_TRIP) {
        return 0;
    }
    unsigned shift = length < 64 ? 2 : length < 192 ? 3 : length < 768 ? 4 : 5;
    uint64_t ends = block_of(body->position, shift) << 24 | block_of(place, shift);
    uint64_t kind = (uint64_t)(body->radius * 1024) << 8 | shift;
    return hash_mix(hash_mix(world->tick, kind), ends) | 1;
}

static SharedRoute *shared_route(Planner *planner, uint64_t key)
{
    return &planner->shared[(key >> 1) % SHARED_ROUTES];
}

static bool try_sharing(SimWorld *world, SimSlot slot, uint64_t key)
{
    const SharedRoute *route = shared_route(world->travel.planner, key);
    if (!key || route->key != key || !route->first) {
        return false;
    }
    world->travel.planner->work += WORK_OF_SHARING;
    const Body *body = &world->bodies[slot];
    Vec2 first_corner = world->travel.waypoints.items[route->first].corner;
    Vec2 place = world->travel.journeys[slot].place;
    if (!grid_can_walk(&world->grid, body->position, first_corner, body->radius) ||
        !grid_can_walk(&world->grid, route->last_corner, place, body->radius)) {
        return false;
    }
    journey_take_route(world, slot, route->first);
    return true;
}

static void search_task(void *argument, uint32_t index, uint32_t worker)
{
    const SimWorld *world = argument;
    Planner *planner = world->travel.planner;
    Search *search = &planner->searches[index];
    const Body *body = &world->bodies[search->slot];
    NavPlan plan = nav_plan(world->nav, planner->scratch.items[worker], body->position,
                            world->travel.journeys[search->slot].place, body->radius);
    search->work = plan.work;
    search->corners.count = 0;
    /* The goal is left off: each unit that shares the route has its own. */
    for (uint32_t i = 0; i + 1 < plan.corner_count; i++) {
        ARRAY_PUSH(&search->corners, plan.corners[i]);
    }
}

static uint32_t store_route(Travel *travel, const Search *search)
{
    if (travel->waypoints.count == 0) {
        ARRAY_PUSH(&travel->waypoints, (Waypoint){0});
    }
    uint32_t first = 0;
    for (uint32_t i = search->corners.count; i-- > 0;) {
        ARRAY_PUSH(&travel->waypoints, (Waypoint){first, search->corners.items[i]});
        first = travel->waypoints.count - 1;
    }
    return first;
}

static void finish_search(SimWorld *world, const Search *search)
{
    Planner *planner = world->travel.planner;
    uint32_t first = store_route(&world->travel, search);
    uint64_t key = trip_key(world, search->slot);
    if (key) {
        Vec2 last_corner = first ? search->corners.items[search->corners.count - 1] : vec2(0, 0);
        *shared_route(planner, key) = (SharedRoute){key, first, last_corner, .planned = true};
    }
    planner->work += search->work + WORK_OF_SHARING;
    journey_take_route(world, search->slot, first);
}

/* Those who cannot use the route that they waited for keep their request, for the next round. */
static void run_wave(SimWorld *world)
{
    Planner *planner = world->travel.planner;
    executor_run(world->executor, search_task, world, planner->search_count);
    for (uint32_t i = 0; i < planner->search_count; i++) {
        finish_search(world, &planner->searches[i]);
    }
    for (uint32_t i = 0; i < planner->sharer_count; i++) {
        try_sharing(world, planner->sharers[i], trip_key(world, planner->sharers[i]));
    }
    planner->searched += planner->search_count;
    planner->search_count = planner->sharer_count = 0;
    /* A search on a huge maze costs a hundred usual ones, so a wave is cut to what is left. */
    uint32_t left = planner->budget - u32_min(planner->work, planner->budget);
    uint32_t affordable = left / (planner->work / u32_max(planner->searched, 1) + 1);
    planner->wave_size = planner->searched ? u32_min(affordable + 1, MOST_SEARCHES_A_WAVE) : 2;
}

/* A request can outlive its reason: the unit may have died, or the cells changed again. */
static bool still_wants_a_route(const SimWorld *world, SimSlot slot)
{
    const Journey *journey = &world->travel.journeys[slot];
    return world->units[slot].life == LIFE_ALIVE && world->bodies[slot].mode != BODY_BUILT &&
           journey_is_on(journey) && journey->terrain == (uint16_t)world->travel.books.terrain;
}

static void take_request(SimWorld *world, SimSlot slot)
{
    Planner *planner = world->travel.planner;
    if (!still_wants_a_route(world, slot)) {
        world->travel.requests[slot] = REQUEST_NONE;
        return;
    }
    uint64_t key = trip_key(world, slot);
    SharedRoute *route = shared_route(planner, key);
    if (key && route->key == key && !route->planned) {
        planner->sharers[planner->sharer_count++] = slot;
    } else if (!try_sharing(world, slot, key)) {
        planner->searches[planner->search_count++].slot = slot;
        if (key) {
            *route = (SharedRoute){.key = key};
        }
    }
    if (planner->search_count == planner->wave_size ||
        planner->sharer_count == MOST_SHARERS_A_WAVE) {
        run_wave(world);
    }
}

/* Serves the requests of one kind in some slots. False if there were none. */
static bool serve_slots(SimWorld *world, RouteRequest kind, SimSlot from, SimSlot end)
{
    Travel *travel = &world->travel;
    bool any = false;
    while (from < end && travel->planner->work < travel->planner->budget) {
        const uint8_t *found = memchr(travel->requests + from, kind, end - from);
        if (!found) {
            break;
        }
        from = (SimSlot)(found - travel->requests);
        take_request(world, from++);
        travel->books.next_request = from;
        any = true;
    }
    run_wave(world);
    return any;
}

/* It resumes where it last stopped, so that no unit waits for ever behind lower slots. */
static void serve(SimWorld *world, RouteRequest kind, uint32_t work_a_second)
{
    world->travel.planner->budget = work_a_second / world->defs->tick_rate;
    for (bool any = true; any;) {
        SimSlot middle = u32_min(world->travel.books.next_request, world->roster.end);
        any = serve_slots(world, kind, middle, world->roster.end);
        any |= serve_slots(world, kind, 0, middle);
    }
}

void travel_plan_routes(SimWorld *world)
{
    Travel *travel = &world->travel;
    if (!travel->planner) {
        travel->planner = memory_alloc(1, sizeof *travel->planner);
    }
    while (travel->planner->scratch.count < executor_workers(world->executor)) {
        ARRAY_PUSH(&travel->planner->scratch, nav_search_create());
    }
    if (chains_need_sweeping(waypoint_chains(world), travel->books.waypoints_kept)) {
        chains_sweep(waypoint_chains(world));
        travel->books.waypoints_kept = travel->waypoints.count;
    }
    Planner *planner = travel->planner;
    planner->work = planner->searched = 0;
    planner->wave_size = 2;
    /* A backlog raises the budget, to its most within half a second. */
    uint32_t behind = u32_min(travel->books.ticks_behind, world->defs->tick_rate);
    uint32_t extra = 4 * URGENT_WORK / world->defs->tick_rate * behind;
    serve(world, REQUEST_URGENT, u32_min(URGENT_WORK + extra, MOST_URGENT_WORK));
    travel->books.ticks_behind = planner->work >= planner->budget ? behind + 1 : 0;
    serve(world, REQUEST_REFRESH, REFRESH_WORK);
}

void planner_release(SimWorld *world)
{
    Planner *planner = world->travel.planner;
    if (!planner) {
        return;
    }
    for (uint32_t i = 0; i < MOST_SEARCHES_A_WAVE; i++) {
        free(planner->searches[i].corners.items);
    }
    for (uint32_t i = 0; i < planner->scratch.count; i++) {
        nav_search_destroy(planner->scratch.items[i]);
    }
    free(planner->scratch.items);
    free(planner);
}
