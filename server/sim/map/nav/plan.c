/* From a question to a list of corners: onto the lattice, across it, and off again. */
#include "internal.h"

#include "anchor.h"
#include "common/integer.h"
#include "smooth.h"
#include "way.h"
#include "way_timed.h"

#include <assert.h>

/* A goal this near is first looked for by a wavefront, which gives up on a longer detour than this.
 */
static const float NEARBY = 20, NEARBY_DETOUR = 12;

/* Portals may misjudge a route by a few cells, which matters in one shorter than this. */
static const float SHORT_ROUTE = 56;

/* Likewise gates. A search point by point then looks for a way that takes this share of the time.
 */
static const float SHORT_TIMED_ROUTE = 32, WORTH_FINDING = 0.93f;

/* How far corners stand off from a wall, where there is room. */
static const float WALL_MARGIN = 0.1f;

/* How far along its leg an anchor is moved. */
static const float ANCHOR_SHIFT = 1.5f;

struct NavSearch {
    Way way;
    PointList best; /* the shortest way so far */
    float best_length;
    CornerList corners; /* the first is the start */
    TimedWay timed;
    Smoother smoother;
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
    legs_release(&search->way.legs);
    way_timed_release(&search->timed);
    smoother_release(&search->smoother);
    free(search->best.items);
    free(search->corners.items);
    free(search);
}

static float point_distance(Point a, Point b)
{
    return vec2_length(vec2((float)(b.x - a.x), (float)(b.y - a.y)));
}

/* Pulls the funnel's walk taut, and keeps it if it is the shortest yet. */
static void consider_walk(NavSearch *search)
{
    Funnel *funnel = &search->way.funnel;
    funnel_pull(funnel, search->way.goal);
    float length = 0;
    for (uint32_t i = 1; i < funnel->corners.count; i++) {
        length += point_distance(funnel->corners.items[i - 1], funnel->corners.items[i]);
    }
    search->way.work += (uint32_t)length + funnel->corners.count * WORK_OF_CORNER;
    if (length < search->best_length) {
        PointList spare = search->best;
        search->best = funnel->corners;
        search->best_length = length;
        funnel->corners = spare;
    }
}

/* The least that a wavefront can find the way to be. */
static float least_wavefront_length(const Way *way)
{
    int dx = abs(way->goal.x - way->start.x), dy = abs(way->goal.y - way->start.y);
    return (float)int_max(dx, dy) + (float)int_min(dx, dy) / 2;
}

/* When there is no way within `ruled_out` cells. */
static void find_longer_way(NavSearch *search, float ruled_out)
{
    Way *way = &search->way;
    bool share_a_tile = area_equal(hierarchy_tile_area(way->hierarchy, way->start),
                                   hierarchy_tile_area(way->hierarchy, way->goal));
    if (share_a_tile && way_by_wavefront(way, INFINITY)) {
        consider_walk(search);
    }
    if (search->best_length > SHORT_ROUTE && way_through_portals(way)) {
        consider_walk(search);
    }
    float worth_finding = search->best_length * 0.96f - 0.5f;
    if (!share_a_tile && search->best_length <= SHORT_ROUTE && worth_finding > ruled_out &&
        way_by_wavefront(way, worth_finding)) {
        consider_walk(search);
    }
}

/* Between two points of one region. Leaves the result in `best`. */
static void find_way(NavSearch *search, Point start, Point goal)
{
    Way *way = &search->way;
    way->start = start;
    way->goal = goal;
    search->best_length = INFINITY;
    float least = least_wavefront_length(way);
    if (least > NEARBY) {
        find_longer_way(search, least);
    } else if (way_by_wavefront(way, least + NEARBY_DETOUR)) {
        consider_walk(search);
    } else {
        find_longer_way(search, least + NEARBY_DETOUR);
    }
    assert(search->best_length < INFINITY);
}

