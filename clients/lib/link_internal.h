/* A link makes one attempt after another, each from a socket of its own. */
#pragma once

#include "link.h"
#include "link_system.h"
#include "proto/seal.h"

#include <enet/enet.h>

typedef enum AttemptStage {
    ATTEMPT_NONE,
    ATTEMPT_DIALLING,
    ATTEMPT_AWAITING_CHALLENGE,
    ATTEMPT_AWAITING_WELCOME,
    ATTEMPT_SEATED
} AttemptStage;

typedef struct Attempt {
    AttemptStage stage;
    ENetHost *host;
    ENetPeer *peer;
    uint64_t started_ms;
    uint32_t silent_ms;
    size_t unsent_bytes;
    Seal seal;
    uint8_t hello[PACKET_MAX]; /* the message, which the keys are derived from */
    size_t hello_size;
    Goodbye end; /* the attempt is over once this has a reason */
} Attempt;

struct Link {
    LinkStatus status;
    Hello hello;
    char *password;
    Grant grant; /* the token, and later the newest ticket */
    uint32_t connect_ms, rejoin_ms;
    bool never_rejoin;

    char host_name[HOST_NAME_SIZE];
    Lookup *lookup; /* until the address is known */
    ENetAddress address;

    bool clock_set, was_answered;
    uint64_t now_ms, give_up_ms, retry_ms;
    uint32_t enet_ms; /* ENet's clock at now_ms */
    Attempt attempt;

    ByteWriter inbox; /* a channel byte before each message */
    size_t inbox_read;
};

typedef struct AttemptHandlers {
    void (*connected)(Link *link);
    void (*received)(Link *link, Channel channel, uint8_t *packet, size_t size);
} AttemptHandlers;

/* link_attempt.c */
void attempt_start(Link *link);
void attempt_service(Link *link, AttemptHandlers handlers, uint32_t elapsed_ms);
bool attempt_send(Attempt *attempt, Channel channel, const void *packet, size_t size);
void attempt_flush(Link *link);
/* The first reason stands. `text` may be NULL for the reason's usual one. */
void attempt_end(Attempt *attempt, uint32_t reason, const char *text);
/* Tells the server the code, unless it is REASON_NONE. */
void attempt_dispose(Link *link, Reason code);

/* link_session.c */
void link_say_hello(Link *link);
void link_take_packet(Link *link, Channel channel, uint8_t *packet, size_t size);
