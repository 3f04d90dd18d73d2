/* When to try, when to try again, and when to give up. */
#include "link_internal.h"

#include "proto/token.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_CONNECT_MS = 10000,
    DEFAULT_REJOIN_MS = 120000,
    ANSWERED_PATIENCE_MS = 30000, /* the server is there; a bad link may need several handshakes */
    RETRY_PAUSE_MS = 250,
    CLOCK_STEP_MS = 2000,
    LOOKUP_WAIT_MS = 2
};

PRINTF_LIKE(3, 4) static bool give_up(Link *link, uint32_t reason, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(link->status.text, sizeof link->status.text, format, args);
    va_end(args);
    link->status.reason = reason;
    link->status.state = LINK_CLOSED;
    return false;
}

/* ENet before 1.3.14 has no call that would not also look a name up, and wait. */
static bool parse_ipv4(const char *text, ENetAddress *address)
{
    uint8_t *parts = (uint8_t *)&address->host;
    for (int i = 0; i < 4; i++) {
        size_t digits = strspn(text, "0123456789");
        unsigned long part = strtoul(text, NULL, 10);
        if (digits == 0 || part > UINT8_MAX || text[digits] != (i < 3 ? '.' : '\0')) {
            return false;
        }
        parts[i] = (uint8_t)part;
        text += digits + 1;
    }
    return true;
}

static bool set_address(Link *link, const char *address)
{
    address = address && *address ? address : "127.0.0.1";
    size_t length = strcspn(address, ":");
    char *end = NULL;
    long port = address[length] ? strtol(address + length + 1, &end, 10) : DEFAULT_PORT;
    if (length == 0 || length >= HOST_NAME_SIZE || (end && *end) || port < 1 || port > UINT16_MAX) {
        return give_up(link, REASON_BAD_ADDRESS,
                       "\"%.100s\" is not HOST or HOST:PORT, with a name or an IPv4 address",
                       address);
    }
    memcpy(link->host_name, address, length);
    link->address.port = (uint16_t)port;
    if (parse_ipv4(link->host_name, &link->address)) {
        return true;
    }
    link->lookup = lookup_start(link->host_name);
    return link->lookup || give_up(link, REASON_LOCAL_FAILURE, "cannot start a name lookup");
}

static bool set_name(Link *link, const char *what, const char *name, char *out, Reason too_long)
{
    if (name && snprintf(out, NAME_SIZE, "%s", name) >= NAME_SIZE) {
        return give_up(link, too_long, "a %s's name may have at most %d bytes", what,
                       NAME_SIZE - 1);
    }
    return true;
}

static bool set_secrets(Link *link, const LinkConfig *config)
{
    if (config->token && *config->token && !token_read_text(config->token, &link->grant)) {
        return give_up(link, REASON_TOKEN_INVALID, "that is not the text of a token");
    }
    if (config->password && *config->password) {
        size_t size = strlen(config->password) + 1;
        link->password = malloc(size);
        if (!link->password) {
            return give_up(link, REASON_LOCAL_FAILURE, "out of memory");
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
        return give_up(link, REASON_ROLE_FORBIDDEN, "there is no such role");
    }
    return set_name(link, "match", config->match, hello->match, REASON_NO_SUCH_MATCH) &&
           set_name(link, "team", config->team, hello->team, REASON_NO_SUCH_TEAM) &&
           set_name(link, "player", config->name, hello->player, REASON_MALFORMED) &&
           set_secrets(link, config) && set_address(link, config->address);
}

Link *link_open(const LinkConfig *config)
{
    Link *link = calloc(1, sizeof *link);
    if (!link) {
        return NULL;
    }
    /* Never undone: on Windows that would pull the sockets from under a lookup still running. */
    if (enet_initialize() == 0 && secrets_init()) {
        configure(link, config);
    } else {
        give_up(link, REASON_LOCAL_FAILURE, "cannot start ENet and libsodium");
    }
    return link;
}

void link_close(Link *link)
{
    if (!link) {
        return;
    }
    attempt_dispose(link, REASON_LEFT);
    lookup_release(link->lookup);
    if (link->password) {
        secrets_wipe(link->password, strlen(link->password));
        free(link->password);
    }
    writer_free(&link->inbox);
    secrets_wipe(link, sizeof *link);
    free(link);
}

/*
 * ENet follows the wall clock, and takes a step in it for a timeout. Its time base belongs to the
 * whole process, which may use ENet for other things, so we touch it only to undo such a step.
 */
static uint32_t advance_clock(Link *link, uint64_t now_ms)
{
    if (!link->clock_set) {
        link->clock_set = true;
        link->now_ms = now_ms;
        link->enet_ms = enet_time_get();
        link->give_up_ms = now_ms + link->connect_ms;
    }
    uint32_t elapsed_ms = now_ms > link->now_ms ? (uint32_t)(now_ms - link->now_ms) : 0;
    uint32_t expected = link->enet_ms + elapsed_ms;
    link->now_ms += elapsed_ms;
    link->enet_ms = enet_time_get();
    if (link->enet_ms - expected + CLOCK_STEP_MS > 2 * CLOCK_STEP_MS) {
        enet_time_set(expected);
        link->enet_ms = expected;
    }
    return elapsed_ms;
}

static void finish_lookup(Link *link)
{
    LookupState state = lookup_poll(link->lookup, &link->address.host);
    if (state == LOOKUP_PENDING && link->now_ms < link->give_up_ms) {
        return;
    }
    lookup_release(link->lookup);
    link->lookup = NULL;
    if (state != LOOKUP_FOUND) {
        give_up(link, REASON_BAD_ADDRESS, "cannot find the host \"%.100s\"", link->host_name);
    }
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
        give_up(link, end.reason, "no server answers at %.100s:%u", link->host_name,
                link->address.port);
    } else {
        give_up(link, end.reason, "%s", end.text);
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

void link_poll(Link *link, uint64_t now_ms)
{
    discard_read_messages(link);
    if (link->status.state == LINK_CLOSED) {
        return;
    }
    uint32_t elapsed_ms = advance_clock(link, now_ms);
    if (link->lookup) {
        finish_lookup(link);
    }
    if (link->attempt.stage == ATTEMPT_NONE) {
        if (link->lookup || link->status.state == LINK_CLOSED || link->now_ms < link->retry_ms) {
            return;
        }
        attempt_start(link);
        elapsed_ms = 0;
    }
    attempt_service(link, (AttemptHandlers){link_say_hello, link_take_packet}, elapsed_ms);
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
           attempt_send(&link->attempt, channel, packet, size);
}

void link_flush(Link *link)
{
    if (link->attempt.host) {
        attempt_flush(link);
    }
}

const LinkStatus *link_status(const Link *link)
{
    return &link->status;
}

void link_wait(Link *link, uint32_t timeout_ms)
{
    if (link->attempt.host) {
        enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
        enet_socket_wait(link->attempt.host->socket, &condition, timeout_ms);
    } else {
        system_sleep_ms(link->lookup && timeout_ms > LOOKUP_WAIT_MS ? LOOKUP_WAIT_MS : timeout_ms);
    }
}

void link_drop(Link *link)
{
    if (link->attempt.stage != ATTEMPT_NONE) {
        attempt_end(&link->attempt, REASON_TIMED_OUT, NULL);
        conclude_attempt(link, false);
    }
}
