/* Descends through an area's parts, nearest first, and passes over those that cannot be nearer. */
#include "hierarchy.h"

#include "common/integer.h"

typedef struct Nearest {
    const Hierarchy *hierarchy;
    double x, y; /* of the place, in the lattice's terms */
    double best_squared;
    Point best;
} Nearest;

static double gap_squared(double place, int low, int high)
{
    double below = low - place, above = place - high, gap = below > above ? below : above;
    return gap > 0 ? gap * gap : 0;
}

static void try_point(Nearest *nearest, int x, int y)
{
    double squared = (x - nearest->x) * (x - nearest->x) + (y - nearest->y) * (y - nearest->y);
    if (squared < nearest->best_squared) {
        nearest->best_squared = squared;
        nearest->best = (Point){x, y};
    }
}

static void search_tile(Nearest *nearest, Area area)
{
    const TileMask *mask = &hierarchy_chunk(nearest->hierarchy, area.id)->masks[area.region];
    Point origin = chunk_id_origin(area.id);
    unsigned to_the_left = (2u << int_clamp((int)nearest->x - origin.x, 0, TILE_SIDE - 1)) - 1;
    for (int y = 0; y < TILE_SIDE; y++) {
        if (mask->rows[y] & to_the_left) {
            try_point(nearest, origin.x + highest_bit(mask->rows[y] & to_the_left), origin.y + y);
        }
        if (mask->rows[y] & ~to_the_left) {
            try_point(nearest, origin.x + lowest_bit(mask->rows[y] & ~to_the_left), origin.y + y);
        }
    }
}

static void search_area(Nearest *nearest, Area area);

static void search_child(Nearest *nearest, Area area, const Chunk *block, int child)
{
    for (uint32_t i = block->child_start[child]; i < block->child_start[child + 1]; i++) {
        if (block->region_of[i] == area.region) {
            search_area(nearest, (Area){chunk_id_child(area.id, child),
                                        (int)(i - block->child_start[child])});
        }
    }
}

/* Orders the columns or rows of a block's children by their distance from the place. */
static void sort_lines(double place, int origin, int side, int *lines, double *gaps)
{
    int low = int_clamp(((int)place - origin) / side, 0, BLOCK_SIDE - 1), high = low + 1;
    for (int i = 0; i < BLOCK_SIDE; i++) {
        bool go_low =
            high == BLOCK_SIDE || (low >= 0 && 2 * (place - origin) < (low + high + 1) * side);
        lines[i] = go_low ? low-- : high++;
        gaps[i] = gap_squared(place, origin + lines[i] * side, origin + (lines[i] + 1) * side - 1);
    }
}

static void search_block(Nearest *nearest, Area area, const Chunk *block)
{
    /* Pairs of ranks, so that the children come roughly nearest first. */
    static const uint8_t ORDER[BLOCK_CHILDREN] = {0,  1, 4,  5, 2,  8,  6,  9,
                                                  10, 3, 12, 7, 13, 11, 14, 15};
    Point origin = chunk_id_origin(area.id);
    int side = 1 << level_bits(area.id.level - 1), columns[BLOCK_SIDE], rows[BLOCK_SIDE];
    double across[BLOCK_SIDE], down[BLOCK_SIDE];
    sort_lines(nearest->x, origin.x, side, columns, across);
    sort_lines(nearest->y, origin.y, side, rows, down);
    for (int i = 0; i < BLOCK_CHILDREN; i++) {
        int column = ORDER[i] % BLOCK_SIDE, row = ORDER[i] / BLOCK_SIDE;
        if (across[column] + down[row] < nearest->best_squared) {
            search_child(nearest, area, block, rows[row] * BLOCK_SIDE + columns[column]);
        }
    }
}

static void search_area(Nearest *nearest, Area area)
{
    const Chunk *chunk = hierarchy_chunk(nearest->hierarchy, area.id);
    Bounds bounds = chunk->regions[area.region].bounds;
    Point origin = chunk_id_origin(area.id);
    double least = gap_squared(nearest->x - origin.x, bounds.left, bounds.right) +
                   gap_squared(nearest->y - origin.y, bounds.top, bounds.bottom);
    if (least >= nearest->best_squared) {
        return;
    }
    if (area.id.level == 0) {
        search_tile(nearest, area);
    } else {
        search_block(nearest, area, chunk);
    }
}

Point nearest_point_in(const Hierarchy *hierarchy, Area area, Vec2 place)
{
    Nearest nearest = {.hierarchy = hierarchy,
                       .x = (double)place.x - hierarchy->lattice.offset,
                       .y = (double)place.y - hierarchy->lattice.offset,
                       .best_squared = INFINITY};
    search_area(&nearest, area);
    return nearest.best;
}
