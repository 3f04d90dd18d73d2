/* When to try, when to try again, and when to give up. */
#include "link_transport.h"

#include "proto/token.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    DEFAULT_CONNECT_MS = 10000,
    DEFAULT_REJOIN_MS = 120000,
    ANSWERED_PATIENCE_MS = 30000, /* the server is there; a bad link may need several handshakes */
    RETRY_PAUSE_MS = 250,
    HANDSHAKE_MS = 12000,
    SILENCE_MS = 5000,
    /* A long pause in the game is not the server's silence: its packets may still be queued. */
    SILENCE_STEP_MAX_MS = 1000
};

static bool set_name(Link *link, const char *what, const char *name, char *out, Reason too_long)
{
    if (name && snprintf(out, NAME_SIZE, "%s", name) >= NAME_SIZE) {
        return link_give_up(link, too_long, "a %s's name may have at most %d bytes", what,
                            NAME_SIZE - 1);
    }
    return true;
}

static bool set_secrets(Link *link, const LinkConfig *config)
{
    if (config->token && *config->token && !token_read_text(config->token, &link->grant)) {
        return link_give_up(link, REASON_TOKEN_INVALID, "that is not the text of a token");
    }
    if (config->password && *config->password) {
        size_t size = strlen(config->password) + 1;
        link->password = malloc(size);
        if (!link->password) {
            return link_give_up(link, REASON_LOCAL_FAILURE, "out of memory");
        }
        memcpy(link->password, config->password, size);
    }
    return true;
}

static bool configure(Link *link, const LinkConfig *config)
{
    link->connect_ms = config->connect_ms ? config->connect_ms : DEFAULT_CONNECT_MS;
    link->rejoin_ms = config->rejoin_ms ? config->rejoin_ms : DEFAULT_REJOIN_MS;
    link->never_rejoin = config->never_rejoin;
    Hello *hello = &link->hello;
    *hello = (Hello){.version = PROTOCOL_VERSION, .role = config->role};
    if ((unsigned)config->role >= ROLE_COUNT) {
        return link_give_up(link, REASON_ROLE_FORBIDDEN, "there is no such role");
    }
    return set_name(link, "match", config->match, hello->match, REASON_NO_SUCH_MATCH) &&
           set_name(link, "team", config->team, hello->team, REASON_NO_SUCH_TEAM) &&
           set_name(link, "player", config->name, hello->player, REASON_MALFORMED) &&
           set_secrets(link, config) && transport_open(link, config->address);
}

Link *link_open(const LinkConfig *config)
{
    Link *link = calloc(1, sizeof *link);
    if (!link) {
        return NULL;
    }
    if (secrets_init()) {
        configure(link, config);
    } else {
        link_give_up(link, REASON_LOCAL_FAILURE, "cannot start libsodium");
    }
    return link;
}

static void attempt_dispose(Link *link, Reason code)
{
    if (link->attempt.stage != ATTEMPT_NONE) {
        transport_disconnect(link, code);
    }
    secrets_wipe(&link->attempt, sizeof link->attempt);
}

void link_close(Link *link)
{
    if (!link) {
        return;
    }
    attempt_dispose(link, REASON_LEFT);
    transport_close(link);
    if (link->password) {
        secrets_wipe(link->password, strlen(link->password));
        free(link->password);
    }
    writer_free(&link->inbox);
    secrets_wipe(link, sizeof *link);
    free(link);
}

static uint32_t advance_clock(Link *link, uint64_t now_ms)
{
    if (!link->clock_set) {
        link->clock_set = true;
        link->now_ms = now_ms;
        link->give_up_ms = now_ms + link->connect_ms;
    }
    uint32_t elapsed_ms = now_ms > link->now_ms ? (uint32_t)(now_ms - link->now_ms) : 0;
    link->now_ms += elapsed_ms;
    return elapsed_ms;
}

static bool is_worth_retrying(const Link *link, uint32_t reason)
{
    if (link->status.joins > 0 && link->never_rejoin) {
        return false;
    }
    /* Our own lost connection may be what fills the server, until that times out. */
    bool crowded = reason == REASON_SERVER_FULL || reason == REASON_ADDRESS_FULL;
    return link->now_ms < link->give_up_ms &&
           (reason_keeps_seat(reason) || reason == REASON_UNREACHABLE ||
            reason == REASON_SLOW_HANDSHAKE || (crowded && link->status.joins > 0));
}

