/* Ties connections to a match's members, through arrivals, drops and returns. */
#include "internal.h"

enum {
    QUEUED_BYTES_MAX = 2 << 20 /* from one session, while its match is busy */
};

HostSession *session_add(HostedMatch *hosted)
{
    HostSession *session = memory_alloc(1, sizeof *session);
    session->hosted = hosted;
    ARRAY_PUSH(&hosted->sessions, session);
    return session;
}

static void session_free(HostSession *session)
{
    secrets_wipe(session, sizeof *session);
    free(session);
}

void sessions_free(HostSessions *sessions)
{
    for (uint32_t i = 0; i < sessions->count; i++) {
        session_free(sessions->items[i]);
    }
    free(sessions->items);
    *sessions = (HostSessions){0};
}

static void note_change(HostSession *session, SessionChange change)
{
    session->change = change;
    session->hosted->unsettled = true;
}

void session_connect(HostSession *session, Connection *connection)
{
    if (session->connection) {
        net_close(session->connection, REASON_REPLACED, NULL);
    }
    session->connection = connection;
    net_adopt(connection, session);
    note_change(session, SESSION_ARRIVED);
}

void session_lost(void *owner, Reason reason)
{
    HostSession *session = owner;
    HostedMatch *hosted = session->hosted;
    bool held = session->welcomed && reason_keeps_seat(reason);
    if (session->welcomed) {
        log_write(hosted->host->log, LOG_INFO, hosted->name, "%s %u %s: %s",
                  role_name(session->role), session->member, held ? "is away" : "is gone",
                  reason_text(reason));
    } else if (session->tickets.sealed) {
        SpentTokens *spent = &hosted->host->spent;
        SpentToken *token = spent_find(spent, session->token_nonce);
        if (token) {
            *token = spent->items[--spent->count]; /* it bought nothing */
        }
    }
    session->connection = NULL;
    session->away_since_us = hosted->host->now_us;
    note_change(session, held ? SESSION_DROPPED : SESSION_LEFT);
}

void session_dismiss(HostSession *session, Reason reason, const char *text)
{
    if (session->connection) {
        net_close(session->connection, reason, text);
        session_lost(session, reason);
    } else if (!reason_keeps_seat(reason)) {
        note_change(session, SESSION_LEFT);
    }
}

void session_received(void *owner, Channel channel, const uint8_t *packet, size_t size)
{
    HostSession *session = owner;
    session->tickets.oldest = session->tickets.newest; /* it would not send without its welcome */
    session->queued_bytes += size;
    if (session->queued_bytes > QUEUED_BYTES_MAX) {
        session_dismiss(session, REASON_BACKLOG, "the match is not keeping up with this client");
        return;
    }
    ByteWriter *inbox = &session->hosted->inbox;
    write_u32(inbox, session->member);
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

void session_describe(HostSession *session)
{
    const Match *match = session->hosted->match;
    MemberView view;
    if (match_find_member(match, session->member, &view)) {
        const SimDefs *defs = sim_defs(match_world(match));
        session->role = view.role;
        session->seat = view.seat;
        copy_name(session->team, view.team == SIM_NO_TEAM ? "" : defs->teams[view.team].name,
                  SIZE_MAX);
    }
}

static Reason find_seat(HostSession *session)
{
    Match *match = session->hosted->match;
    bool unsaved = session->save != SEAT_SAVED;
    if (session->member != 0 && unsaved) {
        match_disconnect(match, session->member);
        return REASON_NONE;
    }
    if (session->member != 0) {
        return match_rejoin(match, session->member) ? REASON_NONE : REASON_TICKET_INVALID;
    }
    JoinRequest request = {session->role, session->team, session->name, session->tickets.sealed,
                           .away = unsaved};
    MemberId member = 0;
    Reason refusal = match_join(match, &request, &member);
    session->member = refusal == REASON_NONE ? member : 0;
    return refusal;
}

/* The one who is refused may be the very player whose game crashed, and lost the ticket. */
static void explain_full_match(const HostSession *refused, char text[REASON_TEXT_SIZE])
{
    const HostedMatch *hosted = refused->hosted;
    const HostConfig *config = &hosted->host->config;
    uint64_t since_us = NEVER;
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        const HostSession *other = hosted->sessions.items[i];
        if (other->role == ROLE_PLAYER && !other->connection && other->change != SESSION_LEFT &&
            (!refused->team[0] || strcmp(refused->team, other->team) == 0)) {
            since_us = earlier(since_us, other->away_since_us);
        }
    }
    if (since_us == NEVER) {
        snprintf(
            text, REASON_TEXT_SIZE,
            "every seat is taken; if a player's game has crashed, its seat is held for up to %u s",
            (config->hold_ms + config->limits.silence_ms + 999) / 1000);
    } else {
        uint64_t held_ms = earlier((hosted->host->now_us - since_us) / 1000, config->hold_ms);
        snprintf(text, REASON_TEXT_SIZE,
                 "every seat is taken; one is held for a player who dropped, for %u s more",
                 (unsigned)(config->hold_ms - held_ms) / 1000 + 1);
    }
}

