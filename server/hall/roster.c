/*
 * What the hall adds to a save: the match's options, its seats' tickets and its spent tokens. Each
 * record is a blob, so that a later release can add fields to its end.
 */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    ROSTER_FORMAT = 1
};

static void flush_record(ByteWriter *out, ByteWriter *record)
{
    write_blob(out, record->data, record->size);
    record->size = 0;
}

static void write_settings(ByteWriter *out, const Room *room)
{
    write_u8(out, room->standing);
    write_varint(out, room->options.snapshot_rate);
    write_varint(out, room->options.budget);
    write_varint(out, room->options.max_watchers);
    write_u8(out, room->options.spectators);
    write_u8(out, room->options.debug);
}

static void read_settings(ByteReader *in, Roster *roster)
{
    roster->standing = read_varint(in, 1);
    roster->options.snapshot_rate = read_varint(in, MATCH_MAX_SNAPSHOT_RATE);
    roster->options.budget = read_varint(in, UINT32_MAX);
    roster->options.max_watchers = read_varint(in, NET_MAX_SLOTS);
    roster->options.spectators = (Spectators)read_varint(in, SPECTATORS_REFUSED);
    roster->options.debug = read_varint(in, 1);
}

static void write_guest(ByteWriter *out, const Guest *guest)
{
    write_u32(out, guest->member);
    write_string(out, guest->name);
    write_u8(out, guest->tickets.sealed);
    write_u32(out, guest->tickets.oldest);
    write_u32(out, guest->tickets.newest);
    write_bytes(out, guest->tickets.key, SECRET_SIZE);
}

static void read_guest(ByteReader *in, Roster *roster)
{
    Guest *guest = memory_alloc(1, sizeof *guest);
    ARRAY_PUSH(&roster->guests, guest);
    guest->member = read_u32(in);
    read_string(in, guest->name, NAME_SIZE);
    guest->tickets.sealed = read_varint(in, 1);
    guest->tickets.oldest = read_u32(in);
    guest->tickets.newest = read_u32(in);
    const uint8_t *key = read_bytes(in, SECRET_SIZE);
    if (key) {
        memcpy(guest->tickets.key, key, SECRET_SIZE);
    }
}

static void read_spent(ByteReader *in, Roster *roster)
{
    SpentToken spent = {.expires = read_u64(in)};
    const uint8_t *nonce = read_bytes(in, TOKEN_NONCE_SIZE);
    if (nonce) {
        memcpy(spent.nonce, nonce, TOKEN_NONCE_SIZE);
        ARRAY_PUSH(&roster->spent, spent);
    }
}

/* A list of records ends with an empty one. */
void roster_write(const Room *room, ByteWriter *out)
{
    ByteWriter record = {0};
    write_varint(out, ROSTER_FORMAT);
    write_settings(&record, room);
    flush_record(out, &record);
    match_save_members(room->match, &record);
    flush_record(out, &record);

    for (uint32_t i = 0; i < room->guests.count; i++) {
        write_guest(&record, room->guests.items[i]);
        flush_record(out, &record);
    }
    flush_record(out, &record);

    const SpentTokens *spent = &room->hall->spent;
    for (uint32_t i = 0; i < spent->count; i++) {
        if (strcmp(spent->items[i].match, room->name) == 0) {
            write_u64(&record, spent->items[i].expires);
            write_bytes(&record, spent->items[i].nonce, TOKEN_NONCE_SIZE);
            flush_record(out, &record);
        }
    }
    flush_record(out, &record);
    writer_free(&record);
}

static void read_list(ByteReader *in, void (*read_one)(ByteReader *, Roster *), Roster *roster)
{
    for (ByteReader record; (record = read_blob(in)).left > 0 && !in->failed;) {
        read_one(&record, roster);
        in->failed |= record.failed;
    }
}

bool roster_read(ByteReader in, Roster *roster, Error *err)
{
    *roster = (Roster){0};
    if (read_varint(&in, UINT32_MAX) > ROSTER_FORMAT) {
        return FAIL(err, "its seats were saved by a newer release");
    }
    ByteReader settings = read_blob(&in);
    read_settings(&settings, roster);
    roster->members = read_blob(&in);
    read_list(&in, read_guest, roster);
    read_list(&in, read_spent, roster);
    return !(in.failed || settings.failed) || FAIL(err, "its list of seats is damaged");
}

void roster_free(Roster *roster)
{
    guests_free(&roster->guests);
    free(roster->spent.items);
    *roster = (Roster){0};
}
