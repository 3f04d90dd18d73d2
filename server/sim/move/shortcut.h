/* Where speeds differ, a way in plain view is not always worth taking. */
#pragma once

#include "journey.h"

/* Whether it can go straight to a place in view, with no need to ask for a route. */
static inline bool straight_is_quickest(const Travel *travel, const Body *body, Vec2 place)
{
    return !travel->terrain->has_speeds ||
           nav_straight_is_quickest(body_nav(travel->crowd, body), body->position, place,
                                    body->radius);
}

/* Whether it loses little by heading past its corner for what comes after, walls aside. */
static inline bool shortcut_pays(const Travel *travel, const Body *body, const Journey *journey)
{
    const Grid *grid = body_grid(travel->crowd, body);
    if (!travel->terrain->has_speeds || !grid_is_uneven(grid)) {
        return true;
    }
    Vec2 corner = journey_aim(travel, journey), after = journey_aim_after(travel, journey);
    /* A crowd cannot all pass over one point, so one that is held up is content with less. */
    float crowding = journey->corner_offset;
    if (vec2_distance(body->position, corner) <= 2 * crowding) {
        return true;
    }
    float by_corner =
        grid_walk_time(grid, body->position, corner) + grid_walk_time(grid, corner, after);
    return grid_walk_time(grid, body->position, after) <=
           by_corner * (1 + 0.25f * crowding) + 0.08f;
}
