/* From a question to a list of corners: onto the lattice, across it, and off again. */
#include "nav/internal.h"

#include "common/integer.h"
#include "nav/anchor.h"
#include "nav/way.h"

#include <stdlib.h>

/* Portals may misjudge a route by a few cells, which matters in one shorter than this. */
static const float SHORT_ROUTE = 56;

/* How far corners stand off from a wall, where there is room. */
static const float WALL_MARGIN = 0.1f;

static const float ANCHOR_SHIFT = 1.5f;

struct NavSearch {
    Way way;
    PointList best; /* the shortest way so far */
    float best_length;
    ARRAY(Vec2) corners; /* the first is the start */
};

NavSearch *nav_search_create(void)
{
    return memory_alloc(1, sizeof(NavSearch));
}

void nav_search_destroy(NavSearch *search)
{
    if (!search) {
        return;
    }
    frontier_release(&search->way.frontier);
    funnel_release(&search->way.funnel);
    free(search->way.trail.items);
    free(search->best.items);
    free(search->corners.items);
    free(search);
}

static float point_distance(Point a, Point b)
{
    return vec2_length(vec2((float)(b.x - a.x), (float)(b.y - a.y)));
}

/* Pulls the way's walk taut, and keeps it if it is the shortest yet. */
static void consider_walk(NavSearch *search)
{
    Funnel *funnel = &search->way.funnel;
    funnel_pull(funnel, search->way.goal);
    search->way.work += funnel->runs.count;
    float length = 0;
    for (uint32_t i = 1; i < funnel->corners.count; i++) {
        length += point_distance(funnel->corners.items[i - 1], funnel->corners.items[i]);
    }
    if (length < search->best_length) {
        PointList spare = search->best;
        search->best = funnel->corners;
        search->best_length = length;
        funnel->corners = spare;
    }
}

static void find_way(NavSearch *search)
{
    Way *way = &search->way;
    search->best_length = INFINITY;
    bool side_by_side =
        area_equal(atlas_tile_area(way->atlas, way->start), atlas_tile_area(way->atlas, way->goal));
    if (side_by_side && way_by_flood(way, INFINITY)) {
        consider_walk(search);
    }
    if (search->best_length > SHORT_ROUTE && way_through_portals(way)) {
        consider_walk(search);
    }
    float worth_finding = search->best_length * 0.96f - 0.5f;
    int dx = abs(way->goal.x - way->start.x), dy = abs(way->goal.y - way->start.y);
    if (!side_by_side && search->best_length <= SHORT_ROUTE &&
        worth_finding > (float)int_max(dx, dy) + (float)int_min(dx, dy) / 2 &&
        way_by_flood(way, worth_finding)) {
        consider_walk(search);
    }
}

static bool can_walk(NavSearch *search, Vec2 from, Vec2 to, float radius)
{
    search->way.work += 3 + (uint32_t)vec2_distance(from, to) / 16;
    return grid_can_walk(search->way.atlas->lattice.grid, from, to, radius);
}

static void add_corner(NavSearch *search, Vec2 corner)
{
    if (!vec2_equal(search->corners.items[search->corners.count - 1], corner)) {
        ARRAY_PUSH(&search->corners, corner);
    }
}

static void list_corners(NavSearch *search, const Anchor *first, const Anchor *last)
{
    for (int i = 0; i < first->turn_count; i++) {
        add_corner(search, first->turns[i]);
    }
    for (uint32_t i = 0; i < search->best.count; i++) {
        add_corner(search, lattice_place(&search->way.atlas->lattice, search->best.items[i]));
    }
    for (int i = last->turn_count - 1; i >= 0; i--) {
        add_corner(search, last->turns[i]);
    }
}

/*
 * Drops the corners after one end of the route that a straight walk can pass by, and returns the
 * new end. `step` is 1 from the start and -1 from the goal.
 */
static Vec2 *straighten_end(NavSearch *search, Vec2 *end, const Vec2 *other_end, int step,
                            float radius)
{
    bool dropped = false;
    for (; end + step != other_end && can_walk(search, *end, end[2 * step], radius); end += step) {
        end[step] = *end;
        dropped = true;
    }
    /* An anchor that has to stay may lie behind the body. A place further along its leg does not.
     */
    if (!dropped && end + step != other_end && vec2_distance(*end, end[step]) < 1 &&
        vec2_distance(end[step], end[2 * step]) > 2 * ANCHOR_SHIFT) {
        Vec2 heading = vec2_direction(vec2_sub(end[2 * step], end[step]), vec2(0, 0));
        Vec2 ahead = vec2_add_scaled(end[step], heading, ANCHOR_SHIFT);
        end[step] = can_walk(search, *end, ahead, radius) ? ahead : end[step];
    }
    return end;
}

/* Moves corners to the outside of their turns, for a body that would otherwise brush the wall. */
static void stand_off(NavSearch *search, Vec2 *first, const Vec2 *last, float radius)
{
    float missing = WALL_MARGIN - ((float)search->way.atlas->lattice.span / 2 - radius);
    for (Vec2 *corner = first + 1; missing > WALL_MARGIN / 10 && corner < last; corner++) {
        Vec2 in = vec2_direction(vec2_sub(*corner, corner[-1]), vec2(0, 0));
        Vec2 out = vec2_direction(vec2_sub(corner[1], *corner), vec2(0, 0));
        Vec2 outward = vec2_direction(vec2_sub(in, out), vec2(0, 0));
        Vec2 moved = vec2_add_scaled(*corner, outward, missing * sqrtf(2));
        if (can_walk(search, corner[-1], moved, radius) &&
            can_walk(search, moved, corner[1], radius)) {
            *corner = moved;
        }
    }
}

static NavPlan finish_plan(NavSearch *search, float radius)
{
    Vec2 *first = search->corners.items, *last = first + search->corners.count - 1;
    first = straighten_end(search, first, last, 1, radius);
    last = straighten_end(search, last, first, -1, radius);
    stand_off(search, first, last, radius);
    return (NavPlan){first + 1, (uint32_t)(last - first), search->way.work};
}

NavPlan nav_plan(const Nav *nav, NavSearch *search, Vec2 from, Vec2 goal, float radius)
{
    Way *way = &search->way;
    const Atlas *atlas = way->atlas = nav_atlas(nav, radius);
    way->work = 0;
    search->corners.count = 0;
    ARRAY_PUSH(&search->corners, from);
    if (can_walk(search, from, goal, radius)) {
        ARRAY_PUSH(&search->corners, goal);
        return (NavPlan){search->corners.items + 1, 1, way->work};
    }
    Anchor first, last;
    if (!anchor_find(&atlas->lattice, from, radius, &first) ||
        !anchor_find(&atlas->lattice, goal, radius, &last) ||
        !area_equal(atlas_whole_area(atlas, atlas_tile_area(atlas, first.point)),
                    atlas_whole_area(atlas, atlas_tile_area(atlas, last.point)))) {
        return (NavPlan){.work = way->work};
    }
    way->start = first.point;
    way->goal = last.point;
    find_way(search);
    list_corners(search, &first, &last);
    add_corner(search, goal);
    return finish_plan(search, radius);
}
