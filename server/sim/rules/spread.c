/*
 * Lays a lattice over the area and keeps the points where a body fits. If walls leave too few, the
 * lattice is made finer, and the surplus is then thinned out evenly.
 *
 * Neither side of a mirrored scene may get the better start. So a lattice is its own mirror image
 * where the count allows, and is turned, jitter and all, to face the middle of the map.
 */
#include "spread.h"

#include "common/hash.h"
#include "common/integer.h"

#include <stdlib.h>

enum {
    QUARTERS = 4,
    TILE = 8, /* points are listed in tiles of about this side */
    MOST_REFINEMENTS = 16,
    POINTS_A_BODY = 16, /* of a lattice that any entry may try */
    SPARE_POINTS = 1 << 20,
    RANDOM_TRIES = 64
};

/* Offsets are multiples of this, which floats hold exactly anywhere on the largest map. */
static const float STEP = 1.0f / 1024;

typedef struct Quarters {
    int left, top, right, bottom; /* right and bottom are excluded */
} Quarters;

static Quarters quarters_under(const TakenGround *ground, Vec2 centre, float radius)
{
    return (Quarters){int_max((int)floorf((centre.x - radius) * QUARTERS), 0),
                      int_max((int)floorf((centre.y - radius) * QUARTERS), 0),
                      int_min((int)ceilf((centre.x + radius) * QUARTERS), ground->width),
                      int_min((int)ceilf((centre.y + radius) * QUARTERS), ground->height)};
}

TakenGround taken_ground_create(const CellMap *map)
{
    TakenGround ground = {.width = map->width * QUARTERS,
                          .height = map->height * QUARTERS,
                          .spare_points = SPARE_POINTS};
    ground.bits = memory_alloc((size_t)ground.width * ground.height / 64 + 1, sizeof(uint64_t));
    return ground;
}

void taken_ground_add(TakenGround *ground, Vec2 centre, float radius)
{
    Quarters under = quarters_under(ground, centre, radius);
    for (int y = under.top; y < under.bottom; y++) {
        for (int x = under.left; x < under.right; x++) {
            uint32_t bit = (uint32_t)(y * ground->width + x);
            ground->bits[bit / 64] |= (uint64_t)1 << bit % 64;
        }
    }
}

static bool taken_ground_meets(const TakenGround *ground, Vec2 centre, float radius)
{
    Quarters under = quarters_under(ground, centre, radius);
    for (int y = under.top; y < under.bottom; y++) {
        for (int x = under.left; x < under.right; x++) {
            uint32_t bit = (uint32_t)(y * ground->width + x);
            if (ground->bits[bit / 64] >> bit % 64 & 1) {
                return true;
            }
        }
    }
    return false;
}

/* Rows run along the area's longer side, and differ in length by one point at most. */
typedef struct SpreadGrid {
    Vec2 centre;
    Vec2 along, across; /* unit vectors */
    float length, breadth;
    uint32_t rows, points;
} SpreadGrid;

static SpreadGrid lattice_over(const CellMap *map, Vec2 corner, Vec2 size)
{
    Vec2 centre = vec2_add_scaled(corner, size, 0.5f);
    Vec2 x = vec2(2 * centre.x > (float)map->width ? -1 : 1, 0);
    Vec2 y = vec2(0, 2 * centre.y > (float)map->height ? -1 : 1);
    return size.x >= size.y ? (SpreadGrid){centre, x, y, size.x, size.y, 0, 0}
                            : (SpreadGrid){centre, y, x, size.y, size.x, 0, 0};
}

/* Chooses the rows that keep the points farthest apart, but symmetric if bodies then fit. */
static void lattice_fill(SpreadGrid *lattice, uint32_t points, float diameter)
{
    uint32_t square = (uint32_t)sqrtf((float)points * lattice->breadth / lattice->length);
    float best = -1;
    for (uint32_t rows = u32_max(square, 2) - 1; rows <= u32_min(square + 2, points); rows++) {
        uint32_t longest = (points + rows - 1) / rows;
        float spacing = float_min(lattice->breadth / (float)rows, lattice->length / (float)longest);
        bool symmetric = rows % 2 == 1 || points % 2 == 0;
        float merit = symmetric && spacing >= diameter ? spacing + lattice->length : spacing;
        if (merit > best) {
            best = merit;
            lattice->rows = rows;
        }
    }
    lattice->points = points;
}