static void conclude_attempt(Link *link, bool tell_server)
{
    Goodbye end = link->attempt.end;
    if (link->attempt.stage == ATTEMPT_SEATED) {
        link->give_up_ms = link->now_ms + link->rejoin_ms;
        link->status.state = LINK_REJOINING;
    } else if (link->attempt.stage != ATTEMPT_DIALLING && !link->was_answered) {
        link->give_up_ms += ANSWERED_PATIENCE_MS;
    }
    link->was_answered |= link->attempt.stage != ATTEMPT_DIALLING;
    bool retry = is_worth_retrying(link, end.reason);
    Reason code = !retry                          ? REASON_LEFT
                  : end.reason == REASON_TAMPERED ? end.reason
                                                  : REASON_TIMED_OUT;
    attempt_dispose(link, tell_server ? code : REASON_NONE);

    if (retry) {
        link->retry_ms = link->now_ms + RETRY_PAUSE_MS;
        link->status.reason = end.reason;
        memcpy(link->status.text, end.text, sizeof end.text);
    } else if (end.reason == REASON_UNREACHABLE) {
        link_give_up(link, end.reason, "no server answers at %.110s", link->server);
    } else {
        link_give_up(link, end.reason, "%s", end.text);
    }
}

static void discard_read_messages(Link *link)
{
    if (link->inbox_read > 0) {
        link->inbox.size -= link->inbox_read;
        memmove(link->inbox.data, link->inbox.data + link->inbox_read, link->inbox.size);
        link->inbox_read = 0;
    }
}

static void check_deadlines(Link *link)
{
    Attempt *attempt = &link->attempt;
    uint64_t age_ms = link->now_ms - attempt->started_ms;
    if (attempt->stage == ATTEMPT_DIALLING) {
        if (attempt->silent_ms >= TRANSPORT_DIAL_MS) {
            attempt_end(attempt, REASON_UNREACHABLE, NULL);
        }
    } else if (attempt->silent_ms >= SILENCE_MS ||
               (attempt->stage != ATTEMPT_SEATED && age_ms >= HANDSHAKE_MS)) {
        attempt_end(attempt, REASON_TIMED_OUT, NULL);
    }
}

static void service_attempt(Link *link, uint32_t elapsed_ms)
{
    Attempt *attempt = &link->attempt;
    if (attempt->end.reason != REASON_NONE || link->inbox.size > INBOX_MAX) {
        return;
    }
    bool heard = transport_service(link, (TransportHandlers){link_say_hello, link_take_packet});
    attempt->silent_ms += elapsed_ms < SILENCE_STEP_MAX_MS ? elapsed_ms : SILENCE_STEP_MAX_MS;
    attempt->silent_ms *= !heard || attempt->stage == ATTEMPT_DIALLING;
    transport_flush(link);
    check_deadlines(link);
}

void link_poll(Link *link, uint64_t now_ms)
{
    discard_read_messages(link);
    if (link->status.state == LINK_CLOSED) {
        return;
    }
    uint32_t elapsed_ms = advance_clock(link, now_ms);
    bool has_address = transport_prepare(link, elapsed_ms);
    if (link->attempt.stage == ATTEMPT_NONE) {
        if (!has_address || link->now_ms < link->retry_ms) {
            return;
        }
        link->attempt = (Attempt){.stage = ATTEMPT_DIALLING, .started_ms = link->now_ms};
        transport_connect(link);
        elapsed_ms = 0;
    }
    service_attempt(link, elapsed_ms);
    if (link->attempt.end.reason != REASON_NONE) {
        conclude_attempt(link, true);
    }
}

bool link_receive(Link *link, Message *message, Channel *channel)
{
    if (link->inbox_read == link->inbox.size) {
        return false;
    }
    ByteReader inbox =
        reader_over(link->inbox.data + link->inbox_read, link->inbox.size - link->inbox_read);
    *channel = read_u8(&inbox);
    message_next(&inbox, message);
    link->inbox_read = link->inbox.size - inbox.left;
    return true;
}

bool link_send(Link *link, Channel channel, const void *packet, size_t size)
{
    return link->status.state == LINK_JOINED && size > 0 && size <= PACKET_MAX &&
           transport_send(link, channel, packet, size);
}

void link_flush(Link *link)
{
    if (link->attempt.stage != ATTEMPT_NONE) {
        transport_flush(link);
    }
}

const LinkStatus *link_status(const Link *link)
{
    return &link->status;
}

void link_wait(Link *link, uint32_t timeout_ms)
{
    transport_wait(link, timeout_ms);
}

void link_drop(Link *link)
{
    if (link->attempt.stage != ATTEMPT_NONE) {
        attempt_end(&link->attempt, REASON_TIMED_OUT, NULL);
        conclude_attempt(link, false);
    }
}
