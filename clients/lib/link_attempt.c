/* One ENet connection. */
#include "link_internal.h"
#include "proto/backoff.h"
#include "proto/datagram.h"

#include <stdio.h>

enum {
    DIAL_MS = 2000, /* ENet's own retries soon become too rare, so we start afresh */
    HANDSHAKE_MS = 12000,
    SILENCE_MS = 5000,
    /* A long pause in the game is not the server's silence: its datagrams may still be queued. */
    SILENCE_STEP_MAX_MS = 1000,
    UNSENT_MAX = 1 << 20,
    INBOX_MAX = 4 << 20,
    RECEIVE_BUFFER_BYTES = 1 << 20,
    PASSES_MAX = 16
};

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

void attempt_start(Link *link)
{
    Attempt *attempt = &link->attempt;
    *attempt = (Attempt){.stage = ATTEMPT_DIALLING, .started_ms = link->now_ms};
    attempt->host = enet_host_create(NULL, 1, CHANNEL_COUNT, 0, 0);
    if (attempt->host) {
        attempt->host->intercept = drop_costly_datagram;
        attempt->host->maximumPacketSize = PACKET_MAX + SEAL_OVERHEAD;
        attempt->host->maximumWaitingData = INBOX_MAX;
        attempt->host->mtu = attempt->host->peers[0].mtu = DATAGRAM_MAX;
        enet_socket_set_option(attempt->host->socket, ENET_SOCKOPT_RCVBUF, RECEIVE_BUFFER_BYTES);
        attempt->peer = enet_host_connect(attempt->host, &link->address, CHANNEL_COUNT, 0);
    }
    if (!attempt->peer) {
        attempt_end(attempt, REASON_LOCAL_FAILURE, NULL);
    }
}

void attempt_end(Attempt *attempt, uint32_t reason, const char *text)
{
    if (attempt->end.reason == REASON_NONE) {
        attempt->end.reason = reason;
        snprintf(attempt->end.text, REASON_TEXT_SIZE, "%s",
                 text && *text ? text : reason_text(reason));
    }
}

static void count_traffic(Link *link)
{
    ENetHost *host = link->attempt.host;
    link->status.bytes_sent += host->totalSentData;
    link->status.bytes_received += host->totalReceivedData;
    host->totalSentData = host->totalReceivedData = 0;
}

void attempt_flush(Link *link)
{
    enet_host_flush(link->attempt.host);
    count_traffic(link);
}

void attempt_dispose(Link *link, Reason code)
{
    Attempt *attempt = &link->attempt;
    if (attempt->peer && code != REASON_NONE) {
        enet_host_flush(attempt->host);
        enet_peer_disconnect_now(attempt->peer, code);
    }
    if (attempt->host) {
        count_traffic(link);
        enet_host_destroy(attempt->host);
    }
    secrets_wipe(attempt, sizeof *attempt);
}

static void forget_packet(ENetPacket *packet)
{
    ((Attempt *)packet->userData)->unsent_bytes -= packet->dataLength;
}

bool attempt_send(Attempt *attempt, Channel channel, const void *packet, size_t size)
{
    if (attempt->unsent_bytes > UNSENT_MAX) {
        return false;
    }
    ENetPacket *queued = enet_packet_create(
        NULL, size + seal_overhead(&attempt->seal),
        channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED);
    if (!queued) {
        return false;
    }
    attempt->unsent_bytes += queued->dataLength;
    queued->userData = attempt;
    queued->freeCallback = forget_packet;
    if (enet_peer_send(attempt->peer, channel, queued) != 0) {
        enet_packet_destroy(queued);
        return false;
    }
    /* Only now, so that a packet that is never sent uses up no counter. */
    seal_packet(&attempt->seal, channel, packet, size, queued->data);
    return true;
}

static void handle_event(Link *link, AttemptHandlers handlers, const ENetEvent *event)
{
    Attempt *attempt = &link->attempt;
    if (event->type == ENET_EVENT_TYPE_CONNECT) {
        enet_peer_timeout(attempt->peer, 0, 2 * SILENCE_MS, 4 * SILENCE_MS);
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

static void check_deadlines(Link *link)
{
    Attempt *attempt = &link->attempt;
    uint64_t age_ms = link->now_ms - attempt->started_ms;
    if (attempt->stage == ATTEMPT_DIALLING) {
        if (attempt->silent_ms >= DIAL_MS) {
            attempt_end(attempt, REASON_UNREACHABLE, NULL);
        }
    } else if (attempt->silent_ms >= SILENCE_MS ||
               (attempt->stage != ATTEMPT_SEATED && age_ms >= HANDSHAKE_MS)) {
        attempt_end(attempt, REASON_TIMED_OUT, NULL);
    }
}

void attempt_service(Link *link, AttemptHandlers handlers, uint32_t elapsed_ms)
{
    Attempt *attempt = &link->attempt;
    if (attempt->end.reason != REASON_NONE || link->inbox.size > INBOX_MAX) {
        return;
    }
    backoff_limit(attempt->peer);
    ENetEvent event;
    for (int pass = 0; pass < PASSES_MAX && attempt->end.reason == REASON_NONE &&
                       enet_host_service(attempt->host, &event, 0) > 0;
         pass++) {
        do {
            handle_event(link, handlers, &event);
        } while (enet_host_check_events(attempt->host, &event) > 0);
    }
    bool heard = attempt->host->totalReceivedData > 0 && attempt->stage != ATTEMPT_DIALLING;
    attempt->silent_ms += elapsed_ms < SILENCE_STEP_MAX_MS ? elapsed_ms : SILENCE_STEP_MAX_MS;
    attempt->silent_ms *= !heard;
    if (attempt->stage == ATTEMPT_SEATED && attempt->end.reason == REASON_NONE) {
        link->status.round_trip_ms = attempt->peer->roundTripTime;
    }
    attempt_flush(link);
    check_deadlines(link);
}
