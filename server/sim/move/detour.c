/*
 * Routes know only walls, and steering only slips past a body or two. A unit that standing bodies
 * stop asks for a local search, and then follows its corners without cutting them.
 */
#include "journey.h"

/* How far along its route a detour aims, in cells: at first, and at most. */
#define REJOIN_DISTANCE 16.0f
#define FARTHEST_REJOIN 64.0f

/* How far along its route a bypass rejoins it, and from how far round others take it too. */
#define BYPASS_LENGTH 64.0f
#define BYPASS_SHARED_WITHIN 4.0f

/* Seconds without progress after which it drops a detour: two can keep each other off a corner. */
#define LONGEST_STALL 4.0f

/* The share of its distance from its goal that a better place must save. */
#define LEAST_GAIN 0.25f

enum {
    FIRST_NODES = 600, /* doubled by each try */
    MOST_NODES = 20000,
    BYPASS_NODES = 6000,
    MOST_PLACES_TRIED = 64,
    SETTLING_NODES = 1200,
    /* From then on it slips through friends that wait, or two could wait for each other. */
    TRIES_BEFORE_JUMPING_QUEUE = 2
};

static Obstacles obstacles_on_the_way(const Journey *journey)
{
    return journey->range == 0 && journey->tries > TRIES_BEFORE_JUMPING_QUEUE ? OBSTACLES_FIRM
                                                                              : OBSTACLES_WAITING;
}

bool is_blocked(const Travel *travel, SimSlot slot, Vec2 aim, float within)
{
    const Journey *journey = &travel->journeys[slot];
    Vec2 probe = point_ahead(&travel->crowd->bodies[slot], aim, within);
    return is_obstructed(travel, slot, probe,
                         journey->stage == STAGE_GOING_ROUND ? obstacles_on_the_way(journey)
                                                             : OBSTACLES_WAITING);
}

/* The first free point of its route from `least` cells on. False if the route ends before that. */
static bool find_rejoin_point(const Travel *travel, SimSlot slot, float least, Vec2 *point)
{
    const Journey *journey = &travel->journeys[slot];
    Vec2 from = travel->crowd->bodies[slot].position;
    float along = least, walked = 0;
    for (uint32_t at = journey->waypoint;; at = travel->waypoints.items[at].next) {
        Vec2 to = at ? travel->waypoints.items[at].corner : journey->place;
        float length = vec2_distance(from, to);
        while (along < walked + length) {
            *point = vec2_add_scaled(from, vec2_sub(to, from), (along - walked) / length);
            if (along >= FARTHEST_REJOIN ||
                !is_obstructed(travel, slot, *point, OBSTACLES_WAITING)) {
                return true;
            }
            along += 2;
        }
        if (!at) {
            return false;
        }
        walked += length;
        from = to;
    }
}

static bool rejoins_route(const Travel *travel, SimSlot slot, Vec2 *point)
{
    const Journey *journey = &travel->journeys[slot];
    float range = journey_approach(journey).range;
    float distance = REJOIN_DISTANCE * (journey->tries > 3 ? 2.5f : 1);
    return find_rejoin_point(travel, slot, distance, point) &&
           vec2_distance(*point, journey->goal) > range + journey_approach(journey).half_side;
}

static bool has_free_place(const Travel *travel, SimSlot slot, Approach target, float ring)
{
    const Body *body = &travel->crowd->bodies[slot];
    const Grid *grid = body_grid(travel->crowd, body);
    float turn = 0.7f * body->radius / ring;
    int count = (int)(6.3f / turn) + 1;
    Vec2 outward = vec2_direction(vec2_sub(body->position, target.at), vec2(1, 0));
    for (int i = 0; i < count && count <= MOST_PLACES_TRIED; i++) {
        Vec2 place = approach_place(target, vec2_add_scaled(target.at, outward, ring));
        if (cells_contain_point(&grid->map, place) && grid_fits(grid, place, body->radius) &&
            !is_obstructed(travel, slot, place, OBSTACLES_WAITING)) {
            return true;
        }
        outward = vec2_direction(vec2_add_scaled(outward, vec2_right(outward), turn), outward);
    }
    return count > MOST_PLACES_TRIED;
}

/* In a battle most find no room, so it looks first, and in the open goes only round its target. */
static uint32_t nodes_for_a_place(const Travel *travel, SimSlot slot, uint32_t most)
{
    const Body *body = &travel->crowd->bodies[slot];
    Approach target = journey_approach(&travel->journeys[slot]);
    float ring = target.range + 1.42f * target.half_side;
    if (!has_free_place(travel, slot, target, ring)) {
        return 0;
    }
    float reach = (ring + 4 + 0.5f * approach_gap(target, body->position)) / local_spacing(body);
    bool open = grid_open_radius(body_grid(travel->crowd, body), body->position) > 2;
    return open ? u32_min(most, (uint32_t)(3.5f * reach * reach)) : most;
}

