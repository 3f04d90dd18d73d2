/*
 * No wall keeps a crowd from pushing its members onto slow ground, from where the straight line to
 * their corner may run through all the rest of it. So a slow line is compared with a few bent ones.
 */
#include "shortcut.h"

#define LOOK_AHEAD 4.0f  /* cells */
#define SLOW_SHARE 0.6f  /* so that floor beside a road does not count */
#define LEAST_GAIN 0.1f  /* of the straight line's time */
#define FIRST_BEND 1.5f  /* cells to the side; each further pair is twice as far */
#define BEND_AHEAD 0.7f  /* cells forward for each of those */
#define CROWD_LOSS 0.25f /* the share of time that it gives up, for each unit of corner offset */

/* In a large match, most short trips are chases and flights, whose routes would soon be stale. */
#define SHORT_TRIP 8.0f
#define SHORT_CHASE 32.0f
#define ACCEPTABLE_DELAY 3.0f /* cells of walking */

enum {
    BENDS = 6
};

static Vec2 heading(Vec2 from, Vec2 to)
{
    return vec2_direction(vec2_sub(to, from), vec2(1, 0));
}

bool is_short_with_little_delay(const Travel *travel, const Body *body, Vec2 place)
{
    const Grid *grid = body_grid(travel->crowd, body);
    float length = vec2_distance(body->position, place);
    float speed = grid_speed_at(grid, body->position);
    bool chases = travel->journeys[body - travel->crowd->bodies].range > 0;
    return length < (chases ? SHORT_CHASE : SHORT_TRIP) &&
           grid_walk_time(grid, body->position, place) * speed < length + ACCEPTABLE_DELAY;
}

/* The least speed underfoot and a few steps on, if that is much less than at an end; else zero. */
static float slow_speed_ahead(const Grid *grid, Vec2 from, Vec2 to)
{
    Vec2 probe = vec2_add_scaled(from, heading(from, to),
                                 float_min(LOOK_AHEAD, vec2_distance(from, to) / 2));
    float here = grid_speed_at(grid, from), least = float_min(here, grid_speed_at(grid, probe));
    return least < SLOW_SHARE * float_max(here, grid_speed_at(grid, to)) ? least : 0;
}

Vec2 aim_round_slow_ground(const Travel *travel, const Body *body, Vec2 aim)
{
    const Grid *grid = body_grid(travel->crowd, body);
    Vec2 from = body->position, ahead = heading(from, aim), best = aim;
    float slow = slow_speed_ahead(grid, from, aim), limit = 0;
    for (int i = 0; slow > 0 && i < BENDS; i++) {
        float aside = FIRST_BEND * (float)(1 << i / 2);
        Vec2 bend = vec2_add_scaled(vec2_add_scaled(from, ahead, BEND_AHEAD * aside),
                                    vec2_right(ahead), i % 2 ? aside : -aside);
        if (!cells_contain_point(&grid->map, bend) || grid_speed_at(grid, bend) <= slow ||
            !grid_can_walk(grid, from, bend, body->radius)) {
            continue;
        }
        limit = limit > 0 ? limit : (1 - LEAST_GAIN) * grid_walk_time(grid, from, aim);
        float time = grid_walk_time(grid, from, bend) + grid_walk_time(grid, bend, aim);
        if (time < limit && grid_can_walk(grid, bend, aim, body->radius)) {
            best = bend;
            limit = time;
        }
    }
    return best;
}

bool shortcut_loses_little(const Travel *travel, const Body *body, const Journey *journey,
                           Vec2 from)
{
    const Grid *grid = body_grid(travel->crowd, body);
    Vec2 corner = journey_aim(travel, journey), after = journey_aim_after(travel, journey);
    /* A crowd cannot all pass over one point, so one that is held up is content with less. */
    float crowding = journey->corner_offset;
    if (vec2_distance(from, corner) <= 2 * crowding) {
        return true;
    }
    /* Slow ground on the line to the corner is no reason to give it up, as a bend may avoid it. */
    float speed = float_max(grid_speed_at(grid, from), grid_speed_at(grid, corner));
    float by_corner =
        float_min(grid_walk_time(grid, from, corner), vec2_distance(from, corner) / speed) +
        grid_walk_time(grid, corner, after);
    return grid_walk_time(grid, from, after) <= by_corner * (1 + CROWD_LOSS * crowding) + 0.08f;
}
