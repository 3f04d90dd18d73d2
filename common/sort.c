#include "common/sort.h"

#include <stdbool.h>

/* The first key from `at` on that is less than the one before it. */
static inline size_t skip_sorted(const uint64_t *keys, size_t at, size_t count)
{
    while (at + 4 <= count && keys[at - 1] <= keys[at] && keys[at] <= keys[at + 1] &&
           keys[at + 1] <= keys[at + 2] && keys[at + 2] <= keys[at + 3]) {
        at += 4;
    }
    while (at < count && keys[at - 1] <= keys[at]) {
        at++;
    }
    return at;
}

/* Gives up, leaving a permutation, once a radix sort would have been quicker. */
static bool insertion_sort(uint64_t *keys, size_t count)
{
    size_t moves = 0, most_moves = 1024 + 4 * count;
    for (size_t next = 1; (next = skip_sorted(keys, next, count)) < count; next++) {
        uint64_t key = keys[next];
        size_t at = next;
        for (; at > 0 && keys[at - 1] > key; at--) {
            keys[at] = keys[at - 1];
        }
        keys[at] = key;
        moves += next - at;
        if (moves > most_moves) {
            return false;
        }
    }
    return true;
}

static void distribute(const uint64_t *from, uint64_t *to, size_t count, unsigned shift)
{
    uint32_t starts[257] = {0};
    for (size_t i = 0; i < count; i++) {
        starts[(from[i] >> shift & 0xff) + 1]++;
    }
    for (size_t digit = 1; digit < 256; digit++) {
        starts[digit] += starts[digit - 1];
    }
    for (size_t i = 0; i < count; i++) {
        to[starts[from[i] >> shift & 0xff]++] = from[i];
    }
}

static void radix_sort(uint64_t *keys, uint64_t *spare, size_t count, unsigned lowest_bit)
{
    uint64_t varying = 0;
    for (size_t i = 1; i < count; i++) {
        varying |= keys[i] ^ keys[0];
    }
    uint64_t *from = keys, *to = spare;
    for (unsigned shift = lowest_bit; shift < 64; shift += 8) {
        if (varying >> shift & 0xff) {
            distribute(from, to, count, shift);
            uint64_t *sorted = to;
            to = from;
            from = sorted;
        }
    }
    if (from != keys) {
        memcpy(keys, from, count * sizeof *keys);
    }
}

/* The low half is usually an index, which ties already have in order. */
void sort_keys(uint64_t *keys, uint64_t *spare, size_t count)
{
    if (insertion_sort(keys, count)) {
        return;
    }
    radix_sort(keys, spare, count, 32);
    if (!insertion_sort(keys, count)) {
        radix_sort(keys, spare, count, 0);
    }
}

uint32_t sort_search(const void *rows, uint32_t count, size_t row_size, uint32_t mask, uint32_t key)
{
    uint32_t low = 0;
    while (low < count) {
        uint32_t middle = (low + count) / 2, found;
        memcpy(&found, (const char *)rows + middle * row_size, sizeof found);
        low = (found & mask) < key ? middle + 1 : low;
        count = (found & mask) < key ? count : middle;
    }
    return low;
}
