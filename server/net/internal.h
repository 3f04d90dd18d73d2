#pragma once

#include "net/net.h"
#include "proto/seal.h"

#include <enet/enet.h>

enum {
    SEALED_PACKET_MAX = PACKET_MAX + SEAL_OVERHEAD,
    /* What ENet will hold for one peer while it waits for a missing packet. */
    WAITING_BYTES_HIGH = 128 * 1024,
    /* Above that, room for what one pass reads before we take it. */
    WAITING_BYTES_MAX = WAITING_BYTES_HIGH + 256 * DATAGRAM_MAX,
    GUESSERS_MAX = 1024
};

typedef enum Stage {
    STAGE_FREE,
    STAGE_HALF_OPEN,
    STAGE_AWAITING_HELLO,
    STAGE_AWAITING_PROOF,
    STAGE_ARRIVED, /* proved, and waiting for a seat */
    STAGE_WELCOMED,
    STAGE_CLOSING
} Stage;

/* A token bucket, in thousandths so that it can be refilled every millisecond. */
typedef struct Allowance {
    uint64_t spent;
    uint64_t as_of_ms;
} Allowance;

/* One for each of ENet's slots, at the same index: `peer->data` would outlive a slot's reuse. */
struct Connection {
    Net *host;
    ENetPeer *peer;
    void *owner;
    Stage stage;
    uint32_t connect_id;
    uint64_t since_ms; /* when the stage's deadline started */
    uint64_t heard_ms;
    uint64_t flowing_ms; /* when it last had little waiting for a missing packet */
    Reason ending;       /* set where it is not safe to close at once; the next sweep does it */
    uint32_t unsent_bytes, unsent_packets;
    Allowance packets, bytes;
    char address[NET_ADDRESS_SIZE];
    Seal seal;
    struct Handshake *handshake; /* while the proof is awaited */
};

/* An address that has given a wrong password. */
typedef struct Guesser {
    uint32_t address;
    uint64_t forgiven_ms;
} Guesser;

struct Net {
    ENetHost *enet;
    Connection *connections;
    /* ENet visits every slot on every pass, so `enet->peerCount` is kept to those in use. */
    size_t slot_count;
    NetLimits limits;
    NetHandler handler;
    NetCounters counters;
    uint64_t now_ms, swept_ms;
    bool must_sweep, must_flush;
    char address[NET_ADDRESS_SIZE];
    Guesser guessers[GUESSERS_MAX];
};

static inline bool connection_is_client(const Connection *connection)
{
    return connection->stage == STAGE_ARRIVED || connection->stage == STAGE_WELCOMED;
}

void address_format(const ENetAddress *address, char text[NET_ADDRESS_SIZE]);

/* connection.c */
void connection_start(Net *host, ENetPeer *peer, Stage stage);
void connection_set_stage(Connection *connection, Stage stage);
void connection_send(Connection *connection, Channel channel, const void *packet, size_t size);
/* Like net_close, but it also tells the handler. */
void connection_fail(Connection *connection, Reason reason, const char *text);
void connection_fail_later(Connection *connection, Reason reason);
/* Frees the slot at once, with one attempt to tell the peer why. */
void connection_abort(Connection *connection, Reason reason);
/* ENet has let go of the peer. */
void connection_gone(Connection *connection, Reason reason);

/* session.c */
void connection_connected(Net *host, ENetPeer *peer);
void connection_receive(Connection *connection, Channel channel, uint8_t *packet, size_t size);

/* guesses.c */
bool guesses_are_spent(const Net *host, uint32_t address);
void guesses_note_wrong(Net *host, uint32_t address);

/* filter.c: how many bytes at the start of a datagram ENet may see. It may alter them. */
size_t filter_datagram(Net *host, const ENetAddress *from, uint8_t *data, size_t size);

/* sweep.c */
void sweep_connections(Net *host);
void sweep_make_room(Net *host);
/* ENet raises no event for a half-open slot, so we have to look. */
void sweep_notice(Net *host, ENetPeer *peer);
