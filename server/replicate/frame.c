#include "frame.h"

#include "common/memory.h"

#include <stdlib.h>

Frame *frame_create(FramePool *pool, uint32_t details)
{
    Frame *frame = pool->frames;
    pool->frames = frame ? frame->other : NULL;
    if (!frame || frame->room < details) {
        free(frame);
        frame = memory_alloc(1, offsetof(Frame, block) + block_size(details));
        frame->room = details;
    }
    frame->block.details = (uint16_t)details;
    frame->references = 1;
    frame->box = BOX_EMPTY;
    frame->serial = ++pool->serial;
    frame->other = NULL;
    frame->block.count = 0;
    frame->block.coarse = false;
    return frame;
}

void frame_release(FramePool *pool, Frame *frame)
{
    while (frame && --frame->references == 0) {
        Frame *twin = frame->other;
        frame->other = pool->frames;
        pool->frames = frame;
        frame = twin;
    }
}

Frame *frame_coarse(FramePool *pool, Frame *frame)
{
    if (!frame->other) {
        frame->other = frame_create(pool, frame->block.details);
        frame->other->box = frame->box;
        block_coarsen(&frame->block, &frame->other->block);
    }
    return frame->other;
}

Baseline *baseline_create(FramePool *pool, Frame *frame)
{
    Baseline *baseline = pool->baselines ? pool->baselines : memory_alloc(1, sizeof *baseline);
    pool->baselines = baseline->next_spare;
    baseline->references = 1;
    baseline->frame = frame;
    frame->references++;
    return baseline;
}

void baseline_release(FramePool *pool, Baseline *baseline)
{
    if (baseline && --baseline->references == 0) {
        frame_release(pool, baseline->frame);
        baseline->next_spare = pool->baselines;
        pool->baselines = baseline;
    }
}

void frame_pool_free(FramePool *pool)
{
    for (Frame *next; pool->frames; pool->frames = next) {
        next = pool->frames->other;
        free(pool->frames);
    }
    for (Baseline *next; pool->baselines; pool->baselines = next) {
        next = pool->baselines->next_spare;
        free(pool->baselines);
    }
}
