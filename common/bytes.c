#include "common/bytes.h"

#include "common/bits.h" /* which insists on a little-endian machine */
#include "common/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

ByteWriter writer_over(void *buffer, size_t capacity)
{
    return (ByteWriter){.data = buffer, .capacity = capacity, .fixed = true};
}

void writer_free(ByteWriter *writer)
{
    if (!writer->fixed) {
        free(writer->data);
    }
    *writer = (ByteWriter){0};
}

static bool grow(ByteWriter *writer, size_t more)
{
    if (writer->fixed || more > SIZE_MAX / 4 - writer->size) {
        return false;
    }
    size_t capacity = (writer->size + more) * 3 / 2 + 64;
    uint8_t *data = memory_try_resize(writer->data, capacity);
    if (data) {
        writer->data = data;
        writer->capacity = capacity;
    }
    return data != NULL;
}

uint8_t *write_space(ByteWriter *writer, size_t size)
{
    bool fits = writer->data && size <= writer->capacity - writer->size;
    if (writer->failed || !(fits || grow(writer, size))) {
        writer->failed = true;
        return NULL;
    }
    writer->size += size;
    return writer->data + writer->size - size;
}

void write_bytes(ByteWriter *writer, const void *data, size_t size)
{
    uint8_t *space = write_space(writer, size);
    if (space && size > 0) {
        memcpy(space, data, size);
    }
}

void write_u8(ByteWriter *writer, uint8_t value)
{
    uint8_t *space = write_space(writer, 1);
    if (space) {
        *space = value;
    }
}

void write_u32(ByteWriter *writer, uint32_t value)
{
    write_bytes(writer, &value, sizeof value);
}

void write_u64(ByteWriter *writer, uint64_t value)
{
    write_bytes(writer, &value, sizeof value);
}

void write_f32(ByteWriter *writer, float value)
{
    write_bytes(writer, &value, sizeof value);
}

void write_varint(ByteWriter *writer, uint64_t value)
{
    for (; value >= 0x80; value >>= 7) {
        write_u8(writer, (uint8_t)(value | 0x80));
    }
    write_u8(writer, (uint8_t)value);
}

void write_blob(ByteWriter *writer, const void *data, size_t size)
{
    write_varint(writer, size);
    write_bytes(writer, data, size);
}

void write_string(ByteWriter *writer, const char *text)
{
    write_blob(writer, text, strlen(text));
}

void write_format(ByteWriter *writer, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);

    writer->failed |= length < 0;
    uint8_t *space = write_space(writer, (size_t)length + 1);
    if (space) {
        va_start(args, format);
        vsnprintf((char *)space, (size_t)length + 1, format, args);
        va_end(args);
        writer->size--;
    }
}

ByteReader reader_over(const void *data, size_t size)
{
    return (ByteReader){.data = data ? data : "", .left = data ? size : 0};
}

static uint64_t fail(ByteReader *reader)
{
    reader->failed = true;
    reader->left = 0;
    return 0;
}

const uint8_t *read_bytes(ByteReader *reader, size_t size)
{
    if (reader->failed || size > reader->left) {
        fail(reader);
        return NULL;
    }
    reader->data += size;
    reader->left -= size;
    return reader->data - size;
}

static uint64_t read_integer(ByteReader *reader, size_t size)
{
    uint64_t value = 0;
    read_into(reader, &value, size);
    return value;
}

uint8_t read_u8(ByteReader *reader)
{
    const uint8_t *byte = read_bytes(reader, 1);
    return byte ? *byte : 0;
}

uint16_t read_u16(ByteReader *reader)
{
    return (uint16_t)read_integer(reader, sizeof(uint16_t));
}

uint32_t read_u32(ByteReader *reader)
{
    return (uint32_t)read_integer(reader, sizeof(uint32_t));
}

uint64_t read_u64(ByteReader *reader)
{
    return read_integer(reader, sizeof(uint64_t));
}

float read_f32(ByteReader *reader)
{
    float value = 0;
    read_into(reader, &value, sizeof value);
    return isfinite(value) ? value : (float)fail(reader);
}

uint64_t read_varint(ByteReader *reader, uint64_t most)
{
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64; shift += 7) {
        uint8_t byte = read_u8(reader);
        if (reader->failed || (shift == 63 && byte > 1)) {
            break;
        }
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value <= most ? value : fail(reader);
        }
    }
    return fail(reader);
}

ByteReader read_blob(ByteReader *reader)
{
    size_t size = read_varint(reader, reader->left);
    ByteReader blob = reader_over(read_bytes(reader, size), size);
    blob.failed = reader->failed;
    return blob;
}

void read_string(ByteReader *reader, char *out, size_t capacity)
{
    ByteReader text = read_blob(reader);
    if (text.left >= capacity || memchr(text.data, '\0', text.left)) {
        text.left = fail(reader);
    }
    memcpy(out, text.data, text.left);
    out[text.left] = '\0';
}

void write_signed(ByteWriter *writer, int32_t value)
{
    write_varint(writer, zigzag((uint32_t)value));
}

int32_t read_signed(ByteReader *reader)
{
    return (int32_t)unzigzag(read_number(reader));
}

uint32_t read_number(ByteReader *reader)
{
    return (uint32_t)read_varint(reader, UINT32_MAX);
}

void write_point(ByteWriter *writer, Vec2 point)
{
    write_f32(writer, point.x);
    write_f32(writer, point.y);
}

Vec2 read_point(ByteReader *reader)
{
    float x = read_f32(reader);
    return vec2(x, read_f32(reader));
}

void read_into(ByteReader *reader, void *out, size_t size)
{
    const uint8_t *bytes = read_bytes(reader, size);
    if (bytes) {
        memcpy(out, bytes, size);
    }
}
