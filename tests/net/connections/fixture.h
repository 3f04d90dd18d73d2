/* A host that lets everybody in, and stock ENet clients to try it with, on a simulated network. */
#pragma once

#include "net/udp.h"
#include "simnet/simnet.h"

#include <criterion/criterion.h>
#include <enet/enet.h>

enum {
    PEERS_MAX = 256,
    MESSAGE_TEST = MESSAGE_FIRST_GAME
};

/* The server's record of a client. */
typedef struct Seat {
    Connection *connection;
    Reason lost;
    uint32_t packets;
} Seat;

typedef struct Peer {
    ENetHost *host;
    ENetPeer *peer;
    uint32_t machine;
    uint16_t port;
    bool paused;     /* it services its host no more */
    bool says_hello; /* on connecting */
    bool wrong_echo;
    uint32_t version;
    bool connected, welcomed, disconnected;
    uint32_t code; /* of the disconnect */
    Goodbye goodbye;
    uint32_t packets[CHANNEL_COUNT]; /* of MESSAGE_TEST */
} Peer;

typedef struct NetFixture {
    NetLimits limits;
    Net *net;
    Seat seats[PEERS_MAX];
    uint32_t seat_count;
    Peer peers[PEERS_MAX];
    uint32_t peer_count;
} NetFixture;

extern NetFixture fixture;

void fixture_begin(void);
void fixture_end(void);
#define NET_SUITE(name) TestSuite(name, .init = fixture_begin, .fini = fixture_end, .timeout = 120)

/* The host starts, with fixture.limits, when it is first needed. */
void run_ms(uint32_t duration);
const NetCounters *counters(void);

/* Nothing is sent until the next run_ms, so the caller may still change it. */
Peer *peer_dial(uint32_t machine, size_t channels, uint32_t mtu);
Peer *peer_join(uint32_t machine);
void peer_send(Peer *peer, Channel channel, const void *bytes, size_t size, enet_uint32 flags);
void expect_told(const Peer *peer, Reason reason);

/* A well-framed packet of exactly `size` bytes, valid until the next call. */
const uint8_t *test_packet(size_t size);
void seat_send(const Seat *seat, Channel channel, size_t size);

/* ENet commands, as if the peer had sent them in one datagram. */
void peer_inject(const Peer *peer, const void *commands, size_t size);
void inject_connect(uint32_t machine, uint16_t port);
