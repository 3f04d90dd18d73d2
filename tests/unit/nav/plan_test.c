/* Scenes whose right answer is known. */
#include "test_map.h"

#include "common/integer.h"
#include "internal.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static TestMap *open_field(int width, int height, float radius)
{
    CellMap map = {width, height, memory_alloc(width * height, sizeof(Cell))};
    TestMap *test_map = test_map_of_map(&map, radius);
    free(map.cells);
    return test_map;
}

static bool share_a_region(const TestMap *test_map, Vec2 a, Vec2 b)
{
    uint32_t region = nav_region(test_map->nav, a, test_map->radius);
    return region != 0 && region == nav_region(test_map->nav, b, test_map->radius);
}

Test(plan, a_goal_in_view_is_one_leg)
{
    TestMap *test_map = open_field(100, 100, 0.4f);
    NavPlan plan = nav_plan(test_map->nav, test_map->search, vec2(1, 2), vec2(97.3f, 41), 0.4f);
    cr_assert_eq(plan.corner_count, 1);
    cr_assert_eq(test_map_route(test_map, vec2(5, 5), vec2(5, 5)), 0);
    test_map_free(test_map);
}

Test(plan, a_body_passes_a_gap_just_when_it_is_no_wider)
{
    for (int gap = 1; gap <= 8; gap++) {
        for (int wider = 0; wider < (gap < 8 ? 2 : 1); wider++) {
            TestMap *test_map = open_field(40, 40, (float)gap / 2 + (float)wider * 0.01f);
            for (int y = 0; y < 40; y++) {
                test_map_set(test_map, 16, y, y >= 13 && y < 13 + gap ? CELL_FLOOR : CELL_WALL);
            }
            nav_repair(test_map->nav);
            cr_assert_eq(test_map_route(test_map, vec2(6, 33), vec2(30, 34)) < INFINITY, !wider,
                         "radius %g", test_map->radius);
            test_map_free(test_map);
        }
    }
}

Test(plan, no_route_passes_between_cells_that_touch_at_a_corner)
{
    TestMap *test_map = TEST_MAP(0.1f, "..#.", "..#.", "##..", "....");
    cr_assert_not(share_a_region(test_map, vec2(1.5f, 1.5f), vec2(2.5f, 2.5f)));
    cr_assert_eq(test_map_route(test_map, vec2(1.5f, 1.5f), vec2(2.5f, 2.5f)), INFINITY);
    cr_assert_eq(nav_region(test_map->nav, vec2(2.5f, 0.5f), 0.1f), 0);
    cr_assert_eq(nav_region(test_map->nav, vec2(-1, 1e30f), 0.1f), 0);
    test_map_free(test_map);
}

Test(plan, corners_keep_clear_of_the_wall_where_there_is_room)
{
    static const float radii[] = {0.4f, 0.45f, 0.5f, 1, 2};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        TestMap *test_map = open_field(40, 40, radii[i]);
        for (int cell = 0; cell < 10 * 25; cell++) {
            test_map_set(test_map, 15 + cell % 10, cell / 10, CELL_WALL);
        }
        nav_repair(test_map->nav);
        Vec2 at = vec2(10, 5);
        NavPlan plan = nav_plan(test_map->nav, test_map->search, at, vec2(30, 5), radii[i]);
        cr_assert_geq(plan.corner_count, 3);
        for (uint32_t leg = 0; leg < plan.corner_count; at = plan.corners[leg++]) {
            cr_assert(grid_can_walk(&test_map->grid, at, plan.corners[leg], radii[i] + 0.07f),
                      "radius %g, leg %u", radii[i], leg);
        }
        test_map_free(test_map);
    }
}

Test(plan, a_route_never_sets_off_backward)
{
    TestMap *test_map = TEST_MAP(0.4f, "..........", "#######...", "..........");
    for (int step = 0; step < 40; step++) {
        Vec2 from = vec2(1 + (float)step / 10, step % 2 ? 0.6f : 0.4f);
        NavPlan plan = nav_plan(test_map->nav, test_map->search, from, vec2(0.5f, 2.5f), 0.4f);
        cr_assert_gt(plan.corners[0].x, from.x);
    }
    test_map_free(test_map);
}

Test(plan, a_target_beside_a_wall_is_in_the_region_of_a_body_too_large_to_stand_there)
{
    TestMap *test_map = open_field(41, 20, 4);
    for (int y = 0; y < 20; y++) {
        test_map_set(test_map, 20, y, CELL_WALL);
    }
    nav_repair(test_map->nav);
    cr_assert(share_a_region(test_map, vec2(10, 10), vec2(19.9f, 0.1f)));
    cr_assert(share_a_region(test_map, vec2(30, 10), vec2(21.1f, 19.9f)));
    cr_assert_not(share_a_region(test_map, vec2(10, 10), vec2(21.1f, 10)));
    test_map_free(test_map);
}

/* A room, and a slanting crack from its corner that the lattice of this span does not enter. */
static TestMap *room_with_crack(float radius, int across)
{
    TestMap *test_map = open_field(60, 60, radius);
    for (int i = 0; i < 60 * 60; i++) {
        int x = i % 60, y = i / 60;
        bool in_crack = x - y >= -across / 2 && x - y < across - across / 2;
        test_map_set(test_map, x, y, (x < 30 && y < 30) || in_crack ? CELL_FLOOR : CELL_WALL);
    }
    nav_repair(test_map->nav);
    return test_map;
}

