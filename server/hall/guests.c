/* Ties connections to a match's members, through arrivals, drops and returns. */
#include "internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    QUEUED_BYTES_MAX = 2 << 20 /* from one guest, while its match is busy */
};

Guest *guest_add(Room *room)
{
    Guest *guest = memory_alloc(1, sizeof *guest);
    guest->room = room;
    ARRAY_PUSH(&room->guests, guest);
    return guest;
}

static void guest_free(Guest *guest)
{
    secrets_wipe(guest, sizeof *guest);
    free(guest);
}

void guests_free(Guests *guests)
{
    for (uint32_t i = 0; i < guests->count; i++) {
        guest_free(guests->items[i]);
    }
    free(guests->items);
    *guests = (Guests){0};
}

Guest *guest_find(const Room *room, MemberId member)
{
    for (uint32_t i = 0; member != 0 && i < room->guests.count; i++) {
        if (room->guests.items[i]->member == member) {
            return room->guests.items[i];
        }
    }
    return NULL;
}

static void note_change(Guest *guest, GuestChange change)
{
    guest->change = change;
    guest->room->unsettled = true;
}

void guest_connect(Guest *guest, Connection *connection)
{
    if (guest->connection) {
        net_close(guest->connection, REASON_REPLACED, NULL);
    }
    guest->connection = connection;
    net_adopt(connection, guest);
    note_change(guest, GUEST_ARRIVED);
}

void guest_lost(void *owner, Reason reason)
{
    Guest *guest = owner;
    Room *room = guest->room;
    bool held = guest->member != 0 && reason_keeps_seat(reason);
    if (guest->member != 0) {
        log_write(room->hall->log, LOG_INFO, room->name, "%s %u %s: %s", role_name(guest->role),
                  guest->member, held ? "is away" : "is gone", reason_text(reason));
    } else if (guest->tickets.sealed) {
        spent_remove(&room->hall->spent, guest->token_nonce); /* it bought nothing */
    }
    guest->connection = NULL;
    guest->away_since_us = room->hall->now_us;
    note_change(guest, held ? GUEST_DROPPED : GUEST_LEFT);
}

void guest_dismiss(Guest *guest, Reason reason, const char *text)
{
    if (guest->connection) {
        net_close(guest->connection, reason, text);
        guest_lost(guest, reason);
    } else if (!reason_keeps_seat(reason)) {
        note_change(guest, GUEST_LEFT);
    }
}

void guest_received(void *owner, Channel channel, const uint8_t *packet, size_t size)
{
    Guest *guest = owner;
    guest->tickets.oldest = guest->tickets.newest; /* it would not send without its welcome */
    guest->queued_bytes += size;
    if (guest->queued_bytes > QUEUED_BYTES_MAX) {
        guest_dismiss(guest, REASON_BACKLOG, "the match is not keeping up with this client");
        return;
    }
    ByteWriter *inbox = &guest->room->inbox;
    write_u32(inbox, guest->member);
    write_u8(inbox, channel);
    write_blob(inbox, packet, size);
}

void inbox_deliver(Match *match, ByteWriter *inbox)
{
    for (ByteReader in = reader_over(inbox->data, inbox->size); in.left > 0;) {
        MemberId member = read_u32(&in);
        Channel channel = read_u8(&in);
        ByteReader packet = read_blob(&in);
        match_receive(match, member, channel, packet.data, packet.left);
    }
    inbox->size = 0;
}

void guest_describe(Guest *guest)
{
    const Match *match = guest->room->match;
    MemberView view;
    if (match_find_member(match, guest->member, &view)) {
        const SimDefs *defs = sim_defs(match_world(match));
        guest->role = view.role;
        guest->seat = view.seat;
        copy_name(guest->team, view.team == SIM_NO_TEAM ? "" : defs->teams[view.team].name,
                  SIZE_MAX);
    }
}

static Reason find_seat(Guest *guest)
{
    Room *room = guest->room;
    if (guest->member != 0) {
        return match_rejoin(room->match, guest->member) ? REASON_NONE : REASON_TICKET_INVALID;
    }
    JoinRequest request = {guest->role, guest->team, guest->name, guest->tickets.sealed};
    MemberId member = 0;
    Reason refusal = match_join(room->match, &request, &member);
    guest->member = refusal == REASON_NONE ? member : 0;
    return refusal;
}

static void welcome(Guest *guest)
{
    Welcome message = {.role = guest->role, .ticket = ticket_issue(guest)};
    memcpy(message.match, guest->room->name, NAME_SIZE);
    net_welcome(guest->connection, &message);
    secrets_wipe(&message, sizeof message);
}

static void seat(Guest *guest)
{
    Room *room = guest->room;
    Hall *hall = room->hall;
    const char *address = net_peer_info(guest->connection).address;
    bool returning = guest->member != 0;
    Reason refusal = find_seat(guest);
    if (refusal != REASON_NONE) {
        log_write(hall->log, LOG_INFO, room->name, "refused %s: %s", address, reason_text(refusal));
        guest_dismiss(guest, refusal, NULL);
        return;
    }
    guest_describe(guest);
    welcome(guest);
    ++*(returning ? &hall->counters.rejoins : &hall->counters.joins);
    room->saving.guests_changed = true;
    log_write(hall->log, LOG_INFO, room->name, "%s %u \"%s\" %s%s%s from %s",
              role_name(guest->role), guest->member, guest->name, returning ? "rejoined" : "joined",
              guest->team[0] ? " " : "", guest->team, address);
}

static void settle_departures(Room *room)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < room->guests.count; i++) {
        Guest *guest = room->guests.items[i];
        if (guest->change == GUEST_LEFT) {
            match_leave(room->match, guest->member);
            room->saving.guests_changed |= guest->member != 0;
            guest_free(guest);
            continue;
        }
        if (guest->change == GUEST_DROPPED) {
            match_disconnect(room->match, guest->member);
            guest->change = GUEST_SETTLED;
        }
        room->guests.items[kept++] = guest;
    }
    room->guests.count = kept;
}

void guests_settle(Room *room)
{
    inbox_deliver(room->match, &room->inbox); /* what they sent came before they went */
    settle_departures(room);
    for (uint32_t i = 0; i < room->guests.count; i++) {
        Guest *guest = room->guests.items[i];
        if (guest->change == GUEST_ARRIVED) {
            guest->change = GUEST_SETTLED;
            seat(guest);
        }
    }
    settle_departures(room); /* those who found no seat */
    room->unsettled = false;
    room_refresh_status(room);
}

void guests_expire(Room *room)
{
    const Hall *hall = room->hall;
    for (uint32_t i = 0; i < room->guests.count; i++) {
        Guest *guest = room->guests.items[i];
        if (!guest->connection && guest->change != GUEST_LEFT &&
            hall->now_us - guest->away_since_us >= hall->config.hold_ms * UINT64_C(1000)) {
            log_write(hall->log, LOG_INFO, room->name, "%s %u did not return",
                      role_name(guest->role), guest->member);
            note_change(guest, GUEST_LEFT);
        }
    }
}
