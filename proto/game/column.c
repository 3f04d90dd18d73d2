#include "proto/column.h"

enum {
    CODED = 1,  /* the first bit: not all zeros */
    SPARSE = 2, /* the second */
    MAX_K = 31
};

/* The best parameter for geometrically distributed values with this sum. */
static uint32_t rice_parameter(uint64_t sum, uint64_t count)
{
    uint32_t k = 0;
    while (k < MAX_K && 5 * sum + 2 * count > (10 * count << k)) {
        k++;
    }
    return k;
}

/* No less than the bits that they take. */
static uint64_t rice_cost(uint64_t sum, uint64_t count, uint32_t k)
{
    return count * (k + 1) + (sum >> k);
}

/* Both ends work this out, so it is not sent. */
static uint32_t gap_parameter(uint32_t count, uint32_t used)
{
    uint32_t k = 0;
    while (used << (k + 1) <= count - used) {
        k++;
    }
    return k;
}

/* The writers work on a copy, which the compiler can keep in registers. */
static void write_dense(BitWriter *out, const uint32_t *values, uint32_t count, uint32_t k)
{
    write_bits(out, CODED, 2);
    write_golomb(out, k, 0);
    BitWriter writer = *out;
    for (uint32_t i = 0; i < count; i++) {
        write_rice(&writer, values[i], k);
    }
    *out = writer;
}

static void write_sparse(BitWriter *out, const uint32_t *values, uint32_t count, uint32_t used,
                         uint32_t k)
{
    uint16_t places[COLUMN_MAX];
    for (uint32_t i = 0, found = 0; found < used; i++) {
        places[found] = (uint16_t)i;
        found += values[i] != 0;
    }
    write_bits(out, CODED | SPARSE, 2);
    write_golomb(out, k, 0);
    write_golomb(out, used - 1, 1);
    uint32_t gap_k = gap_parameter(count, used);
    BitWriter writer = *out;
    for (uint32_t i = 0, next = 0; i < used; next = places[i++] + 1u) {
        write_rice(&writer, places[i] - next, gap_k);
        write_rice(&writer, values[places[i]] - 1, k);
    }
    *out = writer;
}

void column_write(BitWriter *out, const uint32_t *values, uint32_t count)
{
    uint64_t sum = 0;
    uint32_t used = 0;
    for (uint32_t i = 0; i < count; i++) {
        sum += values[i];
        used += values[i] != 0;
    }
    if (used == 0) {
        write_bits(out, 0, 1);
        return;
    }
    uint32_t dense_k = rice_parameter(sum, count);
    uint32_t sparse_k = rice_parameter(sum - used, used);
    uint64_t used_cost = 2 * (32 - (uint32_t)__builtin_clz(used + 1)) - 2;
    uint64_t sparse_cost = used_cost + rice_cost(sum - used, used, sparse_k) +
                           rice_cost(count - used, used, gap_parameter(count, used));
    if (sparse_cost < rice_cost(sum, count, dense_k)) {
        write_sparse(out, values, count, used, sparse_k);
    } else {
        write_dense(out, values, count, dense_k);
    }
}

static void read_sparse(BitReader *in, uint32_t *values, uint32_t count, uint32_t k)
{
    uint32_t used = read_golomb(in, 1, count - 1) + 1;
    uint32_t gap_k = gap_parameter(count, used);
    for (uint32_t i = 0, next = 0; i < used; i++) {
        uint32_t place = next + read_rice(in, gap_k, count);
        if (place >= count) {
            bit_reader_fail(in);
            return;
        }
        values[place] = read_rice(in, k, UINT32_MAX - 1) + 1;
        next = place + 1;
    }
}

void column_read(BitReader *in, uint32_t *values, uint32_t count)
{
    memset(values, 0, count * sizeof *values);
    if (!read_bits(in, 1)) {
        return;
    }
    bool sparse = read_bits(in, 1);
    uint32_t k = read_golomb(in, 0, MAX_K);
    if (count == 0) {
        bit_reader_fail(in);
    } else if (sparse) {
        read_sparse(in, values, count, k);
    } else {
        for (uint32_t i = 0; i < count; i++) {
            values[i] = read_rice(in, k, UINT32_MAX);
        }
    }
}
