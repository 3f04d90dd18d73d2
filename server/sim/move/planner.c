/*
 * Plans the routes that units asked for, in parallel waves, until the tick's work is spent. Units
 * that start near each other and go to near the same place share one route, if both its ends are in
 * their view, so an order to an army costs a few searches and not thousands.
 */
#include "journey.h"

enum {
    /* In NavPlan.work, for each second of the match. */
    URGENT_WORK = 12000000,
    MOST_URGENT_WORK = 3 * URGENT_WORK,
    REFRESH_WORK = 1500000,
    BYPASS_WORK = 300000,
    VAIN_BYPASS_SURCHARGE = 4, /* times its work, so that a jam with no way round costs little */
    DETOUR_WORK = 480000,
    DETOUR_WORK_A_UNIT = 2,
    BURST = 8, /* times as much in a tick, until it is a second's work ahead */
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

typedef struct RouteSearch {
    SimSlot slot;
    uint32_t work;
    ARRAY(Vec2) corners;
} RouteSearch;

typedef struct Planner {
    SharedRoute shared[SHARED_ROUTES];
    RouteSearch searches[MOST_SEARCHES_A_WAVE];
    uint32_t search_count;
    SimSlot sharers[MOST_SHARERS_A_WAVE]; /* waiting on this wave's searches */
    uint32_t sharer_count;
    ARRAY(LocalSearch *) local_scratch; /* by worker; NULL until it is needed */
    uint32_t work, budget;              /* in this tick */
    uint32_t searched, wave_size;
    RouteRequest serving;
} Planner;

static uint64_t block_of(Vec2 point, unsigned shift)
{
    return (uint64_t)((int)point.x >> shift) << 12 | (uint64_t)((int)point.y >> shift);
}

/* Zero for a trip that is not shared. The longer the trip, the wider the circle that shares it. */
static uint64_t trip_key(const Travel *travel, SimSlot slot)
{
    const Body *body = &travel->crowd->bodies[slot];
    Vec2 place = travel->journeys[slot].place;
    float length = vec2_distance(body->position, place);
    if (length < SHORTEST_SHARED_TRIP) {
        return 0;
    }
    unsigned shift = length < 64 ? 2 : length < 192 ? 3 : length < 768 ? 4 : 5;
    uint64_t ends = block_of(body->position, shift) << 24 | block_of(place, shift);
    uint64_t kind = (uint64_t)unit_type(travel->core, slot)->moves << 32 |
                    (uint64_t)(body->radius * 1024) << 8 | shift;
    return hash_mix(hash_mix(travel->core->tick, kind), ends) | 1;
}

static SharedRoute *shared_route(Planner *planner, uint64_t key)
{
    return &planner->shared[(key >> 1) % SHARED_ROUTES];
}

static bool try_sharing(Travel *travel, SimSlot slot, uint64_t key)
{
    const SharedRoute *route = shared_route(travel->planner, key);
    if (!key || route->key != key || !route->first) {
        return false;
    }
    travel->planner->work += WORK_OF_SHARING;
    const Body *body = &travel->crowd->bodies[slot];
    Vec2 first_corner = travel->waypoints.items[route->first].corner;
    Vec2 place = travel->journeys[slot].place;
    if (!grid_can_walk(body_grid(travel->crowd, body), body->position, first_corner,
                       body->radius) ||
        !grid_can_walk(body_grid(travel->crowd, body), route->last_corner, place, body->radius)) {
        return false;
    }
    journey_take_route(travel, slot, route->first);
    return true;
}

static void search_locally(const Travel *travel, RouteSearch *search, LocalSearch **scratch)
{
    *scratch = *scratch ? *scratch : local_search_create();
    bool bypasses = travel->planner->serving == REQUEST_BYPASS;
    LocalQuery query = (bypasses ? bypass_query : detour_query)(travel, search->slot);
    LocalWay way = local_search(*scratch, travel, query);
    search->work = way.work;
    search->corners.count = 0;
    for (uint32_t i = 0; i < way.corner_count; i++) {
        ARRAY_PUSH(&search->corners, way.corners[i]);
    }
}

static void search_task(void *argument, uint32_t index, uint32_t worker)
{
    const Travel *travel = argument;
    Planner *planner = travel->planner;
    RouteSearch *search = &planner->searches[index];
    if (planner->serving >= REQUEST_DETOUR) {
        search_locally(travel, search, &planner->local_scratch.items[worker]);
        return;
    }
    const Body *body = &travel->crowd->bodies[search->slot];
    NavPlan plan = nav_plan(body_nav(travel->crowd, body), travel->nav_scratch.items[worker],
                            body->position, travel->journeys[search->slot].place, body->radius);
    search->work = plan.work;
    search->corners.count = 0;
    /* The goal is left off: each unit that shares the route has its own. */
    for (uint32_t i = 0; i + 1 < plan.corner_count; i++) {
        ARRAY_PUSH(&search->corners, plan.corners[i]);
    }
}

static uint32_t store_route(Travel *travel, const RouteSearch *search)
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

static void finish_local_search(Travel *travel, const RouteSearch *search)
{
    uint32_t count = search->corners.count;
    travel->requests[search->slot] = REQUEST_NONE;
    if (travel->planner->serving == REQUEST_BYPASS) {
        bool taken = count > 0 && bypass_take(travel, search->slot, store_route(travel, search));
        travel->planner->work += taken ? 0 : VAIN_BYPASS_SURCHARGE * search->work;
    } else if (count > 0 && detour_accept(travel, search->slot, search->corners.items[count - 1])) {
        journey_take_route(travel, search->slot, store_route(travel, search));
        travel->journeys[search->slot].stage = STAGE_GOING_ROUND;
        unit_wake(travel->core, search->slot);
    }
}

static void finish_search(Travel *travel, const RouteSearch *search)
{
    Planner *planner = travel->planner;
    planner->work += search->work + WORK_OF_SHARING;
    if (planner->serving >= REQUEST_DETOUR) {
        finish_local_search(travel, search);
        return;
    }
    uint32_t first = store_route(travel, search);
    uint64_t key = trip_key(travel, search->slot);
    if (key) {
        Vec2 last_corner = first ? search->corners.items[search->corners.count - 1] : vec2(0, 0);
        *shared_route(planner, key) = (SharedRoute){key, first, last_corner, .planned = true};
    }
    journey_take_route(travel, search->slot, first);
    if (travel->terrain->has_speeds) {
        unit_wake(travel->core, search->slot); /* its first corner may be a step away */
    }
}

/* Those who cannot use the route that they waited for keep their request, for the next round. */
static void run_wave(Travel *travel)
{
    Planner *planner = travel->planner;
    executor_run(travel->core->executor, search_task, travel, planner->search_count);
    for (uint32_t i = 0; i < planner->search_count; i++) {
        finish_search(travel, &planner->searches[i]);
    }
    for (uint32_t i = 0; i < planner->sharer_count; i++) {
        try_sharing(travel, planner->sharers[i], trip_key(travel, planner->sharers[i]));
    }
    planner->searched += planner->search_count;
    planner->search_count = planner->sharer_count = 0;
    /* A search on a huge maze costs a hundred usual ones, so a wave is cut to what is left. */
    uint32_t left = planner->budget - u32_min(planner->work, planner->budget);
    uint32_t affordable = left / (planner->work / u32_max(planner->searched, 1) + 1);
    planner->wave_size = planner->searched ? u32_min(affordable + 1, MOST_SEARCHES_A_WAVE) : 2;
}

/* A request can outlive its reason: the unit may have died, or the cells changed again. */
static bool still_wants_a_route(const Travel *travel, SimSlot slot)
{
    const Journey *journey = &travel->journeys[slot];
    return travel->core->units[slot].life == LIFE_ALIVE &&
           travel->crowd->bodies[slot].mode != BODY_BUILT && journey_is_on(journey) &&
           journey->map_version == (uint16_t)travel->counters.map_version;
}

static void take_request(Travel *travel, SimSlot slot)
{
    Planner *planner = travel->planner;
    if (!still_wants_a_route(travel, slot)) {
        travel->requests[slot] = REQUEST_NONE;
        return;
    }
    uint64_t key = planner->serving >= REQUEST_DETOUR ? 0 : trip_key(travel, slot);
    SharedRoute *route = shared_route(planner, key);
    if (key && route->key == key && !route->planned) {
        planner->sharers[planner->sharer_count++] = slot;
    } else if (!try_sharing(travel, slot, key)) {
        planner->searches[planner->search_count++].slot = slot;
        if (key) {
            *route = (SharedRoute){.key = key};
        }
    }
    if (planner->search_count == planner->wave_size ||
        planner->sharer_count == MOST_SHARERS_A_WAVE) {
        run_wave(travel);
    }
}

/* Serves the requests of one kind in some slots. False if there were none. */
static bool serve_slots(Travel *travel, RouteRequest kind, SimSlot from, SimSlot end)
{
    bool any = false;
    while (from < end && travel->planner->work < travel->planner->budget) {
        const uint8_t *found = memchr(travel->requests + from, kind, end - from);
        if (!found) {
            break;
        }
        from = (SimSlot)(found - travel->requests);
        take_request(travel, from++);
        travel->counters.next_request = from;
        any = true;
    }
    run_wave(travel);
    return any;
}

/* It resumes where it last stopped, so that no unit waits for ever behind lower slots. */
static void serve(Travel *travel, RouteRequest kind, uint32_t work_a_second)
{
    travel->planner->serving = kind;
    travel->planner->budget = work_a_second / travel->defs->tick_rate;
    for (bool any = true; any;) {
        SimSlot middle = u32_min(travel->counters.next_request, travel->core->slot_end);
        any = serve_slots(travel, kind, middle, travel->core->slot_end);
        any |= serve_slots(travel, kind, 0, middle);
    }
}

static void renew_budget(Planner *planner)
{
    planner->work = planner->searched = 0;
    planner->wave_size = 2;
}

/* One local search can cost more than a tick's share, and a whole mob asks at once. */
static void serve_on_credit(Travel *travel, RouteRequest kind, uint32_t work_a_second)
{
    uint32_t *debt = &travel->counters.search_debts[kind - REQUEST_DETOUR];
    *debt -= u32_min(*debt, work_a_second / travel->defs->tick_rate);
    if (*debt < work_a_second) {
        renew_budget(travel->planner);
        serve(travel, kind, *debt < work_a_second / 2 ? BURST * work_a_second : work_a_second);
        *debt += travel->planner->work;
    }
}

void travel_prepare_workers(Travel *travel)
{
    while (travel->nav_scratch.count < executor_workers(travel->core->executor)) {
        ARRAY_PUSH(&travel->nav_scratch, nav_search_create());
    }
}

void travel_plan_routes(Travel *travel)
{
    travel_prepare_workers(travel);
    if (!travel->planner) {
        travel->planner = memory_alloc(1, sizeof *travel->planner);
    }
    while (travel->planner->local_scratch.count < executor_workers(travel->core->executor)) {
        ARRAY_PUSH(&travel->planner->local_scratch, NULL);
    }
    if (chains_need_sweeping(waypoint_chains(travel), travel->counters.waypoints_kept)) {
        chains_sweep(waypoint_chains(travel));
        travel->counters.waypoints_kept = travel->waypoints.count;
    }
    Planner *planner = travel->planner;
    renew_budget(planner);
    /* A backlog raises the budget, to its most within half a second. */
    uint32_t behind = u32_min(travel->counters.ticks_behind, travel->defs->tick_rate);
    uint32_t extra = 4 * URGENT_WORK / travel->defs->tick_rate * behind;
    serve(travel, REQUEST_URGENT, u32_min(URGENT_WORK + extra, MOST_URGENT_WORK));
    travel->counters.ticks_behind = planner->work >= planner->budget ? behind + 1 : 0;
    serve(travel, REQUEST_REFRESH, REFRESH_WORK);
    serve_on_credit(travel, REQUEST_DETOUR,
                    DETOUR_WORK + DETOUR_WORK_A_UNIT * travel->core->slot_end);
    serve_on_credit(travel, REQUEST_BYPASS, BYPASS_WORK);
}

void planner_release(Travel *travel)
{
    for (uint32_t i = 0; i < travel->nav_scratch.count; i++) {
        nav_search_destroy(travel->nav_scratch.items[i]);
    }
    free(travel->nav_scratch.items);
    Planner *planner = travel->planner;
    if (!planner) {
        return;
    }
    for (uint32_t i = 0; i < MOST_SEARCHES_A_WAVE; i++) {
        free(planner->searches[i].corners.items);
    }
    for (uint32_t i = 0; i < planner->local_scratch.count; i++) {
        local_search_destroy(planner->local_scratch.items[i]);
    }
    free(planner->local_scratch.items);
    free(planner);
}
