/* The runs of nearby rows in which a vector of bodies may find neighbours. */
#pragma once

#include "move.h"
#include "simd_cursor.h"

enum {
    /* For two bodies of the largest size, and the look ahead. */
    MOST_WINDOWS = 2 * 10 + 1
};

typedef struct Window {
    uint32_t first, end; /* the run for the current vector */
    uint32_t row_start, row_end;
    const Segment *segments;
    float margin;
    bool has_heap;
} Window;

typedef struct Windows {
    Window rows[MOST_WINDOWS];
    int count;
} Windows;

/*
 * A window on each row that comes within `beyond` of touching row y. Which rows those are depends
 * on the rows alone, never on the vector, and the margins leave out nobody in them. With `stepping`
 * they allow for bodies having taken their steps.
 */
static inline void windows_open(Windows *windows, const CrowdIndex *index, int y, float beyond,
                                bool stepping)
{
    const Row *own = &index->rows[y];
    int reach = rows_within(index, beyond);
    windows->count = 0;
    for (int at = int_max(y - reach, 0); at <= int_min(y + reach, index->row_count - 1); at++) {
        const Row *row = &index->rows[at];
        float range = own->largest_size + row->largest_size + beyond;
        float gap = (float)int_max(int_max(at - y, y - at) - 1, 0);
        if (row->count > 0 && gap < range) {
            float margin = stepping ? range + own->longest_step + row->longest_step
                                    : sqrtf(range * range - gap * gap);
            windows->rows[windows->count++] = (Window){row->start,
                                                       row->start,
                                                       row->start,
                                                       row->start + row->count,
                                                       row_segments(index, at),
                                                       margin + 0.01f,
                                                       row->has_heap};
        }
    }
}

/* The first entry from `at` whose x is not below `bound`, counted without branching on each. */
static inline uint32_t skip_below(const float *x, uint32_t at, uint32_t end, float bound)
{
    for (;;) {
        unsigned below = lanes_mask(lanes_load(x + at) < bound) |
                         lanes_mask(lanes_load(x + at + LANE_COUNT) < bound) << LANE_COUNT;
        uint32_t run = (uint32_t)__builtin_ctz(~below);
        at = u32_min(at + run, end);
        if (run < 2 * LANE_COUNT || at == end) {
            return at;
        }
    }
}

/* Moves the windows on to the cursor's bodies. They only ever move right. */
__attribute__((always_inline)) static inline void windows_slide(Windows *windows,
                                                                const Cursor *cursor)
{
    const float *x = cursor->index->columns.x;
    for (int i = 0; i < windows->count; i++) {
        Window *window = &windows->rows[i];
        float left = cursor->left - window->margin;
        if (cursor->leapt) {
            window->first =
                window->row_start + window->segments[segment_at(cursor->index, left)].start;
        }
        window->first = skip_below(x, window->first, window->row_end, left);
        window->end = skip_below(x, u32_max(window->first, window->end), window->row_end,
                                 cursor->right + window->margin);
    }
}

/* The first body from `at` on that others notice, or at least the window's end. */
static inline uint32_t window_sample(const Window *window, const Columns *columns, uint32_t at)
{
    return window->has_heap && at < window->end ? columns->next_sample[at] : at;
}

#define EACH_NEIGHBOUR(other, window, columns)                             \
    for (uint32_t other = window_sample(window, columns, (window)->first); \
         (other) < (window)->end; (other) = window_sample(window, columns, (other) + 1))

_Static_assert(offsetof(Body, velocity) == 8 && offsetof(Body, aim) == 16 &&
                   offsetof(Body, radius) == 24 && offsetof(Body, mode) == 30 &&
                   offsetof(Body, posture) == 31,
               "a body is read as two runs of four floats");

static inline LaneBits layers_load(const Columns *columns, uint32_t at)
{
    return columns->layer ? lanes_load_bits(columns->layer + at) : (LaneBits){0};
}

/* Keeps the lanes whose bodies collide with the other. It is free where there is one layer. */
static inline LaneBits layers_filter(LaneBits chosen, LaneBits layers, const Columns *columns,
                                     uint32_t other)
{
    return columns->layer ? chosen & ((layers & (int32_t)columns->layer[other]) != 0) : chosen;
}

/* From the second of those runs. */
static inline LaneBits mode_of(Quad intent)
{
    return (LaneBits)intent.d >> 16 & 0xff;
}

/* The bits of Row.active from the first to the last of the chosen lanes. */
static inline uint64_t stretch_lanes(const CrowdIndex *index, uint32_t at, LaneBits chosen)
{
    unsigned lanes = lanes_mask(chosen);
    const float *x = index->columns.x + at;
    return lanes ? stretch_span(index, x[__builtin_ctz(lanes)], x[31 - __builtin_clz(lanes)]) : 0;
}

/* As grid_open_radius, for a vector of bodies in row y that have yet to take their steps. */
static inline Lanes open_radii(const Crowd *crowd, int y, uint32_t at)
{
    const Columns *columns = &crowd->index->columns;
    if (crowd->index->has_classes) {
        Lanes radii = {0};
        EACH_LANE (lane) {
            const Body *body = &crowd->bodies[columns->slot[at + lane]];
            radii[lane] = grid_open_radius(body_grid(crowd, body), body->position);
        }
        return radii;
    }
    const Grid *grid = crowd->terrain->classes[CLASS_GROUND].grid;
    const uint8_t *clearance = grid->clearance + y * grid->map.width;
    LaneBits cells = __builtin_convertvector(lanes_load(columns->x + at), LaneBits);
    return __builtin_convertvector(lanes_look_up(clearance, cells) - 1, Lanes);
}

/* Bodies are in slot order, which the processor cannot foresee. */
static inline void prefetch_bodies(const Crowd *crowd, const SimSlot *slots)
{
    EACH_LANE (lane) {
        memory_prefetch(&crowd->bodies[slots[lane]]);
    }
}

void FOR_THIS_BUILD(crowd_load_row)(Crowd *crowd, int y, CrowdWorker *worker);
void FOR_THIS_BUILD(crowd_steer_row)(Crowd *crowd, int y, CrowdWorker *worker);
void FOR_THIS_BUILD(crowd_push_row)(Crowd *crowd, int y, CrowdWorker *worker);
void FOR_THIS_BUILD(crowd_search)(const CrowdIndex *index, CrowdSearch what, CrowdVisitor *visit,
                                  void *context);
float FOR_THIS_BUILD(crowd_standing_area)(const Crowd *crowd, CrowdCircle what);
bool FOR_THIS_BUILD(crowd_is_covered)(const Crowd *crowd, CrowdCircle what);

/* Keeps the lanes whose own steps are long for their size from passing firm bodies. */

void FOR_THIS_BUILD(crowd_block_lanes)(const Columns *columns, uint32_t at, LaneBits quick,
                                       const Windows *windows);

/* Gives `count` bodies of row y their steps. Returns where along it any of them changed. */
uint64_t FOR_THIS_BUILD(crowd_apply_lanes)(Crowd *crowd, int y, uint32_t at, uint32_t count,
                                           CrowdWorker *worker);

/* After its step, sends a parked body back to its place or lets it rest. */
void FOR_THIS_BUILD(crowd_keep_place)(Crowd *crowd, SimSlot slot, float pace);
