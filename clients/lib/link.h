/*
 * A client's connection to its seat: name lookup, handshake, sealing and rejoining. Nothing here
 * exits, and only link_wait blocks. One thread at a time may use a link.
 */
#pragma once

#include "proto/packet.h"
#include "proto/session.h"

typedef struct Link Link;

/* Zero or NULL asks for the default. The texts are copied. */
typedef struct LinkConfig {
    const char *address; /* HOST[:PORT]; by default 127.0.0.1:7777 */
    const char *match;   /* by default the token's, or the server's first */
    const char *team;    /* by default the server chooses */
    const char *name;    /* the player's; a token overrides it */
    Role role;           /* a token overrides it */
    const char *password;
    const char *token;   /* as `muster token` prints it */
    uint32_t connect_ms; /* how long to wait for a server to answer; by default 10 s */
    uint32_t rejoin_ms;  /* how long to try after a drop; by default 120 s */
    bool never_rejoin;
} LinkConfig;

typedef enum LinkState {
    LINK_CONNECTING,
    LINK_JOINED,
    LINK_REJOINING,
    LINK_CLOSED /* for good */
} LinkState;

typedef struct LinkStatus {
    LinkState state;
    uint32_t reason;             /* a Reason, or a newer server's; set unless all is well */
    char text[REASON_TEXT_SIZE]; /* the same for a person */
    char match[NAME_SIZE];       /* once joined */
    Role role;                   /* once joined */
    bool sealed;
    uint32_t joins; /* welcomes so far */
    uint32_t round_trip_ms;
    uint64_t bytes_sent, bytes_received; /* UDP payload */
} LinkStatus;

/* NULL only when out of memory. Any other failure gives a closed link that says why. */
Link *link_open(const LinkConfig *config);

/* Gives up the seat and frees the link. */
void link_close(Link *link);

/* Sends and receives. `now_ms` is on a clock that never steps, such as link_clock_us() / 1000. */
void link_poll(Link *link, uint64_t now_ms);

/*
 * The next game message that link_poll took in; its body is valid until the next link_poll. Each
 * join or rejoin starts with an empty MESSAGE_WELCOME, after which the server sends everything
 * anew.
 */
bool link_receive(Link *link, Message *message, Channel *channel);

/*
 * Queues a packet of at most PACKET_MAX bytes of messages, for the next link_flush or link_poll.
 * False unless joined, and while too much is unsent. A drop loses what was not yet acknowledged.
 */
bool link_send(Link *link, Channel channel, const void *packet, size_t size);
void link_flush(Link *link);

const LinkStatus *link_status(const Link *link);

/* Sleeps until a datagram arrives or the time is up. */
void link_wait(Link *link, uint32_t timeout_ms);

/* Acts as if the connection had been lost, without telling the server. */
void link_drop(Link *link);

/* The system's monotonic clock. */
uint64_t link_clock_us(void);
