#include "point_search.h"

typedef struct PointRun {
    PointSearch *search;
    const PatchMap *map;
    Point goal; /* within the window, as all points here are */
    float limit;
    uint64_t open[POINT_WINDOW]; /* its edge is closed */
} PointRun;

static bool has(const uint64_t *rows, Point point)
{
    return rows[point.y] >> point.x & 1;
}

static void reach(PointRun *run, Point point, float cost, int heading)
{
    PointSearch *search = run->search;
    int at = point.y * POINT_WINDOW + point.x;
    float promise = cost + octile_distance(point, run->goal) * run->map->least_cost;
    if (promise < run->limit && (!has(search->reached, point) || cost < search->costs[at])) {
        search->reached[point.y] |= (uint64_t)1 << point.x;
        search->costs[at] = cost;
        search->headings[at] = (uint8_t)heading;
        key_heap_push(&search->queue, cost_key(promise, (uint32_t)at));
    }
}

static void expand(PointRun *run, Point point)
{
    PointSearch *search = run->search;
    float cost = search->costs[point.y * POINT_WINDOW + point.x];
    float here = point_cost(run->map, point_add(search->origin, point));
    search->closed[point.y] |= (uint64_t)1 << point.x;
    search->taken++;
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        Point next = point_add(point, HEADINGS[heading]);
        if ((int)!has(search->closed, next) & has(run->open, next) &
            has(run->open, (Point){next.x, point.y}) & has(run->open, (Point){point.x, next.y})) {
            float there = point_cost(run->map, point_add(search->origin, next));
            reach(run, next, cost + step_cost(here, there, heading), heading);
        }
    }
}

float point_search_find(PointSearch *search, const PatchMap *map, Point start, Point goal,
                        float limit)
{
    search->taken = search->queue.count = 0;
    if (abs(start.x - goal.x) > POINT_WINDOW - 6 || abs(start.y - goal.y) > POINT_WINDOW - 6) {
        return INFINITY;
    }
    Point origin = search->origin =
        (Point){(start.x + goal.x - POINT_WINDOW) / 2, (start.y + goal.y - POINT_WINDOW) / 2};
    PointRun run = {search, map, {goal.x - origin.x, goal.y - origin.y}, limit, {0}};
    for (int y = 1; y < POINT_WINDOW - 1; y++) {
        run.open[y] = lattice_row(map->lattice, origin.x, origin.y + y) & UINT64_MAX >> 2 << 1;
    }
    memset(search->reached, 0, sizeof search->reached);
    memset(search->closed, 0, sizeof search->closed);
    reach(&run, (Point){start.x - origin.x, start.y - origin.y}, 0, 0);
    while (search->queue.count > 0) {
        int at = (int)(uint32_t)key_heap_pop(&search->queue);
        Point point = {at % POINT_WINDOW, at / POINT_WINDOW};
        if (point_equal(point, run.goal)) {
            return search->costs[at];
        }
        if (!has(search->closed, point)) {
            expand(&run, point);
        }
    }
    return INFINITY;
}
