/* One slot's life: its stages, what is queued for it, and the ways in which it ends. */
#include "internal.h"

#include <assert.h>
#include <stdio.h>

enum {
    PACKET_BOOKKEEPING = 192 /* what ENet allocates beside a queued packet's bytes */
};

static uint32_t *gauge_for(Connection *connection)
{
    NetCounters *counters = &connection->host->counters;
    return connection_is_client(connection) ? &counters->clients : &counters->newcomers;
}

void connection_set_stage(Connection *connection, Stage stage)
{
    *gauge_for(connection) -= connection->stage != STAGE_FREE;
    connection->stage = stage;
    *gauge_for(connection) += connection->stage != STAGE_FREE;

    if (stage != STAGE_AWAITING_PROOF) {
        free(connection->handshake);
        connection->handshake = NULL;
    }
    if (stage == STAGE_FREE) {
        secrets_wipe(&connection->seal, sizeof connection->seal);
    }
}

void connection_start(Net *host, ENetPeer *peer, Stage stage)
{
    Connection *connection = &host->connections[peer->incomingPeerID];
    if (connection->stage != STAGE_FREE) {
        assert(connection->stage == STAGE_HALF_OPEN);
        connection_set_stage(connection, STAGE_FREE);
    }
    *connection = (Connection){.host = host,
                               .peer = peer,
                               .connect_id = peer->connectID,
                               .since_ms = host->now_ms,
                               .heard_ms = host->now_ms,
                               .flowing_ms = host->now_ms};
    address_format(&peer->address, connection->address);
    connection_set_stage(connection, stage);
}

static void forget_packet(ENetPacket *packet)
{
    Connection *connection = packet->userData;
    connection->unsent_bytes -= packet->dataLength;
    connection->unsent_packets--;
}

void connection_send(Connection *connection, Channel channel, const void *packet, size_t size)
{
    assert(size > 0 && size <= PACKET_MAX);
    /* ENet holds back, and in time resends, unreliable packets unless they are unsequenced. */
    enet_uint32 flags =
        channel == CHANNEL_RELIABLE ? ENET_PACKET_FLAG_RELIABLE : ENET_PACKET_FLAG_UNSEQUENCED;
    ENetPacket *queued = enet_packet_create(NULL, size + seal_overhead(&connection->seal), flags);
    if (!queued) {
        connection_fail_later(connection, REASON_BACKLOG);
        return;
    }
    seal_packet(&connection->seal, channel, packet, size, queued->data);
    queued->userData = connection;
    queued->freeCallback = forget_packet;
    connection->unsent_bytes += queued->dataLength;
    connection->unsent_packets++;
    connection->host->must_flush = true;
    if (enet_peer_send(connection->peer, channel, queued) != 0) {
        enet_packet_destroy(queued);
    }
}

void net_send(Connection *connection, Channel channel, const void *packet, size_t size)
{
    size_t held = connection->unsent_bytes + connection->unsent_packets * PACKET_BOOKKEEPING;
    if (channel == CHANNEL_RELIABLE && held + size > connection->host->limits.unsent_bytes) {
        connection_fail_later(connection, REASON_BACKLOG);
    }
    if (connection->ending == REASON_NONE) {
        connection_send(connection, channel, packet, size);
    }
}

void net_adopt(Connection *connection, void *owner)
{
    connection->owner = owner;
}

void net_welcome(Connection *connection, const Welcome *welcome)
{
    uint8_t buffer[PACKET_MAX];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    welcome_write(&packet, welcome);
    connection_send(connection, CHANNEL_RELIABLE, packet.data, packet.size);
    connection_set_stage(connection, STAGE_WELCOMED);
}

NetPeerInfo net_peer_info(const Connection *connection)
{
    return (NetPeerInfo){connection->address, connection->peer->roundTripTime,
                         connection->unsent_bytes};
}

static void send_goodbye(Connection *connection, Reason reason, const char *text)
{
    Goodbye goodbye = {.reason = reason};
    snprintf(goodbye.text, sizeof goodbye.text, "%s", text ? text : reason_text(reason));
    uint8_t buffer[PACKET_MAX];
    ByteWriter packet = writer_over(buffer, sizeof buffer);
    goodbye_write(&packet, &goodbye);
    connection_send(connection, CHANNEL_RELIABLE, packet.data, packet.size);
}

static void begin_closing(Connection *connection, Reason reason)
{
    connection->host->counters.ends[reason]++;
    connection->owner = NULL;
    connection->ending = reason;
    connection->since_ms = connection->host->now_ms;
    connection_set_stage(connection, STAGE_CLOSING);
}

void net_close(Connection *connection, Reason reason, const char *text)
{
    /* A goodbye would wait behind the backlog; the code in ENet's own disconnect does not. */
    bool backed_up = connection->ending == REASON_BACKLOG;
    begin_closing(connection, reason);
    connection->host->must_flush = true;
    if (backed_up) {
        enet_peer_disconnect(connection->peer, reason);
    } else {
        send_goodbye(connection, reason, text);
        enet_peer_disconnect_later(connection->peer, reason);
    }
}

static void report_end(const Connection *connection, void *owner, Reason reason)
{
    const NetHandler *handler = &connection->host->handler;
    if (owner && handler->lost) {
        handler->lost(owner, reason);
    } else if (!owner && handler->refused) {
        handler->refused(handler->context, connection->address, reason);
    }
}

void connection_fail(Connection *connection, Reason reason, const char *text)
{
    void *owner = connection->owner;
    net_close(connection, reason, text);
    report_end(connection, owner, reason);
}

void connection_fail_later(Connection *connection, Reason reason)
{
    if (connection->ending == REASON_NONE) {
        connection->ending = reason;
        connection->host->must_sweep = true;
    }
}

void connection_gone(Connection *connection, Reason reason)
{
    if (connection->stage == STAGE_FREE) {
        return;
    }
    if (connection->stage == STAGE_HALF_OPEN) {
        connection->host->counters.drops[NET_DROP_HALF_OPEN]++;
    } else if (connection->stage != STAGE_CLOSING) {
        void *owner = connection->owner;
        begin_closing(connection, reason);
        report_end(connection, owner, reason);
    }
    connection_set_stage(connection, STAGE_FREE);
}

void connection_abort(Connection *connection, Reason reason)
{
    if (connection->stage == STAGE_HALF_OPEN) {
        enet_peer_reset(connection->peer); /* its address may be forged, so it gets no answer */
    } else {
        enet_peer_disconnect_now(connection->peer,
                                 connection->stage == STAGE_CLOSING ? connection->ending : reason);
    }
    connection_gone(connection, reason);
}
