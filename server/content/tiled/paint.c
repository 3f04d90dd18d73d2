/* From an object's outline to cells. */
#include "tiled/internal.h"

#include <stdlib.h>
#include <string.h>

/* A line this near a cell's edge was meant to be on it. */
static const double EDGE_MARGIN = 0.05;

/* The first cell whose centre is at or past a coordinate, from zero to `size`. */
static int first_centre_from(double coordinate, int size)
{
    return (int)fmin(fmax(ceil(coordinate - 0.5), 0), size);
}

static int compare_doubles(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* Where the outline crosses a height, from left to right. There is an even number. */
static uint32_t find_crossings(const Outline *points, double y, double *crossings)
{
    uint32_t count = 0;
    TiledPoint from = points->items[points->count - 1];
    for (uint32_t i = 0; i < points->count; from = points->items[i++]) {
        TiledPoint to = points->items[i];
        if ((from.y <= y) != (to.y <= y)) {
            crossings[count++] = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
        }
    }
    qsort(crossings, count, sizeof *crossings, compare_doubles);
    return count;
}

uint64_t paint_area(TiledMap *map, const Json *at, const Outline *points, Cell cell)
{
    const CellMap *grid = &map->loader->defs->map;
    TiledPoint low, high;
    outline_bounds(points, &low, &high);
    int top = first_centre_from(low.y, grid->height);
    int bottom = first_centre_from(high.y, grid->height);
    uint64_t row_cost =
        (uint64_t)points->count * 4 + (uint64_t)fmin(high.x - low.x, grid->width) / 32;
    if (!tiled_count_work(map, at, (uint64_t)(bottom - top) * row_cost)) {
        return 0;
    }
    uint64_t painted = 0;
    double *crossings = memory_resize(NULL, points->count, sizeof *crossings);
    for (int y = top; y < bottom; y++) {
        uint32_t count = find_crossings(points, y + 0.5, crossings);
        for (uint32_t i = 0; i + 1 < count; i += 2) {
            int left = first_centre_from(crossings[i], grid->width);
            size_t length = (size_t)(first_centre_from(crossings[i + 1], grid->width) - left);
            memset(grid->cells + y * grid->width + left, cell, length);
            painted += length;
        }
    }
    free(crossings);
    return painted;
}

/*
 * The cells along one axis whose insides a stretch reaches: from *first to before the result. One
 * that stays on an edge takes the cell after it, if a tile has cells to spare.
 */
static int cells_reached(const TiledMap *map, double a, double b, int size, int *first)
{
    double low = floor(fmin(a, b) + EDGE_MARGIN), high = ceil(fmax(a, b) - EDGE_MARGIN);
    *first = (int)fmin(fmax(low, 0), size);
    return (int)fmin(fmax(map->cells_per_tile > 1 ? fmax(high, low + 1) : high, 0), size);
}

/* Where a segment that is not level is at a height, or at its end if it stops short. */
static double x_at(TiledPoint from, TiledPoint to, double y)
{
    return from.x + (to.x - from.x) * fmin(fmax((y - from.y) / (to.y - from.y), 0), 1);
}

static uint64_t paint_segment(const TiledMap *map, TiledPoint from, TiledPoint to, Cell cell)
{
    const CellMap *grid = &map->loader->defs->map;
    uint64_t painted = 0;
    int y, bottom = cells_reached(map, from.y, to.y, grid->height, &y);
    for (bool level = fabs(from.y - to.y) < 2 * EDGE_MARGIN; y < bottom; y++) {
        int x, right = cells_reached(map, level ? from.x : x_at(from, to, y),
                                     level ? to.x : x_at(from, to, y + 1), grid->width, &x);
        for (; x < right; x++, painted++) {
            grid->cells[y * grid->width + x] = cell;
        }
    }
    return painted;
}

uint64_t paint_line(TiledMap *map, const Json *at, const Outline *points, Cell cell)
{
    uint64_t painted = 0;
    for (uint32_t i = 1; i < points->count; i++) {
        TiledPoint from = points->items[i - 1], to = points->items[i];
        double length = fmin(fabs(to.x - from.x) + fabs(to.y - from.y), 2 * MAP_MAX_SIDE);
        if (!tiled_count_work(map, at, (uint64_t)length * 4)) {
            break;
        }
        painted += paint_segment(map, from, to, cell);
    }
    return painted;
}
