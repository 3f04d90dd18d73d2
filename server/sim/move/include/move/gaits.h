/* The ways of moving other than a walk: along the line of a route, and from cell to cell. */
#pragma once

#include "move/travel.h"

/*
 * For a unit with a route that has just appeared somewhere. A creep carries on from the nearest
 * leg, on the line if it is close to that. `hint` is the waypoint of whoever made it, or zero.
 */
void lane_join(Travel *travel, SimSlot slot, uint32_t hint);

typedef enum LaneStep {
    LANE_MOVED,
    LANE_ENDED,
    LANE_CLOSED /* just ahead, so it has not moved */
} LaneStep;

/* One tick's way along the line. */
LaneStep lane_glide(Travel *travel, SimSlot slot);
/* For one that has walked up to its next point: it steps onto the line there if it can. */
void lane_pass_point(Travel *travel, SimSlot slot);
/* Negative for a unit that is no creep. Serial phases only. */
float lane_distance_left(const Travel *travel, SimSlot slot);

static inline Vec2 lane_next_point(const Travel *travel, SimSlot slot)
{
    return unit_route(travel->core, slot)->points[travel->lanes[slot].waypoint];
}

/* A point may lie so near a wall that this is as close as the body gets. */
static inline float lane_arrival_distance(const SimType *type)
{
    return type->radius * 1.5f + 0.3f;
}

static inline bool lane_is_on_line(const Travel *travel, SimSlot slot)
{
    return travel->lanes && travel->lanes[slot].on_line;
}

static inline void lane_leave_line(Travel *travel, SimSlot slot)
{
    if (travel->lanes) {
        travel->lanes[slot].on_line = false;
    }
}

/* Hopping is for serial phases only, but for one that is in the air. */

/* Moves a new hopper's place to the nearest free cell. False if it can get to none. */
bool hop_find_place(Travel *travel, const SimType *type, Vec2 *place);
/* Claims the nearest free cell. False if there is none. */
bool hop_claim_cell(Travel *travel, SimSlot slot);
/* Whether a hopper stands on the cell, or is hopping to or from it. */
bool hop_cell_is_reserved(const Travel *travel, int x, int y);
/* Whether hop_continue would only carry on a hop, and so can be called in parallel. */
bool hop_is_in_the_air(const Travel *travel, SimSlot slot);
/* False if it stands on its cell, free to choose. */
bool hop_is_under_way(const Travel *travel, SimSlot slot);
/* False if it has no cell to go to. */
bool hop_continue(Travel *travel, SimSlot slot);
void hop_start(Travel *travel, SimSlot slot, unsigned side);

typedef struct HopChoice {
    bool arrived; /* it is there, or has no way */
    unsigned side;
    SimSlot blocker; /* who stands still on its way */
} HopChoice;

/* Each gives a free side, or NO_SIDE. */
unsigned hop_greedy_side(Travel *travel, SimSlot slot, Vec2 goal);
unsigned hop_side_along(const Travel *travel, SimSlot slot, Vec2 direction);
HopChoice hop_shortest_side(Travel *travel, SimSlot slot, Vec2 goal);

/* Two neighbours leap past each other. False unless that takes the other nearer its goal. */
bool hop_trade_places(Travel *travel, SimSlot slot, SimSlot other, Vec2 its_goal);
/* Forgets the searches that hoppers share. Call it each tick, before any chooses. */
void hops_begin_pass(Travel *travel);

static inline uint32_t hop_ticks_left(const Travel *travel, SimSlot slot)
{
    return travel->hops ? travel->hops[slot].ticks_left : 0;
}
