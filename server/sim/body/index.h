/*
 * Bodies in parallel arrays, sorted by the map's row and then by x, so that a body's neighbours are
 * a few contiguous runs which a vector loop can read. All of it is derived from Crowd.bodies.
 *
 * Work follows activity. A stretch of a row is sorted again only if one of its bodies moved, and is
 * computed only if something near it moved. Skipping never changes a result: a body that was at
 * rest and stayed so, among neighbours that did too, would not move now either.
 */
#pragma once

#include "body/crowd.h"
#include "columns.h"

#include <stdatomic.h>

enum {
    /* Rows start at multiples of the widest vector, so that no vector holds parts of two. */
    ROW_ALIGNMENT = 8,
    MOST_ROW_GAP = 3 * ROW_ALIGNMENT,
    SEGMENT_SHIFT = 3,
    HEAP_BODIES = 32, /* of the usual size, which is twice as many as fit in a segment */
    LONG_RUN = 48,    /* of bodies, which is quicker to bisect than to read whole */
    BODIES_A_TASK = 1024,
    NO_ROW = UINT16_MAX
};

typedef struct Row {
    uint32_t start, count;
    uint32_t sorted_start, sorted_count; /* as of the last sort */
    uint32_t last_arrival;               /* in CrowdIndex.arrivals, from 1 */
    SimTeamMask teams;
    float largest_size, longest_step;
    bool has_fast_walker; /* it has a walker too quick to wait for its turn to look round */
    bool has_standing;    /* it may have a standing_radius that is not zero */
    bool has_heap;        /* a segment of it may have more than HEAP_BODIES */
    /* One bit for each stretch of the row. */
    _Atomic uint64_t dirty; /* something has changed there since it was loaded */
    uint64_t active;        /* that, or something moves there */
    uint64_t unsorted;      /* bodies have moved within each run of these; see simd_sort.c */
    uint64_t unloaded;      /* it has been sorted since it was loaded */
    uint64_t changed;       /* a body has moved or changed there since crowd_forget_changes */
} Row;

/* Eight cells of a row. It tells a search where to start, or that it need not look. */
typedef struct Segment {
    uint32_t start; /* within the row */
    SimTeamMask teams;
} Segment;

/* A move lists those that leave their rows, so that sorting need not fetch them serially. */
typedef struct RowChange {
    SimSlot slot;
    float x;
    uint16_t from, to;
} RowChange;

typedef struct RowArrival {
    SimSlot slot;
    float x;
    uint32_t previous;
} RowArrival;

/* Of the pushes on one body: their x and y, and the shares of their overlaps that they undo. */
typedef float PushSum __attribute__((vector_size(16), aligned(4)));

typedef struct CrowdWorker {
    _Alignas(16) ARRAY(uint64_t) keys;
    ARRAY(RowChange) left_row;
    ARRAY(uint32_t) neighbours;
    ARRAY(PushSum) sums; /* from the first body of a batch on */
    /* A row that has had the pushes of the one above it in this move, and where in `sums`. */
    const Row *summed_row;
    uint32_t summed_at;
    char against_false_sharing[48];
} CrowdWorker;

typedef struct CrowdIndex {
    Columns columns;
    struct BodyParameters *parameters;
    uint32_t stats_version, blocks_done; /* that they were made for */
    Row *rows;
    int row_count;
    Segment *segments;
    int segments_per_row; /* one more than cover it, to mark the end */
    int stretch_shift;    /* from x to its stretch: whole segments, and at most 64 to a row */
    float largest_radius;
    bool unsorted;
    bool has_classes;                   /* other than the ground */
    SimTeamMask friends[SIM_MAX_TEAMS]; /* by team */

    ARRAY(uint16_t) row_of;       /* by slot */
    ARRAY(SimTeamId) team_of;     /* by slot; SIM_NO_TEAM once dead */
    ARRAY(SimSlot) displaced;     /* those that may belong in another row, or in none */
    ARRAY(uint64_t) is_displaced; /* a bit for each slot */
    ARRAY(RowArrival) arrivals;   /* while sorting */
    ARRAY(uint32_t) busy_rows;    /* those of the current pass */
    ARRAY(uint32_t) task_ends;    /* in busy_rows */
    ARRAY(int) band_ends;         /* of the current move */
    ARRAY(CrowdWorker) workers;
} CrowdIndex;

typedef void RowPass(Crowd *crowd, int row, CrowdWorker *worker);

/* Makes sure of a CrowdWorker for each of the executor's. */
void crowd_prepare_workers(Crowd *crowd);

/* Runs `pass` in parallel over the rows in busy_rows. */
void crowd_run_rows(Crowd *crowd, RowPass *pass);

static inline uint32_t row_padded(uint32_t count)
{
    return (count + ROW_ALIGNMENT - 1) & ~(uint32_t)(ROW_ALIGNMENT - 1);
}

static inline Segment *row_segments(const CrowdIndex *index, int y)
{
    return index->segments + y * index->segments_per_row;
}

static inline int segment_at(const CrowdIndex *index, float x)
{
    int cell = (int)float_clamp(x, 0, MAP_MAX_SIDE);
    return int_min(cell >> SEGMENT_SHIFT, index->segments_per_row - 2);
}

/* The first entry of a sorted run whose x is not below `bound`, or else the run's end. */
static inline uint32_t run_bisect(const float *x, uint32_t at, uint32_t end, float bound)
{
    while (at < end) {
        uint32_t middle = at + (end - at) / 2;
        at = x[middle] < bound ? middle + 1 : at;
        end = x[middle] < bound ? end : middle;
    }
    return at;
}

/* For a place on the map. */
static inline unsigned stretch_of(const CrowdIndex *index, float x)
{
    return (unsigned)(int)x >> index->stretch_shift;
}

static inline unsigned stretch_bit(const CrowdIndex *index, float x)
{
    return (unsigned)int_clamp((int)x >> index->stretch_shift, 0, 63);
}

static inline uint64_t stretch_span(const CrowdIndex *index, float left, float right)
{
    return UINT64_MAX << stretch_bit(index, left) & UINT64_MAX >> (63 - stretch_bit(index, right));
}

/* Where a body joins or leaves a row, all those after it shift. */
static inline uint64_t stretch_onward(const CrowdIndex *index, float x)
{
    return UINT64_MAX << stretch_bit(index, x);
}

static inline void row_mark_dirty(Row *row, uint64_t bits)
{
    if (~atomic_load_explicit(&row->dirty, memory_order_relaxed) & bits) {
        atomic_fetch_or_explicit(&row->dirty, bits, memory_order_relaxed);
    }
}
