/*
 * Routes over the grid for bodies of any size. Every answer is a pure function of the cells and the
 * arguments, whatever was asked or changed before, so nothing here is saved. Any number of threads
 * may ask at once.
 */
#pragma once

#include "grid/grid.h"

typedef struct Nav Nav;

/* One thread's scratch memory for nav_plan. */
typedef struct NavSearch NavSearch;

/* `grid` must outlive it. */
Nav *nav_create(const Grid *grid);
void nav_destroy(Nav *nav);

/* Builds what bodies of this radius need, unless it is there already. Call it before asking. */
void nav_prepare(Nav *nav, float radius);

/* Notes that a cell opened, closed or changed its speed. Ask nothing until nav_repair. */
void nav_note_change(Nav *nav, int x, int y);
void nav_repair(Nav *nav);

/*
 * Equal, and not zero, for two places that such a body can walk between. Zero in a closed cell. A
 * place too near a wall for the body counts with the ground beside it, and is zero if there is
 * none.
 */
uint32_t nav_region(const Nav *nav, Vec2 place, float radius);

/* The nearest place to `goal`, any finite point, that the body can walk to and stand on. */
Vec2 nav_nearest_reachable(const Nav *nav, Vec2 from, Vec2 goal, float radius);

/* From a point to the nearest place of the lattice in the region of `from`, which must have one. */
float nav_distance_to_region(const Nav *nav, Vec2 from, Vec2 point, float radius);

/* Whether such a body can get from one floor cell to another. It prepares and repairs what it
 * needs. */
bool nav_way_is_open(Nav *nav, Vec2 from, Vec2 goal, float radius);

/* True if no way is notably quicker than the straight one, walls aside. False if one may be. */
bool nav_straight_is_quickest(const Nav *nav, Vec2 from, Vec2 goal, float radius);

NavSearch *nav_search_create(void);
void nav_search_destroy(NavSearch *search);

typedef struct NavPlan {
    /* Each in a straight walk from the one before; the last is the goal. Owned by the search. */
    const Vec2 *corners;
    uint32_t corner_count; /* zero if the goal cannot be reached */
    uint32_t work;         /* for budgets: a count that tracks the time taken, 10 ns or so each */
} NavPlan;

/*
 * The quickest any-angle route between two places where the body fits. There is one if they share a
 * region, or if the body can walk straight there.
 */
NavPlan nav_plan(const Nav *nav, NavSearch *search, Vec2 from, Vec2 goal, float radius);
