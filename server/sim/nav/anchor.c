#include "nav/anchor.h"

#include "nav/flood.h"

enum {
    CRAWL_MAX_SPOTS = 256,
    SPOTS_PER_CELL = 4
};

static const float CRAWL_STEP = 0.4f;

/* Thin enough for any gap, but not for two cells that touch at a corner. */
static const float THREAD_RADIUS = 0.002f;

/* The nearest open point, at most `reach` from the square round a place, that a body walks to. */
static bool nearest_in_view(const Lattice *lattice, Vec2 place, float radius, int reach,
                            Point *best)
{
    Point near = {(int)(place.x + 0.5f - lattice->offset), (int)(place.y + 0.5f - lattice->offset)};
    if (lattice_is_open(lattice, near) &&
        grid_can_walk(lattice->grid, place, lattice_place(lattice, near), radius)) {
        *best = near;
        return true;
    }
    float best_squared = INFINITY;
    uint64_t columns = ((uint64_t)2 << 2 * reach) - 1;
    for (int row = 0; row <= 2 * reach; row++) {
        int y = near.y + (row % 2 ? (row + 1) / 2 : -row / 2); /* nearest first */
        for (uint64_t open = lattice_row(lattice, near.x - reach, y) & columns; open;
             open &= open - 1) {
            Point point = {near.x - reach + lowest_bit(open), y};
            Vec2 end = lattice_place(lattice, point);
            if (vec2_distance_squared(place, end) < best_squared &&
                grid_can_walk(lattice->grid, place, end, radius)) {
                best_squared = vec2_distance_squared(place, end);
                *best = point;
            }
        }
    }
    return best_squared < INFINITY;
}

typedef struct Spot {
    Vec2 place;
    int from, depth;
} Spot;

static bool is_new_spot(const Spot *spots, int count, Vec2 place)
{
    for (int i = count - 1; i >= 0; i--) {
        if (vec2_distance_squared(spots[i].place, place) * SPOTS_PER_CELL * SPOTS_PER_CELL < 1) {
            return false;
        }
    }
    return true;
}

/* Feels its way out of a crevice, breadth first, by sliding the body in every heading. */
static bool crawl(const Lattice *lattice, Vec2 place, float radius, Anchor *anchor)
{
    Spot spots[CRAWL_MAX_SPOTS] = {{place, 0, 0}};
    for (int i = 0, count = 1; i < count && spots[i].depth <= ANCHOR_MAX_TURNS; i++) {
        if (nearest_in_view(lattice, spots[i].place, radius, 1, &anchor->point)) {
            anchor->turn_count = spots[i].depth;
            for (; i > 0; i = spots[i].from) {
                anchor->turns[spots[i].depth - 1] = spots[i].place;
            }
            return true;
        }
        for (int heading = 0; heading < HEADING_COUNT && count < CRAWL_MAX_SPOTS; heading++) {
            Vec2 step = vec2((float)HEADINGS[heading].x, (float)HEADINGS[heading].y);
            Vec2 next = cells_slide_body(&lattice->grid->map, spots[i].place,
                                         vec2_scale(step, CRAWL_STEP), radius);
            if (is_new_spot(spots, count, next) &&
                grid_can_walk(lattice->grid, spots[i].place, next, radius)) {
                spots[count++] = (Spot){next, i, spots[i].depth + 1};
            }
        }
    }
    return false;
}

bool anchor_find(const Lattice *lattice, Vec2 place, float radius, Anchor *anchor)
{
    const Grid *grid = lattice->grid;
    anchor->turn_count = 0;
    if (!grid_contains(grid, place) || grid_open_radius(grid, place) < 0) {
        return false;
    }
    if (lattice->span == 1 || grid_open_radius(grid, place) >= (float)lattice->span / 2) {
        anchor->point = (Point){(int)place.x, (int)place.y};
        return true;
    }
    if (!grid_fits(grid, place, radius)) {
        return nearest_in_view(lattice, place, THREAD_RADIUS, lattice->span / 2 + 1,
                               &anchor->point);
    }
    return nearest_in_view(lattice, place, radius, 2, &anchor->point) ||
           crawl(lattice, place, radius, anchor);
}