static void refuse(HostSession *session, Reason reason)
{
    char text[REASON_TEXT_SIZE];
    snprintf(text, sizeof text, "%s", reason_text(reason));
    if (reason == REASON_MATCH_FULL && session->role == ROLE_PLAYER) {
        explain_full_match(session, text);
    }
    log_write(session->hosted->host->log, LOG_INFO, session->hosted->name, "refused %s: %s",
              net_peer_info(session->connection).address, text);
    session_dismiss(session, reason, text);
}

static void welcome(HostSession *session)
{
    Welcome message = {.role = session->role, .ticket = ticket_issue(session)};
    memcpy(message.match, session->hosted->name, NAME_SIZE);
    net_welcome(session->connection, &message);
    secrets_wipe(&message, sizeof message);
}

static void seat(HostSession *session)
{
    HostedMatch *hosted = session->hosted;
    Host *host = hosted->host;
    bool returning = session->welcomed;
    Reason refusal = find_seat(session);
    if (refusal != REASON_NONE) {
        refuse(session, refusal);
        return;
    }
    session_describe(session);
    if (session->save != SEAT_SAVED) {
        session->change = SESSION_WAITING;
        hosted->saving.wanted |= session->save == SEAT_UNSAVED;
        return;
    }
    welcome(session);
    session->welcomed = true;
    ++*(returning ? &host->counters.rejoins : &host->counters.joins);
    hosted->saving.sessions_changed |= returning;
    log_write(host->log, LOG_INFO, hosted->name, "%s %u \"%s\" %s%s%s from %s",
              role_name(session->role), session->member, session->name,
              returning ? "rejoined" : "joined", session->team[0] ? " " : "", session->team,
              net_peer_info(session->connection).address);
}

static void settle_departures(HostedMatch *hosted)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        HostSession *session = hosted->sessions.items[i];
        if (session->change == SESSION_LEFT) {
            match_leave(hosted->match, session->member);
            hosted->saving.sessions_changed |= session->member != 0;
            session_free(session);
            continue;
        }
        if (session->change == SESSION_DROPPED) {
            match_disconnect(hosted->match, session->member);
            session->change = SESSION_SETTLED;
        }
        hosted->sessions.items[kept++] = session;
    }
    hosted->sessions.count = kept;
}

void sessions_settle(HostedMatch *hosted)
{
    inbox_deliver(hosted->match, &hosted->inbox); /* what they sent came before they went */
    settle_departures(hosted);
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        HostSession *session = hosted->sessions.items[i];
        if (session->change == SESSION_ARRIVED && hosted->stage != HOSTED_ENDING) {
            session->change = SESSION_SETTLED;
            seat(session);
        }
    }
    settle_departures(hosted); /* those who found no seat */
    hosted->unsettled = false;
    hosted_refresh_status(hosted);
}

void sessions_expire(HostedMatch *hosted)
{
    const Host *host = hosted->host;
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        HostSession *session = hosted->sessions.items[i];
        if (!session->connection && session->change != SESSION_LEFT &&
            host->now_us - session->away_since_us >= host->config.hold_ms * UINT64_C(1000)) {
            log_write(host->log, LOG_INFO, hosted->name, "%s %u did not return",
                      role_name(session->role), session->member);
            note_change(session, SESSION_LEFT);
        }
    }
}

void sessions_dismiss(HostedMatch *hosted, Reason reason, const char *text)
{
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        session_dismiss(hosted->sessions.items[i], reason, text);
    }
}

void hosted_end(HostedMatch *hosted, AfterEnd after, Reason reason)
{
    if (hosted->stage == HOSTED_ENDING) {
        return;
    }
    hosted->stage = HOSTED_ENDING;
    hosted->ending = (HostedEnding){.after = after, .reason = reason};
    /* Those who were never let in must leave no seat or spent token in the last save. */
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        if (!hosted->sessions.items[i]->welcomed) {
            session_dismiss(hosted->sessions.items[i], reason, NULL);
        }
    }
}
