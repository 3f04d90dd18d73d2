#include "test_map.h"

#include "common/integer.h"

#include <criterion/criterion.h>
#include <stdlib.h>

static const float RADII[] = {0.1f, 0.4f, 0.5f, 0.6f, 1, 1.3f, 2.5f, 4};

static TestMap *small_terrain(Random *random, int round)
{
    int width = 1 + random_below(random, 70), height = 1 + random_below(random, 70);
    return test_map_random(random, round % STYLE_COUNT, width, height,
                           RADII[round % COUNT_OF(RADII)]);
}

static int plain_clearance(const CellMap *map, int x, int y)
{
    for (int reach = 0; reach < GRID_MAX_CLEARANCE; reach++) {
        for (int i = -reach; i <= reach; i++) {
            if (!cells_are_floor(map, x + i, y - reach) ||
                !cells_are_floor(map, x + i, y + reach) ||
                !cells_are_floor(map, x - reach, y + i) ||
                !cells_are_floor(map, x + reach, y + i)) {
                return reach;
            }
        }
    }
    return GRID_MAX_CLEARANCE;
}

static void check_clearance(const Grid *grid)
{
    for (int i = 0; i < grid->map.width * grid->map.height; i++) {
        int x = i % grid->map.width, y = i / grid->map.width;
        CHECK(grid->clearance[i] == plain_clearance(&grid->map, x, y), "at (%d, %d)", x, y);
    }
}

Test(grid, clearance_stays_exact_as_cells_change)
{
    Random random = {1};
    for (int round = 0; round < 40; round++) {
        TestMap *test_map = small_terrain(&random, round);
        const CellMap *map = &test_map->grid.map;
        check_clearance(&test_map->grid);
        /* Opening nearly everything brings the large values in. */
        for (int i = 0; i < map->width * map->height; i++) {
            if (map->cells[i] != CELL_FLOOR && round % 4 == 0 && random_below(&random, 100)) {
                test_map_set(test_map, i % map->width, i / map->width, CELL_FLOOR);
            }
        }
        for (int i = 0; i < 6; i++) {
            Vec2 place = test_map_any_place(test_map, &random);
            test_map_set(test_map, (int)place.x, (int)place.y, i % 2 ? CELL_FLOOR : CELL_OBSTACLE);
        }
        check_clearance(&test_map->grid);
        test_map_free(test_map);
    }
}

Test(grid, clearance_is_exact_after_one_repair_of_many_cells)
{
    Random random = {2};
    for (int round = 0; round < 12; round++) {
        TestMap *test_map = test_map_random(&random, STYLE_BLOCKS, 200, 40 + round, 0.4f);
        for (int patch = 0; patch < 8; patch++) {
            int side = 1 + random_below(&random, patch < 2 ? 38 : 3);
            int x = random_below(&random, 200 - side), y = random_below(&random, 40 - side);
            for (int i = 0; i < side * side; i++) {
                grid_set(&test_map->grid, x + i % side, y + i / side,
                         patch % 3 == 2 ? CELL_WALL : CELL_FLOOR);
            }
        }
        grid_repair(&test_map->grid);
        check_clearance(&test_map->grid);
        test_map_free(test_map);
    }
}

Test(grid, changes_are_listed_in_order)
{
    TestMap *test_map = TEST_MAP(0.4f, "...", ".#.");
    grid_set(&test_map->grid, 2, 1, CELL_WALL);
    grid_set(&test_map->grid, 1, 1, CELL_VOID);
    cr_assert_eq(test_map->grid.changed.count, 2);
    cr_assert_eq(test_map->grid.changed.items[0], 5);
    cr_assert_eq(test_map->grid.changed.items[1], 4);
    test_map_free(test_map);
}

static bool fits_all_along(const CellMap *map, Vec2 from, Vec2 to, float radius)
{
    int steps = (int)(vec2_distance(from, to) * 25) + 1;
    for (int i = 0; i <= steps; i++) {
        if (!cells_fit_body(map, vec2_add_scaled(from, vec2_sub(to, from), (float)i / (float)steps),
                            radius)) {
            return false;
        }
    }
    return true;
}