/* The points left over from equal rows go to pairs of rows, and an odd one to the middle. */
static uint32_t row_length(const SpreadGrid *lattice, uint32_t row)
{
    uint32_t spare = lattice->points % lattice->rows, half = lattice->rows / 2;
    uint32_t length = lattice->points / lattice->rows + (row == half ? spare % 2 : 0);
    uint32_t from_edge = u32_min(row, lattice->rows - 1 - row), pairs = spare / 2;
    if (from_edge < half) {
        length +=
            ((from_edge + 1) * pairs + half - 1) / half - (from_edge * pairs + half - 1) / half;
    }
    return length;
}

static uint32_t tile_count(const SpreadGrid *lattice)
{
    return lattice->points / lattice->rows / TILE + 1;
}

static float in_steps(float offset)
{
    return (float)(int)(offset / STEP) * STEP;
}

/* From the middle of a span to the middle of one of its equal parts. */
static float offset_of(uint32_t part, uint32_t parts, float span)
{
    return in_steps((float)((int64_t)part * 2 + 1 - parts) * span / (float)(2 * parts));
}

/* A random shift that keeps a body within a part of that width. */
static float jitter(const Spread *spread, float width, uint64_t random)
{
    float slack = float_max(width - 2 * spread->radius, 0);
    return in_steps((hash_fraction(random) - 0.5f) * slack * spread->scatter);
}

static bool has_room(const Grid *grid, const Spread *spread, Vec2 place)
{
    if (!cells_are_floor(&grid->map, (int)place.x, (int)place.y)) {
        return false;
    }
    bool fits = grid_open_radius(grid, place) >= spread->radius ||
                cells_fit_body(&grid->map, place, spread->radius);
    return fits && !(spread->taken && taken_ground_meets(spread->taken, place, spread->radius));
}

static Vec2 shifted(const SpreadGrid *lattice, Vec2 point, float along, float across)
{
    return vec2_add_scaled(vec2_add_scaled(point, lattice->along, along), lattice->across, across);
}

/* Lists those points of one tile of a row that have room. */
static void collect_part(const Grid *grid, const Spread *spread, const SpreadGrid *lattice,
                         uint32_t row, uint64_t tile, PlaceList *places)
{
    uint32_t length = row_length(lattice, row), tiles = tile_count(lattice);
    float across = offset_of(row, lattice->rows, lattice->breadth);
    for (uint64_t i = length * tile / tiles; i < length * (tile + 1) / tiles; i++) {
        uint64_t random = hash_mix(spread->random, i << 32 | row);
        Vec2 exact = shifted(lattice, lattice->centre,
                             offset_of((uint32_t)i, length, lattice->length), across);
        Vec2 loose =
            shifted(lattice, exact, jitter(spread, lattice->length / (float)length, random),
                    jitter(spread, lattice->breadth / (float)lattice->rows, random << 32));
        if (has_room(grid, spread, loose)) {
            ARRAY_PUSH(places, loose);
        } else if (has_room(grid, spread, exact)) {
            ARRAY_PUSH(places, exact);
        }
    }
}

/* Each entry in a shared area needs a finer lattice than the last, so their sum has a limit. */
static bool can_afford(const Spread *spread, uint32_t points)
{
    TakenGround *taken = spread->taken;
    if (!taken || points / POINTS_A_BODY <= spread->count) {
        return true;
    }
    taken->spare_points -= u32_min(points, taken->spare_points);
    return taken->spare_points > 0;
}

/* True if enough of the lattice's points have room. */
static bool collect(const Grid *grid, const Spread *spread, const SpreadGrid *lattice,
                    PlaceList *places)
{
    places->count = 0;
    if (!can_afford(spread, lattice->points)) {
        return false;
    }
    for (uint32_t band = 0; band < lattice->rows; band += TILE) {
        for (uint32_t tile = 0; tile < tile_count(lattice); tile++) {
            for (uint32_t row = band; row < u32_min(band + TILE, lattice->rows); row++) {
                collect_part(grid, spread, lattice, row, tile, places);
            }
        }
    }
    return places->count >= spread->count;
}

