/*
 * TCP drops nothing, so snapshots for a slow reader would pile up: here, in the kernel, in a proxy
 * and in the browser. A ping waits behind all of those. While its answer is overdue, snapshots are
 * discarded, which the match takes for loss and answers with a lower budget.
 */
#include "websocket.h"

#include "common/integer.h"

enum {
    /* A message's first byte is a channel, or one of these. */
    KIND_ECHO = CHANNEL_COUNT,
    KIND_CONTROL = 0xff, /* in our queues only: a ping in the outbox, a pong in the inbox */

    ECHO_MAX = 16,
    CLOSE_CODE_BASE = 4000,
    PING_EVERY_MS = 250,
    QUEUEING_MAX_MS = 400, /* beyond the best round trip */
    OUTBOX_KEPT_BYTES = 64 << 10
};

static size_t backlog(const Peer *peer)
{
    return peer->outbox.size - peer->outbox_sent;
}

static void enqueue(Peer *peer, uint8_t kind, const uint8_t *data, size_t size)
{
    write_varint(&peer->outbox, 1 + size);
    write_u8(&peer->outbox, kind);
    write_bytes(&peer->outbox, data, size);
    peer->must_flush = true;
    if (peer->outbox.failed) {
        connection_fail_later(&peer->connection, REASON_BACKLOG);
    }
}

static void clear_outbox(Peer *peer)
{
    if (peer->outbox.capacity > OUTBOX_KEPT_BYTES || peer->outbox.failed) {
        writer_free(&peer->outbox);
    }
    peer->outbox.size = peer->outbox_sent = 0;
}

static bool is_behind(const Peer *peer)
{
    const Net *net = peer->connection.net;
    return backlog(peer) > net->limits.unsent_bytes / 2 ||
           (peer->awaits_pong &&
            net->now_ms - peer->ping_ms > peer->best_round_trip_ms + (uint64_t)QUEUEING_MAX_MS);
}

static void send_packet(Connection *connection, Channel channel, const uint8_t *packet, size_t size)
{
    Peer *peer = (Peer *)connection;
    if (channel == CHANNEL_RELIABLE || !is_behind(peer)) {
        enqueue(peer, channel, packet, size);
    }
}

static void close_peer(Connection *connection, Reason reason, CloseMode mode)
{
    Peer *peer = (Peer *)connection;
    peer->closing = reason;
    peer->must_flush = true;
    if (mode != CLOSE_AFTER_BACKLOG) {
        clear_outbox(peer);
    }
}

static NetPeerInfo peer_info(const Connection *connection)
{
    const Peer *peer = (const Peer *)connection;
    return (NetPeerInfo){peer->address.text, peer->round_trip_ms, (uint32_t)backlog(peer), 0};
}

static void take_pong(Peer *peer, uint64_t now_ms)
{
    if (peer->awaits_pong) {
        bool first = peer->round_trip_ms == 0;
        peer->round_trip_ms = u32_max(1, (uint32_t)(now_ms - peer->ping_ms));
        peer->best_round_trip_ms =
            u32_min(peer->round_trip_ms, first ? UINT32_MAX : peer->best_round_trip_ms);
        peer->ping_ms = now_ms;
        peer->awaits_pong = false;
    }
}

static void refuse(Connection *connection, NetDrop cause, Reason reason)
{
    connection->net->counters.drops[cause]++;
    connection_fail_later(connection, reason);
}

static void take_message(Peer *peer, uint8_t kind, uint8_t *data, size_t size)
{
    Connection *connection = &peer->connection;
    if (kind == KIND_CONTROL && size == 0) {
        take_pong(peer, connection->net->now_ms);
    } else if (kind == KIND_ECHO && size < ECHO_MAX) {
        if (backlog(peer) < connection->net->limits.unsent_bytes / 2) {
            enqueue(peer, kind, data, size);
        }
    } else if (size > PACKET_MAX + seal_overhead(&connection->seal)) {
        refuse(connection, NET_DROP_OVERSIZED, REASON_TOO_LARGE);
    } else if (kind >= CHANNEL_COUNT) {
        connection->net->counters.drops[NET_DROP_MALFORMED]++; /* a later client may know more */
    } else if (size == 0) {
        refuse(connection, NET_DROP_EMPTY, REASON_MALFORMED);
    } else {
        connection_receive(connection, kind, data, size);
    }
}

