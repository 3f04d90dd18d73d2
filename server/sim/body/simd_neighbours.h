/*
 * Finding those near a vector of bodies. The segments of each nearby row give a run, and a quick
 * test then drops most of that. It works on points of two 16-bit numbers that wrap round, so it
 * keeps a few who are far away, but never drops one who is near.
 */
#pragma once

#include "move.h"
#include "simd.h"

#define POINTS_A_CELL 1024.0f

enum {
    /* For two bodies of the largest size, and the look ahead. */
    MOST_NEAR_ROWS = 2 * 10 + 1
};

typedef struct NearRow {
    const Segment *segments;
    int y;
    uint32_t start, count;
    float range;  /* between two bodies that are near each other */
    float margin; /* the same along the row, between where they stand */
    bool has_heap;
} NearRow;

typedef struct NearRows {
    NearRow rows[MOST_NEAR_ROWS];
    int count;
    uint32_t bodies;
    float widest_margin;
} NearRows;

/*
 * Each row that comes within `beyond` of touching row y. Which those are depends on the rows alone,
 * never on a vector. With `stepping`, the margins allow for bodies having taken their steps.
 */
static inline void near_rows_find(NearRows *near, const CrowdIndex *index, int y, float beyond,
                                  bool stepping)
{
    const Row *own = &index->rows[y];
    int reach = rows_within(index, beyond);
    near->count = 0;
    near->bodies = 0;
    near->widest_margin = 0;
    for (int at = int_max(y - reach, 0); at <= int_min(y + reach, index->row_count - 1); at++) {
        const Row *row = &index->rows[at];
        float range = own->largest_size + row->largest_size + beyond;
        float gap = (float)int_max(int_max(at - y, y - at) - 1, 0);
        if (row->count > 0 && gap < range) {
            float margin = 0.01f + range + (stepping ? own->longest_step + row->longest_step : 0);
            near->rows[near->count++] = (NearRow){
                row_segments(index, at), at, row->start, row->count, range, margin, row->has_heap};
            near->bodies += row->count;
            near->widest_margin = float_max(near->widest_margin, margin);
        }
    }
}

/* The segments, in any row, that hold the neighbours of a vector. */
typedef struct Span {
    float left, right; /* the x of its first and last bodies */
    uint32_t first_segment, end_segment;
} Span;

static inline Span span_of(const CrowdIndex *index, const NearRows *near, float left, float right)
{
    return (Span){left, right, (uint32_t)segment_at(index, left - near->widest_margin),
                  (uint32_t)segment_at(index, right + near->widest_margin) + 1};
}

static inline LaneBits points_of(Lanes x, Lanes y)
{
    LaneWords across = (LaneWords) __builtin_convertvector(x * POINTS_A_CELL, LaneBits);
    LaneWords down = (LaneWords) __builtin_convertvector(y * POINTS_A_CELL, LaneBits);
    return (LaneBits)((across & UINT16_MAX) | down << 16);
}

/* The squared distance between points that stands for a range, with room for their rounding. */
static inline LaneBits points_limit(float range)
{
    Lanes points = lanes_min(lanes_all(range) * POINTS_A_CELL + 4, lanes_all(46340));
    return __builtin_convertvector(points * points, LaneBits);
}

/* The point of each body of a vector, in all lanes. */
typedef struct OwnPoints {
    LaneHalves of[LANE_COUNT];
} OwnPoints;

static inline OwnPoints points_spread(const uint32_t *points)
{
    OwnPoints own;
    EACH_LANE (lane) {
        own.of[lane] = (LaneHalves)(points[lane] + (LaneWords){0});
    }
    return own;
}

/*
 * The lanes of `others` that are near any of a vector's bodies. `ignored` is NULL, or else body b
 * ignores lane l if ignored[l - b] is all ones.
 */
__attribute__((always_inline)) static inline unsigned
points_near(const OwnPoints *own, LaneBits others, LaneBits limit, const int32_t *ignored)
{
    LaneWords least = UINT32_MAX + (LaneWords){0};
    EACH_LANE (lane) {
        LaneWords squared = lanes_square_halves((LaneHalves)others - own->of[lane]);
        least = lanes_min_words(
            least, ignored ? squared | (LaneWords)lanes_load_bits((const uint32_t *)ignored - lane)
                           : squared);
    }
    return lanes_mask((LaneBits)least < limit);
}

/* No vector that is read from here or before ends in the next row. */
static inline size_t last_vector_of(const NearRow *row)
{
    return u32_max(row->count, LANE_COUNT) - LANE_COUNT;
}

typedef struct Run {
    uint32_t first, end;
} Run;

/* The first entry from `at` on that others notice, or at least the run's end. */
static inline uint32_t heap_sample(const Columns *columns, Run run, uint32_t at)
{
    return at < run.end ? columns->next_sample[at] : at;
}

/* A span in a row with a heap, from the first sample in its margin that is not before `from`. */
static inline Run heap_run(const Columns *columns, const NearRow *row, const Span *span,
                           uint32_t from)
{
    Run run = {u32_max(from, row->start + row->segments[span->first_segment].start),
               row->start + row->segments[span->end_segment].start};
    run.first = heap_sample(columns, run, run.first);
    while (run.first < run.end && columns->x[run.first] < span->left - row->margin) {
        run.first = heap_sample(columns, run, run.first + 1);
    }
    return run;
}

/* Entries, in the index's order. */
typedef struct Neighbours {
    uint32_t *first, *end;
} Neighbours;

static inline uint32_t *list_near_in(uint32_t *end, const Columns *columns, const NearRow *row,
                                     const Span *span, const OwnPoints *own)
{
    const float *x = columns->x + row->start, *y = columns->y + row->start;
    LaneBits limit = points_limit(row->margin);
    size_t last = last_vector_of(row), stop = row->segments[span->end_segment].start;
    for (size_t at = row->segments[span->first_segment].start; at < stop; at += LANE_COUNT) {
        size_t from = at < last ? at : last;
        LaneBits others = points_of(lanes_load(x + from), lanes_load(y + from));
        unsigned lanes = points_near(own, others, limit, NULL) >> (at - from);
        end = lanes_list(end, lanes, row->start + (uint32_t)at, 1);
    }
    return end;
}

/* Those who stand within a margin of the vector at `at`. The list lasts until the worker's next. */
static inline Neighbours neighbours_find(const Columns *columns, const NearRows *near, uint32_t at,
                                         const Span *span, CrowdWorker *worker)
{
    ARRAY_RESERVE(&worker->neighbours, near->bodies + (uint32_t)(near->count + 1) * LANE_COUNT);
    uint32_t points[LANE_COUNT], *end = worker->neighbours.items;
    lanes_store_bits(points, points_of(lanes_load(columns->x + at), lanes_load(columns->y + at)));
    OwnPoints own = points_spread(points);
    for (const NearRow *row = near->rows; row < near->rows + near->count; row++) {
        if (!row->has_heap) {
            end = list_near_in(end, columns, row, span, &own);
            continue;
        }
        Run run = heap_run(columns, row, span, 0);
        for (uint32_t other = run.first;
             other < run.end && columns->x[other] < span->right + row->margin;
             other = heap_sample(columns, run, other + 1)) {
            *end++ = other;
        }
    }
    return (Neighbours){worker->neighbours.items, end};
}