/* Tries ever finer lattices of up to `most` points. */
static bool refine(const Grid *grid, const Spread *spread, double most, PlaceList *places)
{
    SpreadGrid lattice = lattice_over(&grid->map, spread->corner, spread->size);
    double points = spread->count;
    for (int round = 0; round < MOST_REFINEMENTS && points <= most; round++) {
        lattice_fill(&lattice, (uint32_t)points, 2 * spread->radius);
        if (collect(grid, spread, &lattice, places)) {
            return true;
        }
        if (points == most) {
            break;
        }
        double shortfall = places->count ? (double)spread->count / places->count : 4;
        points = points * shortfall * (1 + 0.01 * round) + 1;
        points = points < most ? points : most;
    }
    return false;
}

/* A lattice may miss a corridor one cell wide, which the centres of the cells never do. */
static bool try_cell_centres(const Grid *grid, const Spread *spread, PlaceList *places)
{
    Vec2 end = vec2_add(spread->corner, spread->size);
    Vec2 corner = vec2(ceilf(spread->corner.x - 0.5f), ceilf(spread->corner.y - 0.5f));
    Vec2 size = vec2_sub(vec2(floorf(end.x + 0.5f), floorf(end.y + 0.5f)), corner);
    if (size.x < 1 || size.y < 1 || spread->radius > 0.5f) {
        return false;
    }
    SpreadGrid lattice = lattice_over(&grid->map, corner, size);
    lattice.rows = (uint32_t)lattice.breadth;
    lattice.points = lattice.rows * (uint32_t)lattice.length;
    return collect(grid, spread, &lattice, places);
}

/* Bounds the work on an area that is nearly all wall. */
static double finest_lattice(const Spread *spread)
{
    return 2.0 * spread->count + 4.0 * spread->size.x * spread->size.y;
}

static bool try_apart(const Grid *grid, const Spread *spread, PlaceList *places)
{
    float diameter = 2 * spread->radius;
    double tightest = (double)float_max(floorf(spread->size.x / diameter), 1) *
                      float_max(floorf(spread->size.y / diameter), 1);
    double finest = finest_lattice(spread);
    return refine(grid, spread, tightest < finest ? tightest : finest, places) ||
           try_cell_centres(grid, spread, places);
}

/* Drops or repeats places, evenly. */
static void resample(PlaceList *places, uint32_t count)
{
    uint64_t found = places->count;
    ARRAY_RESERVE(places, count);
    for (uint64_t step = 0; step < count; step++) {
        /* The direction in which no place is overwritten before it is read. */
        uint64_t i = found >= count ? step : count - 1 - step;
        places->items[i] = places->items[(2 * i + 1) * found / (2 * (uint64_t)count)];
    }
    places->count = count;
}

static bool find_at_random(const Grid *grid, const Spread *spread, uint64_t random, Vec2 *place)
{
    for (uint32_t i = 0; i < RANDOM_TRIES; i++) {
        uint64_t bits = hash_mix(random, i);
        *place =
            vec2_add(spread->corner, vec2(in_steps(hash_fraction(bits) * spread->size.x),
                                          in_steps(hash_fraction(bits << 32) * spread->size.y)));
        if (has_room(grid, spread, *place)) {
            return true;
        }
    }
    return false;
}

/* Clear of the others where it finds a gap, and otherwise anywhere that a body fits. */
static bool scatter(const Grid *grid, const Spread *spread, PlaceList *places)
{
    Spread anywhere = *spread;
    anywhere.taken = NULL;
    for (places->count = 0; places->count < spread->count;) {
        uint64_t random = hash_mix(spread->random, ++spread->taken->scattered);
        Vec2 place;
        if (!find_at_random(grid, spread, random, &place) &&
            !find_at_random(grid, &anywhere, random, &place)) {
            return false;
        }
        taken_ground_add(spread->taken, place, spread->radius);
        ARRAY_PUSH(places, place);
    }
    return true;
}

static void find_places(const Grid *grid, Spread spread, PlaceList *places)
{
    if (spread.taken && (try_apart(grid, &spread, places) ||
                         (spread.taken->spare_points == 0 && scatter(grid, &spread, places)))) {
        return;
    }
    spread.taken = NULL;
    if (!try_apart(grid, &spread, places)) {
        refine(grid, &spread, finest_lattice(&spread), places);
    }
}

void spread_places(const Grid *grid, Spread spread, PlaceList *places)
{
    places->count = 0;
    if (spread.count > 0 && (spread.size.x > 0 || spread.size.y > 0)) {
        find_places(grid, spread, places);
    }
    if (places->count == 0) {
        ARRAY_PUSH(places, vec2_add_scaled(spread.corner, spread.size, 0.5f));
    }
    resample(places, spread.count);
}
