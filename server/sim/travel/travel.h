/*
 * How a unit gets where its brain wants it. A thinking unit calls one of these for itself, and its
 * body carries on with that until the next call. They write nothing of any other unit's.
 */
#pragma once

#include "common/memory.h"
#include "sim/world.h"

typedef struct Waypoint {
    uint32_t next; /* always lower; zero after the last corner, where the journey's place follows */
    Vec2 corner;
} Waypoint;

typedef struct TravelBooks {
    uint32_t terrain;        /* counts changes of the cells */
    uint32_t next_request;   /* the slot at which the planner resumes */
    uint32_t ticks_behind;   /* in a row for which it has run out of budget */
    uint32_t waypoints_kept; /* by the last sweep */
} TravelBooks;

typedef struct Travel {
    struct Journey *journeys; /* by slot */
    uint8_t *requests;        /* by slot: RouteRequest */
    ARRAY(Waypoint) waypoints;
    TravelBooks books;
    struct Planner *planner;
} Travel;

typedef struct TravelStep {
    bool arrived;  /* it is there, or as near as walls and the crowd will ever let it be */
    bool held_up;  /* a chaser that a crowd has slowed, and so will not be there soon */
    uint32_t rest; /* call again within this many ticks; at least 1 */
} TravelStep;

/* Walks to a fixed place, until its centre is `within` that far. On arrival it stands idle. */
TravelStep travel_to(SimWorld *world, SimSlot slot, Vec2 goal, float within);

/*
 * Walks toward something that may move, going round those who are there already to a free side of
 * it. The caller halts the unit once it is in `range`. `arrived` means that it cannot get nearer
 * now: there is no way, or no room round the quarry.
 */
TravelStep travel_chase(SimWorld *world, SimSlot slot, Vec2 quarry, float range);

/* Stands still. A firm unit, one that holds or fights, is not shoved; another steps aside. */
void travel_halt(SimWorld *world, SimSlot slot, bool firm);

/* Moves by `step` each tick, sliding along walls: a hero's stick, or a knock-back, dead or alive.
 */
void travel_steer(SimWorld *world, SimSlot slot, Vec2 step);

/* Is exactly at `to` after this tick, ignoring other bodies: for creeps' routes and hops. */
void travel_glide(SimWorld *world, SimSlot slot, Vec2 to);

/* Whether it is walking, but its last step was less than that share of a full one. */
bool travel_is_slowed(const SimWorld *world, SimSlot slot, float share);

/* Starts fetching what the calls above will read. */
void travel_prefetch(const SimWorld *world, SimSlot slot);

/* Drops the unit's journey, so that the next starts afresh even if its goal is the same. */
void travel_forget(SimWorld *world, SimSlot slot);

/* Cells have opened or closed: units under way check their routes. */
void travel_note_new_terrain(SimWorld *world);

/* Plans the routes that units asked for, as many as the tick's budget allows. */
void travel_plan_routes(SimWorld *world);
