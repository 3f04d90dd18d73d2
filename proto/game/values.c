/* The values that the game's messages are made of. */
#include "proto/game.h"

#include "common/bits.h"

void write_signed(ByteWriter *out, int32_t value)
{
    write_varint(out, zigzag((uint32_t)value));
}

int32_t read_signed(ByteReader *in)
{
    return (int32_t)unzigzag(read_number(in));
}

uint32_t read_number(ByteReader *in)
{
    return (uint32_t)read_varint(in, UINT32_MAX);
}

void write_point(ByteWriter *out, Vec2 point)
{
    write_f32(out, point.x);
    write_f32(out, point.y);
}

Vec2 read_point(ByteReader *in)
{
    float x = read_f32(in);
    return vec2(x, read_f32(in));
}

void copy_clipped(char *out, size_t capacity, const char *text)
{
    size_t length = strlen(text);
    if (length >= capacity) {
        for (length = capacity - 1; length > 0 && (text[length] & 0xc0) == 0x80; length--) {
        }
    }
    memcpy(out, text, length);
    out[length] = '\0';
}
