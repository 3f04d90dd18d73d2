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
    uint64_t *bits;   /* set where the body fits; a column of words at a time, as walks read them */
    uint64_t *broken; /* for each row, which of its words hold a zero */
} Lattice;

/* Open points side by side, from `left` to `right`, with closed ones at both ends. */
typedef struct OpenRun {
    int16_t y, left, right;
} OpenRun;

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

static inline uint64_t *lattice_word(const Lattice *lattice, int word, int y)
{
    return &lattice->bits[word * lattice->rows + y];
}

static inline bool lattice_is_open(const Lattice *lattice, Point point)
{
    return cells_contain(&lattice->grid->map, point.x, point.y) &&
           *lattice_word(lattice, point.x >> 6, point.y) >> (point.x & 63) & 1;
}

/* The run through an open point, in constant time however long it is. */
static inline OpenRun lattice_run(const Lattice *lattice, Point point)
{
    int word = point.x >> 6, left = 0, right = lattice->words * 64 - 1;
    uint64_t closed = ~*lattice_word(lattice, word, point.y), broken = lattice->broken[point.y];
    uint64_t below = ((uint64_t)1 << (point.x & 63)) - 1, words_below = ((uint64_t)1 << word) - 1;
    if (closed & below) {
        left = word * 64 + highest_bit(closed & below) + 1;
    } else if (broken & words_below) {
        int last = highest_bit(broken & words_below);
        left = last * 64 + highest_bit(~*lattice_word(lattice, last, point.y)) + 1;
    }
    if (closed & ~below) {
        right = word * 64 + lowest_bit(closed & ~below) - 1;
    } else if (broken & ~words_below << 1) {
        int next = lowest_bit(broken & ~words_below << 1);
        right = next * 64 + lowest_bit(~*lattice_word(lattice, next, point.y)) - 1;
    }
    return (OpenRun){(int16_t)point.y, (int16_t)left, (int16_t)right};
}
