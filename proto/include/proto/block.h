/*
 * The snapshot codec. Units travel in blocks of neighbours, each coded against a copy of that block
 * which the client has acknowledged: who left, how the others differ from a prediction, who came.
 * It uses integers alone, so any language can match it.
 */
#pragma once

#include "common/bits.h"
#include "common/cells.h"
#include "common/unit_fields.h"

#define AS_ENUM(column, ...) column,
typedef enum UnitField {
    UNIT_FIELD_TABLE(AS_ENUM, AS_ENUM) FIELD_COUNT
} UnitField;
#undef AS_ENUM

/* A difference takes a bit more than a value, and its code one more. */
/* NOLINTBEGIN(bugprone-macro-parentheses): terms of a sum */
#define PACKED_BITS(column, bits) +(bits) + 2
#define PLAIN_BITS(column, bits, ...) +(bits) + 2
/* NOLINTEND(bugprone-macro-parentheses) */

enum {
    BLOCK_MAX_UNITS = 64,
    BLOCK_SAFE_SIZE = 1104, /* bytes, which fit a datagram */
    BLOCK_HEADER_BITS = 64 + 13 * FIELD_COUNT,
    /* So many units always fit when coded with no baseline. */
    BLOCK_SAFE_UNITS =
        (8 * BLOCK_SAFE_SIZE - BLOCK_HEADER_BITS) / (UNIT_FIELD_TABLE(PLAIN_BITS, PACKED_BITS)),
    BLOCK_MAX_INDEX = (1 << 21) - 1,
    BLOCK_HISTORY = 32, /* copies that a client keeps of a block, besides its baseline */

    POSITION_STEPS = 8, /* to a cell */
    POSITION_MAX = MAP_MAX_SIDE * POSITION_STEPS,
    FACING_STEPS = 64 /* to a turn */
};

/* FIELD_FLAGS */
enum {
    UNIT_FLAG_DEAD = 1,
    UNIT_STANCE_SHIFT = 1,
    UNIT_STANCE_MASK = 3
};

typedef struct Block {
    uint32_t count;
    bool coarse; /* every position is a cell's centre */
    uint32_t fields[FIELD_COUNT][BLOCK_MAX_UNITS];
} Block;

static inline void block_set_unit(Block *block, uint32_t place, const uint32_t fields[FIELD_COUNT])
{
#pragma GCC unroll 16
    for (uint32_t field = 0; field < FIELD_COUNT; field++) {
        block->fields[field][place] = fields[field];
    }
}

/* How far each unit of a block had come since that block's own baseline. */
typedef struct BlockMotion {
    uint32_t span; /* snapshots; zero if it had none */
    int32_t steps[2][BLOCK_MAX_UNITS];
} BlockMotion;

typedef struct BlockHeader {
    uint32_t index;
    uint32_t age; /* snapshots since the baseline; zero for none */
} BlockHeader;

/* Ignored when the age is zero. */
typedef struct BlockBaseline {
    const Block *block;
    const BlockMotion *motion;
} BlockBaseline;

/* Ends on a whole byte. `motion` becomes what the reader will get. */
void block_write(BitWriter *out, BlockHeader header, BlockBaseline baseline, const Block *block,
                 BlockMotion *motion);

/* Read the header, look up the baseline that it names, and then read the rest. */
BlockHeader block_read_header(BitReader *in);
void block_read(BitReader *in, BlockHeader header, BlockBaseline baseline, Block *block,
                BlockMotion *motion);

/* The same units with no facing, at the centres of their cells. */
void block_coarsen(const Block *fine, Block *coarse);

bool blocks_equal(const Block *a, const Block *b);
