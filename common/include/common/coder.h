/*
 * Describes a record's layout once, for both writing and reading. Each macro takes a member of the
 * record, and writes it or assigns to it.
 */
#pragma once

#include "common/bytes.h"

/* One of the two is set. */
typedef struct Coder {
    ByteWriter *out;
    ByteReader *in;
} Coder;

#define CODE_AS(coder, member, write, read) \
    ((coder).in ? (void)((member) = (read)) : write((coder).out, member))

#define CODE_U8(coder, member) CODE_AS(coder, member, write_u8, read_u8((coder).in))
/* A byte whose other bits are reserved. */
#define CODE_BOOL(coder, member) CODE_AS(coder, member, write_u8, read_u8((coder).in) & 1)
#define CODE_UP_TO(coder, member, most) \
    CODE_AS(coder, member, write_varint, read_varint((coder).in, most))
#define CODE_NUMBER(coder, member) CODE_UP_TO(coder, member, UINT32_MAX)
#define CODE_SIGNED(coder, member) CODE_AS(coder, member, write_signed, read_signed((coder).in))
#define CODE_F32(coder, member) CODE_AS(coder, member, write_f32, read_f32((coder).in))
#define CODE_POINT(coder, member) CODE_AS(coder, member, write_point, read_point((coder).in))
#define CODE_TEXT(coder, array) \
    ((coder).in ? read_string((coder).in, array, sizeof(array)) : write_string((coder).out, array))
#define CODE_BYTES(coder, data, size) \
    ((coder).in ? read_into((coder).in, data, size) : write_bytes((coder).out, data, size))

/* For a member that follows from what was read. */
#define CODE_SET(coder, member, value) ((coder).in ? (void)((member) = (value)) : (void)0)

/* Whether a part that was added later follows. A writer says so; a reader finds out. */
static inline bool code_more(Coder coder, bool present)
{
    return coder.in ? coder.in->left > 0 : present;
}

/* Fails a reader unless what it has read is valid. */
static inline void code_check(Coder coder, bool valid)
{
    if (coder.in) {
        coder.in->failed |= !valid;
    }
}
