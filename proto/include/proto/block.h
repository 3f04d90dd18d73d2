/*
 * The snapshot codec. Units travel in blocks of neighbours, each coded against a copy of that block
 * which the client has acknowledged: who left, how the others differ from a prediction, who came.
 * It uses integers alone, so any language can match it.
 */
#pragma once

#include "common/bits.h"
#include "common/cells.h"

enum {
    BLOCK_MAX_UNITS = 64,
    BLOCK_SAFE_UNITS = 56,  /* so many always fit a datagram when coded with no baseline */
    BLOCK_SAFE_SIZE = 1104, /* in this many bytes */
    BLOCK_MAX_INDEX = (1 << 21) - 1,
    BLOCK_HISTORY = 32, /* copies that a client keeps of a block, besides its baseline */

    POSITION_STEPS = 8, /* to a cell */
    POSITION_MAX = MAP_MAX_SIDE * POSITION_STEPS,
    FACING_STEPS = 64 /* to a turn */
};

/* In the order of their columns. Those that change most come first; new ones go last. */
typedef enum UnitField {
    FIELD_X,
    FIELD_Y,
    FIELD_FACING,
    FIELD_STATE,
    FIELD_HP,
    FIELD_FLAGS,
    FIELD_TYPE,
    FIELD_TEAM,
    FIELD_OWNER,
    FIELD_ID,
    FIELD_COUNT
} UnitField;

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
typedef struct Baseline {
    const Block *block;
    const BlockMotion *motion;
} Baseline;

/* Ends on a whole byte. `motion` becomes what the reader will get. */
void block_write(BitWriter *out, BlockHeader header, Baseline baseline, const Block *block,
                 BlockMotion *motion);

/* Read the header, look up the baseline that it names, and then read the rest. */
BlockHeader block_read_header(BitReader *in);
void block_read(BitReader *in, BlockHeader header, Baseline baseline, Block *block,
                BlockMotion *motion);

/* The same units with no facing, at the centres of their cells. */
void block_coarsen(const Block *fine, Block *coarse);

bool blocks_equal(const Block *a, const Block *b);
