/*
 * A column is a list of numbers, mostly small, whose length both ends know. It is coded as all
 * zeros, as Rice codes, or as the places and values of those that are not zero, whichever is
 * shortest. It describes itself, so a reader can skip one that it has no use for.
 */
#pragma once

#include "common/bits.h"

enum {
    COLUMN_MAX = 512
};

/* No value takes more than one bit over the width of the largest, on average. */
void column_write(BitWriter *out, const uint32_t *values, uint32_t count);
void column_read(BitReader *in, uint32_t *values, uint32_t count);
