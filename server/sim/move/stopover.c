#include "stopover.h"

enum {
    STAGE_LENGTH = 24, /* in cells along the route */
    NEARLY_THERE = 4
};

/* Small enough for any gap that a hopper passes. */
static const float ROUTE_RADIUS = 0.45f;

static CellPoint spot_of(const uint16_t *cell)
{
    return (CellPoint){cell[0], cell[1]};
}

static void store_spot(uint16_t *cell, CellPoint spot)
{
    cell[0] = (uint16_t)spot.x;
    cell[1] = (uint16_t)spot.y;
}

void stopover_forget(Hop *hop)
{
    store_spot(hop->stopover, spot_of(hop->cell));
}

/* The goal may have moved, the cells changed, or the hopper been put somewhere else. */
static bool still_serves(const Hop *hop, const CellMap *map, CellPoint end)
{
    CellPoint here = spot_of(hop->cell), stopover = spot_of(hop->stopover);
    int left = spot_distance(here, stopover);
    return left > NEARLY_THERE && left <= 2 * STAGE_LENGTH &&
           cells_are_floor(map, stopover.x, stopover.y) &&
           spot_distance(spot_of(hop->destination), end) <= spot_distance(here, end) / 8;
}

static CellPoint spot_along(Vec2 from, NavPlan route)
{
    float left = STAGE_LENGTH;
    for (uint32_t i = 0; i < route.corner_count && left > 0; i++) {
        Vec2 leg = vec2_sub(route.corners[i], from);
        float length = vec2_length(leg);
        from = length > left ? vec2_add_scaled(from, leg, left / length) : route.corners[i];
        left -= length;
    }
    return (CellPoint){(int)from.x, (int)from.y};
}

bool stopover_choose(Travel *travel, SimSlot slot, CellPoint end, uint32_t *budget,
                     CellPoint *stopover)
{
    Hop *hop = &travel->hops[slot];
    const Body *body = &travel->crowd->bodies[slot];
    const Grid *grid = body_grid(travel->crowd, body);
    if (spot_distance(spot_of(hop->cell), end) <= STAGE_LENGTH) {
        *stopover = end;
        return true;
    }
    if (!still_serves(hop, &grid->map, end)) {
        Vec2 from = cell_centre(hop->cell[0], hop->cell[1]), to = cell_centre(end.x, end.y);
        NavPlan route = {&to, 1, 0};
        if (grid_is_uneven(grid) || !grid_can_walk(grid, from, to, ROUTE_RADIUS)) {
            if (*budget == 0) {
                return false;
            }
            route = nav_plan(body_nav(travel->crowd, body), travel->nav_scratch.items[0], from, to,
                             ROUTE_RADIUS);
            *budget -= u32_min(*budget, route.work);
        }
        store_spot(hop->stopover, route.corner_count ? spot_along(from, route) : end);
        store_spot(hop->destination, end);
    }
    *stopover = spot_of(hop->stopover);
    return true;
}
