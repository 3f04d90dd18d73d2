#include "cell_search.h"

enum {
    QUICKEST_HOP = 24 /* its time */
};

static uint32_t *steps_at(const CellSearch *flood, CellPoint spot)
{
    return &flood->steps[spot.y * flood->map->width + spot.x];
}

void cell_search_clear(CellSearch *flood)
{
    for (uint32_t i = 0; i < flood->reached.count; i++) {
        *steps_at(flood, flood->reached.items[i]) = 0;
    }
    flood->reached.count = flood->taken = 0;
}

void cell_search_start(CellSearch *flood, const CellMap *map, CellPoint origin)
{
    if (!flood->steps) {
        flood->steps = memory_alloc((size_t)map->width * (size_t)map->height, sizeof(uint32_t));
    }
    cell_search_clear(flood);
    flood->map = map;
    *steps_at(flood, origin) = 1;
    ARRAY_PUSH(&flood->reached, origin);
}

void cell_search_release(CellSearch *flood)
{
    free(flood->steps);
    free(flood->reached.items);
    free(flood->open[0].items);
    free(flood->open[1].items);
    free(flood->queue.items);
}

bool cell_search_take(CellSearch *flood, CellPoint *spot)
{
    if (flood->taken == flood->reached.count) {
        return false;
    }
    *spot = flood->reached.items[flood->taken++];
    return true;
}

void cell_search_spread(CellSearch *flood, CellPoint spot)
{
    for (unsigned side = 0; side < SIDE_COUNT; side++) {
        CellPoint next = spot_beside(spot, side);
        if (cells_are_floor(flood->map, next.x, next.y) && *steps_at(flood, next) == 0) {
            *steps_at(flood, next) = *steps_at(flood, spot) + 1;
            ARRAY_PUSH(&flood->reached, next);
        }
    }
}

/* Whether a step from `spot` is a shorter way to `next` than any so far. */
static bool improve(CellSearch *flood, CellPoint spot, CellPoint next, uint32_t length)
{
    uint64_t steps = (uint64_t)*steps_at(flood, spot) + length - 1;
    if (!cells_are_floor(flood->map, next.x, next.y) || cell_search_steps(flood, next) <= steps) {
        return false;
    }
    if (*steps_at(flood, next) == 0) {
        ARRAY_PUSH(&flood->reached, next);
    }
    *steps_at(flood, next) = (uint32_t)steps + 1;
    return true;
}

/* A step either keeps the estimate of the whole way or adds two, so two stacks make the queue. */
void cell_search_head_for(CellSearch *flood, CellPoint end)
{
    unsigned now = 0;
    flood->open[0].count = flood->open[1].count = 0;
    ARRAY_PUSH(&flood->open[now], flood->reached.items[0]);
    while (flood->open[0].count + flood->open[1].count > 0) {
        now ^= flood->open[now].count == 0;
        CellPoint spot = flood->open[now].items[--flood->open[now].count];
        if (spot_equal(spot, end)) {
            return;
        }
        /* The longer axis is pushed last and so tried first, which keeps the way straight. */
        unsigned first = abs(spot.x - end.x) > abs(spot.y - end.y);
        for (unsigned i = 0; i < SIDE_COUNT; i++) {
            CellPoint next = spot_beside(spot, (first + 2 * i + i / 2) % SIDE_COUNT);
            if (improve(flood, spot, next, 1)) {
                unsigned stack = now ^ (spot_distance(next, end) > spot_distance(spot, end));
                ARRAY_PUSH(&flood->open[stack], next);
            }
        }
    }
}

/* Of a hop from the cell. It is a whole number, so that equal ways tie exactly. */
static uint32_t hop_time(const Grid *grid, CellPoint spot)
{
    return (uint32_t)(QUICKEST_HOP * grid->most_speed /
                          grid_speed_at(grid, cell_centre(spot.x, spot.y)) +
                      0.5f);
}

static uint64_t promise_of(const CellSearch *flood, CellPoint spot, CellPoint end)
{
    uint64_t time = *steps_at(flood, spot) + (uint64_t)spot_distance(spot, end) * QUICKEST_HOP;
    return time << 24 | (uint64_t)spot.y << 12 | (uint64_t)spot.x;
}

/* Leaves times in place of steps. */
static void find_times(CellSearch *flood, const Grid *grid, CellPoint end)
{
    flood->queue.count = 0;
    key_heap_push(&flood->queue, promise_of(flood, flood->reached.items[0], end));
    while (flood->queue.count > 0) {
        uint64_t key = key_heap_pop(&flood->queue);
        CellPoint spot = {(int)(key & 4095), (int)(key >> 12 & 4095)};
        if (spot_equal(spot, end)) {
            return;
        }
        for (unsigned side = 0; side < SIDE_COUNT && key == promise_of(flood, spot, end); side++) {
            CellPoint next = spot_beside(spot, side);
            if (cells_are_floor(flood->map, next.x, next.y) &&
                improve(flood, spot, next, hop_time(grid, next))) {
                key_heap_push(&flood->queue, promise_of(flood, next, end));
            }
        }
    }
}

void cell_search_quickest(CellSearch *flood, const Grid *grid, CellPoint end)
{
    find_times(flood, grid, end);
    if (cell_search_steps(flood, end) == UNREACHED) {
        return;
    }
    flood->open[0].count = 0;
    for (CellPoint spot = end; cell_search_steps(flood, spot) > 0;) {
        ARRAY_PUSH(&flood->open[0], spot);
        CellPoint from = spot;
        for (unsigned side = 0; side < SIDE_COUNT; side++) {
            CellPoint next = spot_beside(from, side);
            spot = cell_search_steps(flood, next) < cell_search_steps(flood, spot) ? next : spot;
        }
    }
    cell_search_start(flood, flood->map, flood->reached.items[0]);
    for (uint32_t i = flood->open[0].count; i-- > 0;) {
        ARRAY_PUSH(&flood->reached, flood->open[0].items[i]);
        *steps_at(flood, flood->open[0].items[i]) = flood->reached.count;
    }
}

uint32_t cell_search_steps(const CellSearch *flood, CellPoint spot)
{
    return cells_contain(flood->map, spot.x, spot.y) ? *steps_at(flood, spot) - 1 : UNREACHED;
}
