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
    bool has_heap;        /* a segment of it may have more than HEAP_BODIES */
    /* One bit for each stretch of the row. */
    _Atomic uint64_t dirty; /* something has changed there since it was loaded */
    uint64_t active;        /* that, or something moves there */
    uint64_t unsorted;      /* bodies have moved within each run of these; see Part in sort.c */
    uint64_t unloaded;      /* it has been sorted since it was loaded */
    uint64_t changed;       /* a body has moved or changed there since crowd_forget_changes */
} Row;

/* Eight cells of a row. It tells a search where to start, or that it need not look. */
typedef struct Segment {
    uint32_t start; /* within the row */
    SimTeamMask teams;
} Segment;

typedef struct RowArrival {
    SimSlot slot;
    uint32_t previous;
} RowArrival;

typedef struct Columns {
    /* Filled by sorting. The dead have no team. */
    SimSlot *slot;
    union {
        SimSlot *unsorted_slot; /* while sorting */
        uint32_t *next_sample;  /* once a row with a heap is loaded; see heap.c */
    };
    float *x, *y;
    float *standing_radius; /* its radius while it stands, else zero; loading keeps it up to date */
    SimTeamMask *team, *friends;

    /* Loaded before each move. */
    float *heading_x, *heading_y; /* a walker's; zero for the others */
    float *way_left;              /* to its aim; negative if it squeezes */
    float *avoidance;             /* how much its friends steer round it */
    float *drag;                  /* how much it holds up those behind: more if it is slow itself */
    float *size;            /* the radius and some padding; very negative if it blocks nobody */
    float *give;            /* of two that overlap, each backs off in proportion to this */
    SimTeamMask *gives_to;  /* to other teams it is firm */
    float *pace;            /* a walker's full step; zero for the others */
    float *step_x, *step_y; /* what it wants; then, after each pass, what it gets */
    float *next_x, *next_y; /* where steering alone would put it */

    /* Filled by sorting, but NULL unless Crowd.has_layers. It comes last. */
    uint32_t *layer;
} Columns;

typedef struct CrowdWorker {
    _Alignas(16) ARRAY(uint64_t) keys;
    ARRAY(SimSlot) left_row;
    char against_false_sharing[96];
} CrowdWorker;

typedef struct CrowdIndex {
    Columns columns;
    uint32_t column_capacity, entries_zeroed;
    struct BodyParameters *parameters;
    uint32_t stats_version, blocks_done; /* that they were made for */
    Row *rows;
    int row_count;
    Segment *segments;
    int segments_per_row; /* one more than cover it, to mark the end */
    int stretch_shift;    /* from x to its stretch: whole segments, and at most 64 to a row */
    float largest_radius;
    bool unsorted;
    bool has_classes; /* other than the ground */

    ARRAY(uint16_t) row_of;     /* by slot */
    ARRAY(SimTeamId) team_of;   /* by slot; SIM_NO_TEAM once dead */
    ARRAY(SimSlot) displaced;   /* those that may belong in another row, or in none */
    ARRAY(RowArrival) arrivals; /* while sorting */
    ARRAY(uint32_t) busy_rows;  /* those of the current pass */
    ARRAY(uint32_t) task_ends;  /* in busy_rows */
    ARRAY(int) band_ends;       /* of the current move */
    ARRAY(CrowdWorker) workers;
} CrowdIndex;

typedef void RowPass(Crowd *crowd, int row, CrowdWorker *worker);

/* Makes sure of a CrowdWorker for each of the executor's. */
void crowd_prepare_workers(Crowd *crowd);

/* Runs `pass` in parallel over the rows in busy_rows. */
void crowd_run_rows(Crowd *crowd, RowPass *pass);

/* Makes room for `count` entries, keeping those there. */
void columns_reserve(Crowd *crowd, uint32_t count);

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
