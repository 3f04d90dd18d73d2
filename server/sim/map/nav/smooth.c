/*
 * A pass tries to drop every other corner, so legs double in length from pass to pass. Pulling from
 * one end would trace a long leg again for each corner that it swallows.
 */
#include "smooth.h"

/* Rounding must not keep a corner in a straight line. */
static const float TOLERANCE = 1.0005f;

/* In cells. A corner is slid only if it lengthens the route by the first, and saves the second. */
static const float LEAST_BEND = 0.7f, LEAST_SAVING = 0.15f;

enum {
    MOST_CORNERS_SLID = 32, /* a cell or two matter little in a route of more */
    MOST_ROUNDS = 2,
    MOST_HALVINGS = 3,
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

/* Slides a corner along its leg toward one neighbour, as far as that saves time. True if it did. */
static bool slide_corner(Smoother *smoother, const Grid *grid, CornerList *corners, uint32_t i,
                         int toward, float radius)
{
    Vec2 *corner = &corners->items[i], near = corner[toward], far = corner[-toward];
    float *near_time = &smoother->times.items[i + (toward > 0)],
          *far_time = &smoother->times.items[i + (toward < 0)];
    Vec2 way = vec2_sub(near, *corner);
    for (int halvings = 0; halvings < MOST_HALVINGS && vec2_length(way) > 2; halvings++) {
        way = vec2_scale(way, 0.5f);
        Vec2 moved = vec2_add(*corner, way);
        float before = grid_walk_time(grid, near, moved), after = grid_walk_time(grid, moved, far);
        smoother->work += WORK_OF_TRY + (uint32_t)vec2_distance(near, far) / CELLS_PER_WORK;
        if (before + after < *near_time + *far_time - LEAST_SAVING &&
            grid_can_walk(grid, far, moved, radius)) {
            *corner = moved;
            *near_time = before;
            *far_time = after;
            memset(&smoother->settled.items[i - 1], false, 3);
            return true;
        }
    }
    return false;
}

static bool slide_corners(Smoother *smoother, const Grid *grid, CornerList *corners, float radius)
{
    bool any = false;
    for (uint32_t i = 1; i + 1 < corners->count; i++) {
        const Vec2 *corner = &corners->items[i];
        float bend = vec2_distance(corner[-1], *corner) + vec2_distance(*corner, corner[1]) -
                     vec2_distance(corner[-1], corner[1]);
        if (bend > LEAST_BEND) {
            any |= slide_corner(smoother, grid, corners, i, -1, radius);
            any |= slide_corner(smoother, grid, corners, i, 1, radius);
        }
    }
    return any;
}

float smooth_route(Smoother *smoother, const Grid *grid, CornerList *corners, float radius)
{
    ARRAY_RESERVE(&smoother->times, corners->count);
    ARRAY_RESERVE(&smoother->settled, corners->count);
    for (uint32_t i = 1; i < corners->count; i++) {
        smoother->times.items[i] = grid_walk_time(grid, corners->items[i - 1], corners->items[i]);
        smoother->settled.items[i] = false;
    }
    int rounds = 0;
    do {
        while (drop_corners(smoother, grid, corners, radius)) {
        }
    } while (corners->count <= MOST_CORNERS_SLID && rounds++ < MOST_ROUNDS &&
             slide_corners(smoother, grid, corners, radius));
    float time = 0;
    for (uint32_t i = 1; i < corners->count; i++) {
        time += smoother->times.items[i];
    }
    return time;
}
