/* Scenes in which two blocks of units change places. */
#include "builder.h"

#include "common/hash.h"
#include "common/integer.h"
#include "common/memory.h"

#include <stdlib.h>

static const float LATTICE = 1.5f;
static const float JITTER = 0.2f;

enum {
    LEAST_CENTRES_APART = 128,
    LEAST_GAP = 20
};

/* In whole thousandths, so that the scenario's text and the peer get the same number. */
static float jitter(float value, uint64_t dice)
{
    float moved = value + JITTER * (2 * hash_fraction(dice) - 1);
    return floorf(moved * 1000 + 0.5f) / 1000;
}

/* Takes over `places`, which holds one block and then the other. */
static BenchScene finish_crossing(SceneBuilder *builder, Vec2 *places, uint32_t block)
{
    uint32_t count = 2 * block;
    for (uint32_t i = 0; i < count; i++) {
        places[i] = vec2(jitter(places[i].x, hash_mix(1, i)), jitter(places[i].y, hash_mix(2, i)));
    }
    BUILDER_ADD(&builder->settings, "\"teams\": [{\"name\": \"blue\", \"seats\": 1}]");
    Vec2 *goals = memory_alloc(count, sizeof *goals);
    for (uint32_t i = 0; i < count; i++) {
        goals[i] = places[i < block ? i + block : i - block];
        BUILDER_ADD(&builder->units,
                    "{\"name\": \"u%u\", \"type\": \"dummy\", \"team\": \"blue\", "
                    "\"at\": [%.3f, %.3f]}",
                    i, places[i].x, places[i].y);
        BUILDER_ADD(&builder->script,
                    "{\"time\": 0, \"do\": \"move\", \"units\": \"u%u\", \"to\": [%.3f, %.3f]}", i,
                    goals[i].x, goals[i].y);
    }
    BenchScene scene = builder_finish(builder, count);
    scene.starts = places;
    scene.goals = goals;
    return scene;
}

BenchScene scene_swap(uint32_t units)
{
    uint32_t block = units / 2;
    uint32_t side = (uint32_t)ceilf(sqrtf((float)block));
    float width = ((float)side - 1) * LATTICE;
    int apart = int_max(LEAST_CENTRES_APART, (int)width + LEAST_GAP);

    Vec2 corner = vec2(1.5f * apart - width / 2, 2.0f * apart - width / 2);
    Vec2 *places = memory_alloc(units, sizeof *places);
    for (uint32_t i = 0; i < block; i++) {
        uint32_t row = i / side;
        places[i] = vec2_add_scaled(corner, vec2(i % side, row), LATTICE);
        places[block + i] = vec2(places[i].x + apart, places[i].y);
    }
    SceneBuilder builder = {0};
    builder_open_field(&builder, 4 * apart, 4 * apart);
    return finish_crossing(&builder, places, block);
}

static bool is_clear_of_walls(const CellMap *map, int x, int y)
{
    for (int i = 0; i < 9; i++) {
        if (!cells_are_floor(map, x - 1 + i % 3, y - 1 + i / 3)) {
            return false;
        }
    }
    return true;
}

/* The lattice is wider than a cell, so a cell holds one of its points at most. */
static bool find_lattice_point(int x, int y, Vec2 *point)
{
    *point = vec2(ceilf(x / LATTICE) * LATTICE, ceilf(y / LATTICE) * LATTICE);
    return (int)point->x == x && (int)point->y == y;
}

static int nearest_clear_cell(const CellMap *map, Vec2 point)
{
    int nearest = 0;
    float least = INFINITY;
    for (int cell = 0; cell < map->width * map->height; cell++) {
        int x = cell % map->width, y = cell / map->width;
        float distance = vec2_distance_squared(vec2(x, y), point);
        if (distance < least && is_clear_of_walls(map, x, y)) {
            least = distance;
            nearest = cell;
        }
    }
    return nearest;
}

/* Floods out from `centre`, taking free lattice points as it meets them. Returns how many. */
static uint32_t gather_block(const CellMap *map, Vec2 centre, bool *taken, Vec2 *places,
                             uint32_t wanted)
{
    static const int steps[4][2] = {{1, 0}, {-1, 0}, {0, 1}, {0, -1}};
    bool *seen = memory_alloc((size_t)map->width * map->height, sizeof *seen);
    ARRAY(int) queue = {0};
    ARRAY_PUSH(&queue, nearest_clear_cell(map, centre));
    seen[queue.items[0]] = true;

    uint32_t found = 0;
    for (uint32_t head = 0; head < queue.count && found < wanted; head++) {
        int cell = queue.items[head], x = cell % map->width, y = cell / map->width;
        if (!taken[cell] && is_clear_of_walls(map, x, y) &&
            find_lattice_point(x, y, &places[found])) {
            taken[cell] = true;
            found++;
        }
        for (size_t i = 0; i < COUNT_OF(steps); i++) {
            int next = cell + steps[i][1] * map->width + steps[i][0];
            if (cells_are_floor(map, x + steps[i][0], y + steps[i][1]) && !seen[next]) {
                seen[next] = true;
                ARRAY_PUSH(&queue, next);
            }
        }
    }
    free(queue.items);
    free(seen);
    return found;
}

BenchScene scene_crossing(const CellMap *map, Vec2 left, Vec2 right, uint32_t units)
{
    bool *taken = memory_alloc((size_t)map->width * map->height, sizeof *taken);
    Vec2 *places = memory_alloc(units, sizeof *places);
    uint32_t first = gather_block(map, left, taken, places, units / 2);
    uint32_t block = gather_block(map, right, taken, places + first, first);
    for (uint32_t i = 0; i < block; i++) { /* closes the gap if the second block fell short */
        places[block + i] = places[first + i];
    }
    free(taken);

    SceneBuilder builder = {0};
    builder_map(&builder, map);
    return finish_crossing(&builder, places, block);
}

BenchScene scene_choke(const CellMap *map, uint32_t units)
{
    return scene_crossing(map, vec2(0.25f * map->width, 0.5f * map->height),
                          vec2(0.75f * map->width, 0.5f * map->height), units);
}
