/* Walks along a row a vector at a time, leaping over those that are near none of some stretches. */
#pragma once

#include "index.h"
#include "simd.h"

typedef struct Cursor {
    const CrowdIndex *index;
    const Segment *segments;
    uint64_t stretches;
    float margin;
    uint32_t row_start, row_end;

    uint32_t at, end;  /* the current vector's bodies */
    float left, right; /* the x of the first and the last of them */
} Cursor;

/* Before the first vector that comes within `margin` of one of the stretches. */
static inline Cursor cursor_start(const CrowdIndex *index, int y, uint64_t stretches, float margin)
{
    const Row *row = &index->rows[y];
    return (Cursor){.index = index,
                    .segments = row_segments(index, y),
                    .stretches = stretches,
                    .margin = margin,
                    .row_start = row->start,
                    .row_end = row->start + row->count,
                    .end = row->start};
}

/* The first vector that can reach the next stretch to the right. */
static inline uint32_t cursor_landing(const Cursor *cursor)
{
    const CrowdIndex *index = cursor->index;
    uint64_t ahead = cursor->stretches & stretch_onward(index, cursor->right);
    if (!ahead) {
        return cursor->row_end;
    }
    float x = (float)(__builtin_ctzll(ahead) << index->stretch_shift) - cursor->margin;
    uint32_t first = cursor->segments[segment_at(index, x)].start;
    return cursor->row_start + first - first % LANE_COUNT;
}

static inline bool cursor_is_near(const Cursor *cursor)
{
    const CrowdIndex *index = cursor->index;
    return (cursor->stretches >> stretch_of(index, cursor->left) & 1) ||
           (cursor->stretches &
            stretch_span(index, cursor->left - cursor->margin, cursor->right + cursor->margin));
}

/* False at the end of the row. */
static inline bool cursor_next(Cursor *cursor)
{
    const CrowdIndex *index = cursor->index;
    for (cursor->at = cursor->end; cursor->at < cursor->row_end;
         cursor->at = u32_max(cursor->end, cursor_landing(cursor))) {
        cursor->end = u32_min(cursor->at + LANE_COUNT, cursor->row_end);
        cursor->left = index->columns.x[cursor->at];
        cursor->right = index->columns.x[cursor->end - 1];
        if (cursor_is_near(cursor)) {
            return true;
        }
    }
    return false;
}