Test(plan, a_body_finds_its_way_out_of_and_into_a_crevice)
{
    static const struct {
        float radius;
        int across;
    } cracks[] = {{0.6f, 3}, {0.7f, 3}, {1.1f, 4}, {1.4f, 5}, {1.7f, 6}, {2.1f, 7}, {3.6f, 12}};
    for (size_t i = 0; i < COUNT_OF(cracks); i++) {
        TestMap *test_map = room_with_crack(cracks[i].radius, cracks[i].across);
        Vec2 deep = vec2(cracks[i].across % 2 ? 36.25f : 36, cracks[i].across % 2 ? 36.25f : 36.5f);
        Vec2 aside = vec2(5, 25);
        cr_assert(cells_fit_body(&test_map->grid.map, deep, test_map->radius), "crack %zu", i);
        cr_assert(share_a_region(test_map, deep, aside), "crack %zu", i);
        cr_assert_lt(test_map_route(test_map, deep, aside), 40, "crack %zu", i);
        cr_assert_lt(test_map_route(test_map, aside, deep), 40, "crack %zu", i);
        test_map_free(test_map);
    }
}

Test(plan, an_unreachable_goal_gives_the_nearest_face)
{
    TestMap *test_map =
        TEST_MAP(0.4f, ".......", "..####.", "..#..#.", "..#..#.", "..####.", ".......");
    Vec2 from = vec2(6.5f, 5.5f);
    Vec2 outside_room = nav_nearest_reachable(test_map->nav, from, vec2(3.4f, 3.1f), 0.4f);
    cr_assert_lt(vec2_distance(outside_room, vec2(1.6f, 3.1f)), 0.001f);
    Vec2 on_edge = nav_nearest_reachable(test_map->nav, from, vec2(-50, 2.2f), 0.4f);
    cr_assert_lt(vec2_distance(on_edge, vec2(0.4f, 2.2f)), 0.001f);
    Vec2 in_corner = nav_nearest_reachable(test_map->nav, from, vec2(3e38f, -3e38f), 0.4f);
    cr_assert_lt(vec2_distance(in_corner, vec2(6.6f, 0.4f)), 0.001f);
    test_map_free(test_map);
}

Test(plan, every_pocket_on_the_border_of_a_block_is_reached_from_afar)
{
    Random random = {9};
    CellMap map = {1100, 100, memory_alloc(1100, 100)};
    for (int i = 0; i < map.width * map.height; i++) {
        map.cells[i] =
            random_below(&random, 100) < 33 && i % map.width > 0 ? CELL_WALL : CELL_FLOOR;
    }
    TestMap *test_map = test_map_of_map(&map, 0.4f);
    Vec2 home = vec2(0.5f, 50.5f);
    int reached = 0;
    for (int i = 0; i < map.width * map.height; i++) {
        int x = i % map.width, y = i / map.width;
        if ((x + 1) % 256 < 2 || (x > 1000 && (y + 1) % 64 < 2)) {
            Vec2 place = cell_centre(x, y);
            bool joined = share_a_region(test_map, home, place);
            float length = test_map_route(test_map, i % 2 ? home : place, i % 2 ? place : home);
            CHECK(joined == (length < INFINITY), "at (%d, %d)", x, y);
            reached += joined;
        }
    }
    cr_assert_gt(reached, 500);
    free(map.cells);
    test_map_free(test_map);
}

Test(plan, the_largest_map_shares_its_open_ground_and_mends_locally)
{
    TestMap *test_map = open_field(MAP_MAX_SIDE, MAP_MAX_SIDE, 0.5f);
    const Hierarchy *hierarchy = nav_hierarchy(test_map->nav, 0.5f);
    int own_tiles = 0;
    for (int i = 0; i < 256 * 256; i++) {
        own_tiles += hierarchy->chunks[i] != hierarchy->levels[0].open;
    }
    cr_assert_eq(own_tiles, 4 * 255, "only those on the edge");

    for (int y = 0; y < MAP_MAX_SIDE; y++) {
        test_map_set(test_map, 2048, y, y == 4000 ? CELL_FLOOR : CELL_WALL);
    }
    nav_repair(test_map->nav);
    Vec2 from = vec2(1.2f, 1.7f), goal = vec2(4095.5f, 0.5f), gap = cell_centre(2048, 4000);
    cr_assert_float_eq(test_map_route(test_map, from, goal),
                       vec2_distance(from, gap) + vec2_distance(gap, goal), 2);

    const Chunk *far_off = hierarchy_chunk(hierarchy, chunk_id_holding((Point){2048, 100}, 3));
    test_map_set(test_map, 2048, 4000, CELL_OBSTACLE);
    nav_repair(test_map->nav);
    cr_assert_not(share_a_region(test_map, from, goal));
    cr_assert_eq(hierarchy_chunk(hierarchy, chunk_id_holding((Point){2048, 100}, 3)), far_off);
    test_map_free(test_map);
}

Test(plan, sizes_are_prepared_and_mended_side_by_side)
{
    TestMap *test_map = open_field(30, 20, 0.4f);
    for (int y = 0; y < 20; y++) {
        test_map_set(test_map, 15, y, y == 3 || y >= 17 ? CELL_FLOOR : CELL_WALL);
    }
    nav_prepare(test_map->nav, 1);
    nav_repair(test_map->nav);
    Vec2 from = vec2(5, 3.5f), goal = vec2(25, 3.5f);
    cr_assert_float_eq(test_map_route(test_map, from, goal), 20, 0.001);
    test_map->radius = 1;
    cr_assert_float_eq(test_map_route(test_map, from, goal), 37, 1);
    test_map_set(test_map, 15, 18, CELL_BUILDING);
    nav_repair(test_map->nav);
    cr_assert_eq(test_map_route(test_map, from, goal), INFINITY);
    test_map_free(test_map);
}
