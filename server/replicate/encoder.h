/*
 * Codes each block once a snapshot for each baseline that clients hold. Those with like round trips
 * hold the same ones, so most of them only copy bytes.
 */
#pragma once

#include "picture.h"

typedef struct Encoding {
    Edition *edition; /* what a client will hold */
    uint32_t start, size;
    uint32_t next; /* one past the index of the same group's next; Outline.encodings is the first */

    /* The baseline that it was asked for, or zeros. */
    uint64_t base_serial, base_base_serial;
    uint32_t base_number, base_span;
    bool coarse;
} Encoding;

/* Zero is empty. */
typedef struct Encoder {
    ARRAY(Encoding) encodings;
    ARRAY(uint8_t) bytes;
} Encoder;

/*
 * Valid until the next call. `baseline` may be NULL, and is ignored if the difference from it would
 * not fit a datagram: the edition's motion then has no span.
 */
const Encoding *encoder_encode(Encoder *encoder, Picture *picture, uint32_t group, bool coarse,
                               const Edition *baseline);

/* After each snapshot. */
void encoder_clear(Encoder *encoder, FramePool *pool);
void encoder_free(Encoder *encoder);
