/* Deadlines, and keeping a slot free for the next to come. */
#include "internal.h"

#include "proto/backoff.h"

enum {
    CLOSING_MS = 3000
};

void sweep_notice(Net *host, ENetPeer *peer)
{
    Connection *connection = &host->connections[peer->incomingPeerID];
    bool same = connection->stage != STAGE_FREE && connection->connect_id == peer->connectID;
    if (connection->stage == STAGE_HALF_OPEN &&
        (!same || peer->state == ENET_PEER_STATE_DISCONNECTED)) {
        connection_gone(connection, REASON_TIMED_OUT);
    }
    if (connection->stage == STAGE_FREE && peer->state != ENET_PEER_STATE_DISCONNECTED) {
        connection_start(host, peer, STAGE_HALF_OPEN);
    }
}

static bool is_likelier_victim(const Connection *a, const Connection *b)
{
    bool a_half_open = a->stage == STAGE_HALF_OPEN, b_half_open = b->stage == STAGE_HALF_OPEN;
    return a_half_open != b_half_open ? a_half_open : a->since_ms < b->since_ms;
}

/* Refusing the new would let a trickle of forged connects lock everybody out. */
void sweep_make_room(Net *host)
{
    Connection *victim = NULL;
    for (size_t slot = 0; slot < host->enet->peerCount; slot++) {
        Connection *connection = &host->connections[slot];
        sweep_notice(host, &host->enet->peers[slot]);
        if (connection->stage != STAGE_FREE && !connection_is_client(connection) &&
            (!victim || is_likelier_victim(connection, victim))) {
            victim = connection;
        }
    }
    if (victim && host->counters.newcomers >= host->limits.newcomers) {
        connection_abort(victim, REASON_SERVER_FULL);
    }
    size_t taken = host->counters.clients + host->counters.newcomers;
    host->enet->peerCount += taken == host->enet->peerCount && taken < host->slot_count;
}

static void check_open(Connection *connection)
{
    const Net *host = connection->host;
    if (connection->peer->totalWaitingData < WAITING_BYTES_HIGH) {
        connection->flowing_ms = host->now_ms;
    }
    if (connection->ending != REASON_NONE) {
        connection_fail(connection, connection->ending, NULL);
    } else if (host->now_ms - connection->heard_ms >= host->limits.silence_ms) {
        connection_abort(connection, REASON_TIMED_OUT);
    } else if (host->now_ms - connection->flowing_ms >= host->limits.silence_ms) {
        connection_fail(connection, REASON_FLOODING, NULL);
    } else if (!connection_is_client(connection) &&
               host->now_ms - connection->since_ms >= host->limits.handshake_ms) {
        connection_fail(connection, REASON_SLOW_HANDSHAKE, NULL);
    }
}

static void check(Connection *connection)
{
    const Net *host = connection->host;
    uint64_t age_ms = host->now_ms - connection->since_ms;
    if (connection->stage == STAGE_HALF_OPEN) {
        if (age_ms >= host->limits.handshake_ms) {
            connection_abort(connection, REASON_SLOW_HANDSHAKE);
        }
    } else if (connection->stage == STAGE_CLOSING) {
        if (age_ms >= CLOSING_MS) {
            connection_abort(connection, connection->ending);
        }
    } else {
        check_open(connection);
    }
}

void sweep_connections(Net *host)
{
    double loss = 0;
    for (size_t slot = 0; slot < host->enet->peerCount; slot++) {
        Connection *connection = &host->connections[slot];
        sweep_notice(host, &host->enet->peers[slot]);
        if (connection->stage != STAGE_FREE) {
            check(connection);
        }
        if (connection->stage > STAGE_HALF_OPEN) {
            backoff_limit(connection->peer);
        }
        if (connection_is_client(connection)) {
            loss += (double)connection->peer->packetLoss / ENET_PEER_PACKET_LOSS_SCALE;
        }
    }
    size_t *in_use = &host->enet->peerCount;
    while (*in_use > 1 && host->connections[*in_use - 1].stage == STAGE_FREE) {
        --*in_use;
    }
    host->counters.loss = host->counters.clients > 0 ? loss / host->counters.clients : 0;
}
