#include "test_map.h"

#include "common/hash.h"
#include "common/integer.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

int random_below(Random *random, int limit)
{
    random->state = hash_mix(random->state, 1);
    return (int)((random->state >> 20) % (uint64_t)limit);
}

float random_between(Random *random, float low, float high)
{
    random->state = hash_mix(random->state, 2);
    return low + (high - low) * hash_fraction(random->state);
}

static void fill(CellMap *map, int left, int top, int width, int height, Cell cell)
{
    for (int y = int_max(top, 0); y < int_min(top + height, map->height); y++) {
        for (int x = int_max(left, 0); x < int_min(left + width, map->width); x++) {
            map->cells[y * map->width + x] = cell;
        }
    }
}

static void draw_scatter(CellMap *map, Random *random, int span)
{
    int share = 5 + random_below(random, 38);
    for (int i = 0; i < map->width * map->height; i++) {
        bool closed = random_below(random, 100 * span * span) < share;
        map->cells[i] = !closed ? CELL_FLOOR : random_below(random, 4) ? CELL_WALL : CELL_VOID;
    }
}

static void draw_blocks(CellMap *map, Random *random, int span)
{
    int size = 2 + random_below(random, 12);
    for (int i = 0; i <= map->width * map->height / (size + span) / (size + span) / 2; i++) {
        int x = random_below(random, map->width), y = random_below(random, map->height);
        int length = 1 + random_below(random, 3 * size),
            thickness = 1 + random_below(random, size / 2);
        fill(map, x, y, i % 2 ? length : thickness, i % 2 ? thickness : length, CELL_WALL);
    }
}

static void draw_rooms(CellMap *map, Random *random, int span)
{
    int side = span + 3 + random_below(random, 30);
    for (int y = 0; y < map->height; y += side) {
        for (int x = 0; x < map->width; x += side) {
            fill(map, x, y, side, 1, CELL_WALL);
            fill(map, x, y, 1, side, CELL_WALL);
            int door = span + random_below(random, 3) - (random_below(random, 3) == 0 ? 3 : 0);
            fill(map, x + 1 + random_below(random, side - span - 2), y, door, 1, CELL_FLOOR);
            door = span + random_below(random, 3) - (random_below(random, 3) == 0 ? 3 : 0);
            fill(map, x, y + 1 + random_below(random, side - span - 2), 1, door, CELL_FLOOR);
        }
    }
}

/* Each square opens up or to the left, and now and then both ways, which makes loops. */
static void draw_maze(CellMap *map, Random *random, int span)
{
    int passage = span + random_below(random, 3);
    fill(map, 0, 0, map->width, map->height, CELL_WALL);
    for (int y = 0; y < map->height; y += passage + 1) {
        for (int x = 0; x < map->width; x += passage + 1) {
            int roll = random_below(random, 21);
            fill(map, x - (roll <= 10), y, passage + (roll <= 10), passage, CELL_FLOOR);
            fill(map, x, y - (roll >= 10), passage, passage, CELL_FLOOR);
        }
    }
}

static void draw_caves(CellMap *map, Random *random, int span)
{
    int size = span + 2 + random_below(random, 20);
    fill(map, 0, 0, map->width, map->height, CELL_WALL);
    for (int i = 0; i <= map->width * map->height / size / size; i++) {
        int x = random_below(random, map->width), y = random_below(random, map->height);
        int reach = 1 + random_below(random, size);
        for (int dy = -reach; dy <= reach; dy++) {
            int half = (int)sqrtf((float)(reach * reach - dy * dy));
            fill(map, x - half, y + dy, 2 * half + 1, 1, CELL_FLOOR);
        }
    }
}

TestMap *test_map_of_map(const CellMap *map, float radius)
{
    TestMap *test_map = memory_alloc(1, sizeof *test_map);
    grid_init(&test_map->grid, map);
    grid_rebuild(&test_map->grid);
    test_map->nav = nav_create(&test_map->grid);
    nav_prepare(test_map->nav, radius);
    test_map->search = nav_search_create();
    test_map->radius = radius;
    return test_map;
}

TestMap *test_map_random(Random *random, Style style, int width, int height, float radius)
{
    static void (*const draw[STYLE_COUNT])(CellMap *, Random *, int) = {
        draw_scatter, draw_blocks, draw_rooms, draw_maze, draw_caves};
    CellMap map = {width, height, memory_alloc(width * height, sizeof(Cell))};
    draw[style](&map, random, grid_body_span(radius));
    TestMap *test_map = test_map_of_map(&map, radius);
    free(map.cells);
    return test_map;
}

