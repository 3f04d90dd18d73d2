#pragma once

#include "net/transport.h"

#include <enet/enet.h>

enum {
    /* What ENet will hold for one peer while it waits for a missing packet. */
    WAITING_BYTES_HIGH = 128 * 1024,
    /* Above that, room for what one pass reads before we take it. */
    WAITING_BYTES_MAX = WAITING_BYTES_HIGH + 256 * DATAGRAM_MAX
};

/* One for each of ENet's peers, at the same index: `peer->data` would outlive a slot's reuse. */
typedef struct UdpSlot {
    Connection connection;
    ENetPeer *peer;
    uint32_t connect_id, backlog;
    uint64_t flowing_ms; /* when it last had little waiting for a missing packet */
    char address[NET_ADDRESS_SIZE];
} UdpSlot;

typedef struct Udp {
    Transport transport;
    Net *net;
    ENetHost *enet;
    UdpSlot *slots;
    /* ENet visits every slot on every pass, so `enet->peerCount` is kept to those in use. */
    size_t slot_count;
    bool must_flush;
} Udp;

/* udp_slots.c */
void udp_format_address(const ENetAddress *address, char text[NET_ADDRESS_SIZE]);
void udp_slot_connected(Udp *udp, ENetPeer *peer);
/* ENet raises no event for a half-open slot, so we have to look. */
UdpSlot *udp_slot_notice(Udp *udp, size_t index);
void udp_slots_make_room(Udp *udp);
void udp_slots_sweep(Udp *udp);

/* udp_filter.c: how many bytes at the start of a datagram ENet may see. It may alter them. */
size_t udp_filter(Udp *udp, const ENetAddress *from, uint8_t *data, size_t size);
