/*
 * How a unit gets where its brain wants it. A thinking unit calls one of these for itself, and its
 * body carries on with that until the next call. They write nothing of any other unit's.
 */
#pragma once

#include "body/crowd.h"

typedef struct Waypoint {
    uint32_t next; /* always lower; zero after the last corner, where the journey's place follows */
    Vec2 corner;
} Waypoint;

typedef struct TravelCounters {
    uint32_t map_version;     /* counts changes of the cells */
    uint32_t next_request;    /* the slot at which the planner resumes */
    uint32_t ticks_behind;    /* in a row for which it has run out of budget */
    uint32_t search_debts[2]; /* work on detours and on bypasses that has yet to be earned */
    uint32_t waypoints_kept;  /* by the last sweep */
} TravelCounters;

/* How far along its route a unit is. */
typedef struct Lane {
    uint32_t leg_done; /* in LEG_UNITS to a cell */
    uint16_t waypoint; /* the point that it is heading for */
    uint8_t on_line;   /* it glides, leg_done along the leg that ends there */
    uint8_t spare;
} Lane;

typedef struct Hop {
    uint16_t cell[2];    /* where it stands or will land */
    uint16_t ticks_left; /* until it lands */
    uint8_t came_from;   /* the side that its last hop came from, plus one */
    uint8_t has_cell;
    /* A greedy hopper's record, by which it knows that it is trapped. */
    uint32_t nearest; /* its least squared distance to the goal, in cells, plus one */
    uint16_t goal[2];
    uint16_t returns; /* to that distance */
    uint16_t hops;    /* since it was last there */
    /* In a large match, a cell on its way to a far one. See stopover.c. */
    uint16_t stopover[2], destination[2];
} Hop;

enum {
    SIDE_COUNT = 4,
    NO_SIDE = SIDE_COUNT
};

typedef struct Travel {
    const SimDefs *defs;
    Core *core;
    const Terrain *terrain;
    const Stats *stats;
    Crowd *crowd;

    Lane *lanes;              /* by slot, once any unit has a route */
    Hop *hops;                /* by slot, once there is a hopper */
    struct Journey *journeys; /* by slot */
    uint8_t *requests;        /* by slot: RouteRequest */
    ARRAY(Waypoint) waypoints;
    TravelCounters counters;

    bool match_is_large; /* so units cut some corners in finding their way; set in each tick */
    ARRAY(NavSearch *) nav_scratch; /* by worker */
    struct Planner *planner;
    struct Hopping *hopping;
    uint32_t *route_starts; /* by route: its first point in lengths_left */
    float *lengths_left;    /* from each point to its route's end */
} Travel;

extern const StateTable travel_tables[];
void travel_carry_over(Travel *travel, const Travel *old);
bool travel_check(const Travel *travel, Error *err);
void travel_rebuild(Travel *travel);
void travel_release(Travel *travel);

/* All the places within `range` of a point, or of a square round it. */
typedef struct Approach {
    Vec2 at;
    float half_side;
    float range;
} Approach;

static inline Vec2 approach_nearest_point(Approach approach, Vec2 from)
{
    float half = approach.half_side;
    return vec2(float_clamp(from.x, approach.at.x - half, approach.at.x + half),
                float_clamp(from.y, approach.at.y - half, approach.at.y + half));
}

/* How far a point is from being one of them. */
static inline float approach_gap(Approach approach, Vec2 from)
{
    return vec2_distance(from, approach_nearest_point(approach, from)) - approach.range;
}

/* The nearest of them, and a little way in. */
static inline Vec2 approach_place(Approach approach, Vec2 from)
{
    Vec2 inward = vec2_sub(approach_nearest_point(approach, from), from);
    return vec2_add_scaled(from, vec2_direction(inward, vec2(0, 0)),
                           float_max(approach_gap(approach, from) + 0.05f, 0));
}

typedef struct TravelStep {
    bool arrived;  /* it is there, or as near as walls and the crowd will ever let it be */
    bool held_up;  /* a chaser that a crowd has slowed, and so will not be there soon */
    uint32_t rest; /* call again within this many ticks; at least 1 */
} TravelStep;

/*
 * Walks to a fixed place, until its centre is `within` that far. On arrival it stands idle.
 * `scan_at` is a tick at which the unit wakes anyway, and so a cheap one to look at its route.
 */
TravelStep travel_to(Travel *travel, SimSlot slot, Vec2 goal, float within, uint32_t scan_at);

/*
 * Walks toward something that may move, going round those who are there already to a free side of
 * it. The caller halts the unit once it is in range. `arrived` means that it cannot get nearer
 * now: there is no way, or no room round the target.
 */
TravelStep travel_chase(Travel *travel, SimSlot slot, Approach target, uint32_t scan_at);

/* It waits, rather than take a way round bodies that leads out of that circle. */
void travel_keep_within(Travel *travel, SimSlot slot, Vec2 centre, float radius);

/* Stands still, in one of the modes that stand. */
void travel_halt(Travel *travel, SimSlot slot, BodyMode mode);

/* Moves by `step` each tick, sliding along walls: a hero's stick, or a knock-back, dead or alive.
 */
void travel_steer(Travel *travel, SimSlot slot, Vec2 step);

/* Is exactly at `to` after this tick, ignoring other bodies: for creeps' routes and hops. */
void travel_glide(Travel *travel, SimSlot slot, Vec2 to);

/* Whether it is walking, but its last step was less than that share of a full one. */
bool travel_is_slowed(const Travel *travel, SimSlot slot, float share);

/* Starts fetching what the calls above will read. */
void travel_prefetch(const Travel *travel, SimSlot slot);

/* Drops the unit's journey, so that the next starts afresh even if its goal is the same. */
void travel_forget(Travel *travel, SimSlot slot);

/* Cells have opened or closed: units under way check their routes. */
void travel_note_new_terrain(Travel *travel);

/* Makes sure of a nav_scratch for each worker. Serial phases only. */
void travel_prepare_workers(Travel *travel);

/* Plans the routes that units asked for, as many as the tick's budget allows. */
void travel_plan_routes(Travel *travel);

/* The corners that it still has to walk, ending with its goal. Returns how many it wrote. */
size_t travel_route(const Travel *travel, SimSlot slot, Vec2 *corners, size_t capacity);
