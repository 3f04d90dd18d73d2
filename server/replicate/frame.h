/* Copies of a block as it was, kept for as long as any client may hold one, and shared by all. */
#pragma once

#include "proto/block.h"

/* In position steps, both ends included. */
typedef struct Box {
    uint16_t left, top, right, bottom;
} Box;

#define BOX_EMPTY ((Box){UINT16_MAX, UINT16_MAX, 0, 0})

static inline bool boxes_meet(Box a, Box b)
{
    return (a.left <= b.right) & (b.left <= a.right) & (a.top <= b.bottom) & (b.top <= a.bottom);
}

static inline Box box_join(Box a, Box b)
{
    return (Box){a.left < b.left ? a.left : b.left, a.top < b.top ? a.top : b.top,
                 a.right > b.right ? a.right : b.right, a.bottom > b.bottom ? a.bottom : b.bottom};
}

static inline Box box_at(uint32_t x, uint32_t y)
{
    return (Box){(uint16_t)x, (uint16_t)y, (uint16_t)x, (uint16_t)y};
}

/* The longer side. Negative if it is empty. */
static inline int box_span(Box box)
{
    int width = box.right - box.left, height = box.bottom - box.top;
    return width > height ? width : height;
}

/* It does not change once it has been sent. */
typedef struct Frame {
    uint32_t references;
    Box box;
    uint64_t serial;     /* from 1; tells frames apart when their memory is reused */
    struct Frame *other; /* its coarse twin, or the next spare frame */
    Block block;
} Frame;

/* A frame as the clients that decoded it know it, which makes it a baseline. */
typedef struct Edition {
    uint32_t references;
    uint32_t number;      /* of its snapshot */
    uint64_t base_serial; /* with motion.span, this identifies the motion */
    Frame *frame;
    struct Edition *next_spare;
    BlockMotion motion;
} Edition;

/* Keeps what is released, so that a steady match allocates nothing. Zero is empty. */
typedef struct FramePool {
    Frame *frames;
    Edition *editions;
    uint64_t serial;
} FramePool;

/* Each comes with one reference. The caller fills in the block, or the rest of the edition. */
Frame *frame_create(FramePool *pool);
Edition *edition_create(FramePool *pool, Frame *frame);

/* NULL is safe. */
void frame_release(FramePool *pool, Frame *frame);
void edition_release(FramePool *pool, Edition *edition);

/* It lives as long as `frame`. */
Frame *frame_coarse(FramePool *pool, Frame *frame);

void frame_pool_free(FramePool *pool);
