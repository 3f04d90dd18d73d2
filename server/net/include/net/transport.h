/* What a transport gives to the connections over it, and what it calls in return. */
#pragma once

#include "common/memory.h"
#include "net/net.h"
#include "proto/seal.h"

enum {
    SEALED_PACKET_MAX = PACKET_MAX + SEAL_OVERHEAD,
    GUESSERS_MAX = 1024
};

typedef enum CloseMode {
    CLOSE_AFTER_BACKLOG, /* these two are answered, later, by connection_gone */
    CLOSE_DROPPING_BACKLOG,
    CLOSE_NOW /* with one attempt to tell the peer; the connection is free on return */
} CloseMode;

/* Add one to `Net.transports`, which then owns it. */
typedef struct Transport {
    /* Hands over a bounded amount of what has come. */
    void (*service)(struct Transport *transport);
    void (*flush)(struct Transport *transport);
    void (*destroy)(struct Transport *transport);

    /* Copies the packet, which is sealed already. Only the reliable channel must arrive. */
    void (*send)(Connection *connection, Channel channel, const uint8_t *packet, size_t size);
    void (*close)(Connection *connection, Reason reason, CloseMode mode);
    NetPeerInfo (*peer_info)(const Connection *connection);
} Transport;

typedef enum ConnectionStage {
    STAGE_FREE,
    STAGE_HALF_OPEN, /* in the transport's own handshake */
    STAGE_AWAITING_HELLO,
    STAGE_AWAITING_PROOF,
    STAGE_AWAITING_TURN, /* for its password to be judged */
    STAGE_ARRIVED,       /* proved, and waiting for a seat */
    STAGE_WELCOMED,
    STAGE_CLOSING
} ConnectionStage;

/* In thousandths, so that it can be refilled every millisecond. */
typedef struct TokenBucket {
    uint64_t spent, as_of_ms;
} TokenBucket;

/* Its transport owns its memory, and may reuse that while the stage is STAGE_FREE. */
struct Connection {
    Net *net;
    Transport *transport;
    uint64_t address_key; /* equal for peers that share the limits of one address */
    uint32_t index;       /* in `Net.connections` */
    void *owner;
    ConnectionStage stage;
    uint64_t since_ms; /* when the stage's deadline started */
    uint64_t heard_ms; /* the transport sets it on any sign of life */
    Reason ending;     /* set where it is not safe to close at once; the next sweep does it */
    TokenBucket packets, bytes;
    Seal seal;
    struct Handshake *handshake; /* while the proof is awaited */
};

/* An address that has given a wrong password. */
typedef struct Guesser {
    uint64_t address_key, forgiven_ms;
} Guesser;

struct Net {
    ARRAY(Transport *) transports;
    ARRAY(Connection *) connections; /* all that are not free */
    NetLimits limits;
    NetHandler handler;
    NetCounters counters;
    uint64_t now_ms, sweep_due_ms; /* deadlines are checked after a service that is this late */
    Guesser guessers[GUESSERS_MAX];
};

/* A transport calls these from within its `service`, since they may call the handler. */

/* At the limit on newcomers, drops the oldest. Call it before taking another. */
void net_make_room(Net *net);
/* At STAGE_HALF_OPEN or STAGE_AWAITING_HELLO. */
void connection_start(Connection *connection, Net *net, Transport *transport, uint64_t address_key,
                      ConnectionStage stage);
/* Charges a packet to the peer's rates. If false, drop it: the connection is about to end. */
bool connection_charge(Connection *connection, size_t size);
/* A packet of at most SEALED_PACKET_MAX bytes, which is opened in place. */
void connection_receive(Connection *connection, Channel channel, uint8_t *packet, size_t size);
/* Like net_close, but it also tells the handler. */
void connection_fail(Connection *connection, Reason reason, const char *text);
/* Safe at any time. */
void connection_fail_later(Connection *connection, Reason reason);
/* The transport has let go of the peer. */
void connection_gone(Connection *connection, Reason reason);
