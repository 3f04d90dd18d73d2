#include "internal.h"

#include "anchor.h"
#include "builder.h"

#include <assert.h>

struct Nav {
    const Grid *grid;
    Hierarchy *hierarchies[MAX_SPAN + 1]; /* by span; NULL until prepared */
    ARRAY(Point) changes;
    Builder builder;
};

/* A region's label is its chunk's index above its number there. */
enum {
    REGION_NUMBER_BITS = 14
};

Nav *nav_create(const Grid *grid)
{
    Nav *nav = memory_alloc(1, sizeof *nav);
    nav->grid = grid;
    return nav;
}

void nav_destroy(Nav *nav)
{
    if (!nav) {
        return;
    }
    for (int span = 1; span <= MAX_SPAN; span++) {
        builder_destroy_hierarchy(nav->hierarchies[span]);
    }
    free(nav->changes.items);
    builder_release(&nav->builder);
    free(nav);
}

void nav_prepare(Nav *nav, float radius)
{
    int span = grid_body_span(radius);
    assert(span >= 1 && span <= MAX_SPAN);
    if (!nav->hierarchies[span]) {
        nav->hierarchies[span] = builder_create_hierarchy(&nav->builder, nav->grid, span);
    }
}

const Hierarchy *nav_hierarchy(const Nav *nav, float radius)
{
    const Hierarchy *hierarchy = nav->hierarchies[grid_body_span(radius)];
    assert(hierarchy);
    return hierarchy;
}

void nav_note_change(Nav *nav, int x, int y)
{
    ARRAY_PUSH(&nav->changes, (Point){x, y});
}

void nav_repair(Nav *nav)
{
    for (int span = 1; nav->changes.count > 0 && span <= MAX_SPAN; span++) {
        if (nav->hierarchies[span]) {
            builder_repair(&nav->builder, nav->hierarchies[span], nav->changes.items,
                           nav->changes.count);
        }
    }
    nav->changes.count = 0;
}

static bool is_in_area(const Hierarchy *hierarchy, Vec2 place, float radius, Area area)
{
    Anchor anchor;
    return anchor_find(hierarchy, place, radius, &anchor) && area_equal(anchor.area, area);
}

uint32_t nav_region(const Nav *nav, Vec2 place, float radius)
{
    const Hierarchy *hierarchy = nav_hierarchy(nav, radius);
    Anchor anchor;
    if (!anchor_find(hierarchy, place, radius, &anchor)) {
        return 0;
    }
    uint32_t chunk = hierarchy_index(hierarchy, anchor.area.id);
    return (chunk + 1) << REGION_NUMBER_BITS | (uint32_t)anchor.area.region;
}

Vec2 nav_nearest_reachable(const Nav *nav, Vec2 from, Vec2 goal, float radius)
{
    const Hierarchy *hierarchy = nav_hierarchy(nav, radius);
    Anchor start;
    if (!anchor_find(hierarchy, from, radius, &start)) {
        return grid_can_walk(nav->grid, from, goal, radius) ? goal : from;
    }
    /* A round body may have a straight walk through a crevice between two regions. */
    if (grid_fits(nav->grid, goal, radius) &&
        (is_in_area(hierarchy, goal, radius, start.area) ||
         (hierarchy->lattice.span > 1 && grid_can_walk(nav->grid, from, goal, radius)))) {
        return goal;
    }
    goal = grid_pull_near(goal);
    Vec2 place = lattice_place(&hierarchy->lattice, nearest_point_in(hierarchy, start.area, goal));
    Vec2 edge = grid_edge_towards(nav->grid, place, goal, radius);
    if (is_in_area(hierarchy, edge, radius, start.area)) {
        return edge;
    }
    return is_in_area(hierarchy, place, radius, start.area) ? place : from;
}

/* A body stops short of a goal in a corner by up to this many radii. */
static const float GOAL_SLACK = 1.5f;

bool nav_way_is_open(Nav *nav, Vec2 from, Vec2 goal, float radius)
{
    const Grid *grid = nav->grid;
    Vec2 start, finish;
    if (!cells_are_floor(&grid->map, (int)from.x, (int)from.y) ||
        !cells_are_floor(&grid->map, (int)goal.x, (int)goal.y) ||
        !grid_nearest_fit(grid, from, radius, &start) ||
        !grid_nearest_fit(grid, goal, radius, &finish) ||
        vec2_distance(finish, goal) > GOAL_SLACK * radius) {
        return false;
    }
    nav_prepare(nav, radius);
    return nav_region(nav, start, radius) == nav_region(nav, finish, radius);
}
