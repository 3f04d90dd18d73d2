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
    BLOCK_UNIT_BITS = UNIT_FIELD_TABLE(PLAIN_BITS, PACKED_BITS),
    BLOCK_COLUMN_BITS = 13, /* the most that a column takes besides its values */
    BLOCK_ROOM_BITS = 8 * BLOCK_SAFE_SIZE - 64 - BLOCK_COLUMN_BITS * FIELD_COUNT,
    /* So many units with no details always fit when coded with no baseline. */
    BLOCK_SAFE_UNITS = BLOCK_ROOM_BITS / BLOCK_UNIT_BITS,

    /* Details are the columns whose meaning the definitions give, for each type of unit. */
    BLOCK_FIRST_DETAIL = 16, /* on the wire, so that the table of fields can grow */
    BLOCK_MAX_DETAILS = 64,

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

/* One that is kept is allocated with only block_size bytes. Copy it with block_copy. */
typedef struct Block {
    uint32_t count;
    uint16_t details; /* the columns after the fields that it holds; any later ones are zeros */
    bool coarse;      /* every position is a cell's centre */
    uint32_t fields[FIELD_COUNT + BLOCK_MAX_DETAILS][BLOCK_MAX_UNITS];
} Block;

static inline size_t block_size(uint32_t details)
{
    return offsetof(Block, fields) + (FIELD_COUNT + details) * sizeof(uint32_t[BLOCK_MAX_UNITS]);
}

static inline void block_copy(Block *to, const Block *from)
{
    memcpy(to, from, block_size(from->details));
}

/* As BLOCK_SAFE_UNITS, for units with details of these widths in bits. */
uint32_t block_safe_units(const uint8_t *widths, uint32_t details);

static inline void block_set_unit(Block *block, uint32_t place, const uint32_t fields[FIELD_COUNT])
{
#pragma GCC unroll 16
    for (uint32_t field = 0; field < FIELD_COUNT; field++) {
        block->fields[field][place] = fields[field];
    }
}

static inline void block_set_details(Block *block, uint32_t place, const uint32_t *details)
{
    for (uint32_t column = 0; column < block->details; column++) {
        block->fields[FIELD_COUNT + column][place] = details[column];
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
