/* A link over ENet. Each attempt has a socket of its own. */
#include "link_system.h"
#include "link_transport.h"
#include "platform/sockets.h"
#include "proto/backoff.h"
#include "proto/datagram.h"

#include <enet/enet.h>
#include <stdio.h>
#include <string.h>

enum {
    ENET_TIMEOUT_MS = 10000, /* later than the link's own */
    CLOCK_STEP_MS = 2000,
    LOOKUP_WAIT_MS = 2,
    RECEIVE_BUFFER_BYTES = 1 << 20,
    PASSES_MAX = 16
};

/* ENet's own retries soon become too rare. */
const uint32_t TRANSPORT_DIAL_MS = 2000;

typedef struct LinkTransport {
    char host_name[HOST_NAME_SIZE];
    Lookup *lookup; /* until the address is known */
    ENetAddress address;
    bool clock_set;
    uint32_t enet_ms; /* ENet's clock at the latest poll */

    ENetHost *host;
    ENetPeer *peer;
    size_t unsent_bytes;
} LinkTransport;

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
    LinkTransport *udp = link->transport;
    size_t length = strcspn(address, ":");
    char *end = NULL;
    long port = address[length] ? strtol(address + length + 1, &end, 10) : DEFAULT_PORT;
    if (length == 0 || length >= HOST_NAME_SIZE || (end && *end) || port < 1 || port > UINT16_MAX) {
        return link_give_up(link, REASON_BAD_ADDRESS,
                            "\"%.100s\" is not HOST or HOST:PORT, with a name or an IPv4 address",
                            address);
    }
    memcpy(udp->host_name, address, length);
    udp->address.port = (uint16_t)port;
    snprintf(link->server, sizeof link->server, "%.100s:%ld", udp->host_name, port);
    if (parse_ipv4(udp->host_name, &udp->address)) {
        return true;
    }
    udp->lookup = lookup_start(udp->host_name);
    return udp->lookup || link_give_up(link, REASON_LOCAL_FAILURE, "cannot start a name lookup");
}

bool transport_open(Link *link, const char *address)
{
    /* Never undone: on Windows that would pull the sockets from under a lookup still running. */
    link->transport = enet_initialize() == 0 ? calloc(1, sizeof(LinkTransport)) : NULL;
    return link->transport ? set_address(link, address && *address ? address : "127.0.0.1")
                           : link_give_up(link, REASON_LOCAL_FAILURE, "cannot start ENet");
}

void transport_close(Link *link)
{
    if (link->transport) {
        lookup_release(link->transport->lookup);
        free(link->transport);
    }
}

/*
 * ENet follows the wall clock, and takes a step in it for a timeout. Its time base belongs to the
 * whole process, which may use ENet for other things, so we touch it only to undo such a step.
 */
static void steady_enet_clock(LinkTransport *udp, uint32_t elapsed_ms)
{
    uint32_t expected = udp->enet_ms + elapsed_ms;
    udp->enet_ms = enet_time_get();
    if (udp->clock_set && udp->enet_ms - expected + CLOCK_STEP_MS > 2 * CLOCK_STEP_MS) {
        enet_time_set(expected);
        udp->enet_ms = expected;
    }
    udp->clock_set = true;
}

bool transport_prepare(Link *link, uint32_t elapsed_ms)
{
    LinkTransport *udp = link->transport;
    steady_enet_clock(udp, elapsed_ms);
    LookupState state = udp->lookup ? lookup_poll(udp->lookup, &udp->address.host) : LOOKUP_FOUND;
    if (state == LOOKUP_PENDING && link->now_ms < link->give_up_ms) {
        return false;
    }
    lookup_release(udp->lookup);
    udp->lookup = NULL;
    return state == LOOKUP_FOUND || link_give_up(link, REASON_BAD_ADDRESS,
                                                 "cannot find the host \"%.100s\"", udp->host_name);
}

/* A server never sends fragments or empty packets, and ENet does not limit what they cost. */
static int drop_costly_datagram(ENetHost *host, ENetEvent *event)
{
    (void)event;
    const uint8_t *data = host->receivedData;
    size_t size = host->receivedDataLength, at = datagram_first_command(data, size);
    for (DatagramCommand command; at > 0 && at < size;
         at += command.header_size + command.payload_size) {
        if (!datagram_read_command(data + at, size - at, &command) || command.is_fragment ||
            (command.carries_data && command.payload_size == 0)) {
            return 1;
        }
    }
    return at == 0;
}

