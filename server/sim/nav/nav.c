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

/* False if the body cannot get onto the lattice from there. */
static bool find_area(const Atlas *atlas, Vec2 place, float radius, Area *area)
{
    Anchor anchor;
    if (!anchor_find(&atlas->lattice, place, radius, &anchor)) {
        return false;
    }
    *area = atlas_whole_area(atlas, atlas_tile_area(atlas, anchor.point));
    return true;
}

static bool is_in_area(const Atlas *atlas, Vec2 place, float radius, Area area)
{
    Area own;
    return find_area(atlas, place, radius, &own) && area_equal(own, area);
}

uint32_t nav_region(const Nav *nav, Vec2 place, float radius)
{
    const Atlas *atlas = nav_atlas(nav, radius);
    Area area;
    if (!find_area(atlas, place, radius, &area)) {
        return 0;
    }
    return (atlas_index(atlas, area.plot) + 1) << REGION_NUMBER_BITS | (uint32_t)area.region;
}

Vec2 nav_nearest_reachable(const Nav *nav, Vec2 from, Vec2 goal, float radius)
{
    const Atlas *atlas = nav_atlas(nav, radius);
    Area area;
    bool anchored = find_area(atlas, from, radius, &area);
    if (grid_fits(nav->grid, goal, radius) &&
        ((anchored && is_in_area(atlas, goal, radius, area)) ||
         grid_can_walk(nav->grid, from, goal, radius))) {
        return goal;
    }
    if (!anchored) {
        return from;
    }
    goal = grid_pull_near(goal);
    Vec2 place = lattice_place(&atlas->lattice, nearest_point_in(atlas, area, goal));
    Vec2 edge = grid_edge_towards(nav->grid, place, goal, radius);
    return is_in_area(atlas, edge, radius, area) ? edge : place;
}
