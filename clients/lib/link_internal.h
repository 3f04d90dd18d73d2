/* A link makes one attempt after another, each over a connection of its own. */
#pragma once

#include "link.h"

#include "common/error.h"
#include "proto/seal.h"

enum {
    HOST_NAME_SIZE = 256,
    UNSENT_MAX = 1 << 20,
    INBOX_MAX = 4 << 20
};

typedef enum AttemptStage {
    ATTEMPT_NONE,
    ATTEMPT_DIALLING,
    ATTEMPT_AWAITING_CHALLENGE,
    ATTEMPT_AWAITING_WELCOME,
    ATTEMPT_SEATED
} AttemptStage;

typedef struct Attempt {
    AttemptStage stage;
    uint64_t started_ms;
    uint32_t silent_ms;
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

    struct LinkTransport *transport;
    char server[HOST_NAME_SIZE + 8]; /* for messages */

    bool clock_set, was_answered;
    uint64_t now_ms, give_up_ms, retry_ms;
    Attempt attempt;

    ByteWriter inbox; /* a channel byte before each message */
    size_t inbox_read;
};

/* link_ending.c */
/* Closes the link for good. Returns false. */
PRINTF_LIKE(3, 4) bool link_give_up(Link *link, uint32_t reason, const char *format, ...);
/* The first reason stands. `text` may be NULL for the reason's usual one. */
void attempt_end(Attempt *attempt, uint32_t reason, const char *text);

/* link_session.c */
void link_say_hello(Link *link);
void link_take_packet(Link *link, Channel channel, uint8_t *packet, size_t size);
