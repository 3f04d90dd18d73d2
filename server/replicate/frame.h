/* Copies of a block as it was, kept for as long as any client may hold one, and shared by all. */
#pragma once

#include "proto/block.h"

/* In position steps, both ends included. */
typedef struct BoundingBox {
    uint16_t left, top, right, bottom;
} BoundingBox;

#define BOX_EMPTY ((BoundingBox){UINT16_MAX, UINT16_MAX, 0, 0})

static inline bool boxes_meet(BoundingBox a, BoundingBox b)
{
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

static inline BoundingBox box_join(BoundingBox a, BoundingBox b)
{
    return (BoundingBox){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                         a.right > b.right ? a.right : b.right,
                         a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline BoundingBox box_at(uint32_t x, uint32_t y)
{
    return (BoundingBox){(uint16_t)x, (uint16_t)y, (uint16_t)x, (uint16_t)y};
}

/* The longer side. Negative if it is empty. */
static inline int box_span(BoundingBox box)
{
    int width = box.right - box.left, height = box.bottom - box.top;
    return width > height ? width : height;
}

/* It does not change once it has been sent. */
typedef struct Frame {
    uint32_t references;
    BoundingBox box;
    uint64_t serial;     /* from 1; tells frames apart when their memory is reused */
    struct Frame *other; /* its coarse twin, or the next spare frame */
    uint32_t room;       /* for so many details */
    Block block;
} Frame;

/* A frame as the clients that decoded it know it, which makes it a baseline. */
typedef struct Baseline {
    uint32_t references;
    uint32_t number;      /* of its snapshot */
    uint64_t base_serial; /* with motion.span, this identifies the motion */
    Frame *frame;
    struct Baseline *next_spare;
    BlockMotion motion;
} Baseline;

/* Keeps what is released, so that a steady match allocates nothing. Zero is empty. */
typedef struct FramePool {
    Frame *frames;
    Baseline *baselines;
    uint64_t serial;
} FramePool;

/* Each comes with one reference. The caller fills in the block, or the rest of the baseline. */
Frame *frame_create(FramePool *pool, uint32_t details);
Baseline *baseline_create(FramePool *pool, Frame *frame);

/* NULL is safe. */
void frame_release(FramePool *pool, Frame *frame);
void baseline_release(FramePool *pool, Baseline *baseline);

/* It lives as long as `frame`. */
Frame *frame_coarse(FramePool *pool, Frame *frame);

void frame_pool_free(FramePool *pool);
