#include "wavefront.h"

#include <assert.h>

static int phase(int beat)
{
    return (beat + WAVEFRONT_PHASES) & (WAVEFRONT_PHASES - 1);
}

void wavefront_begin(Wavefront *wavefront, const uint64_t *open, int height, uint64_t joined)
{
    assert(height <= WAVEFRONT_SIDE);
    wavefront->beat = 0;
    wavefront->joined = joined;
    wavefront->squares[0] = 0;
    for (int y = 0; y < height; y++) {
        uint64_t pairs = y + 1 < height ? open[y] & open[y + 1] : 0;
        wavefront->dry[y + 1] = open[y];
        wavefront->squares[y + 1] = pairs & pairs >> 1 & joined;
    }
    for (int i = 0; i < WAVEFRONT_PHASES; i++) {
        memset(wavefront->reached[i], 0, (size_t)(height + 2) * sizeof(uint64_t));
    }
}

void wavefront_add_source(Wavefront *wavefront, Point point)
{
    wavefront->reached[0][point.y + 1] |= (uint64_t)1 << point.x;
    wavefront->dry[point.y + 1] &= ~((uint64_t)1 << point.x);
}

/* The open squares between two rows that have a corner among `points`. */
static uint64_t squares_touching(const Wavefront *wavefront, const uint64_t *points, int row)
{
    uint64_t either = points[row] | points[row + 1];
    return (either | either >> 1) & wavefront->squares[row];
}

bool wavefront_advance(Wavefront *wavefront, int top, int bottom)
{
    wavefront->beat++;
    const uint64_t *straight = wavefront->reached[phase(wavefront->beat - STRAIGHT_BEATS)];
    const uint64_t *diagonal = wavefront->reached[phase(wavefront->beat - DIAGONAL_BEATS)];
    uint64_t *reached = wavefront->reached[phase(wavefront->beat)];
    uint64_t joined = wavefront->joined, any = 0,
             above = squares_touching(wavefront, diagonal, top);
    for (int row = top + 1; row <= bottom + 1; row++) {
        uint64_t below = squares_touching(wavefront, diagonal, row), squares = above | below;
        uint64_t wave = ((straight[row] & joined) | squares) << 1 | (straight[row] >> 1 & joined) |
                        squares | straight[row - 1] | straight[row + 1];
        wave &= wavefront->dry[row];
        wavefront->dry[row] ^= wave;
        reached[row] |= wave;
        any |= wave;
        above = below;
    }
    return any != 0;
}

static int beats_of(int heading)
{
    return heading < FIRST_DIAGONAL ? STRAIGHT_BEATS : DIAGONAL_BEATS;
}

/* The points of a row from which a step on this heading leads to one reached on `beat`. */
static inline uint64_t leading_to(const Wavefront *wavefront, int y, int heading, int beat)
{
    Point step = HEADINGS[heading];
    uint64_t ends = wavefront->reached[phase(beat)][y + 1 + step.y];
    if (step.x == 0) {
        return ends;
    }
    uint64_t allowed = step.y == 0 ? wavefront->joined : wavefront->squares[y + (step.y > 0)];
    return step.x > 0 ? ends >> 1 & allowed : (ends & allowed) << 1;
}

int wavefront_step_back(const Wavefront *wavefront, Point point, int *beat)
{
    int heading = 0;
    while (heading + 1 < HEADING_COUNT &&
           !(leading_to(wavefront, point.y, heading, *beat - beats_of(heading)) >> point.x & 1)) {
        heading++;
    }
    *beat -= beats_of(heading);
    return heading;
}

void wavefront_row_headings(const Wavefront *wavefront, int y, uint64_t planes[HEADING_BITS])
{
    uint64_t undecided = UINT64_MAX;
    memset(planes, 0, HEADING_BITS * sizeof *planes);
#pragma GCC unroll 8
    for (int heading = 0; heading < HEADING_COUNT; heading++) {
        uint64_t points = 0;
#pragma GCC unroll 8
        for (int beat = 0; beat < WAVEFRONT_PHASES; beat++) {
            points |= wavefront->reached[beat][y + 1] &
                      leading_to(wavefront, y, heading, beat - beats_of(heading));
        }
        for (int bit = 0; bit < HEADING_BITS; bit++) {
            planes[bit] |= heading >> bit & 1 ? points & undecided : 0;
        }
        undecided &= ~points;
    }
}
