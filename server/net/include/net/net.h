/*
 * The server's end of every connection, over any transport: the handshake, sealing, and the limits
 * on what a peer may cost. It knows no match, and has no clock or loop. One thread owns it.
 */
#pragma once

#include "proto/handshake.h"

enum {
    NET_MAX_SLOTS = 4095, /* ENet's limit, shared by clients and newcomers */
    NET_ADDRESS_SIZE = 56
};

typedef struct Net Net;
typedef struct Connection Connection;

typedef struct NetLimits {
    uint32_t clients;
    uint32_t newcomers; /* half-open, in the handshake or closing; one more evicts the oldest */
    uint32_t clients_per_address;
    uint32_t unsent_bytes;       /* for one client, not yet acknowledged */
    uint32_t packets_per_second; /* from one client, with a burst of two seconds' worth */
    uint32_t bytes_per_second;   /* likewise */
    uint32_t handshake_ms;       /* for the transport's handshake, and again for ours */
    uint32_t silence_ms;
} NetLimits;

NetLimits net_default_limits(void);

/* What a newcomer must prove. */
typedef struct NetTerms {
    bool sealed;
    uint8_t secret[SECRET_SIZE];
    const char *password; /* NULL if none */
} NetTerms;

/* These are called only from within net_service. */
typedef struct NetHandler {
    void *context;
    /* Anyone may have sent this hello, so it must change nothing. REASON_NONE lets it go on. */
    Reason (*check_hello)(void *context, const Hello *hello, NetTerms *terms);
    /* The terms are met. Answer, now or later, with net_welcome or net_close. */
    void (*arrived)(void *context, Connection *connection, const Hello *hello);
    /* A well-framed packet from a welcomed client. */
    void (*received)(void *owner, Channel channel, const uint8_t *packet, size_t size);
    /* A connection that has an owner is gone, other than by net_close. */
    void (*lost)(void *owner, Reason reason);
    /* A connection without an owner was turned away. */
    void (*refused)(void *context, const char *address, Reason reason);
} NetHandler;

/* Why a datagram, or a packet in it, was thrown away. */
typedef enum NetDrop {
    NET_DROP_MALFORMED,
    NET_DROP_STRANGER, /* from an address that has no connection */
    NET_DROP_OVERSIZED,
    NET_DROP_EMPTY,
    NET_DROP_FAR_AHEAD,
    NET_DROP_RATE,
    NET_DROP_HALF_OPEN, /* a connection that never got through its transport's handshake */
    NET_DROP_FORGED,
    NET_DROP_REPLAYED,
    NET_DROP_SOCKET, /* a failed send or receive, which includes a datagram over 4,096 bytes */
    NET_DROP_COUNT
} NetDrop;

const char *net_drop_name(NetDrop drop);

typedef struct NetCounters {
    uint64_t bytes_sent, bytes_received; /* UDP payload */
    uint64_t datagrams_sent, datagrams_received;
    uint64_t drops[NET_DROP_COUNT];
    uint64_t ends[REASON_COUNT]; /* refusals and disconnects */
    uint32_t clients, newcomers;
    double loss; /* the share of reliable packets resent lately, averaged over the clients */
} NetCounters;

/* It takes no connections until it has a transport, such as udp_listen's. */
Net *net_create(const NetLimits *limits, const NetHandler *handler);
/* Tells any remaining peers the reason, once, and calls no handler. */
void net_destroy(Net *net);

/* Does a bounded amount of work. Call it when a transport has input and when net_due says. */
void net_service(Net *net, uint64_t now_ms);
void net_flush(Net *net);
/* When service is needed even if nothing arrives; UINT64_MAX if there are no peers. */
uint64_t net_due(const Net *net);

const NetCounters *net_counters(const Net *net);

/* The connection is valid until net_close, or until `lost` is called with this owner. */
void net_adopt(Connection *connection, void *owner);
void net_welcome(Connection *connection, const Welcome *welcome);
/* At most PACKET_MAX bytes. A client that has too much unsent is lost at the next service. */
void net_send(Connection *connection, Channel channel, const void *packet, size_t size);
/* Delivers what was sent, and then the reason. `text` may be NULL for the reason's usual one. */
void net_close(Connection *connection, Reason reason, const char *text);

typedef struct NetPeerInfo {
    const char *address;
    uint32_t round_trip_ms;
    uint32_t backlog; /* the bytes of memory that hold what the peer has yet to take */
    double loss;
} NetPeerInfo;

NetPeerInfo net_peer_info(const Connection *connection);