static void take_inbox(Peer *peer, Net *net)
{
    Connection *connection = &peer->connection;
    for (ByteReader inbox = reader_over(peer->inbox.data, peer->inbox.size);
         inbox.left > 0 && !inbox.failed && !peer->closing;) {
        ByteReader message = read_blob(&inbox);
        net->counters.bytes_received += message.left;
        net->counters.datagrams_received++;
        connection->heard_ms = net->now_ms;
        uint8_t kind = read_u8(&message); /* an empty one counts as reliable, and is refused */
        if (connection_charge(connection, message.left)) {
            take_message(peer, kind, (uint8_t *)message.data, message.left);
        }
    }
}

static void service_peer(WebSockets *sockets, Peer *peer, Net *net)
{
    Connection *connection = &peer->connection;
    if (peer->upgraded) {
        peer->upgraded = false;
        net_make_room(net);
        connection_start(connection, net, &sockets->transport, peer->address.key,
                         STAGE_AWAITING_HELLO);
    }
    if (connection->stage != STAGE_FREE) {
        take_inbox(peer, net);
    }
    peer->inbox.size = 0;
    if (!peer->socket) {
        connection_gone(connection, peer->closed_with);
    } else if (connection->stage == STAGE_WELCOMED && !peer->awaits_pong &&
               net->now_ms >= peer->ping_ms + PING_EVERY_MS) {
        peer->awaits_pong = true;
        peer->ping_ms = net->now_ms;
        enqueue(peer, KIND_CONTROL, NULL, 0);
    }
}

static void peer_free(Peer *peer)
{
    writer_free(&peer->inbox);
    writer_free(&peer->outbox);
    free(peer);
}

static void service(Transport *transport)
{
    WebSockets *sockets = (WebSockets *)transport;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < sockets->peers.count; i++) {
        Peer *peer = sockets->peers.items[i];
        service_peer(sockets, peer, host_net(sockets->host));
        if (peer->socket) {
            sockets->peers.items[kept++] = peer;
        } else {
            peer_free(peer);
        }
    }
    sockets->peers.count = kept;
}

/* Not from a callback: on libuv, Debian's build then closes twice, and sends no code. */
static void send_close(Peer *peer)
{
    peer->close_sent = true;
    lws_close_reason(peer->socket, CLOSE_CODE_BASE + peer->closing, NULL, 0);
    lws_set_timeout(peer->socket, PENDING_TIMEOUT_USER_OK, LWS_TO_KILL_SYNC);
}

static void flush_peer(Peer *peer)
{
    bool drained = backlog(peer) == 0 && !lws_partial_buffered(peer->socket);
    if (peer->closing && (drained || peer->connection.stage == STAGE_FREE)) {
        send_close(peer);
    } else if (peer->must_flush) {
        lws_callback_on_writable(peer->socket);
    }
    peer->must_flush = false;
}

static void flush(Transport *transport)
{
    WebSockets *sockets = (WebSockets *)transport;
    for (uint32_t i = 0; i < sockets->peers.count; i++) {
        Peer *peer = sockets->peers.items[i];
        if (peer->socket && !peer->close_sent) {
            flush_peer(peer);
        }
    }
}

static void destroy(Transport *transport)
{
    WebSockets *sockets = (WebSockets *)transport;
    for (uint32_t i = 0; i < sockets->peers.count; i++) {
        peer_free(sockets->peers.items[i]);
    }
    free(sockets->peers.items);
    free(sockets);
}

WebSockets *websockets_create(Host *host)
{
    WebSockets *sockets = memory_alloc(1, sizeof *sockets);
    *sockets =
        (WebSockets){{service, flush, destroy, send_packet, close_peer, peer_info}, .host = host};
    ARRAY_PUSH(&host_net(host)->transports, &sockets->transport);
    return sockets;
}

