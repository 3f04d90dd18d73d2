/*
 * A link over the host's WebSocket (src/socket.ts). A message is a channel's byte and one packet.
 * The server echoes one that starts with ECHO, since a browser does not show its own pings.
 */
#include "common/wasm.h"
#include "link_system.h"
#include "link_transport.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SOCKET_DIALLING,
    SOCKET_OPEN,
    CLOSE_CODE_BASE = 4000, /* plus a Reason */
    ECHO = CHANNEL_COUNT,
    ECHO_EVERY_MS = 500,
    MESSAGE_MAX = 1 + PACKET_MAX + SEAL_OVERHEAD
};

HOST_IMPORT(socket_open) bool socket_open(const char *address);
/* One of the two above, or a close code. */
HOST_IMPORT(socket_state) uint32_t socket_state(void);
HOST_IMPORT(socket_backlog) uint32_t socket_backlog(void);
/* The size of the next message, which is skipped if it does not fit. Negative if there is none. */
HOST_IMPORT(socket_receive) int32_t socket_receive(void *buffer, uint32_t capacity);
HOST_IMPORT(socket_send) void socket_send(const void *message, uint32_t size);
HOST_IMPORT(socket_close) void socket_close(uint32_t code);

/* TCP retries by itself, and TLS takes several round trips. */
const uint32_t TRANSPORT_DIAL_MS = 10000;

typedef struct LinkTransport {
    uint64_t next_echo_ms;
    char address[];
} LinkTransport;

bool transport_open(Link *link, const char *address)
{
    address = address ? address : "";
    link->transport = calloc(1, sizeof(LinkTransport) + strlen(address) + 1);
    if (!link->transport) {
        return link_give_up(link, REASON_LOCAL_FAILURE, "out of memory");
    }
    memcpy(link->transport->address, address, strlen(address));
    snprintf(link->server, sizeof link->server, "%s", *address ? address : "/ws");
    return true;
}

void transport_close(Link *link)
{
    free(link->transport);
}

bool transport_prepare(Link *link, uint32_t elapsed_ms)
{
    (void)link, (void)elapsed_ms;
    return true;
}

void transport_connect(Link *link)
{
    if (!socket_open(link->transport->address)) {
        char text[REASON_TEXT_SIZE];
        snprintf(text, sizeof text, "\"%.60s\" is not a WebSocket address that can be used here",
                 link->server);
        attempt_end(&link->attempt, REASON_BAD_ADDRESS, text);
    }
}

void transport_disconnect(Link *link, Reason code)
{
    (void)link;
    socket_close(CLOSE_CODE_BASE + (code == REASON_NONE ? REASON_TIMED_OUT : code));
}

static void send_message(Link *link, const uint8_t *message, size_t size)
{
    socket_send(message, size);
    link->status.bytes_sent += size;
}

bool transport_send(Link *link, Channel channel, const void *packet, size_t size)
{
    if (socket_backlog() > UNSENT_MAX) {
        return false;
    }
    uint8_t message[MESSAGE_MAX] = {channel};
    seal_packet(&link->attempt.seal, channel, packet, size, message + 1);
    send_message(link, message, 1 + size + seal_overhead(&link->attempt.seal));
    return true;
}

void transport_flush(Link *link)
{
    if (link->attempt.stage == ATTEMPT_SEATED && link->now_ms >= link->transport->next_echo_ms) {
        uint8_t message[1 + sizeof link->now_ms] = {ECHO};
        memcpy(message + 1, &link->now_ms, sizeof link->now_ms);
        send_message(link, message, sizeof message);
        link->transport->next_echo_ms = link->now_ms + ECHO_EVERY_MS;
    }
}

static void take_message(Link *link, TransportHandlers handlers, uint8_t *message, size_t size)
{
    link->status.bytes_received += size;
    if (size == 1 + sizeof link->now_ms && message[0] == ECHO) {
        uint64_t sent_ms;
        memcpy(&sent_ms, message + 1, sizeof sent_ms);
        link->status.round_trip_ms = (uint32_t)(link->now_ms - sent_ms);
    } else if (size > 1 && size <= MESSAGE_MAX && message[0] < CHANNEL_COUNT) {
        handlers.received(link, message[0], message + 1, size - 1);
    }
}

static uint32_t reason_for(const Attempt *attempt, uint32_t close_code)
{
    if (close_code > CLOSE_CODE_BASE) {
        return close_code - CLOSE_CODE_BASE;
    }
    return attempt->stage == ATTEMPT_DIALLING ? REASON_UNREACHABLE : REASON_TIMED_OUT;
}

bool transport_service(Link *link, TransportHandlers handlers)
{
    Attempt *attempt = &link->attempt;
    uint32_t state = socket_state();
    if (state == SOCKET_OPEN && attempt->stage == ATTEMPT_DIALLING) {
        handlers.connected(link);
    }
    bool heard = false;
    uint8_t message[MESSAGE_MAX];
    for (int32_t size; attempt->end.reason == REASON_NONE &&
                       (size = socket_receive(message, sizeof message)) >= 0;
         heard = true) {
        take_message(link, handlers, message, (size_t)size);
    }
    if (state > SOCKET_OPEN) {
        attempt_end(attempt, reason_for(attempt, state), NULL);
    }
    return heard;
}

/* Nothing arrives until control is back with the host, so waiting would be of no use. */
void transport_wait(Link *link, uint32_t timeout_ms)
{
    (void)link, (void)timeout_ms;
}

void system_sleep_ms(uint32_t duration)
{
    (void)duration;
}

uint64_t link_clock_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}
