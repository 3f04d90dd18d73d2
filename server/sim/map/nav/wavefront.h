/*
 * Shortest ways within a small window, 64 points at a time. A wave spreads from the sources, taking
 * two beats for a straight step and three for a diagonal one. Neighbours are at most three beats
 * apart, so the beat modulo eight is enough to find the way back.
 */
#pragma once

#include "lattice.h"

enum {
    WAVEFRONT_SIDE = 64,
    WAVEFRONT_PHASES = 8,
    STRAIGHT_BEATS = 2,
    DIAGONAL_BEATS = 3,
    HEADING_BITS = 3,
    HEADING_COUNT = 1 << HEADING_BITS,
    FIRST_DIAGONAL = 4
};

static const Point HEADINGS[HEADING_COUNT] = {{1, 0}, {0, 1},  {-1, 0},  {0, -1},
                                              {1, 1}, {-1, 1}, {-1, -1}, {1, -1}};

/* Row y is at index y + 1, between two empty rows. */
typedef uint64_t FloodRows[WAVEFRONT_SIDE + 2];

typedef struct Wavefront {
    int beat;
    uint64_t joined;   /* bit x: columns x and x + 1 are neighbours, and not in separate windows */
    FloodRows dry;     /* open, and not yet reached */
    FloodRows squares; /* the top left of four open points */
    FloodRows reached[WAVEFRONT_PHASES];
} Wavefront;

void wavefront_begin(Wavefront *wavefront, const uint64_t *open, int height, uint64_t joined);
void wavefront_add_source(Wavefront *wavefront, Point point);

/* Spreads for one beat within the rows from `top` to `bottom`. True if it reached anything. */
bool wavefront_advance(Wavefront *wavefront, int top, int bottom);

/* The heading from a point that was reached on `*beat` towards its source. Winds `*beat` back. */
int wavefront_step_back(const Wavefront *wavefront, Point point, int *beat);

/* The same for a whole row at once: each heading's bits, one in each plane. */
void wavefront_row_headings(const Wavefront *wavefront, int y, uint64_t planes[HEADING_BITS]);

static inline bool wavefront_is_dry(const Wavefront *wavefront, Point point)
{
    return wavefront->dry[point.y + 1] >> point.x & 1;
}