Peer *websockets_add(WebSockets *sockets, ClientAddress address)
{
    Peer *peer = memory_alloc(1, sizeof *peer);
    peer->address = address;
    peer->closed_with = REASON_TIMED_OUT;
    ARRAY_PUSH(&sockets->peers, peer);
    return peer;
}

static bool write_message(Peer *peer, ByteReader message)
{
    uint8_t buffer[LWS_PRE + sizeof peer->message], *body = buffer + LWS_PRE;
    memcpy(body, message.data, message.left);
    NetCounters *counters = &peer->connection.net->counters;
    counters->bytes_sent += message.left;
    counters->datagrams_sent++;
    return lws_write(peer->socket, body, message.left,
                     body[0] == KIND_CONTROL ? LWS_WRITE_PING : LWS_WRITE_BINARY) >= 0;
}

/* Returns whether the socket stays open. */
static bool write_outbox(Peer *peer)
{
    while (backlog(peer) > 0 && !lws_partial_buffered(peer->socket)) {
        ByteReader rest = reader_over(peer->outbox.data + peer->outbox_sent, backlog(peer));
        ByteReader message = read_blob(&rest);
        peer->outbox_sent = peer->outbox.size - rest.left;
        if (rest.failed || !write_message(peer, message)) {
            return false;
        }
    }
    if (backlog(peer) > 0 || lws_partial_buffered(peer->socket)) {
        if (peer->outbox_sent > backlog(peer)) {
            memmove(peer->outbox.data, peer->outbox.data + peer->outbox_sent, backlog(peer));
            peer->outbox.size = backlog(peer);
            peer->outbox_sent = 0;
        }
        return lws_callback_on_writable(peer->socket) >= 0;
    }
    clear_outbox(peer);
    return true;
}

/* Text is handed over as an empty message. One too large is cut short, and nothing follows it. */
static void read_fragment(Peer *peer, const uint8_t *data, size_t size)
{
    size_t room = sizeof peer->message - peer->message_size, taken = size < room ? size : room;
    if (room == 0) {
        return;
    }
    if (taken > 0 && lws_frame_is_binary(peer->socket)) {
        memcpy(peer->message + peer->message_size, data, taken);
        peer->message_size += taken;
    }
    bool too_large = peer->message_size == sizeof peer->message;
    if (too_large || lws_is_final_fragment(peer->socket)) {
        write_blob(&peer->inbox, peer->message, peer->message_size);
        peer->message_size = too_large ? peer->message_size : 0;
    }
}

static void read_close_code(Peer *peer, const uint8_t *data, size_t size)
{
    int reason = size >= 2 ? (data[0] << 8 | data[1]) - CLOSE_CODE_BASE : 0;
    if (reason == REASON_LEFT || reason == REASON_TAMPERED) {
        peer->closed_with = reason;
    }
}

int websockets_handle(WebSockets *sockets, Peer *peer, enum lws_callback_reasons reason,
                      const uint8_t *data, size_t size)
{
    switch (reason) {
    case LWS_CALLBACK_SERVER_WRITEABLE:
        if (!write_outbox(peer)) {
            return -1;
        }
        if (!peer->closing) {
            return 0;
        }
        break;
    case LWS_CALLBACK_ESTABLISHED:
        peer->upgraded = true;
        break;
    case LWS_CALLBACK_RECEIVE:
        read_fragment(peer, data, size);
        break;
    case LWS_CALLBACK_RECEIVE_PONG:
        write_blob(&peer->inbox, &(uint8_t){KIND_CONTROL}, 1);
        break;
    case LWS_CALLBACK_WS_PEER_INITIATED_CLOSE:
        read_close_code(peer, data, size);
        break;
    case LWS_CALLBACK_CLOSED:
    case LWS_CALLBACK_WSI_DESTROY:
        lws_set_opaque_user_data(peer->socket, NULL);
        peer->socket = NULL;
        break;
    default:
        return 0;
    }
    host_wake(sockets->host);
    return peer->inbox.failed ? -1 : 0;
}
