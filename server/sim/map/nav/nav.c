#include "internal.h"

#include "anchor.h"
#include "builder.h"
#include "common/integer.h"
#include "patch_map.h"

#include <assert.h>

struct Nav {
    const Grid *grid;
    Hierarchy *hierarchies[MAX_SPAN + 1]; /* by span; NULL until prepared */
    ARRAY(Point) changes;
    Builder builder;
    PatchMap *patches[MAX_SPAN + 1]; /* likewise, on an uneven grid */
    uint32_t changes_in_regions;     /* how many of the changes the hierarchies know */
    GateSearch patch_builder;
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
        patch_map_destroy(nav->patches[span]);
        builder_destroy_hierarchy(nav->hierarchies[span]);
    }
    free(nav->changes.items);
    builder_release(&nav->builder);
    gate_search_release(&nav->patch_builder);
    free(nav);
}

static void prepare_regions(Nav *nav, float radius)
{
    int span = grid_body_span(radius);
    assert(span >= 1 && span <= MAX_SPAN);
    if (!nav->hierarchies[span]) {
        nav->hierarchies[span] = builder_create_hierarchy(&nav->builder, nav->grid, span);
    }
}

void nav_prepare(Nav *nav, float radius)
{
    prepare_regions(nav, radius);
    int span = grid_body_span(radius);
    if (!nav->patches[span] && grid_is_uneven(nav->grid)) {
        nav->patches[span] =
            patch_map_create(&nav->hierarchies[span]->lattice, &nav->patch_builder);
    }
}

const PatchMap *nav_patches(const Nav *nav, float radius)
{
    const PatchMap *patches = nav->patches[grid_body_span(radius)];
    return patches && patches->least_cost < patches->most_cost ? patches : NULL;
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

static void repair_regions(Nav *nav)
{
    uint32_t known = nav->changes_in_regions;
    for (int span = 1; nav->changes.count > known && span <= MAX_SPAN; span++) {
        if (nav->hierarchies[span]) {
            builder_repair(&nav->builder, nav->hierarchies[span], nav->changes.items + known,
                           nav->changes.count - known);
        }
    }
    nav->changes_in_regions = nav->changes.count;
}

void nav_repair(Nav *nav)
{
    repair_regions(nav);
    for (int span = 1; nav->changes.count > 0 && span <= MAX_SPAN; span++) {
        if (nav->patches[span]) {
            patch_map_repair(nav->patches[span], &nav->patch_builder, nav->changes.items,
                             nav->changes.count);
        }
    }
    nav->changes.count = nav->changes_in_regions = 0;
}

/* A straight walk is taken although a detour might be quicker by this factor. */
static const float STRAIGHT_SLACK = 1.03f;

/* The least cost of any point within `reach` of a place. */
static float least_cost_round(const PatchMap *patches, Vec2 place, float reach)
{
    int level = reach > 2 * TILE_SIDE ? PATCH_LARGE : PATCH_SMALL, bits = level_bits(level);
    const PatchLevel *all = &patches->levels[level];
    int left = (int)float_max(place.x - reach, 0) >> bits,
        top = (int)float_max(place.y - reach, 0) >> bits;
    int right = int_min((int)(place.x + reach) >> bits, all->columns - 1);
    int bottom = int_min((int)(place.y + reach) >> bits, all->rows - 1);
    float least = INFINITY;
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            least = float_min(least, patch_at(patches, (ChunkId){level, x, y})->least_cost);
        }
    }
    return least;
}

bool nav_straight_is_quickest(const Nav *nav, Vec2 from, Vec2 goal, float radius)
{
    const PatchMap *patches = nav_patches(nav, radius);
    float length = vec2_distance(from, goal);
    if (!patches || length < 1) {
        return true;
    }
    float time = grid_walk_time(nav->grid, from, goal);
    /* No quicker way can stray further than this from the middle of the line. */
    float reach = time / patches->least_cost / 2;
    return 2 * reach <= length * STRAIGHT_SLACK ||
           time <= length * STRAIGHT_SLACK *
                       least_cost_round(patches, vec2_scale(vec2_add(from, goal), 0.5f), reach);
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

float nav_distance_to_region(const Nav *nav, Vec2 from, Vec2 point, float radius)
{
    const Hierarchy *hierarchy = nav_hierarchy(nav, radius);
    Anchor start;
    if (!anchor_find(hierarchy, from, radius, &start)) {
        return 0;
    }
    Point nearest = nearest_point_in(hierarchy, start.area, point);
    return vec2_distance(point, lattice_place(&hierarchy->lattice, nearest));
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
    repair_regions(nav);
    prepare_regions(nav, radius);
    return nav_region(nav, start, radius) == nav_region(nav, finish, radius);
}
