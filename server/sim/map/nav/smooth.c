/*
 * A pass tries to drop every other corner, so legs double in length from pass to pass. Pulling from
 * one end would trace a long leg again for each corner that it swallows.
 */
#include "smooth.h"

/* Rounding must not keep a corner in a straight line. */
static const float TOLERANCE = 1.0005f;

enum {
    WORK_OF_TRY = 5,
    CELLS_PER_WORK = 2
};

void smoother_release(Smoother *smoother)
{
    free(smoother->times.items);
    free(smoother->settled.items);
}

/* True if it dropped any. */
static bool drop_corners(Smoother *smoother, const Grid *grid, CornerList *corners, float radius)
{
    Vec2 *points = corners->items;
    float *times = smoother->times.items;
    bool *settled = smoother->settled.items;
    uint32_t count = corners->count, kept = 1;
    for (uint32_t i = 1; i < count; i++) {
        if (i + 1 < count && !settled[i]) {
            Vec2 from = points[kept - 1], to = points[i + 1];
            float time = grid_walk_time(grid, from, to);
            smoother->work += WORK_OF_TRY + (uint32_t)vec2_distance(from, to) / CELLS_PER_WORK;
            settled[i] = true;
            if (time <= (times[i] + times[i + 1]) * TOLERANCE &&
                grid_can_walk(grid, from, to, radius)) {
                times[++i] = time;
                settled[i] = settled[kept - 1] = false;
            }
        }
        points[kept] = points[i];
        times[kept] = times[i];
        settled[kept++] = settled[i];
    }
    corners->count = kept;
    return kept < count;
}

float smooth_route(Smoother *smoother, const Grid *grid, CornerList *corners, float radius)
{
    ARRAY_RESERVE(&smoother->times, corners->count);
    ARRAY_RESERVE(&smoother->settled, corners->count);
    for (uint32_t i = 1; i < corners->count; i++) {
        smoother->times.items[i] = grid_walk_time(grid, corners->items[i - 1], corners->items[i]);
        smoother->settled.items[i] = false;
    }
    while (drop_corners(smoother, grid, corners, radius)) {
    }
    float time = 0;
    for (uint32_t i = 1; i < corners->count; i++) {
        time += smoother->times.items[i];
    }
    return time;
}
