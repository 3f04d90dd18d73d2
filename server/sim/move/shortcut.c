/*
 * No wall keeps a crowd from pushing its members onto slow ground, from where the straight line to
 * their corner may run through all the rest of it. So a slow line is compared with a few bent ones.
 */
#include "shortcut.h"

#define SLOW_LINE 1.2f   /* its time, over what the better ground of its two ends would give */
#define LEAST_GAIN 0.1f  /* of the straight line's time */
#define FIRST_BEND 1.5f  /* cells to the side; each further pair is twice as far */
#define BEND_AHEAD 0.7f  /* cells forward for each of those */
#define CROWD_LOSS 0.25f /* the share of time that it gives up, for each unit of corner offset */

enum {
    BENDS = 6
};

typedef struct Leg {
    Vec2 aim;
    float time;
} Leg;

static Leg quickest_leg(const Grid *grid, Vec2 from, Vec2 to, float radius)
{
    Leg best = {to, grid_walk_time(grid, from, to)};
    float speed = float_max(grid_speed_at(grid, from), grid_speed_at(grid, to));
    if (best.time * speed <= SLOW_LINE * vec2_distance(from, to)) {
        return best;
    }
    Vec2 ahead = vec2_direction(vec2_sub(to, from), vec2(1, 0));
    float limit = (1 - LEAST_GAIN) * best.time;
    for (int i = 0; i < BENDS; i++) {
        float aside = FIRST_BEND * (float)(1 << i / 2);
        Vec2 bend = vec2_add_scaled(vec2_add_scaled(from, ahead, BEND_AHEAD * aside),
                                    vec2_right(ahead), i % 2 ? aside : -aside);
        if (!cells_contain_point(&grid->map, bend) || !grid_can_walk(grid, from, bend, radius)) {
            continue;
        }
        float time = grid_walk_time(grid, from, bend) + grid_walk_time(grid, bend, to);
        if (time < limit && grid_can_walk(grid, bend, to, radius)) {
            best = (Leg){bend, time};
            limit = time;
        }
    }
    return best;
}

Vec2 aim_round_slow_ground(const Travel *travel, const Body *body, Vec2 aim)
{
    return quickest_leg(body_grid(travel->crowd, body), body->position, aim, body->radius).aim;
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
    float direct = grid_walk_time(grid, from, after);
    float onward = grid_walk_time(grid, corner, after), slack = 1 + CROWD_LOSS * crowding;
    /* The bent lines are tried only if the straight one to the corner would be given up. */
    return direct <= (grid_walk_time(grid, from, corner) + onward) * slack + 0.08f &&
           direct <= (quickest_leg(grid, from, corner, body->radius).time + onward) * slack + 0.08f;
}
