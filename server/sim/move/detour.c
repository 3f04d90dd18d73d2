/*
 * Routes know only walls, and steering only slips past a body or two. A unit stuck at a line of
 * holding or fighting units follows its edge, always to one side, until it is nearer its aim than
 * when it got stuck and the way on is open.
 */
#include "journey.h"

enum {
    MOST_BLOCKERS = 32,
    TURNS_A_CIRCLE = 16
};

/* How far ahead a direction must be open, in cells. */
#define PROBE_LENGTH 0.9f

typedef struct Blocker {
    Vec2 offset;
    float contact;
} Blocker;

typedef struct Surroundings {
    const Travel *travel;
    const Body *body;
    SimTeamMask enemies;
    Blocker blockers[MOST_BLOCKERS];
    int count;
} Surroundings;

static float note_blocker(void *context, SimSlot slot, float distance_squared, float limit)
{
    Surroundings *near = context;
    const Body *other = &near->travel->crowd->bodies[slot];
    if (other == near->body || !body_mode_stands(other->posture) || other->posture == BODY_BUILT) {
        return limit;
    }
    float contact = near->body->radius + other->radius, reach = contact + PROBE_LENGTH;
    bool steps_aside = body_mode_gives_way(other->posture) &&
                       !(near->enemies & sim_team_bit(near->travel->core->units[slot].team));
    if (!steps_aside && distance_squared < reach * reach) {
        near->blockers[near->count++] =
            (Blocker){vec2_sub(other->position, near->body->position), contact};
    }
    return near->count < MOST_BLOCKERS ? limit : -1;
}

static void look_round(const Travel *travel, SimSlot slot, Surroundings *near)
{
    near->travel = travel;
    near->body = &travel->crowd->bodies[slot];
    near->enemies = team_enemies(travel->core, travel->core->units[slot].team);
    near->count = 0;
    float reach = near->body->radius + crowd_largest_radius(travel->crowd) + PROBE_LENGTH;
    crowd_search(travel->crowd, (CrowdSearch){near->body->position, reach, UINT32_MAX},
                 note_blocker, near);
}

static bool hits_a_blocker(const Surroundings *near, Vec2 direction)
{
    for (int i = 0; i < near->count; i++) {
        const Blocker *blocker = &near->blockers[i];
        if (vec2_dot(direction, blocker->offset) > 0.05f * blocker->contact &&
            fabsf(vec2_cross(direction, blocker->offset)) < blocker->contact) {
            return true;
        }
    }
    return false;
}

static Vec2 probe_end(const Surroundings *near, Vec2 direction)
{
    return vec2_add_scaled(near->body->position, direction, PROBE_LENGTH);
}

static bool is_open(const Surroundings *near, Vec2 direction)
{
    const Grid *grid = body_grid(near->travel->crowd, near->body);
    Vec2 end = probe_end(near, direction);
    return !hits_a_blocker(near, direction) &&
           cells_are_floor(&grid->map, (int)floorf(end.x), (int)floorf(end.y)) &&
           grid_can_walk(grid, near->body->position, end, near->body->radius * 0.5f);
}

static Vec2 turned(Vec2 direction, bool left)
{
    const float cosine = 0.92387953f, sine = 0.38268343f; /* of one turn */
    return vec2_add_scaled(vec2_scale(direction, cosine), vec2_right(direction),
                           left ? -sine : sine);
}

/* Turns until the way is open, and returns how often: TURNS_A_CIRCLE if it never is. */
static int turn_until_open(const Surroundings *near, Vec2 *direction, bool left)
{
    int turns = 0;
    for (; turns < TURNS_A_CIRCLE && !is_open(near, *direction); turns++) {
        *direction = turned(*direction, left);
    }
    return turns;
}

static Vec2 direction_to(const Body *body, Vec2 point)
{
    return vec2_direction(vec2_sub(point, body->position), vec2(1, 0));
}

bool is_near_firm_bodies(const Travel *travel, SimSlot slot)
{
    Surroundings near;
    look_round(travel, slot, &near);
    return near.count > 0;
}

bool detour_begin(Travel *travel, SimSlot slot)
{
    Journey *journey = &travel->journeys[slot];
    Surroundings near;
    look_round(travel, slot, &near);
    Vec2 left = direction_to(near.body, journey_aim(travel, journey)), right = left;
    if (!hits_a_blocker(&near, left)) {
        return false;
    }
    int lead = turn_until_open(&near, &right, false) - turn_until_open(&near, &left, true);
    /* Chance decides a close call, so that a side that led nowhere is not tried for ever. */
    journey->keeps_left = lead + (int)(random_bits(travel->core, slot, RANDOM_TRAVEL) % 6) > 2;
    journey->stage = STAGE_GOING_ROUND;
    journey->since = travel->core->tick;
    journey->closest = vec2_distance(near.body->position, journey_aim(travel, journey));
    travel->crowd->bodies[slot].aim = probe_end(&near, journey->keeps_left ? left : right);
    return true;
}

static bool is_past_them(const Surroundings *near, const Journey *journey)
{
    Vec2 aim = journey_aim(near->travel, journey);
    return near->count == 0 || (vec2_distance(near->body->position, aim) < journey->closest &&
                                !hits_a_blocker(near, direction_to(near->body, aim)));
}

uint32_t detour_follow(Travel *travel, SimSlot slot, uint32_t scan_at)
{
    Journey *journey = &travel->journeys[slot];
    Surroundings near;
    look_round(travel, slot, &near);
    if (is_past_them(&near, journey)) {
        journey_take_route(travel, slot, journey->waypoint);
        return journey_follow(travel, slot, scan_at);
    }
    /* It tries turning in toward them first, which takes it round the end of the line. */
    Vec2 direction = direction_to(near.body, near.body->aim);
    for (int i = 0; i < 3; i++) {
        direction = turned(direction, !journey->keeps_left);
    }
    turn_until_open(&near, &direction, journey->keeps_left);
    travel->crowd->bodies[slot].aim = probe_end(&near, direction);
    return u32_min(ticks_to_cover(travel, near.body, 0.6f * PROBE_LENGTH),
                   ticks_in(travel->core, 1));
}
