/* The copies of each block that the server may yet name as a baseline. */
#pragma once

#include "tracks.h"

/* Zero is empty. */
typedef struct Blocks {
    struct BlockCopy **newest; /* by index */
    uint32_t count;
    struct BlockCopy *spare;
    struct BlockCopy *decoded; /* has room for any block */
} Blocks;

typedef enum Decoding {
    DECODED,
    TOO_LATE, /* its baseline has been dropped */
    MALFORMED,
    OUT_OF_MEMORY
} Decoding;

/* Decodes the blocks of one snapshot message, and passes on those that are the newest. */
Decoding blocks_decode(Blocks *blocks, ByteReader body, uint32_t number, Tracks *tracks,
                       const SnapshotTiming *timing);
void blocks_free(Blocks *blocks);
