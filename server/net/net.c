/* The transports' turns, and every connection's deadlines. */
#include "internal.h"

enum {
    SWEEP_MS = 50,
    CLOSING_MS = 3000
};

NetLimits net_default_limits(void)
{
    return (NetLimits){.clients = 1024,
                       .newcomers = 512,
                       .clients_per_address = 256,
                       .unsent_bytes = 1 << 20,
                       .packets_per_second = 5000,
                       .bytes_per_second = 512 << 10,
                       .handshake_ms = 3000,
                       .silence_ms = 10000};
}

const char *net_drop_name(NetDrop drop)
{
    static const char *const names[NET_DROP_COUNT] = {
        "malformed", "stranger",  "oversized", "empty",    "far_ahead",
        "rate",      "half_open", "forged",    "replayed", "socket"};
    return names[drop];
}

Net *net_create(const NetLimits *limits, const NetHandler *handler)
{
    Net *net = memory_alloc(1, sizeof *net);
    *net = (Net){.limits = *limits, .handler = *handler};
    return net;
}

void net_destroy(Net *net)
{
    net->handler = (NetHandler){0};
    while (net->connections.count > 0) {
        connection_abort(net->connections.items[0], REASON_SHUTDOWN);
    }
    for (uint32_t i = 0; i < net->transports.count; i++) {
        net->transports.items[i]->destroy(net->transports.items[i]);
    }
    free(net->transports.items);
    free(net->connections.items);
    free(net);
}

static bool is_likelier_victim(const Connection *a, const Connection *b)
{
    bool a_half_open = a->stage == STAGE_HALF_OPEN, b_half_open = b->stage == STAGE_HALF_OPEN;
    return a_half_open != b_half_open ? a_half_open : a->since_ms < b->since_ms;
}

/* Refusing the new would let a trickle of forged connects lock everybody out. */
void net_make_room(Net *net)
{
    Connection *victim = NULL;
    for (uint32_t i = 0; i < net->connections.count; i++) {
        Connection *connection = net->connections.items[i];
        if (!connection_is_client(connection) &&
            (!victim || is_likelier_victim(connection, victim))) {
            victim = connection;
        }
    }
    if (victim && net->counters.newcomers >= net->limits.newcomers) {
        connection_abort(victim, REASON_SERVER_FULL);
    }
}

static void check_deadlines(Connection *connection)
{
    const Net *net = connection->net;
    uint64_t age_ms = net->now_ms - connection->since_ms;
    if (connection->stage == STAGE_HALF_OPEN) {
        if (age_ms >= net->limits.handshake_ms) {
            connection_abort(connection, REASON_SLOW_HANDSHAKE);
        }
    } else if (connection->stage == STAGE_CLOSING) {
        if (age_ms >= CLOSING_MS) {
            connection_abort(connection, connection->ending);
        }
    } else if (connection->ending != REASON_NONE) {
        connection_fail(connection, connection->ending, NULL);
    } else if (net->now_ms - connection->heard_ms >= net->limits.silence_ms) {
        connection_abort(connection, REASON_TIMED_OUT);
    } else if (connection->stage == STAGE_AWAITING_TURN) {
        handshake_take_turn(connection);
    } else if (!connection_is_client(connection) && age_ms >= net->limits.handshake_ms) {
        connection_fail(connection, REASON_SLOW_HANDSHAKE, NULL);
    }
}

/* Backward, since the last takes the place of one that goes. */
static void sweep(Net *net)
{
    double loss = 0;
    for (uint32_t i = net->connections.count; i-- > 0;) {
        Connection *connection = net->connections.items[i];
        check_deadlines(connection);
        loss += connection_is_client(connection) ? net_peer_info(connection).loss : 0;
    }
    net->counters.loss = net->counters.clients > 0 ? loss / net->counters.clients : 0;
}

void net_service(Net *net, uint64_t now_ms)
{
    net->now_ms = now_ms;
    for (uint32_t i = 0; i < net->transports.count; i++) {
        net->transports.items[i]->service(net->transports.items[i]);
    }
    if (now_ms >= net->sweep_due_ms) {
        net->sweep_due_ms = now_ms + SWEEP_MS;
        sweep(net);
    }
}

void net_flush(Net *net)
{
    for (uint32_t i = 0; i < net->transports.count; i++) {
        net->transports.items[i]->flush(net->transports.items[i]);
    }
}

uint64_t net_due(const Net *net)
{
    return net->connections.count > 0 ? net->sweep_due_ms : UINT64_MAX;
}

const NetCounters *net_counters(const Net *net)
{
    return &net->counters;
}
