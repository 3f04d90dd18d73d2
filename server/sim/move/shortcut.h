/* Where speeds differ, a way in plain view is not always worth taking. */
#pragma once

#include "journey.h"

/* Whether the straight way is short and hardly slower than the ground underfoot. */
bool is_short_with_little_delay(const Travel *travel, const Body *body, Vec2 place);

/* Whether it can go straight to a place in view, with no need to ask for a route. */
static inline bool straight_is_quickest(const Travel *travel, const Body *body, Vec2 place)
{
    return !travel->terrain->has_speeds ||
           (travel->match_is_large && is_short_with_little_delay(travel, body, place)) ||
           nav_straight_is_quickest(body_nav(travel->crowd, body), body->position, place,
                                    body->radius);
}

static inline bool walks_uneven_ground(const Travel *travel, const Body *body)
{
    return travel->terrain->has_speeds && grid_is_uneven(body_grid(travel->crowd, body));
}

/* These two are only for one that does. The first gives `aim`, or a quicker way's first point. */
Vec2 aim_round_slow_ground(const Travel *travel, const Body *body, Vec2 aim);
bool shortcut_loses_little(const Travel *travel, const Body *body, const Journey *journey,
                           Vec2 from);

/* Whether it would head from there past its corner for what comes after, walls aside. */
static inline bool shortcut_pays(const Travel *travel, const Body *body, const Journey *journey,
                                 Vec2 from)
{
    return !walks_uneven_ground(travel, body) || shortcut_loses_little(travel, body, journey, from);
}
