/*
 * Walking and seeing along a line. Both step down its longer axis, leap as far as the clearance
 * allows, and test exactly only the closed cells in the band that the line sweeps.
 */
#include "grid/grid.h"

/* As deep as cells_fit_body lets a body sink into a face. */
static const float FIT_TOLERANCE = 0.0005f;

/* Twice that, so that a body which barely fits can still walk along the face that it touches. */
static const float WALK_TOLERANCE = 0.001f;

/* A line of sight is two rays this far to either side, and is blocked when both are. */
static const double RAY_OFFSET = 1e-7;

/* Positions across the band are fixed point, so that a leap waits for no conversion. */
enum {
    FRACTION_BITS = 32,
    BAND_BIAS = 64 /* cells added to keep them positive */
};
static const double FIXED_ONE = 4294967296.0;

typedef struct Band {
    bool steep;        /* columns run along y */
    int column, last;  /* the next to look at, and the final one */
    int64_t middle;    /* of the line, in that column */
    int64_t slope;     /* a column */
    int64_t half;      /* of the band's height in one column */
    int margin;        /* the same in whole cells, rounded up */
    int x, y, to_scan; /* the next cell of a column being scanned, and how many are left */
} Band;

static inline Band band_between(Vec2 from, Vec2 to, float radius)
{
    bool steep = fabsf(to.y - from.y) > fabsf(to.x - from.x);
    Vec2 a = steep ? vec2(from.y, from.x) : from, b = steep ? vec2(to.y, to.x) : to;
    double run = (double)b.x - a.x, slope = run != 0 ? ((double)b.y - a.y) / run : 0;
    /* The last factor is no less than the square root of 1 + slope squared. */
    double half = fabs(slope) / 2 + 1e-5 + radius * (1 + slope * slope / 2);
    int first = (int)((double)float_min(a.x, b.x) - radius - 1e-5 + BAND_BIAS) - BAND_BIAS;
    return (Band){
        .steep = steep,
        .column = first,
        .last = (int)((double)float_max(a.x, b.x) + radius),
        .middle = (int64_t)((a.y + (first + 0.5 - a.x) * slope + BAND_BIAS) * FIXED_ONE),
        .slope = (int64_t)(slope * FIXED_ONE),
        .half = (int64_t)(half * FIXED_ONE),
        .margin = (int)half + 1,
    };
}

static inline int band_row(int64_t position)
{
    return (int)(position >> FRACTION_BITS) - BAND_BIAS;
}

/* Moves on to the next column that may hold a closed cell. False at the end. */
static inline bool band_next_column(Band *band, const Grid *grid)
{
    while (band->column <= band->last) {
        int row = band_row(band->middle);
        int x = band->steep ? row : band->column, y = band->steep ? band->column : row;
        bool on_map = cells_contain(&grid->map, x, y);
        int leap = (on_map ? grid->clearance[y * grid->map.width + x] : 0) - band->margin;
        if (leap <= 0) {
            int low = band_row(band->middle - band->half);
            band->to_scan = band_row(band->middle + band->half) - low + 1;
            band->x = band->steep ? low : x;
            band->y = band->steep ? y : low;
            band->column++;
            band->middle += band->slope;
            return true;
        }
        band->column += leap;
        band->middle += band->slope * leap;
    }
    return false;
}

/* Finds the next closed cell that the band may touch. False at the end. */
static inline bool band_next_closed(Band *band, const Grid *grid, int *x, int *y)
{
    while (band->to_scan > 0 || band_next_column(band, grid)) {
        *x = band->x;
        *y = band->y;
        band->x += band->steep;
        band->y += !band->steep;
        band->to_scan--;
        if (!cells_are_floor(&grid->map, *x, *y)) {
            return true;
        }
    }
    return false;
}

static bool disc_overlaps_cell(Vec2 centre, float radius, int x, int y)
{
    Vec2 nearest = vec2(float_clamp(centre.x, (float)x, (float)x + 1),
                        float_clamp(centre.y, (float)y, (float)y + 1));
    return vec2_distance_squared(nearest, centre) < radius * radius;
}

/* Whether the box round a line reaches into a cell, which is first grown by `growth`. */
static bool box_overlaps_cell(Vec2 from, Vec2 to, int x, int y, double growth)
{
    return float_max(from.x, to.x) > x - growth && float_min(from.x, to.x) < x + 1 + growth &&
           float_max(from.y, to.y) > y - growth && float_min(from.y, to.y) < y + 1 + growth;
}