TestMap *test_map_of_rows(const char *const *rows, float radius)
{
    CellMap map = {.width = (int)strlen(rows[0])};
    while (rows[map.height]) {
        map.height++;
    }
    map.cells = memory_alloc(map.width * map.height, sizeof(Cell));
    for (int i = 0; i < map.width * map.height; i++) {
        char letter = rows[i / map.width][i % map.width];
        map.cells[i] = letter == '#' ? CELL_WALL : letter == '_' ? CELL_VOID : CELL_FLOOR;
    }
    TestMap *test_map = test_map_of_map(&map, radius);
    free(map.cells);
    return test_map;
}

void test_map_free(TestMap *test_map)
{
    nav_search_destroy(test_map->search);
    nav_destroy(test_map->nav);
    grid_release(&test_map->grid);
    free(test_map);
}

void test_map_set(TestMap *test_map, int x, int y, Cell cell)
{
    if (cells_contain(&test_map->grid.map, x, y)) {
        grid_set(&test_map->grid, x, y, cell);
        grid_repair(&test_map->grid);
        nav_note_change(test_map->nav, x, y);
    }
}

Vec2 test_map_any_place(const TestMap *test_map, Random *random)
{
    float x = random_between(random, 0, (float)test_map->grid.map.width - 0.001f);
    return vec2(x, random_between(random, 0, (float)test_map->grid.map.height - 0.001f));
}

bool test_map_free_place(const TestMap *test_map, Random *random, Vec2 *place)
{
    const CellMap *map = &test_map->grid.map;
    for (int tries = 0; tries < 300; tries++) {
        *place = test_map_any_place(test_map, random);
        if (cells_fit_body(map, *place, test_map->radius)) {
            /* A shove leaves many against a wall or in a corner. */
            float x = random_between(random, -2, 2), y = random_between(random, -2, 2);
            *place = cells_slide_body(map, *place, vec2(x, y), test_map->radius);
            return true;
        }
    }
    return false;
}

Vec2 test_map_lattice_place(const TestMap *test_map, int index)
{
    float offset = grid_lattice_offset(grid_body_span(test_map->radius));
    int x = index % test_map->grid.map.width, y = index / test_map->grid.map.width;
    return vec2((float)x + offset, (float)y + offset);
}

bool *test_map_lattice(const TestMap *test_map)
{
    const CellMap *map = &test_map->grid.map;
    bool *lattice = memory_alloc(map->width * map->height, sizeof *lattice);
    for (int i = 0; i < map->width * map->height; i++) {
        lattice[i] = cells_fit_body(map, test_map_lattice_place(test_map, i),
                                    (float)grid_body_span(test_map->radius) / 2);
    }
    return lattice;
}

/* Relaxes from a plain queue until nothing improves. */
float *test_map_distances(const TestMap *test_map, const bool *lattice, int source)
{
    const CellMap *map = &test_map->grid.map;
    float *distances = memory_alloc(map->width * map->height, sizeof *distances);
    for (int i = 0; i < map->width * map->height; i++) {
        distances[i] = i == source ? 0 : INFINITY;
    }
    ARRAY(int) queue = {0};
    ARRAY_PUSH(&queue, source);
    for (uint32_t next = 0; next < queue.count; next++) {
        int from = queue.items[next], x = from % map->width, y = from / map->width;
        for (int step = 0; step < 9; step++) {
            int dx = step % 3 - 1, dy = step / 3 - 1, to = from + dy * map->width + dx;
            float distance = distances[from] + (dx && dy ? sqrtf(2) : 1);
            if (cells_contain(map, x + dx, y + dy) && distance < distances[to] - 0.01f &&
                lattice[to] && lattice[from + dx] && lattice[to - dx]) {
                distances[to] = distance;
                ARRAY_PUSH(&queue, to);
            }
        }
    }
    free(queue.items);
    return distances;
}

float test_map_route(TestMap *test_map, Vec2 from, Vec2 goal)
{
    NavPlan plan = nav_plan(test_map->nav, test_map->search, from, goal, test_map->radius);
    if (plan.corner_count == 0) {
        return INFINITY;
    }
    double length = 0;
    Vec2 at = from;
    for (uint32_t i = 0; i < plan.corner_count; at = plan.corners[i++]) {
        if (!grid_can_walk(&test_map->grid, at, plan.corners[i], test_map->radius)) {
            cr_assert_fail("radius %g from (%g, %g) to (%g, %g): leg %u is blocked",
                           test_map->radius, from.x, from.y, goal.x, goal.y, i);
        }
        length += vec2_distance(at, plan.corners[i]);
    }
    CHECK(vec2_equal(at, goal), "the route ends at (%g, %g)", at.x, at.y);
    return (float)length;
}
