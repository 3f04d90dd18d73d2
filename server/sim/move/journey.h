/* One unit's way to one goal, shared by the files that plan it and follow it. */
#pragma once

#include "core/chain.h"
#include "local_search.h"
#include "move/gaits.h"

typedef enum JourneyStage {
    STAGE_NONE,
    STAGE_AWAITING_ROUTE,
    STAGE_UNDER_WAY,
    STAGE_GOING_ROUND,   /* bodies, by the corners of a local search */
    STAGE_WAITING,       /* behind bodies that will not give way, with its route kept */
    STAGE_SEEKING_PLACE, /* nearer its goal than where the crowd there has stopped it */
    STAGE_SEEKING_GAP,   /* to its goal, which is too narrow for routes to know of */
    STAGE_ARRIVED,
    STAGE_COUNT
} JourneyStage;

typedef enum RouteRequest {
    REQUEST_NONE,
    REQUEST_URGENT,  /* it has no way to go on */
    REQUEST_REFRESH, /* its route may no longer be the best */
    REQUEST_DETOUR,  /* see detour_query */
    REQUEST_BYPASS,  /* it is in a jam, and another gap may be quicker */
    REQUEST_COUNT
} RouteRequest;

/* Journey.setbacks, in looks of free walking. */
enum {
    LOOKS_A_SETBACK = 4,
    SETBACKS_OF_DEADLOCK = 16,
    MOST_SETBACKS = 24
};

enum {
    RANGE_UNITS = 64,
    MOST_TRIES = 10
};

typedef struct Journey {
    uint32_t waypoint;    /* the corner that it heads for; zero on the last leg */
    Vec2 goal;            /* as the brain gave it */
    Vec2 place;           /* the nearest to that which it can reach */
    float closest;        /* its least distance yet from what it heads for */
    uint32_t since;       /* the tick when that last shrank, or its stage began */
    float corner_offset;  /* how wide of its corner it aims, as a share of the distance to it */
    uint16_t map_version; /* TravelCounters.map_version when it last looked */
    uint8_t stage;        /* JourneyStage */
    uint8_t setbacks;     /* rises when it is pushed off its route, and falls as it walks freely */
    uint16_t range;       /* a chaser's, in RANGE_UNITS to a cell */
    uint8_t side;         /* of the square that it chases, in cells */
    uint8_t tries;        /* local searches since it last got on */
} Journey;

static inline Vec2 journey_aim(const Travel *travel, const Journey *journey)
{
    return journey->waypoint ? travel->waypoints.items[journey->waypoint].corner : journey->place;
}

/* What it will head for after the current corner. */
static inline Vec2 journey_aim_after(const Travel *travel, const Journey *journey)
{
    const Waypoint *waypoints = travel->waypoints.items;
    uint32_t next = waypoints[journey->waypoint].next;
    return next ? waypoints[next].corner : journey->place;
}

static inline Approach journey_approach(const Journey *journey)
{
    return (Approach){journey->goal, 0.5f * journey->side, (float)journey->range / RANGE_UNITS};
}

static inline bool journey_is_on(const Journey *journey)
{
    return journey->stage >= STAGE_AWAITING_ROUTE && journey->stage < STAGE_ARRIVED;
}

/* Being pushed off a route and finding it again, over and over, is no progress either. */
static inline bool journey_goes_in_circles(const Journey *journey)
{
    return journey->setbacks >= SETBACKS_OF_DEADLOCK;
}

static inline float journey_seconds(const Travel *travel, const Journey *journey)
{
    return (float)(travel->core->tick - journey->since) / (float)travel->defs->tick_rate;
}

static inline float body_speed(const Travel *travel, const Body *body)
{
    return float_max(
        stats_of(travel->stats, (SimSlot)(body - travel->crowd->bodies), body->type)->speed *
            body_terrain_speed(travel->crowd, body),
        1e-6f);
}

/* What it could have made in its last step, which may have begun on other ground. */
static inline float body_last_speed(const Travel *travel, const Body *body)
{
    float speed = body_speed(travel, body);
    if (travel->terrain->has_speeds) {
        const Grid *grid = body_grid(travel->crowd, body);
        Vec2 from = vec2_sub(body->position, body->velocity);
        from = cells_contain_point(&grid->map, from) ? from : body->position;
        speed *= grid_speed_at(grid, from) / grid_speed_at(grid, body->position);
    }
    return speed;
}

