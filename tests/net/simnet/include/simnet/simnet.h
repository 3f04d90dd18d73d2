/*
 * A simulated network and clock under the real ENet. From simnet_start to simnet_stop every ENet
 * socket in the process is on it; at other times they are real. It is for one thread, and the same
 * seed and calls give the same losses.
 *
 * A socket that is bound is a server. Any other is a client, with a fresh port and a path each way.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One direction of a client's connection. Zero is perfect. */
typedef struct SimnetPath {
    double loss, duplication;  /* shares of datagrams */
    uint32_t delay_ms;         /* one way */
    uint32_t jitter_ms;        /* up to this much more, which reorders */
    uint32_t bytes_per_second; /* of UDP payload */
    uint32_t queue_ms;         /* how much may wait for that bandwidth; by default 200 */
    bool unroutable;           /* sending fails with an error */
} SimnetPath;

/* UDP payload, counted as it is sent, whatever becomes of it. */
typedef struct SimnetTraffic {
    uint64_t datagrams, bytes;
    uint64_t lost;
    uint32_t largest;
    uint64_t fragments;      /* ENet commands that hold a part of a packet */
    uint64_t reliable_bytes; /* in reliable packets, resends included */
} SimnetTraffic;

enum {
    SIMNET_MACHINES = 256,
    SIMNET_DATAGRAM_MAX = 8192
};

/* A client's computer, at 127.0.0.(1 + its number). Change the paths at any time. */
typedef struct SimnetMachine {
    SimnetPath up, down;
    SimnetTraffic sent, received;
    uint16_t port; /* of its newest socket */
} SimnetMachine;

void simnet_start(uint64_t seed);
void simnet_stop(void);

SimnetMachine *simnet_machine(uint32_t number);
/* Sockets made from now on are that machine's. A link makes one in any link_poll. */
void simnet_use_machine(uint32_t number);

uint64_t simnet_now_us(void);
uint64_t simnet_now_ms(void);
void simnet_advance_us(uint64_t duration);
/* Moves the wall clock, which ENet follows unless it is corrected, and not simnet_now. */
void simnet_step_wall_clock(int32_t change_ms);

typedef struct SimnetDatagram {
    uint32_t machine;
    uint16_t client_port, server_port;
    bool to_server;
    uint8_t *data;
    size_t size;
} SimnetDatagram;

/* Sees each datagram as it is sent, may change its bytes, and returns whether it goes on. */
typedef bool SimnetTap(void *context, const SimnetDatagram *datagram);
void simnet_tap(SimnetTap *tap, void *context);

/* Delivers a datagram at once, as if it had come that way. */
void simnet_inject(const SimnetDatagram *datagram);
