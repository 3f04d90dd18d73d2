#include "terrain.h"

#include "common/hash.h"
#include "common/integer.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

int dice_below(Dice *dice, int limit)
{
    dice->state = hash_mix(dice->state, 1);
    return (int)((dice->state >> 20) % (uint64_t)limit);
}

float dice_between(Dice *dice, float low, float high)
{
    dice->state = hash_mix(dice->state, 2);
    return low + (high - low) * hash_fraction(dice->state);
}

static void fill(CellMap *map, int left, int top, int width, int height, Cell cell)
{
    for (int y = int_max(top, 0); y < int_min(top + height, map->height); y++) {
        for (int x = int_max(left, 0); x < int_min(left + width, map->width); x++) {
            map->cells[y * map->width + x] = cell;
        }
    }
}

static void draw_scatter(CellMap *map, Dice *dice, int span)
{
    int share = 5 + dice_below(dice, 38);
    for (int i = 0; i < map->width * map->height; i++) {
        bool closed = dice_below(dice, 100 * span * span) < share;
        map->cells[i] = !closed ? CELL_FLOOR : dice_below(dice, 4) ? CELL_WALL : CELL_VOID;
    }
}

static void draw_blocks(CellMap *map, Dice *dice, int span)
{
    int size = 2 + dice_below(dice, 12);
    for (int i = 0; i <= map->width * map->height / (size + span) / (size + span) / 2; i++) {
        int x = dice_below(dice, map->width), y = dice_below(dice, map->height);
        int length = 1 + dice_below(dice, 3 * size), thickness = 1 + dice_below(dice, size / 2);
        fill(map, x, y, i % 2 ? length : thickness, i % 2 ? thickness : length, CELL_WALL);
    }
}

static void draw_rooms(CellMap *map, Dice *dice, int span)
{
    int side = span + 3 + dice_below(dice, 30);
    for (int y = 0; y < map->height; y += side) {
        for (int x = 0; x < map->width; x += side) {
            fill(map, x, y, side, 1, CELL_WALL);
            fill(map, x, y, 1, side, CELL_WALL);
            int door = span + dice_below(dice, 3) - (dice_below(dice, 3) == 0 ? 3 : 0);
            fill(map, x + 1 + dice_below(dice, side - span - 2), y, door, 1, CELL_FLOOR);
            door = span + dice_below(dice, 3) - (dice_below(dice, 3) == 0 ? 3 : 0);
            fill(map, x, y + 1 + dice_below(dice, side - span - 2), 1, door, CELL_FLOOR);
        }
    }
}

/* Each square opens up or to the left, and now and then both ways, which makes loops. */
static void draw_maze(CellMap *map, Dice *dice, int span)
{
    int passage = span + dice_below(dice, 3);
    fill(map, 0, 0, map->width, map->height, CELL_WALL);
    for (int y = 0; y < map->height; y += passage + 1) {
        for (int x = 0; x < map->width; x += passage + 1) {
            int roll = dice_below(dice, 21);
            fill(map, x - (roll <= 10), y, passage + (roll <= 10), passage, CELL_FLOOR);
            fill(map, x, y - (roll >= 10), passage, passage, CELL_FLOOR);
        }
    }
}

static void draw_caves(CellMap *map, Dice *dice, int span)
{
    int size = span + 2 + dice_below(dice, 20);
    fill(map, 0, 0, map->width, map->height, CELL_WALL);
    for (int i = 0; i <= map->width * map->height / size / size; i++) {
        int x = dice_below(dice, map->width), y = dice_below(dice, map->height);
        int reach = 1 + dice_below(dice, size);
        for (int dy = -reach; dy <= reach; dy++) {
            int half = (int)sqrtf((float)(reach * reach - dy * dy));
            fill(map, x - half, y + dy, 2 * half + 1, 1, CELL_FLOOR);
        }
    }
}