LocalQuery detour_query(const Travel *travel, SimSlot slot)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    LocalQuery query = {.slot = slot,
                        .goal = journey_approach(journey),
                        .obstacles = obstacles_on_the_way(journey),
                        .most_nodes = u32_min(FIRST_NODES << journey->tries, MOST_NODES)};
    Vec2 rejoin;
    if (journey->stage == STAGE_SEEKING_PLACE) {
        query.obstacles = OBSTACLES_IDLE;
        query.settles = true;
        query.most_nodes = SETTLING_NODES;
    } else if (journey->stage == STAGE_SEEKING_GAP) {
        query.region = nav_region(body_nav(travel->crowd, body), journey->goal, body->radius);
        query.most_nodes = MOST_NODES;
    } else if (rejoins_route(travel, slot, &rejoin)) {
        query.goal = (Approach){.at = rejoin, .range = 1};
    } else if (journey->range == 0) {
        query.goal = (Approach){.at = journey->place, .range = 1};
    } else {
        query.most_nodes = nodes_for_a_place(travel, slot, query.most_nodes);
    }
    return query;
}

LocalQuery bypass_query(const Travel *travel, SimSlot slot)
{
    LocalQuery query = {.slot = slot, .avoids_jams = true, .most_nodes = BYPASS_NODES};
    query.goal = (Approach){.range = 3};
    if (!find_rejoin_point(travel, slot, BYPASS_LENGTH, &query.goal.at)) {
        query.goal.at = travel->journeys[slot].place;
    }
    return query;
}

typedef struct Queue {
    Travel *travel;
    Vec2 corner, first_corner, place;
    float radius, spread;
    uint32_t route;
} Queue;

static float offer_bypass(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)distance_squared;
    const Queue *queue = context;
    Travel *travel = queue->travel;
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (journey->stage == STAGE_UNDER_WAY && body->radius == queue->radius &&
        vec2_distance(journey_aim(travel, journey), queue->corner) < 2 &&
        vec2_distance(journey->place, queue->place) <= queue->spread &&
        grid_can_walk(body_grid(travel->crowd, body), body->position, queue->first_corner,
                      body->radius)) {
        journey_take_route(travel, slot, queue->route);
    }
    return limit;
}

bool bypass_take(Travel *travel, SimSlot slot, uint32_t route)
{
    const Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    Queue queue = {.travel = travel,
                   .corner = journey_aim(travel, journey),
                   .first_corner = travel->waypoints.items[route].corner,
                   .place = journey->place,
                   .radius = body->radius,
                   .spread = 0.4f * vec2_distance(body->position, journey->place),
                   .route = route};
    /* The same gap by another line gains nothing. */
    if (vec2_distance(queue.corner, queue.first_corner) < 3) {
        return false;
    }
    SimTeamMask friends = ~team_enemies(travel->core, travel->core->units[slot].team);
    crowd_search(travel->crowd, (CrowdSearch){body->position, BYPASS_SHARED_WITHIN, friends},
                 offer_bypass, &queue);
    return true;
}

bool detour_accept(Travel *travel, SimSlot slot, Vec2 end)
{
    Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    if (journey->stage == STAGE_SEEKING_PLACE) {
        float distance = vec2_distance(body->position, journey->goal);
        float gain = distance - vec2_distance(end, journey->goal);
        if (gain < float_max(2 * body->radius, LEAST_GAIN * distance)) {
            return false;
        }
        journey->place = end;
    } else if (journey->stage == STAGE_SEEKING_GAP) {
        journey->place =
            nav_nearest_reachable(body_nav(travel->crowd, body), end, journey->goal, body->radius);
    } else if (journey->range > 0 && approach_gap(journey_approach(journey), end) <= 0) {
        journey->place = end;
    }
    return true;
}

/* Near enough to a corner to go on to the next. The last must be reached, or it gains nothing. */
static bool has_passed_corner(const Travel *travel, const Body *body, const Journey *journey)
{
    float distance = vec2_distance(body->position, journey_aim(travel, journey));
    float leeway = journey_seconds(travel, journey) > 0.3f ? 2 * body->radius : 0.5f * body->radius;
    return distance < 0.02f ||
           (distance < leeway &&
            grid_can_walk(body_grid(travel->crowd, body), body->position,
                          journey_aim_after(travel, journey), 0.5f * body->radius));
}

uint32_t detour_follow(Travel *travel, SimSlot slot, uint32_t scan_at)
{
    Journey *journey = &travel->journeys[slot];
    const Body *body = &travel->crowd->bodies[slot];
    while (journey->waypoint && has_passed_corner(travel, body, journey)) {
        journey_begin_leg(travel, journey, travel->waypoints.items[journey->waypoint].next);
    }
    Vec2 aim = journey_aim(travel, journey);
    if (!journey->waypoint || journey_seconds(travel, journey) > LONGEST_STALL ||
        !grid_can_walk(body_grid(travel->crowd, body), body->position, aim, 0.3f * body->radius)) {
        bool got_on =
            !journey->waypoint && vec2_distance(body->position, aim) > REJOIN_DISTANCE / 2;
        journey->tries = got_on ? 0 : journey->tries;
        journey_resume(travel, slot);
        return 1;
    }
    float distance = vec2_distance(body->position, aim);
    journey_note_progress(travel, body, journey, distance);
    journey_head_for(travel, slot, aim);
    return u32_min(journey_ticks_to_look(travel, slot, 1, scan_at),
                   ticks_to_cover(travel, body, distance));
}