/* Whether a body overlaps a cell somewhere between the ends of its walk. */
static bool sweep_overlaps_cell(Vec2 from, Vec2 to, double radius, int x, int y)
{
    double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
    double cx = x + 0.5 - from.x, cy = y + 0.5 - from.y;
    double side = dx * cy - dy * cx, length_squared = dx * dx + dy * dy;
    double gap = fabs(side) - (fabs(dx) + fabs(dy)) / 2; /* line to cell, times the length */
    if (gap <= 0) {
        return box_overlaps_cell(from, to, x, y, RAY_OFFSET);
    }
    double corner_x = cx + (side * dy > 0 ? 0.5 : -0.5);
    double corner_y = cy + (side * dx > 0 ? -0.5 : 0.5);
    double along = corner_x * dx + corner_y * dy;
    return gap * gap < radius * radius * length_squared && along > 0 && along < length_squared;
}

static inline bool is_in_the_open(const Grid *grid, Vec2 from, Vec2 to, float radius)
{
    float reach = float_max(fabsf(to.x - from.x), fabsf(to.y - from.y)) + 2 * radius;
    float near = grid_open_radius(grid, from), far = grid_open_radius(grid, to);
    return near + far > reach && float_min(near, far) >= radius;
}

bool grid_can_walk(const Grid *grid, Vec2 from, Vec2 to, float radius)
{
    if (!cells_contain_point(&grid->map, from) || !cells_contain_point(&grid->map, to)) {
        return false;
    }
    if (is_in_the_open(grid, from, to, radius)) {
        return true;
    }
    Band band = band_between(from, to, radius);
    for (int x, y; band_next_closed(&band, grid, &x, &y);) {
        if (sweep_overlaps_cell(from, to, radius - WALK_TOLERANCE, x, y) ||
            disc_overlaps_cell(to, radius - FIT_TOLERANCE, x, y) ||
            disc_overlaps_cell(from, radius - WALK_TOLERANCE, x, y)) {
            return false;
        }
    }
    return true;
}

enum {
    LEFT_RAY = 1,
    RIGHT_RAY = 2
};

static unsigned rays_blocked_by_cell(Vec2 from, Vec2 to, int x, int y)
{
    double dx = (double)to.x - from.x, dy = (double)to.y - from.y;
    if (dx == 0 && dy == 0) {
        return box_overlaps_cell(from, to, x, y, 0) ? LEFT_RAY | RIGHT_RAY : 0;
    }
    /* A line that only begins or ends on the cell's face does not pass through it. */
    bool beside_x = float_max(from.x, to.x) <= (float)x || float_min(from.x, to.x) >= (float)x + 1;
    bool beside_y = float_max(from.y, to.y) <= (float)y || float_min(from.y, to.y) >= (float)y + 1;
    if ((beside_x && dx != 0) || (beside_y && dy != 0)) {
        return 0;
    }
    double side = dx * (y + 0.5 - from.y) - dy * (x + 0.5 - from.x);
    double reach = (fabs(dx) + fabs(dy)) / 2, offset = reach * RAY_OFFSET;
    return (fabs(side + offset) < reach ? LEFT_RAY : 0) |
           (fabs(side - offset) < reach ? RIGHT_RAY : 0);
}

bool grid_can_see(const Grid *grid, Vec2 from, Vec2 to)
{
    if (!cells_contain_point(&grid->map, from) || !cells_contain_point(&grid->map, to)) {
        return false;
    }
    if (is_in_the_open(grid, from, to, 0)) {
        return true;
    }
    bool backward = to.x < from.x || (to.x == from.x && to.y < from.y);
    Vec2 first = backward ? to : from, second = backward ? from : to;
    Band band = band_between(first, second, 0);
    unsigned blocked = 0;
    for (int x, y; band_next_closed(&band, grid, &x, &y);) {
        if (cell_kind(cells_at(&grid->map, x, y)) == CELL_WALL) {
            blocked |= rays_blocked_by_cell(first, second, x, y);
            if (blocked == (LEFT_RAY | RIGHT_RAY)) {
                return false;
            }
        }
    }
    return true;
}
