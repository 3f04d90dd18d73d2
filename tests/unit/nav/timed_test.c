/* Routes of least time on random maps with random terrain, for bodies of several sizes. */
#include "test_map.h"

#include "scenes/terrain.h"

#include <criterion/criterion.h>

/* Floor, two slow terrains, a quick one and one that is closed. */
static const MoveClass WALKER = {.speeds = {1, 0.5f, 0.1f, 2, 0}};

typedef struct TimedMap {
    CellMap cells;
    TestMap view;
} TimedMap;

static void open_view(TimedMap *map, float radius)
{
    TestMap *view = &map->view;
    grid_init_view(&view->grid, &map->cells, &WALKER);
    grid_rebuild(&view->grid);
    view->nav = nav_create(&view->grid);
    view->search = nav_search_create();
    view->radius = radius;
    nav_prepare(view->nav, radius);
}

static void close_map(TimedMap *map)
{
    nav_search_destroy(map->view.search);
    nav_destroy(map->view.nav);
    grid_release(&map->view.grid);
    free(map->cells.cells);
}

/* Lays one terrain on the floor of a random rectangle. Once there is a view, it is told. */
static void lay_patch(TimedMap *map, Random *random)
{
    int left = random_below(random, map->cells.width),
        top = random_below(random, map->cells.height);
    int width = 1 + random_below(random, 24), height = 1 + random_below(random, 24);
    Cell cell = cell_make(CELL_FLOOR, (unsigned)random_below(random, 5));
    for (int i = 0; i < width * height; i++) {
        int x = left + i % width, y = top + i / width;
        if (cell_kind(cells_at(&map->cells, x, y)) == CELL_FLOOR) {
            map->cells.cells[y * map->cells.width + x] = cell;
            if (map->view.nav) {
                test_map_set(&map->view, x, y, class_view(&WALKER, cell));
            }
        }
    }
}

static void copy_cells(TimedMap *map, const CellMap *cells)
{
    size_t size = (size_t)cells->width * cells->height;
    *map = (TimedMap){
        .cells = {cells->width, cells->height, memcpy(memory_alloc(size, 1), cells->cells, size)}};
}

static void open_random(TimedMap *map, Random *random, Style style, int side, float radius)
{
    TestMap *walls = test_map_random(random, style, side, side - 7, radius);
    copy_cells(map, &walls->grid.map);
    test_map_free(walls);
    for (int i = 0; i < side * side / 250; i++) {
        lay_patch(map, random);
    }
    open_view(map, radius);
}

static float planned_time(TestMap *view, Vec2 from, Vec2 goal)
{
    NavPlan plan = nav_plan(view->nav, view->search, from, goal, view->radius);
    float time = plan.corner_count ? 0 : INFINITY;
    for (uint32_t i = 0; i < plan.corner_count; from = plan.corners[i++]) {
        time += grid_walk_time(&view->grid, from, plan.corners[i]);
    }
    return time;
}

Test(timed, a_lines_time_is_the_sum_over_its_cells)
{
    Cell cells[] = {0, cell_make(CELL_FLOOR, 1), cell_make(CELL_FLOOR, 3), 0, 0, 0};
    Grid grid;
    grid_init_view(&grid, &(CellMap){3, 2, cells}, &WALKER);
    cr_assert_float_eq(grid_walk_time(&grid, vec2(0.5f, 0.5f), vec2(2.5f, 0.5f)), 0.5 + 2 + 0.25,
                       1e-5);
    cr_assert_float_eq(grid_walk_time(&grid, vec2(2.5f, 1.5f), vec2(0.5f, 0.5f)), sqrt(5) * 1.25,
                       1e-5);
    cr_assert_float_eq(grid_walk_time(&grid, vec2(1.25f, 0.5f), vec2(1.75f, 0.5f)), 1, 1e-5);
    cr_assert_eq(grid_walk_time(&grid, vec2(1, 1), vec2(1, 1)), 0);
    grid_release(&grid);
}

Test(timed, routes_come_near_the_least_time)
{
    Random random = {1};
    double sum = 0;
    int count = 0;
    for (int round = 0; round < 2 * STYLE_COUNT; round++) {
        TimedMap map;
        open_random(&map, &random, (Style)(round % STYLE_COUNT), round < STYLE_COUNT ? 50 : 190,
                    0.4f);
        for (Vec2 a, b; count < 40 * (round + 1) && test_map_free_place(&map.view, &random, &a) &&
                        test_map_free_place(&map.view, &random, &b);) {
            a = cell_centre((int)a.x, (int)a.y);
            b = cell_centre((int)b.x, (int)b.y);
            double least = terrain_least_time(&map.cells, &WALKER, a, b),
                   time = planned_time(&map.view, a, b);
            CHECK(time <= 1.15 * least && isinf(time) == isinf(least),
                  "round %d, (%g, %g) to (%g, %g): %g against %g", round, a.x, a.y, b.x, b.y, time,
                  least);
            if (least > 0 && least < INFINITY) {
                sum += time / least;
                count++;
            }
        }
        close_map(&map);
    }
    cr_assert(count > 0 && sum / count < 1.02, "%g", sum / count);
}

Test(timed, every_leg_can_be_walked_and_a_region_always_has_a_route)
{
    static const float radii[] = {0.1f, 0.5f, 0.8f, 1.3f};
    Random random = {2};
    for (int round = 0; round < 4 * STYLE_COUNT; round++) {
        TimedMap map;
        float radius = radii[round / STYLE_COUNT];
        open_random(&map, &random, (Style)(round % STYLE_COUNT), 60 + random_below(&random, 200),
                    radius);
        Vec2 a, b;
        for (int i = 0; i < 100 && test_map_free_place(&map.view, &random, &a) &&
                        test_map_free_place(&map.view, &random, &b);
             i++) {
            uint32_t region = nav_region(map.view.nav, a, radius);
            float length = test_map_route(&map.view, a, b);
            CHECK(length < INFINITY || !region || region != nav_region(map.view.nav, b, radius),
                  "round %d", round);
        }
        close_map(&map);
    }
}

Test(timed, a_repaired_map_gives_the_same_routes_as_a_new_one)
{
    Random random = {3};
    for (int round = 0; round < 2 * STYLE_COUNT; round++) {
        TimedMap map, fresh;
        float radius = round % 2 ? 0.9f : 0.4f;
        open_random(&map, &random, (Style)(round % STYLE_COUNT), 200, radius);
        for (int i = 0; i < 12; i++) {
            lay_patch(&map, &random);
            nav_repair(map.view.nav);
        }
        copy_cells(&fresh, &map.cells);
        open_view(&fresh, radius);
        Vec2 a, b;
        for (int i = 0; i < 100 && test_map_free_place(&map.view, &random, &a) &&
                        test_map_free_place(&map.view, &random, &b);
             i++) {
            CHECK(planned_time(&map.view, a, b) == planned_time(&fresh.view, a, b), "round %d",
                  round);
        }
        close_map(&map);
        close_map(&fresh);
    }
}
