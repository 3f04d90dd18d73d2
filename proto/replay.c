#include "proto/replay.h"

#include "proto/checksum.h"

#include <errno.h>
#include <string.h>

/* The first byte is not text, and the last ones show a transfer that changed line endings. */
static const uint8_t signature[] = {0x89, 'M', 'P', 'L', 'A', 'Y', '\r', '\n'};

/* The head has a checksum of its own, or a damaged size would pass for a file cut short. */
enum {
    HEAD_CHECKED_SIZE = 13, /* kind, tick, the body's size and the body's checksum */
    HEAD_SIZE = HEAD_CHECKED_SIZE + 4,
    READ_STEP = 1 << 20
};

size_t replay_record_begin(ByteWriter *out)
{
    write_space(out, HEAD_SIZE);
    return out->size;
}

void replay_record_end(ByteWriter *out, size_t begun, ReplayKind kind, uint32_t tick)
{
    size_t size = out->size - begun;
    out->failed |= size > REPLAY_MAX_RECORD;
    if (out->failed) {
        return;
    }
    ByteWriter head = writer_over(out->data + begun - HEAD_SIZE, HEAD_SIZE);
    write_u8(&head, (uint8_t)kind);
    write_u32(&head, tick);
    write_u32(&head, (uint32_t)size);
    write_u32(&head, (uint32_t)checksum(out->data + begun, size));
    write_u32(&head, (uint32_t)checksum(head.data, HEAD_CHECKED_SIZE));
}

void replay_write_start(ByteWriter *out, uint32_t tick, const ReplayAbout *about)
{
    write_bytes(out, signature, sizeof signature);
    write_u32(out, REPLAY_FORMAT);

    size_t record = replay_record_begin(out);
    write_u32(out, about->tick_rate);
    write_u32(out, about->revision);
    write_string(out, about->version);
    write_string(out, about->name);
    replay_record_end(out, record, REPLAY_ABOUT, tick);
}

static bool stop(ReplayReader *reader, ReplayStatus status)
{
    reader->status = ferror(reader->file) ? REPLAY_DAMAGED : status;
    return false;
}

/* In steps, so that memory is taken only for bytes that the file really has. */
static bool read_body(ReplayReader *reader, size_t size)
{
    ByteWriter *buffer = &reader->buffer;
    buffer->size = 0;
    while (buffer->size < size) {
        size_t step = size - buffer->size < READ_STEP ? size - buffer->size : READ_STEP;
        uint8_t *space = write_space(buffer, step);
        if (!space || fread(space, step, 1, reader->file) != 1) {
            return stop(reader, space ? REPLAY_CUT : REPLAY_DAMAGED);
        }
    }
    return true;
}

/* After a power cut, some file systems leave zeroes where the last writes would have gone. */
static bool rest_is_zeroes(FILE *file)
{
    int byte;
    while ((byte = getc(file)) == 0) {
    }
    return byte == EOF;
}

static bool stop_at_fault(ReplayReader *reader, const uint8_t *bytes, size_t size)
{
    bool cut =
        size > 0 && bytes[size - 1] == 0 && getc(reader->file) == 0 && rest_is_zeroes(reader->file);
    return stop(reader, cut ? REPLAY_CUT : REPLAY_DAMAGED);
}

bool replay_read(ReplayReader *reader, ReplayRecord *record)
{
    uint8_t bytes[HEAD_SIZE];
    if (reader->status != REPLAY_READING) {
        return false;
    }
    if (fread(bytes, sizeof bytes, 1, reader->file) != 1) {
        return stop(reader, REPLAY_CUT);
    }
    ByteReader head = reader_over(bytes, sizeof bytes);
    record->kind = read_u8(&head);
    record->tick = read_u32(&head);
    uint32_t size = read_u32(&head);
    uint32_t sum = read_u32(&head);
    if (read_u32(&head) != (uint32_t)checksum(bytes, HEAD_CHECKED_SIZE)) {
        return stop_at_fault(reader, bytes, sizeof bytes);
    }
    if (size > REPLAY_MAX_RECORD || record->tick < reader->tick) {
        return stop(reader, REPLAY_DAMAGED);
    }
    if (!read_body(reader, size)) {
        return false;
    }
    record->body = reader_over(reader->buffer.data, size);
    if (sum != (uint32_t)checksum(record->body.data, size)) {
        return stop_at_fault(reader, record->body.data, size);
    }
    reader->tick = record->tick;
    return record->kind != REPLAY_END || stop(reader, REPLAY_WHOLE);
}

static bool read_signature(FILE *file, Error *err)
{
    uint8_t bytes[sizeof signature + sizeof(uint32_t)];
    ByteReader in = reader_over(bytes, fread(bytes, 1, sizeof bytes, file));
    if (ferror(file)) {
        return FAIL(err, "%s", strerror(errno));
    }
    const uint8_t *first = read_bytes(&in, sizeof signature);
    if (!first || memcmp(first, signature, sizeof signature - 2) != 0) {
        return FAIL(err, "not a Muster replay");
    }
    if (memcmp(first, signature, sizeof signature) != 0) {
        return FAIL(err, "the replay is damaged: it may have been copied as text");
    }
    uint32_t format = read_u32(&in);
    if (format > REPLAY_FORMAT) {
        return FAIL(err, "the replay is of format %u, newer than the %d that Muster %s reads",
                    format, REPLAY_FORMAT, MUSTER_VERSION);
    }
    return format > 0 || in.failed || FAIL(err, "the replay is damaged at its very start");
}

static bool read_about(ByteReader body, ReplayAbout *about)
{
    about->tick_rate = read_u32(&body);
    about->revision = read_u32(&body);
    read_string(&body, about->version, sizeof about->version);
    read_string(&body, about->name, sizeof about->name);
    return !body.failed && about->tick_rate > 0 && about->tick_rate <= REPLAY_MAX_TICK_RATE;
}

bool replay_reader_start(ReplayReader *reader, FILE *file, Error *err)
{
    *reader = (ReplayReader){.file = file};
    ReplayRecord first;
    if (!read_signature(file, err)) {
        return false;
    }
    if (!replay_read(reader, &first) || first.kind != REPLAY_ABOUT ||
        !read_about(first.body, &reader->about)) {
        return FAIL(err, "the replay is %s at its very start",
                    reader->status == REPLAY_CUT ? "cut short" : "damaged");
    }
    reader->first_tick = first.tick;
    return true;
}

void replay_reader_release(ReplayReader *reader)
{
    writer_free(&reader->buffer);
}

void replay_reader_seek(ReplayReader *reader, const fpos_t *place)
{
    reader->status = fsetpos(reader->file, place) == 0 ? REPLAY_READING : REPLAY_DAMAGED;
    reader->tick = reader->first_tick;
}
