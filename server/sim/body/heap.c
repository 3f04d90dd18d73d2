/*
 * In a heap every body touches every other, which would cost the square of their number. So where
 * a segment holds far more than fit, others notice only an even sample of its bodies. Pushes are
 * averaged and capped, so a sample gives much the same one.
 *
 * A sample depends on its own segment alone. Whatever changes it therefore also makes that stretch
 * active, and skipping the others stays exact.
 */
#include "move.h"

/* The least size of a body of the usual radius. Larger ones count as this. */
#define USUAL_SIZE 0.39f

enum {
    /* Each is sampled apart, so that a swarm of fliers or walkers opens no gap in a rank. */
    KINDS = 4,
    NO_KIND = KINDS
};

/* The dead and ghosts have none. */
static unsigned kind_of(const Columns *columns, uint32_t at)
{
    uint32_t layer = columns->layer ? columns->layer[at] : LAYER_OF_SURFACE;
    if (columns->size[at] < 0 || layer == LAYER_OF_GHOSTS) {
        return NO_KIND;
    }
    return 2 * (layer == LAYER_OF_AIR) + (columns->standing_radius[at] > 0);
}

/* Returns the first sample from the segment's start on, given the first after its end. */
static uint32_t sample_segment(const Columns *columns, uint32_t start, uint32_t end, uint32_t next)
{
    float bodies[KINDS + 1] = {0};
    for (uint32_t at = start; end - start > HEAP_BODIES && at < end; at++) {
        float size = float_min(columns->size[at] * (1 / USUAL_SIZE), 1);
        bodies[kind_of(columns, at)] += size * size;
    }
    uint32_t stride[KINDS + 1], wait[KINDS + 1];
    for (unsigned kind = 0; kind < KINDS; kind++) {
        stride[kind] = bodies[kind] > HEAP_BODIES ? (uint32_t)(bodies[kind] / HEAP_BODIES) + 1 : 1;
        wait[kind] = stride[kind] / 2;
    }
    stride[NO_KIND] = wait[NO_KIND] = UINT32_MAX;
    for (uint32_t at = end; at-- > start;) {
        unsigned kind = kind_of(columns, at);
        if (wait[kind]-- == 0) {
            wait[kind] = stride[kind] - 1;
            next = at;
        }
        columns->next_sample[at] = next;
    }
    return next;
}

void heap_sample_row(CrowdIndex *index, int y)
{
    const Row *row = &index->rows[y];
    const Segment *segments = row_segments(index, y);
    uint32_t next = row->start + row->count;
    for (int i = index->segments_per_row - 1; i > 0; i--) {
        if (segments[i - 1].start < segments[i].start) {
            next = sample_segment(&index->columns, row->start + segments[i - 1].start,
                                  row->start + segments[i].start, next);
        }
    }
}
