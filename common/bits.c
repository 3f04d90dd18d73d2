#include "common/bits.h"

void write_golomb(BitWriter *writer, uint32_t value, uint32_t order)
{
    uint64_t biased = (uint64_t)value + (1u << order);
    uint32_t width = 63 - (uint32_t)__builtin_clzll(biased);
    write_rice(writer, width - order, 0);
    write_bits(writer, biased - ((uint64_t)1 << width), width);
}

uint32_t bit_reader_fail(BitReader *reader)
{
    reader->failed = true;
    reader->position = reader->size * 8;
    return 0;
}

/* At least the next BITS_MAX_WIDTH bits, with zeros past the end. */
static uint64_t peek(const BitReader *reader)
{
    size_t byte = reader->position / 8;
    uint64_t word = 0;
    if (reader->size - byte >= sizeof word) {
        memcpy(&word, reader->data + byte, sizeof word);
    } else if (byte < reader->size) {
        memcpy(&word, reader->data + byte, reader->size - byte);
    }
    return word >> reader->position % 8;
}

uint32_t read_bits(BitReader *reader, uint32_t width)
{
    if (width > reader->size * 8 - reader->position) {
        return bit_reader_fail(reader);
    }
    uint64_t bits = peek(reader) & (((uint64_t)1 << width) - 1);
    reader->position += width;
    return (uint32_t)bits;
}

static uint64_t read_zeros(BitReader *reader)
{
    size_t start = reader->position;
    for (uint64_t word; !bit_reader_is_spent(reader); reader->position += BITS_MAX_WIDTH) {
        if ((word = peek(reader)) != 0) {
            reader->position += (size_t)__builtin_ctzll(word) + 1;
            return reader->position - start - 1;
        }
    }
    return bit_reader_fail(reader);
}

uint32_t read_rice(BitReader *reader, uint32_t k, uint32_t most)
{
    uint64_t high = read_zeros(reader);
    if (high > most >> k) {
        return bit_reader_fail(reader);
    }
    uint64_t value = high << k | (k ? read_bits(reader, k) : 0);
    return value <= most ? (uint32_t)value : bit_reader_fail(reader);
}

uint32_t read_golomb(BitReader *reader, uint32_t order, uint32_t most)
{
    uint32_t width = read_rice(reader, 0, 32 - order) + order;
    uint64_t value = ((uint64_t)1 << width) + read_bits(reader, width) - (1u << order);
    return value <= most ? (uint32_t)value : bit_reader_fail(reader);
}