/* How far a walker's last step took it toward its aim, as a share of a full one. */
static inline float body_headway(const Travel *travel, const Body *body)
{
    Vec2 heading = vec2_direction(vec2_sub(body->aim, body->position), vec2(0, 0));
    return vec2_dot(body->velocity, heading) / body_last_speed(travel, body);
}

/* Where it would be after that many radii toward the aim, and a little more. */
static inline Vec2 point_ahead(const Body *body, Vec2 aim, float radii)
{
    Vec2 heading = vec2_direction(vec2_sub(aim, body->position), vec2(0, 0));
    return vec2_add_scaled(body->position, heading, radii * body->radius + 0.1f);
}

/* On the fastest ground. Rounded down, but at least one. */
static inline uint32_t ticks_to_cover(const Travel *travel, const Body *body, float distance)
{
    float speed = body_speed(travel, body);
    if (travel->terrain->has_speeds) {
        speed *=
            body_grid(travel->crowd, body)->most_speed / body_terrain_speed(travel->crowd, body);
    }
    return (uint32_t)float_clamp(distance / speed, 1, 1e6f);
}

/* Points the journey at `goal`, keeping its route if that is still of use. */
void journey_set_goal(Travel *travel, SimSlot slot, Vec2 goal);

/* Sets off along a route: zero for a straight one. */
void journey_take_route(Travel *travel, SimSlot slot, uint32_t waypoint);

/* Makes for its place afresh, straight or by a new route. */
void journey_resume(Travel *travel, SimSlot slot);

void journey_begin_leg(Travel *travel, Journey *journey, uint32_t waypoint);
void journey_head_for(Travel *travel, SimSlot slot, Vec2 aim);
/* `distance` is that to what it heads for. */
void journey_note_progress(Travel *travel, const Body *body, Journey *journey, float distance);

/* Keeps the body on its route. Returns the ticks until it should be looked at again. */
uint32_t journey_follow(Travel *travel, SimSlot slot, uint32_t scan_at);

/*
 * Until its next routine look, at most that many intervals away. Looks fall on the unit's scans for
 * enemies, which it wakes for anyway; without those, they are spread over the ticks by slot.
 */
uint32_t journey_ticks_to_look(const Travel *travel, SimSlot slot, uint32_t intervals,
                               uint32_t scan_at);

/* Widens the offset at which a walker passes its corners while it is held up, and narrows it after.
 */
void corner_offset_adapt(Travel *travel, SimSlot slot);

/* Whether there is less than that much room beside its corner. */
bool corner_is_in_a_gap(const Travel *travel, SimSlot slot, float width);

/* A point wide of its corner to head for instead. False, leaving `aim` alone, if there is none. */
bool corner_offset_aim(const Travel *travel, SimSlot slot, Vec2 *aim);

/* Whether a standing body that would not step aside is `within` that many radii toward the aim. */
bool is_blocked(const Travel *travel, SimSlot slot, Vec2 aim, float within);

/* What to search for on behalf of a unit that waits or seeks. */
LocalQuery detour_query(const Travel *travel, SimSlot slot);
/* Likewise for one in a jam. It has no nodes if the unit is too near its goal to gain. */
LocalQuery bypass_query(const Travel *travel, SimSlot slot);
/* Gives the route, which ends there, to the unit and to some of those who queue with it.
 * False if it is no other than the one that they have. */
bool bypass_take(Travel *travel, SimSlot slot, uint32_t route);
/* False if the way that was found, which ends there, is not worth taking. */
bool detour_accept(Travel *travel, SimSlot slot, Vec2 end);
/* Heads for its next corner, or goes back to its route. Returns the ticks until the next look. */
uint32_t detour_follow(Travel *travel, SimSlot slot, uint32_t scan_at);

/* Whether standing bodies fill all the rest of the way: tightly, or with no more than one abreast.
 */
bool way_is_filled(const Travel *travel, SimSlot slot, bool tightly);

/* Whether so many stand round the unit, or round its target, that a search would be in vain. */
bool has_no_room(const Travel *travel, SimSlot slot);

/* Whether it is one of a mass of walkers, and not of a thin stream. */
bool is_among_walkers(const Travel *travel, SimSlot slot);

Chains waypoint_chains(Travel *travel);
void planner_release(Travel *travel);
void hops_rebuild(Travel *travel);
void hops_release(Travel *travel);
void lanes_rebuild(Travel *travel);