static bool find_anchor(Way *way, Vec2 place, float radius, Anchor *anchor)
{
    bool found = anchor_find(way->hierarchy, place, radius, anchor);
    way->work += (uint32_t)anchor->spots_tried * WORK_OF_CREVICE_SPOT;
    return found;
}

static bool can_walk(NavSearch *search, Vec2 from, Vec2 to, float radius)
{
    search->way.work += WORK_OF_LINE + (uint32_t)float_min(vec2_distance(from, to), MAP_MAX_SIDE) /
                                           LINE_CELLS_PER_WORK;
    return grid_can_walk(search->way.hierarchy->lattice.grid, from, to, radius);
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
        add_corner(search, lattice_place(&search->way.hierarchy->lattice, search->best.items[i]));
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
    /* An anchor that has to stay may lie behind the body, unlike a place further along. */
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
    float missing = WALL_MARGIN - ((float)search->way.hierarchy->lattice.span / 2 - radius);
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

static float route_length(const CornerList *corners)
{
    float length = 0;
    for (uint32_t i = 1; i < corners->count; i++) {
        length += vec2_distance(corners->items[i - 1], corners->items[i]);
    }
    return length;
}

/* Lists and smooths the corners of the timed way. Returns the route's time. */
static float take_timed_way(NavSearch *search, const Anchor *first, const Anchor *last, Vec2 goal,
                            float radius)
{
    const PointList *turns = &search->timed.turns;
    search->best.count = 0;
    for (uint32_t i = turns->count; i-- > 0;) {
        ARRAY_PUSH(&search->best, turns->items[i]);
    }
    search->corners.count = 1;
    list_corners(search, first, last);
    add_corner(search, goal);
    return smooth_route(&search->smoother, search->way.hierarchy->lattice.grid, &search->corners,
                        radius);
}

static NavPlan plan_timed(NavSearch *search, const PatchMap *patches, const Anchor *first,
                          const Anchor *last, Vec2 goal, float radius)
{
    TimedWay *timed = &search->timed;
    timed->work = search->smoother.work = 0;
    way_timed_find(timed, patches, first->point, last->point);
    assert(timed->turns.count > 0);
    float time = take_timed_way(search, first, last, goal, radius);
    if (route_length(&search->corners) < SHORT_TIMED_ROUTE &&
        way_timed_find_near(timed, patches, first->point, last->point, time * WORTH_FINDING)) {
        take_timed_way(search, first, last, goal, radius);
    }
    Vec2 *corners = search->corners.items;
    stand_off(search, corners, corners + search->corners.count - 1, radius);
    return (NavPlan){corners + 1, search->corners.count - 1,
                     search->way.work + timed->work + search->smoother.work};
}

static NavPlan plan_straight(NavSearch *search, Vec2 goal)
{
    ARRAY_PUSH(&search->corners, goal);
    return (NavPlan){search->corners.items + 1, 1, search->way.work};
}

NavPlan nav_plan(const Nav *nav, NavSearch *search, Vec2 from, Vec2 goal, float radius)
{
    Way *way = &search->way;
    way->hierarchy = nav_hierarchy(nav, radius);
    way->work = 0;
    search->corners.count = 0;
    ARRAY_PUSH(&search->corners, from);
    bool straight = can_walk(search, from, goal, radius);
    if (straight && nav_straight_is_quickest(nav, from, goal, radius)) {
        return plan_straight(search, goal);
    }
    Anchor first, last;
    if (!find_anchor(way, from, radius, &first) || !find_anchor(way, goal, radius, &last) ||
        !area_equal(first.area, last.area)) {
        return straight ? plan_straight(search, goal) : (NavPlan){.work = way->work};
    }
    const PatchMap *patches = nav_patches(nav, radius);
    if (patches) {
        return plan_timed(search, patches, &first, &last, goal, radius);
    }
    find_way(search, first.point, last.point);
    list_corners(search, &first, &last);
    add_corner(search, goal);
    return finish_plan(search, radius);
}
