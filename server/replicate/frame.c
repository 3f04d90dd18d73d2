#include "frame.h"

#include "common/memory.h"

#include <stdlib.h>

Frame *frame_create(FramePool *pool)
{
    Frame *frame = pool->frames ? pool->frames : memory_alloc(1, sizeof *frame);
    pool->frames = frame->other;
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
        frame->other = frame_create(pool);
        frame->other->box = frame->box;
        block_coarsen(&frame->block, &frame->other->block);
    }
    return frame->other;
}

Edition *edition_create(FramePool *pool, Frame *frame)
{
    Edition *edition = pool->editions ? pool->editions : memory_alloc(1, sizeof *edition);
    pool->editions = edition->next_spare;
    edition->references = 1;
    edition->frame = frame;
    frame->references++;
    return edition;
}

void edition_release(FramePool *pool, Edition *edition)
{
    if (edition && --edition->references == 0) {
        frame_release(pool, edition->frame);
        edition->next_spare = pool->editions;
        pool->editions = edition;
    }
}

void frame_pool_free(FramePool *pool)
{
    for (Frame *next; pool->frames; pool->frames = next) {
        next = pool->frames->other;
        free(pool->frames);
    }
    for (Edition *next; pool->editions; pool->editions = next) {
        next = pool->editions->next_spare;
        free(pool->editions);
    }
}