Terrain *terrain_of_map(const CellMap *map, float radius)
{
    Terrain *terrain = memory_alloc(1, sizeof *terrain);
    grid_init(&terrain->grid, map);
    grid_rebuild(&terrain->grid);
    terrain->nav = nav_create(&terrain->grid);
    nav_prepare(terrain->nav, radius);
    terrain->search = nav_search_create();
    terrain->radius = radius;
    return terrain;
}

Terrain *terrain_random(Dice *dice, Style style, int width, int height, float radius)
{
    static void (*const draw[STYLE_COUNT])(CellMap *, Dice *, int) = {
        draw_scatter, draw_blocks, draw_rooms, draw_maze, draw_caves};
    CellMap map = {width, height, memory_alloc(width * height, sizeof(Cell))};
    draw[style](&map, dice, grid_body_span(radius));
    Terrain *terrain = terrain_of_map(&map, radius);
    free(map.cells);
    return terrain;
}

Terrain *terrain_of_rows(const char *const *rows, float radius)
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
    Terrain *terrain = terrain_of_map(&map, radius);
    free(map.cells);
    return terrain;
}

void terrain_free(Terrain *terrain)
{
    nav_search_destroy(terrain->search);
    nav_destroy(terrain->nav);
    grid_release(&terrain->grid);
    free(terrain);
}

void terrain_set(Terrain *terrain, int x, int y, Cell cell)
{
    if (cells_contain(&terrain->grid.map, x, y)) {
        grid_set(&terrain->grid, x, y, cell);
        nav_note_change(terrain->nav, x, y);
    }
}

Vec2 terrain_any_place(const Terrain *terrain, Dice *dice)
{
    float x = dice_between(dice, 0, (float)terrain->grid.map.width - 0.001f);
    return vec2(x, dice_between(dice, 0, (float)terrain->grid.map.height - 0.001f));
}

bool terrain_free_place(const Terrain *terrain, Dice *dice, Vec2 *place)
{
    const CellMap *map = &terrain->grid.map;
    for (int tries = 0; tries < 300; tries++) {
        *place = terrain_any_place(terrain, dice);
        if (cells_fit_body(map, *place, terrain->radius)) {
            /* A shove leaves many against a wall or in a corner. */
            float x = dice_between(dice, -2, 2), y = dice_between(dice, -2, 2);
            *place = cells_slide_body(map, *place, vec2(x, y), terrain->radius);
            return true;
        }
    }
    return false;
}

Vec2 terrain_lattice_place(const Terrain *terrain, int index)
{
    float offset = grid_lattice_offset(grid_body_span(terrain->radius));
    int x = index % terrain->grid.map.width, y = index / terrain->grid.map.width;
    return vec2((float)x + offset, (float)y + offset);
}

bool *terrain_lattice(const Terrain *terrain)
{
    const CellMap *map = &terrain->grid.map;
    bool *lattice = memory_alloc(map->width * map->height, sizeof *lattice);
    for (int i = 0; i < map->width * map->height; i++) {
        lattice[i] = cells_fit_body(map, terrain_lattice_place(terrain, i),
                                    (float)grid_body_span(terrain->radius) / 2);
    }
    return lattice;
}

/* Relaxes from a plain queue until nothing improves. */
float *terrain_distances(const Terrain *terrain, const bool *lattice, int source)
{
    const CellMap *map = &terrain->grid.map;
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

float terrain_route(Terrain *terrain, Vec2 from, Vec2 goal)
{
    NavPlan plan = nav_plan(terrain->nav, terrain->search, from, goal, terrain->radius);
    if (plan.corner_count == 0) {
        return INFINITY;
    }
    double length = 0;
    Vec2 at = from;
    for (uint32_t i = 0; i < plan.corner_count; at = plan.corners[i++]) {
        if (!grid_can_walk(&terrain->grid, at, plan.corners[i], terrain->radius)) {
            cr_assert_fail("radius %g from (%g, %g) to (%g, %g): leg %u is blocked",
                           terrain->radius, from.x, from.y, goal.x, goal.y, i);
        }
        length += vec2_distance(at, plan.corners[i]);
    }
    CHECK(vec2_equal(at, goal), "the route ends at (%g, %g)", at.x, at.y);
    return (float)length;
}
