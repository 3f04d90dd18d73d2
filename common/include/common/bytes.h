/*
 * Little-endian byte streams. A failure sticks, and later calls do nothing or return zero, so a
 * caller reads or writes a whole record and checks `failed` once.
 */
#pragma once

#include "common/error.h"
#include "common/vec2.h"

#include <stddef.h>
#include <stdint.h>

/* Zero is an empty writer that grows; release it with writer_free. */
typedef struct ByteWriter {
    uint8_t *data;
    size_t size, capacity;
    bool fixed;  /* the caller owns `data`, and it does not grow */
    bool failed; /* out of room or memory */
} ByteWriter;

ByteWriter writer_over(void *buffer, size_t capacity);
void writer_free(ByteWriter *writer);

/* Appends `size` bytes for the caller to fill. NULL on failure. */
uint8_t *write_space(ByteWriter *writer, size_t size);
void write_bytes(ByteWriter *writer, const void *data, size_t size);
void write_u8(ByteWriter *writer, uint8_t value);
void write_u32(ByteWriter *writer, uint32_t value);
void write_u64(ByteWriter *writer, uint64_t value);
void write_f32(ByteWriter *writer, float value);
/* Seven bits a byte, lowest first; the top bit says that more follow. */
void write_varint(ByteWriter *writer, uint64_t value);
/* The varint of its zigzag. */
void write_signed(ByteWriter *writer, int32_t value);
void write_point(ByteWriter *writer, Vec2 point);
/* A varint length, then the bytes. */
void write_blob(ByteWriter *writer, const void *data, size_t size);
void write_string(ByteWriter *writer, const char *text);
/* Appends text. A NUL follows it in `data` but does not count in `size`. */
PRINTF_LIKE(2, 3) void write_format(ByteWriter *writer, const char *format, ...);

typedef struct ByteReader {
    const uint8_t *data; /* the next byte */
    size_t left;
    bool failed;
} ByteReader;

ByteReader reader_over(const void *data, size_t size);

/* The next `size` bytes, in place. NULL on failure. */
const uint8_t *read_bytes(ByteReader *reader, size_t size);
void read_into(ByteReader *reader, void *out, size_t size);
uint8_t read_u8(ByteReader *reader);
uint16_t read_u16(ByteReader *reader);
uint32_t read_u32(ByteReader *reader);
uint64_t read_u64(ByteReader *reader);
/* Fails on NaN and infinities. */
float read_f32(ByteReader *reader);
/* Fails above `most`. */
uint64_t read_varint(ByteReader *reader, uint64_t most);
uint32_t read_number(ByteReader *reader);
int32_t read_signed(ByteReader *reader);
Vec2 read_point(ByteReader *reader);
ByteReader read_blob(ByteReader *reader);
/* Fails if the text holds a NUL or does not fit with its terminator. */
void read_string(ByteReader *reader, char *out, size_t capacity);
