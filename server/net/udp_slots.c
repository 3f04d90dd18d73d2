/* Keeps a connection in step with each of ENet's peers, and a slot free for the next to come. */
#include "udp_internal.h"

#include "proto/backoff.h"

#include <stdio.h>

void udp_format_address(const ENetAddress *address, char text[NET_ADDRESS_SIZE])
{
    const uint8_t *part = (const uint8_t *)&address->host;
    snprintf(text, NET_ADDRESS_SIZE, "%u.%u.%u.%u:%u", part[0], part[1], part[2], part[3],
             address->port);
}

static void start(Udp *udp, ENetPeer *peer, ConnectionStage stage)
{
    UdpSlot *slot = &udp->slots[peer->incomingPeerID];
    connection_start(&slot->connection, udp->net, &udp->transport, peer->address.host, stage);
    slot->peer = peer;
    slot->connect_id = peer->connectID;
    slot->flowing_ms = udp->net->now_ms;
    udp_format_address(&peer->address, slot->address);
}

void udp_slot_connected(Udp *udp, ENetPeer *peer)
{
    start(udp, peer, STAGE_AWAITING_HELLO);
    Connection *connection = &udp->slots[peer->incomingPeerID].connection;
    if (peer->channelCount < CHANNEL_COUNT) {
        connection_fail(connection, REASON_CHANNELS, NULL);
    } else if (peer->mtu < DATAGRAM_MAX) {
        connection_fail(connection, REASON_MTU, NULL);
    } else {
        peer->mtu = DATAGRAM_MAX;
        /* Without deceleration ENet never discards; each client's byte budget eases off instead. */
        enet_peer_throttle_configure(peer, ENET_PEER_PACKET_THROTTLE_INTERVAL,
                                     ENET_PEER_PACKET_THROTTLE_ACCELERATION, 0);
        enet_peer_timeout(peer, 0, udp->net->limits.silence_ms, 2 * udp->net->limits.silence_ms);
    }
}

UdpSlot *udp_slot_notice(Udp *udp, size_t index)
{
    UdpSlot *slot = &udp->slots[index];
    ENetPeer *peer = &udp->enet->peers[index];
    bool in_use = peer->state != ENET_PEER_STATE_DISCONNECTED;
    if (slot->connection.stage == STAGE_HALF_OPEN &&
        (!in_use || slot->connect_id != peer->connectID)) {
        connection_gone(&slot->connection, REASON_TIMED_OUT);
    }
    if (slot->connection.stage == STAGE_FREE && in_use) {
        start(udp, peer, STAGE_HALF_OPEN);
    }
    return slot;
}

void udp_slots_make_room(Udp *udp)
{
    size_t *in_use = &udp->enet->peerCount, taken = 0;
    for (size_t i = 0; i < *in_use; i++) {
        udp_slot_notice(udp, i);
    }
    net_make_room(udp->net);
    while (taken < *in_use && udp->slots[taken].connection.stage != STAGE_FREE) {
        taken++;
    }
    *in_use += taken == *in_use && taken < udp->slot_count;
    udp->net->sweep_due_ms = 0;
}

void udp_slots_sweep(Udp *udp)
{
    const Net *net = udp->net;
    size_t in_use = 1;
    for (size_t i = 0; i < udp->enet->peerCount; i++) {
        UdpSlot *slot = udp_slot_notice(udp, i);
        in_use = slot->connection.stage == STAGE_FREE ? in_use : i + 1;
        if (slot->connection.stage <= STAGE_HALF_OPEN) {
            continue;
        }
        backoff_limit(slot->peer);
        if (slot->peer->totalWaitingData < WAITING_BYTES_HIGH) {
            slot->flowing_ms = net->now_ms;
        } else if (net->now_ms - slot->flowing_ms >= net->limits.silence_ms) {
            connection_fail_later(&slot->connection, REASON_FLOODING);
        }
    }
    udp->enet->peerCount = in_use;
}
