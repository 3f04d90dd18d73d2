#include "anchor.h"

enum {
    CRAWL_MAX_SPOTS = 512,
    ISLET_MAX_POINTS = 8
};

/* Spots are at least this share of a step apart. */
static const float SPOT_SPACING = 0.6f;
static const float CRAWL_STEP = 0.5f;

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

static bool is_new_spot(const Spot *spots, int count, Vec2 place, float spacing)
{
    for (int i = count - 1; i >= 0; i--) {
        if (vec2_distance_squared(spots[i].place, place) < spacing * spacing) {
            return false;
        }
    }
    return true;
}

bool anchor_is_islet(const Hierarchy *hierarchy, Area area)
{
    Bounds bounds = hierarchy_chunk(hierarchy, area.id)->regions[area.region].bounds;
    return (bounds.right - bounds.left + 1) * (bounds.bottom - bounds.top + 1) <= ISLET_MAX_POINTS;
}

/* Leaves the anchor alone unless the spot is beside ground that leads somewhere. */
static bool try_landing(const Hierarchy *hierarchy, const Spot *spots, int spot, float radius,
                        Anchor *anchor)
{
    Point point;
    anchor->spots_tried++;
    if (!nearest_in_view(&hierarchy->lattice, spots[spot].place, radius, 1, &point) ||
        anchor_is_islet(hierarchy, hierarchy_whole_area(hierarchy, point))) {
        return false;
    }
    anchor->point = point;
    anchor->area = hierarchy_whole_area(hierarchy, point);
    anchor->turn_count = spots[spot].depth;
    for (; spot > 0; spot = spots[spot].from) {
        anchor->turns[spots[spot].depth - 1] = spots[spot].place;
    }
    return true;
}

/* Slides on from a spot, less far if the slide bends. False if that leads nowhere new. */
static bool try_heading(const Grid *grid, const Spot *spots, int count, int from, Point heading,
                        float radius, Vec2 *next)
{
    Vec2 place = spots[from].place, way = vec2((float)heading.x, (float)heading.y);
    for (int halvings = 0; halvings < 3; halvings++) {
        float step = CRAWL_STEP / (float)(1 << halvings);
        *next = cells_slide_body(&grid->map, place, vec2_scale(way, step), radius);
        if (grid_can_walk(grid, place, *next, radius)) {
            return is_new_spot(spots, count, *next, step * SPOT_SPACING);
        }
    }
    return false;
}

/* Feels its way out of a crevice, breadth first, by sliding the body in every heading. */
static bool crawl(const Hierarchy *hierarchy, Vec2 place, float radius, Anchor *anchor)
{
    Spot spots[CRAWL_MAX_SPOTS] = {{place, 0, 0}};
    for (int i = 0, count = 1; i < count && spots[i].depth <= ANCHOR_MAX_TURNS; i++) {
        if (try_landing(hierarchy, spots, i, radius, anchor)) {
            return true;
        }
        for (int heading = 0; heading < HEADING_COUNT && count < CRAWL_MAX_SPOTS; heading++) {
            Vec2 next;
            if (try_heading(hierarchy->lattice.grid, spots, count, i, HEADINGS[heading], radius,
                            &next)) {
                spots[count++] = (Spot){next, i, spots[i].depth + 1};
            }
        }
    }
    return false;
}

static bool find_near_walls(const Hierarchy *hierarchy, Vec2 place, float radius, Anchor *anchor)
{
    const Lattice *lattice = &hierarchy->lattice;
    bool fits = grid_fits(lattice->grid, place, radius);
    bool found = fits ? nearest_in_view(lattice, place, radius, 2, &anchor->point)
                      : nearest_in_view(lattice, place, THREAD_RADIUS, lattice->span / 2 + 1,
                                        &anchor->point);
    if (found) {
        anchor->area = hierarchy_whole_area(hierarchy, anchor->point);
    }
    bool stranded = fits && (!found || anchor_is_islet(hierarchy, anchor->area));
    return (stranded && crawl(hierarchy, place, radius, anchor)) || found;
}

bool anchor_find(const Hierarchy *hierarchy, Vec2 place, float radius, Anchor *anchor)
{
    const Lattice *lattice = &hierarchy->lattice;
    anchor->turn_count = anchor->spots_tried = 0;
    if (!cells_contain_point(&lattice->grid->map, place) ||
        grid_open_radius(lattice->grid, place) < 0) {
        return false;
    }
    if (lattice->span > 1 && grid_open_radius(lattice->grid, place) <= (float)lattice->span / 2) {
        return find_near_walls(hierarchy, place, radius, anchor);
    }
    anchor->point = (Point){(int)place.x, (int)place.y};
    anchor->area = hierarchy_whole_area(hierarchy, anchor->point);
    return true;
}