void transport_connect(Link *link)
{
    LinkTransport *udp = link->transport;
    udp->host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    if (udp->host) {
        udp->host->intercept = drop_costly_datagram;
        udp->host->maximumPacketSize = PACKET_MAX + SEAL_OVERHEAD;
        udp->host->maximumWaitingData = INBOX_MAX;
        udp->host->mtu = udp->host->peers[0].mtu = DATAGRAM_MAX;
        enet_socket_set_option(udp->host->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER_BYTES);
        platform_quiet_udp_socket((intptr_t)udp->host->socket);
        udp->peer = enet_host_connect(udp->host, &udp->address, CHANNEL_COUNT, 0);
    }
    if (!udp->peer) {
        attempt_end(&link->attempt, REASON_LOCAL_FAILURE, NULL);
    }
}

static void count_traffic(Link *link)
{
    ENetHost *host = link->transport->host;
    link->status.bytes_sent += host->totalSentData;
    link->status.bytes_received += host->totalReceivedData;
    host->totalSentData = host->totalReceivedData = 0;
}

void transport_flush(Link *link)
{
    enet_host_flush(link->transport->host);
    count_traffic(link);
}

void transport_disconnect(Link *link, Reason code)
{
    LinkTransport *udp = link->transport;
    if (udp->peer && code != REASON_NONE) {
        enet_host_flush(udp->host);
        enet_peer_disconnect_now(udp->peer, code);
    }
    if (udp->host) {
        count_traffic(link);
        enet_host_destroy(udp->host);
    }
    udp->host = NULL;
    udp->peer = NULL;
}

static void forget_packet(ENetPacket *packet)
{
    ((LinkTransport *)packet->userData)->unsent_bytes -= packet->dataLength;
}

bool transport_send(Link *link, Channel channel, const void *packet, size_t size)
{
    LinkTransport *udp = link->transport;
    if (udp->unsent_bytes > UNSENT_MAX) {
        return false;
    }
    ENetPacket *queued = enet_packet_create(
        NULL, size + seal_overhead(&link->attempt.seal),
        channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!queued) {
        return false;
    }
    udp->unsent_bytes += queued->dataLength;
    queued->userData = udp;
    queued->freeCallback = forget_packet;
    if (enet_peer_send(udp->peer, channel, queued) != 0) {
        enet_packet_destroy(queued);
        return false;
    }
    /* Only now, so that a packet that is never sent uses up no counter. */
    seal_packet(&link->attempt.seal, channel, packet, size, queued->data);
    return true;
}

static void handle_event(Link *link, TransportHandlers handlers, const ENetEvent *event)
{
    Attempt *attempt = &link->attempt;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        enet_peer_timeout(event->peer, 0, ENET_TIMEOUT_MS, 2 * ENET_TIMEOUT_MS);
        handlers.connected(link);
    } else if (event->type == ENET_EVENT_TYPE_RECEIVE) {
        if (attempt->end.reason == REASON_NONE && event->channelID < CHANNEL_COUNT) {
            handlers.received(link, event->channelID, event->packet->data,
                              event->packet->dataLength);
        }
        enet_packet_destroy(event->packet);
    } else {
        attempt_end(attempt, event->data != 0 ? event->data : REASON_TIMED_OUT, NULL);
    }
}

bool transport_service(Link *link, TransportHandlers handlers)
{
    const LinkTransport *udp = link->transport;
    const Attempt *attempt = &link->attempt;
    backoff_limit(udp->peer);
    ENetEvent event;
    for (int pass = 0; pass < PASSES_MAX && attempt->end.reason == REASON_NONE &&
                       enet_host_service(udp->host, &event, 0) > 0;
         pass++) {
        do {
            handle_event(link, handlers, &event);
        } while (enet_host_check_events(udp->host, &event) > 0);
    }
    if (attempt->stage == ATTEMPT_SEATED && attempt->end.reason == REASON_NONE) {
        link->status.round_trip_ms = udp->peer->roundTripTime;
    }
    return udp->host->totalReceivedData > 0;
}

void transport_wait(Link *link, uint32_t timeout_ms)
{
    const LinkTransport *udp = link->transport;
    if (udp && udp->host) {
        enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
        enet_socket_wait(udp->host->socket, &condition, timeout_ms);
    } else {
        system_sleep_ms(udp && udp->lookup && timeout_ms > LOOKUP_WAIT_MS ? LOOKUP_WAIT_MS
                                                                          : timeout_ms);
    }
}
