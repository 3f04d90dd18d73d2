/*
 * Codes each block once a snapshot for each baseline that clients hold. Those with like round trips
 * hold the same ones, so most of them only copy bytes.
 */
#pragma once

#include "team_snapshot.h"

typedef struct CodedBlock {
    Baseline *baseline; /* what a client will hold */
    uint32_t start, size;
    uint32_t
        next; /* one past the index of the same group's next; GroupSummary.coded is the first */

    /* The baseline that it was asked for, or zeros. */
    uint64_t base_serial, base_base_serial;
    uint32_t base_number, base_span;
    bool coarse;
} CodedBlock;

/* Zero is empty. */
typedef struct Encoder {
    ARRAY(CodedBlock) coded;
    ARRAY(uint8_t) bytes;
} Encoder;

/*
 * Valid until the next call. `base` may be NULL, and is ignored if the difference from it would
 * not fit a datagram: the result's motion then has no span.
 */
const CodedBlock *encoder_encode(Encoder *encoder, TeamSnapshot *snapshot, uint32_t group,
                                 bool coarse, const Baseline *base);

/* After each snapshot. */
void encoder_clear(Encoder *encoder, FramePool *pool);
void encoder_free(Encoder *encoder);
