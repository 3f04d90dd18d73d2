#include "tile.h"

#include "common/integer.h"

enum {
    TILE_MAX_REGIONS = TILE_SIDE * TILE_SIDE / 2,
    LANES = WAVEFRONT_SIDE / TILE_SIDE /* copies of a tile that one wavefront holds side by side */
};

static const uint64_t EVERY_LANE = 0x0001000100010001;

/* The runs of `open` that hold one of `seeds`. */
static unsigned runs_holding(unsigned seeds, unsigned open)
{
    seeds &= open;
    seeds |= ((open + seeds) ^ open) & open;
    for (int shift = 1; shift < TILE_SIDE; shift *= 2) {
        seeds |= seeds >> shift & open;
        open &= open >> shift;
    }
    return seeds;
}

/* Moves the region that holds the first point of row `top` out of `open`. */
static TileMask take_region(TileMask *open, int top)
{
    TileMask region = {0};
    uint16_t seeds[TILE_SIDE + 2] = {0}; /* row y is at y + 1 */
    seeds[top + 1] = (uint16_t)(1u << lowest_bit(open->rows[top]));
    for (unsigned pending = 1u << top; pending;) {
        int y = lowest_bit(pending);
        pending &= pending - 1;
        uint16_t runs = (uint16_t)runs_holding(seeds[y + 1], open->rows[y]);
        open->rows[y] ^= runs;
        region.rows[y] |= runs;
        seeds[y] |= runs;
        seeds[y + 2] |= runs;
        pending |= runs ? (5u << y >> 1) & TILE_ROW_FULL : 0;
    }
    return region;
}

static Bounds bounds_of(const TileMask *mask)
{
    unsigned columns = 0, rows = 0;
    for (int y = 0; y < TILE_SIDE; y++) {
        columns |= mask->rows[y];
        rows |= (unsigned)(mask->rows[y] != 0) << y;
    }
    return (Bounds){(uint16_t)lowest_bit(columns), (uint16_t)lowest_bit(rows),
                    (uint16_t)highest_bit(columns), (uint16_t)highest_bit(rows)};
}

static void find_regions(Chunk *tile, TileMask open)
{
    TileMask masks[TILE_MAX_REGIONS];
    for (int y = 0; y < TILE_SIDE; y++) {
        while (open.rows[y]) {
            masks[tile->region_count++] = take_region(&open, y);
        }
    }
    tile->regions = memory_alloc(tile->region_count, sizeof *tile->regions);
    tile->masks = memory_alloc(tile->region_count, sizeof *tile->masks);
    for (int i = 0; i < tile->region_count; i++) {
        tile->masks[i] = masks[i];
        tile->regions[i].bounds = bounds_of(&masks[i]);
    }
    for (int i = 0; i < chunk_portal_count(tile); i++) {
        tile->portals[i].region = (uint16_t)tile_region_at(tile, portal_point(&tile->portals[i]));
    }
}

/* Fills up to LANES fields with one wavefront. */
static void wavefront_fields(Chunk *tile, const uint64_t *open, int first, int count)
{
    Wavefront wavefront;
    wavefront_begin(&wavefront, open, TILE_SIDE, EVERY_LANE * (TILE_ROW_FULL >> 1));
    for (int i = 0; i < chunk_portal_count(tile); i++) {
        const Portal *portal = &tile->portals[i];
        int lane = portal->exit - first;
        if (lane >= 0 && lane < count) {
            wavefront_add_source(&wavefront, (Point){lane * TILE_SIDE + portal->x, portal->y});
        }
    }
    for (int idle = 0; idle < DIAGONAL_BEATS;) {
        idle = wavefront_advance(&wavefront, 0, TILE_SIDE - 1) ? 0 : idle + 1;
    }
    for (int y = 0; y < TILE_SIDE; y++) {
        uint64_t planes[HEADING_BITS];
        wavefront_row_headings(&wavefront, y, planes);
        for (int lane = 0; lane < count; lane++) {
            for (int bit = 0; bit < HEADING_BITS; bit++) {
                tile->fields[first + lane].planes[y][bit] =
                    (uint16_t)(planes[bit] >> lane * TILE_SIDE);
            }
        }
    }
}

static void find_fields(Chunk *tile, const TileMask *open)
{
    int count = chunk_most_exits(tile);
    tile->fields = memory_alloc((size_t)count, sizeof *tile->fields);
    uint64_t copies[TILE_SIDE];
    for (int y = 0; y < TILE_SIDE; y++) {
        copies[y] = open->rows[y] * EVERY_LANE;
    }
    for (int first = 0; first < count; first += LANES) {
        wavefront_fields(tile, copies, first, int_min(LANES, count - first));
    }
    for (int i = 0; i < chunk_portal_count(tile); i++) {
        const Portal *exit = &tile->portals[i];
        for (int bit = 0; bit < HEADING_BITS; bit++) {
            tile->fields[exit->exit].planes[exit->y][bit] |= (exit->side >> bit & 1) << exit->x;
        }
    }
}

/* The straight distance, plus whatever the walls add to a walk in eight headings. */
uint32_t tile_cost(const Chunk *tile, Point from, const Portal *exit)
{
    int dx = abs(exit->x - from.x), dy = abs(exit->y - from.y);
    int extra_steps = -int_max(dx, dy), extra_diagonals = -int_min(dx, dy);
    while (!point_equal(from, portal_point(exit))) {
        int heading = field_heading(&tile->fields[exit->exit], from);
        from = point_add(from, HEADINGS[heading]);
        extra_steps++;
        extra_diagonals += heading >= FIRST_DIAGONAL;
    }
    float length = sqrtf((float)(dx * dx + dy * dy)) + (float)extra_steps +
                   (float)extra_diagonals * 0.41421356f;
    return (uint32_t)(length * COST_OF_CELL + 0.5f);
}

static void find_costs(Chunk *tile, const Region *region)
{
    for (int a = 0; a < region->exit_count; a++) {
        Point from = portal_point(chunk_exit(tile, region, a));
        for (int b = 0; b < a; b++) {
            uint32_t cost = tile_cost(tile, from, chunk_exit(tile, region, b));
            tile->costs[region_pair(region, a, b)] = cost;
            tile->costs[region_pair(region, b, a)] = cost;
        }
    }
}

Chunk *tile_build(const TileMask *open, const PortalList *portals)
{
    Chunk *tile = chunk_create(portals);
    find_regions(tile, *open);
    chunk_list_exits(tile);
    find_fields(tile, open);
    for (int i = 0; i < tile->region_count; i++) {
        find_costs(tile, &tile->regions[i]);
    }
    return tile;
}
