/* Where a body fits: first on a lattice that suits its size, then by sliding off the lattice. */
#include "grid/grid.h"

/* A point further off than this is in the same direction, as nearly as a map can tell. */
static const float FARTHEST = 1e6f;

typedef struct FitSearch {
    const Grid *grid;
    Vec2 point;
    float radius, offset;
    Vec2 best;
    double best_squared; /* nothing further off is of interest */
    bool found;
} FitSearch;

bool grid_fits(const Grid *grid, Vec2 centre, float radius)
{
    if (!cells_contain_point(&grid->map, centre)) {
        return false;
    }
    float open = grid_open_radius(grid, centre);
    /* A closed cell lies within open + 1 on both axes. */
    return open >= radius ||
           ((open + 1) * 1.5f > radius && cells_fit_body(&grid->map, centre, radius));
}

Vec2 grid_pull_near(Vec2 point)
{
    float longest = float_max(fabsf(point.x), fabsf(point.y));
    return longest > FARTHEST ? vec2_scale(point, FARTHEST / longest) : point;
}

Vec2 grid_edge_towards(const Grid *grid, Vec2 place, Vec2 point, float radius)
{
    Vec2 end = vec2(float_clamp(point.x, place.x - 0.5f, place.x + 0.5f),
                    float_clamp(point.y, place.y - 0.5f, place.y + 0.5f));
    return cells_slide_body(&grid->map, place, vec2_sub(end, place), radius);
}

static double square(double value)
{
    return value * value;
}

/* The squared distance along one axis from the point to the unit interval round a lattice line. */
static double gap_squared(const FitSearch *search, int line, float point)
{
    double gap = fabs((double)line + search->offset - point) - 0.5;
    return gap > 0 ? square(gap) : 0;
}

/* False if the body does not fit at this lattice point. */
static bool try_lattice_point(FitSearch *search, int x, int y)
{
    Vec2 place = vec2((float)x + search->offset, (float)y + search->offset);
    if (!grid_fits(search->grid, place, search->radius)) {
        return false;
    }
    place = grid_edge_towards(search->grid, place, search->point, search->radius);
    double squared =
        square((double)place.x - search->point.x) + square((double)place.y - search->point.y);
    if (squared < search->best_squared) {
        search->best = place;
        search->best_squared = squared;
        search->found = true;
    }
    return true;
}

static void scan_row(FitSearch *search, int x, int y, int step)
{
    const CellMap *map = &search->grid->map;
    double across = gap_squared(search, y, search->point.y);
    for (; x >= 0 && x < map->width; x += step) {
        if (across + gap_squared(search, x, search->point.x) >= search->best_squared ||
            (map->cells[y * map->width + x] == CELL_FLOOR && try_lattice_point(search, x, y))) {
            return;
        }
    }
}

static void scan_rows(FitSearch *search, int x, int y, int step)
{
    for (; y >= 0 && y < search->grid->map.height; y += step) {
        if (gap_squared(search, y, search->point.y) >= search->best_squared) {
            return;
        }
        scan_row(search, x, y, -1);
        scan_row(search, x + 1, y, 1);
    }
}

bool grid_nearest_fit(const Grid *grid, Vec2 point, float radius, Vec2 *place)
{
    if (grid_fits(grid, point, radius)) {
        *place = point;
        return true;
    }
    FitSearch search = {.grid = grid,
                        .point = grid_pull_near(point),
                        .radius = radius,
                        .offset = grid_lattice_offset(grid_body_span(radius))};
    int x = (int)float_clamp(search.point.x, 0, (float)grid->map.width - 1);
    int y = (int)float_clamp(search.point.y, 0, (float)grid->map.height - 1);
    double off_map = sqrt(square(search.point.x - (double)x) + square(search.point.y - (double)y));
    int across_map = grid->map.width + grid->map.height;
    for (int reach = 2; !search.found && reach < 2 * across_map; reach *= 2) {
        search.best_squared = square(off_map + reach);
        scan_rows(&search, x, y, -1);
        scan_rows(&search, x, y + 1, 1);
    }
    if (search.found) {
        *place = search.best;
    }
    return search.found;
}
