/* Bit streams, each byte's lowest bit first. As with byte streams, a failure sticks. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "bit streams load and store little-endian words"
#endif

enum {
    BITS_MAX_WIDTH = 56,
    BITS_SLACK = 8 /* bytes at the end of a writer's buffer that it needs but never fills */
};

/* Small numbers of either sign become small: 0, -1, 1, -2... become 0, 1, 2, 3... */
static inline uint32_t zigzag(uint32_t twos_complement)
{
    return twos_complement << 1 ^ (0u - (twos_complement >> 31));
}

static inline uint32_t unzigzag(uint32_t value)
{
    return value >> 1 ^ (0u - (value & 1));
}

typedef struct BitWriter {
    uint8_t *data;
    size_t size, limit; /* whole bytes */
    uint64_t pending;
    uint32_t pending_bits;
    bool failed;
} BitWriter;

static inline BitWriter bit_writer_over(uint8_t *buffer, size_t capacity)
{
    return (BitWriter){.data = buffer, .limit = capacity - BITS_SLACK};
}

/* `value` must fit in `width` bits. */
static inline void write_bits(BitWriter *writer, uint64_t value, uint32_t width)
{
    uint64_t pending = writer->pending | value << writer->pending_bits;
    uint32_t bits = writer->pending_bits + width;
    size_t size = writer->size + bits / 8;
    memcpy(writer->data + writer->size, &pending, sizeof pending);
    writer->pending = pending >> (bits & ~7u);
    writer->pending_bits = bits % 8;
    if (size > writer->limit) {
        writer->failed = true;
        return;
    }
    writer->size = size;
}

/* Pads the last byte with zeros, and returns how many there are. */
static inline size_t bit_writer_finish(BitWriter *writer)
{
    write_bits(writer, 0, (8 - writer->pending_bits) % 8);
    return writer->size;
}

/* A Rice code: value >> k as that many zeros and a one, then the value's low k bits. */
static inline void write_rice(BitWriter *writer, uint32_t value, uint32_t k)
{
    uint32_t zeros = value >> k;
    for (; zeros > 24 && !writer->failed; zeros -= 24) {
        write_bits(writer, 0, 24);
    }
    if (zeros <= 24) {
        uint64_t low = value & ((1u << k) - 1);
        write_bits(writer, (low << 1 | 1) << zeros, zeros + 1 + k);
    }
}

/* An exponential Golomb code, for a number whose size is hard to foresee. */
void write_golomb(BitWriter *writer, uint32_t value, uint32_t order);

typedef struct BitReader {
    const uint8_t *data;
    size_t size;
    size_t position; /* in bits */
    bool failed;
} BitReader;

static inline BitReader bit_reader_over(const uint8_t *data, size_t size)
{
    return (BitReader){.data = data, .size = size};
}

static inline bool bit_reader_is_spent(const BitReader *reader)
{
    return reader->position >= reader->size * 8;
}

/* Skips to the start of a byte. */
static inline void bit_reader_align(BitReader *reader)
{
    reader->position = (reader->position + 7) / 8 * 8;
}

/* Returns zero, for `return bit_reader_fail(reader)`. */
uint32_t bit_reader_fail(BitReader *reader);

uint32_t read_bits(BitReader *reader, uint32_t width);
/* These fail above `most`. */
uint32_t read_rice(BitReader *reader, uint32_t k, uint32_t most);
uint32_t read_golomb(BitReader *reader, uint32_t order, uint32_t most);
