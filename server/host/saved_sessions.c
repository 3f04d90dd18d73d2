/*
 * What the host adds to a save: the match's options, its seats' tickets and its spent tokens. Each
 * record is a blob, so that a later release can add fields to its end.
 */
#include "internal.h"

enum {
    SESSIONS_FORMAT = 1
};

static void flush_record(ByteWriter *out, ByteWriter *record)
{
    write_blob(out, record->data, record->size);
    out->failed |= record->failed;
    record->size = 0;
}

static void write_settings(ByteWriter *out, const HostedMatch *hosted)
{
    write_u8(out, hosted->standing);
    write_varint(out, hosted->options.snapshot_rate);
    write_varint(out, hosted->options.budget);
    write_varint(out, hosted->options.max_watchers);
    write_u8(out, hosted->options.spectators);
    write_u8(out, hosted->options.debug);
}

static void read_settings(ByteReader *in, SavedSessions *saved)
{
    saved->standing = read_varint(in, 1);
    saved->options.snapshot_rate = read_varint(in, MATCH_MAX_SNAPSHOT_RATE);
    saved->options.budget = read_varint(in, UINT32_MAX);
    saved->options.max_watchers = read_varint(in, NET_MAX_SLOTS);
    saved->options.spectators = (Spectators)read_varint(in, SPECTATORS_REFUSED);
    saved->options.debug = read_varint(in, 1);
}

static void write_session(ByteWriter *out, const HostSession *session)
{
    write_u32(out, session->member);
    write_string(out, session->name);
    write_u8(out, session->tickets.sealed);
    write_u32(out, session->tickets.oldest);
    write_u32(out, session->tickets.newest);
    write_bytes(out, session->tickets.key, SECRET_SIZE);
}

static void read_session(ByteReader *in, SavedSessions *saved)
{
    HostSession *session = memory_alloc(1, sizeof *session);
    ARRAY_PUSH(&saved->sessions, session);
    session->member = read_u32(in);
    read_string(in, session->name, NAME_SIZE);
    session->tickets.sealed = read_varint(in, 1);
    session->tickets.oldest = read_u32(in);
    session->tickets.newest = read_u32(in);
    const uint8_t *key = read_bytes(in, SECRET_SIZE);
    if (key) {
        memcpy(session->tickets.key, key, SECRET_SIZE);
    }
}

static void read_spent(ByteReader *in, SavedSessions *saved)
{
    SpentToken spent = {.expires = read_u64(in)};
    const uint8_t *nonce = read_bytes(in, TOKEN_NONCE_SIZE);
    if (nonce) {
        memcpy(spent.nonce, nonce, TOKEN_NONCE_SIZE);
        ARRAY_PUSH(&saved->spent, spent);
    }
}

/* A list of records ends with an empty one. */
void saved_sessions_write(const HostedMatch *hosted, ByteWriter *out)
{
    ByteWriter record = {0};
    write_varint(out, SESSIONS_FORMAT);
    write_settings(&record, hosted);
    flush_record(out, &record);
    match_save_members(hosted->match, &record);
    flush_record(out, &record);

    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        if (hosted->sessions.items[i]->member != 0) {
            write_session(&record, hosted->sessions.items[i]);
            flush_record(out, &record);
        }
    }
    flush_record(out, &record);

    const SpentTokens *spent = &hosted->host->spent;
    for (uint32_t i = 0; i < spent->count; i++) {
        if (strcmp(spent->items[i].match, hosted->name) == 0) {
            write_u64(&record, spent->items[i].expires);
            write_bytes(&record, spent->items[i].nonce, TOKEN_NONCE_SIZE);
            flush_record(out, &record);
        }
    }
    flush_record(out, &record);
    writer_free(&record);
}

static void read_list(ByteReader *in, void (*read_one)(ByteReader *, SavedSessions *),
                      SavedSessions *saved)
{
    for (ByteReader record; (record = read_blob(in)).left > 0 && !in->failed;) {
        read_one(&record, saved);
        in->failed |= record.failed;
    }
}

bool saved_sessions_read(ByteReader in, SavedSessions *saved, Error *err)
{
    *saved = (SavedSessions){0};
    saved->newer = read_varint(&in, UINT32_MAX) > SESSIONS_FORMAT;
    if (saved->newer) {
        return FAIL(err, "its seats were saved by a newer release");
    }
    ByteReader settings = read_blob(&in);
    read_settings(&settings, saved);
    saved->members = read_blob(&in);
    read_list(&in, read_session, saved);
    read_list(&in, read_spent, saved);
    return !(in.failed || settings.failed) || FAIL(err, "its list of seats is damaged");
}

void saved_sessions_free(SavedSessions *saved)
{
    sessions_free(&saved->sessions);
    free(saved->spent.items);
    *saved = (SavedSessions){0};
}
