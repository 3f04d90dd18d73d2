/*
 * The points, one for each cell, where the widest body of a span fits. Such a body can walk between
 * any two neighbours, and anywhere in a square of four, so routes treat it as a point among bits.
 */
#pragma once

#include "grid/grid.h"

enum {
    MAX_SPAN = 8,
    TILE_BITS = 4,
    TILE_SIDE = 1 << TILE_BITS,
    TILE_ROW_FULL = 0xffff
};

typedef struct Point {
    int x, y;
} Point;

/* Bit x of row y is a point of one aligned square of the lattice. */
typedef struct TileMask {
    uint16_t rows[TILE_SIDE];
} TileMask;

typedef struct Lattice {
    const Grid *grid;
    int span;
    float offset;
    int words, rows;  /* both cover whole tiles */
    uint64_t *bits;   /* set where the body fits */
    uint64_t *broken; /* for each row, which of its words hold a zero */
} Lattice;

/* Open points side by side, from `left` to `right`, with closed ones at both ends. */
typedef struct Run {
    int16_t y, left, right;
} Run;

/* Every point starts closed. */
void lattice_init(Lattice *lattice, const Grid *grid, int span);
void lattice_release(Lattice *lattice);

/* Reads one tile's points from the grid again. True if any changed. */
bool lattice_refresh_tile(Lattice *lattice, Point tile);

/* These read closed points off the map. */
TileMask lattice_tile(const Lattice *lattice, Point tile);
uint64_t lattice_row(const Lattice *lattice, int left, int y);

static inline bool point_equal(Point a, Point b)
{
    return a.x == b.x && a.y == b.y;
}

static inline Point point_add(Point a, Point b)
{
    return (Point){a.x + b.x, a.y + b.y};
}

static inline int lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits)
{
    return 63 - __builtin_clzll(bits);
}

static inline Vec2 lattice_place(const Lattice *lattice, Point point)
{
    return vec2((float)point.x + lattice->offset, (float)point.y + lattice->offset);
}

static inline bool lattice_is_open(const Lattice *lattice, Point point)
{
    return cells_contain(&lattice->grid->map, point.x, point.y) &&
           lattice->bits[point.y * lattice->words + (point.x >> 6)] >> (point.x & 63) & 1;
}

/* The run through an open point, in constant time however long it is. */
static inline Run lattice_run(const Lattice *lattice, Point point)
{
    const uint64_t *row = &lattice->bits[point.y * lattice->words];
    int word = point.x >> 6, left = 0, right = lattice->words * 64 - 1;
    uint64_t below = ((uint64_t)1 << (point.x & 63)) - 1;
    uint64_t words_below = ((uint64_t)1 << word) - 1;
    uint64_t words_before = lattice->broken[point.y] & words_below;
    uint64_t words_after = lattice->broken[point.y] & ~words_below << 1;
    if (~row[word] & below) {
        left = word * 64 + highest_bit(~row[word] & below) + 1;
    } else if (words_before) {
        left = highest_bit(words_before) * 64 + highest_bit(~row[highest_bit(words_before)]) + 1;
    }
    if (~row[word] & ~below) {
        right = word * 64 + lowest_bit(~row[word] & ~below) - 1;
    } else if (words_after) {
        right = lowest_bit(words_after) * 64 + lowest_bit(~row[lowest_bit(words_after)]) - 1;
    }
    return (Run){(int16_t)point.y, (int16_t)left, (int16_t)right};
}