Test(grid, walking_agrees_with_fitting_all_along_the_line)
{
    Random random = {2};
    int walks = 0, refusals = 0;
    for (int round = 0; round < 80; round++) {
        TestMap *test_map = small_terrain(&random, round);
        const CellMap *map = &test_map->grid.map;
        float radius = test_map->radius;
        Vec2 from;
        for (int i = 0; i < 100 && test_map_free_place(test_map, &random, &from); i++) {
            Vec2 way = vec2_sub(test_map_any_place(test_map, &random), from);
            way = i % 5 == 0 ? vec2(way.x, 0) : i % 5 == 1 ? vec2(0, way.y) : way;
            Vec2 to = vec2_add_scaled(from, way, i % 2 ? 0.1f : 0.5f);
            CHECK(grid_fits(&test_map->grid, to, radius) == cells_fit_body(map, to, radius), "fit");
            if (grid_can_walk(&test_map->grid, from, to, radius)) {
                walks++;
                CHECK(fits_all_along(map, from, to, radius - 0.001f), "round %d: too bold", round);
            } else {
                refusals++;
                CHECK(!fits_all_along(map, from, to, radius + 0.003f), "round %d: too shy", round);
            }
        }
        test_map_free(test_map);
    }
    cr_assert(walks > 1000 && refusals > 1000, "%d and %d", walks, refusals);
}

Test(grid, a_body_walks_along_a_wall_that_it_touches)
{
    TestMap *test_map = TEST_MAP(0.4f, "########", "........", "........");
    const Grid *grid = &test_map->grid;
    Vec2 sunk = vec2(1, 1.3996f);
    cr_assert(grid_fits(grid, sunk, 0.4f));
    cr_assert(grid_can_walk(grid, sunk, vec2(7, 1.3996f), 0.4f));
    cr_assert(grid_can_walk(grid, sunk, vec2(7, 2), 0.4f));
    cr_assert(grid_can_walk(grid, sunk, sunk, 0.4f));
    cr_assert_not(grid_can_walk(grid, sunk, vec2(7, 1.399f), 0.4f));
    cr_assert(grid_can_walk(grid, vec2(1, 2), vec2(7, 2), 1));
    cr_assert_not(grid_can_walk(grid, vec2(2, 2), vec2(6, 2), 1.01f));
    cr_assert_not(grid_can_walk(grid, vec2(2, 2), vec2(1e30f, 2), 0.4f));
    test_map_free(test_map);
}

Test(grid, nothing_passes_between_cells_that_touch_at_a_corner)
{
    TestMap *test_map = TEST_MAP(0.1f, ".#", "#.");
    cr_assert_not(grid_can_walk(&test_map->grid, vec2(0.5f, 0.5f), vec2(1.5f, 1.5f), 0.1f));
    cr_assert_not(grid_can_see(&test_map->grid, vec2(0.5f, 0.5f), vec2(1.5f, 1.5f)));
    test_map_free(test_map);
}

Test(grid, sight_grazes_corners_and_faces_and_crosses_no_ground)
{
    TestMap *test_map = TEST_MAP(0.4f, ".....", ".#_..", ".#...", ".....");
    const Grid *grid = &test_map->grid;
    cr_assert(grid_can_see(grid, vec2(0.5f, 1.5f), vec2(1.5f, 0.5f)));
    cr_assert(grid_can_see(grid, vec2(0.5f, 2.5f), vec2(1.5f, 3.5f)));
    cr_assert(grid_can_see(grid, vec2(0.5f, 1), vec2(4.5f, 1)));
    cr_assert(grid_can_see(grid, vec2(2.5f, 0.5f), vec2(2.5f, 3.5f)));
    cr_assert(grid_can_see(grid, vec2(2, 2.5f), vec2(4.5f, 2.5f)));
    cr_assert_not(grid_can_see(grid, vec2(0.5f, 2), vec2(4.5f, 2)), "the seam of two walls");
    test_map_free(test_map);
}

