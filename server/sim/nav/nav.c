#include "nav/internal.h"

#include "nav/anchor.h"
#include "nav/builder.h"
#include "nav/nearest.h"

#include <assert.h>
#include <stdlib.h>

struct Nav {
    const Grid *grid;
    Atlas *atlases[MAX_SPAN + 1]; /* by span; NULL until prepared */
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
        builder_destroy_atlas(nav->atlases[span]);
    }
    free(nav->changes.items);
    builder_release(&nav->builder);
    free(nav);
}

void nav_prepare(Nav *nav, float radius)
{
    int span = grid_body_span(radius);
    assert(span >= 1 && span <= MAX_SPAN);
    if (!nav->atlases[span]) {
        nav->atlases[span] = builder_create_atlas(&nav->builder, nav->grid, span);
    }
}

const Atlas *nav_atlas(const Nav *nav, float radius)
{
    const Atlas *atlas = nav->atlases[grid_body_span(radius)];
    assert(atlas);
    return atlas;
}

void nav_note_change(Nav *nav, int x, int y)
{
    ARRAY_PUSH(&nav->changes, (Point){x, y});
}

void nav_repair(Nav *nav)
{
    for (int span = 1; nav->changes.count > 0 && span <= MAX_SPAN; span++) {
        if (nav->atlases[span]) {
            builder_repair(&nav->builder, nav->atlases[span], nav->changes.items,
                           nav->changes.count);
        }
    }
    nav->changes.count = 0;
}

static bool is_in_area(const Atlas *atlas, Vec2 place, float radius, Area area)
{
    Anchor anchor;
    return anchor_find(atlas, place, radius, &anchor) && area_equal(anchor.area, area);
}

uint32_t nav_region(const Nav *nav, Vec2 place, float radius)
{
    const Atlas *atlas = nav_atlas(nav, radius);
    Anchor anchor;
    if (!anchor_find(atlas, place, radius, &anchor)) {
        return 0;
    }
    uint32_t chunk = atlas_index(atlas, anchor.area.plot);
    return (chunk + 1) << REGION_NUMBER_BITS | (uint32_t)anchor.area.region;
}

Vec2 nav_nearest_reachable(const Nav *nav, Vec2 from, Vec2 goal, float radius)
{
    const Atlas *atlas = nav_atlas(nav, radius);
    Anchor start;
    if (!anchor_find(atlas, from, radius, &start)) {
        return grid_can_walk(nav->grid, from, goal, radius) ? goal : from;
    }
    /* A round body may have a straight walk through a crevice between two regions. */
    if (grid_fits(nav->grid, goal, radius) &&
        (is_in_area(atlas, goal, radius, start.area) ||
         (atlas->lattice.span > 1 && grid_can_walk(nav->grid, from, goal, radius)))) {
        return goal;
    }
    goal = grid_pull_near(goal);
    Vec2 place = lattice_place(&atlas->lattice, nearest_point_in(atlas, start.area, goal));
    Vec2 edge = grid_edge_towards(nav->grid, place, goal, radius);
    if (is_in_area(atlas, edge, radius, start.area)) {
        return edge;
    }
    return is_in_area(atlas, place, radius, start.area) ? place : from;
}
