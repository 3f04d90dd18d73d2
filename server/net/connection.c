/* One connection's life: its stages, what is queued for it, and the ways in which it ends. */
#include "internal.h"

#include <assert.h>
#include <stdio.h>

enum {
    BURST_MS = 2000
};

static uint32_t *gauge_for(Connection *connection)
{
    NetCounters *counters = &connection->net->counters;
    return connection_is_client(connection) ? &counters->clients : &counters->newcomers;
}

void connection_set_stage(Connection *connection, ConnectionStage stage)
{
    *gauge_for(connection) -= connection->stage != STAGE_FREE;
    connection->stage = stage;
    *gauge_for(connection) += connection->stage != STAGE_FREE;

    if (stage != STAGE_AWAITING_PROOF && stage != STAGE_AWAITING_TURN) {
        free(connection->handshake);
        connection->handshake = NULL;
    }
    if (stage == STAGE_FREE) {
        secrets_wipe(&connection->seal, sizeof connection->seal);
        Net *net = connection->net;
        Connection *last = net->connections.items[--net->connections.count];
        last->index = connection->index;
        net->connections.items[last->index] = last;
    }
}

void connection_start(Connection *connection, Net *net, Transport *transport, uint64_t address_key,
                      ConnectionStage stage)
{
    if (connection->stage != STAGE_FREE) {
        assert(connection->stage == STAGE_HALF_OPEN);
        connection_set_stage(connection, STAGE_FREE);
    }
    *connection = (Connection){.net = net,
                               .transport = transport,
                               .address_key = address_key,
                               .index = net->connections.count,
                               .since_ms = net->now_ms,
                               .heard_ms = net->now_ms};
    ARRAY_PUSH(&net->connections, connection);
    connection_set_stage(connection, stage);
}

static bool spend(TokenBucket *bucket, uint64_t amount, uint32_t per_second, uint64_t now_ms)
{
    uint64_t elapsed_ms = now_ms - bucket->as_of_ms;
    uint64_t refill = (elapsed_ms < BURST_MS ? elapsed_ms : BURST_MS) * per_second;
    bucket->as_of_ms = now_ms;
    bucket->spent -= refill < bucket->spent ? refill : bucket->spent;
    if (bucket->spent + amount * 1000 > (uint64_t)per_second * BURST_MS) {
        return false;
    }
    bucket->spent += amount * 1000;
    return true;
}

bool connection_charge(Connection *connection, size_t size)
{
    Net *net = connection->net;
    if (spend(&connection->packets, 1, net->limits.packets_per_second, net->now_ms) &&
        spend(&connection->bytes, size, net->limits.bytes_per_second, net->now_ms)) {
        return true;
    }
    net->counters.drops[NET_DROP_RATE]++;
    connection_fail_later(connection, REASON_FLOODING);
    return false;
}

void connection_send(Connection *connection, Channel channel, const void *packet, size_t size)
{
    assert(size > 0 && size <= PACKET_MAX);
    uint8_t sealed[SEALED_PACKET_MAX];
    seal_packet(&connection->seal, channel, packet, size, sealed);
    connection->transport->send(connection, channel, sealed,
                                size + seal_overhead(&connection->seal));
}

void net_send(Connection *connection, Channel channel, const void *packet, size_t size)
{
    if (channel == CHANNEL_RELIABLE &&
        net_peer_info(connection).backlog + size > connection->net->limits.unsent_bytes) {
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
    return connection->transport->peer_info(connection);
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
    connection->net->counters.ends[reason]++;
    connection->owner = NULL;
    connection->ending = reason;
    connection->since_ms = connection->net->now_ms;
    connection_set_stage(connection, STAGE_CLOSING);
}

void net_close(Connection *connection, Reason reason, const char *text)
{
    /* A goodbye would wait behind the backlog; the code in the transport's own close does not. */
    bool backed_up = connection->ending == REASON_BACKLOG;
    begin_closing(connection, reason);
    if (!backed_up) {
        send_goodbye(connection, reason, text);
    }
    connection->transport->close(connection, reason,
                                 backed_up ? CLOSE_DROPPING_BACKLOG : CLOSE_AFTER_BACKLOG);
}

static void report_end(const Connection *connection, void *owner, Reason reason)
{
    const NetHandler *handler = &connection->net->handler;
    if (owner && handler->lost) {
        handler->lost(owner, reason);
    } else if (!owner && handler->refused) {
        handler->refused(handler->context, net_peer_info(connection).address, reason);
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
        connection->net->sweep_due_ms = 0;
    }
}

void connection_gone(Connection *connection, Reason reason)
{
    if (connection->stage == STAGE_FREE) {
        return;
    }
    if (connection->stage == STAGE_HALF_OPEN) {
        connection->net->counters.drops[NET_DROP_HALF_OPEN]++;
    } else if (connection->stage != STAGE_CLOSING) {
        void *owner = connection->owner;
        begin_closing(connection, reason);
        report_end(connection, owner, reason);
    }
    connection_set_stage(connection, STAGE_FREE);
}

void connection_abort(Connection *connection, Reason reason)
{
    connection->transport->close(
        connection, connection->stage == STAGE_CLOSING ? connection->ending : reason, CLOSE_NOW);
    connection_gone(connection, reason);
}