/* Clips the line to each wall in turn. */
static bool plain_sight(const CellMap *map, Vec2 from, Vec2 to)
{
    for (int i = 0; i < map->width * map->height; i++) {
        int x = i % map->width, y = i / map->width;
        if (cell_kind(map->cells[i]) == CELL_WALL) {
            double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
            double left = (x - (double)from.x) / dx, top = (y - (double)from.y) / dy;
            double enter = fmax(fmax(fmin(left, left + 1 / dx), fmin(top, top + 1 / dy)), 0);
            double leave = fmin(fmin(fmax(left, left + 1 / dx), fmax(top, top + 1 / dy)), 1);
            if (enter < leave) {
                return false;
            }
        }
    }
    return true;
}

Test(grid, sight_is_exact_and_the_same_from_either_end)
{
    Random random = {3};
    int clear = 0;
    for (int round = 0; round < 80; round++) {
        TestMap *test_map = small_terrain(&random, round);
        const Grid *grid = &test_map->grid;
        for (int i = 0; i < 100; i++) {
            Vec2 a = test_map_any_place(test_map, &random),
                 b = test_map_any_place(test_map, &random);
            bool seen = grid_can_see(grid, a, b);
            clear += seen;
            CHECK(seen == plain_sight(&grid->map, a, b), "round %d", round);
            a = cell_centre((int)a.x, (int)a.y);
            b = vec2(floorf(b.x * 2) / 2, floorf(b.y * 2) / 2);
            CHECK(grid_can_see(grid, a, b) == grid_can_see(grid, b, a), "round %d", round);
        }
        test_map_free(test_map);
    }
    cr_assert(clear > 1000 && clear < 7000, "%d", clear);
}

Test(grid, nearest_fit_is_no_further_than_any_lattice_point)
{
    Random random = {4};
    for (int round = 0; round < 80; round++) {
        TestMap *test_map = small_terrain(&random, round);
        const CellMap *map = &test_map->grid.map;
        bool *lattice = test_map_lattice(test_map);
        for (int i = 0; i < 20; i++) {
            float x = random_between(&random, -30, 100), y = random_between(&random, -30, 100);
            Vec2 point = i % 2 ? vec2(x, y) : test_map_any_place(test_map, &random), place;
            float nearest = INFINITY;
            for (int n = 0; n < map->width * map->height; n++) {
                float distance = vec2_distance(point, test_map_lattice_place(test_map, n));
                nearest = lattice[n] ? float_min(nearest, distance) : nearest;
            }
            if (grid_nearest_fit(&test_map->grid, point, test_map->radius, &place)) {
                CHECK(cells_fit_body(map, place, test_map->radius), "round %d", round);
                CHECK(vec2_distance(point, place) <= nearest + 0.001f, "round %d", round);
            } else {
                CHECK(nearest == INFINITY, "round %d", round);
            }
        }
        free(lattice);
        test_map_free(test_map);
    }
}

Test(grid, nearest_fit_touches_the_nearest_face)
{
    TestMap *test_map = TEST_MAP(0.4f, ".....", ".###.", ".###.", ".###.", ".....");
    Vec2 place;
    cr_assert(grid_nearest_fit(&test_map->grid, vec2(2.3f, 1.2f), 0.4f, &place));
    cr_assert_lt(vec2_distance(place, vec2(2.3f, 0.6f)), 0.001f);
    cr_assert(grid_nearest_fit(&test_map->grid, vec2(3e38f, 3e38f), 0.4f, &place));
    cr_assert_lt(vec2_distance(place, vec2(4.6f, 4.6f)), 0.001f);
    cr_assert_not(grid_nearest_fit(&test_map->grid, vec2(2, 2), 0.8f, &place));
    test_map_free(test_map);
}
