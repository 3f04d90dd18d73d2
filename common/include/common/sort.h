/* Sorting by 64-bit keys. With an index in the low bits no two are equal, so any sort agrees. */
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Orders by `value` and then by `index`. */
static inline uint64_t sort_key(float value, uint32_t index)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    bits = bits >> 31 ? ~bits : bits | 0x80000000u;
    return (uint64_t)bits << 32 | index;
}

static inline uint32_t sort_key_index(uint64_t key)
{
    return (uint32_t)key;
}

/* Ascending, in linear time, and quickest when nearly sorted. `spare` has room for as many. */
void sort_keys(uint64_t *keys, uint64_t *spare, size_t count);

/* Where a key is or would go, among rows that begin with 32 bits and rise by those under `mask`. */
uint32_t sort_search(const void *rows, uint32_t count, size_t row_size, uint32_t mask,
                     uint32_t key);
