/*
 * What travels between a client and the server. A packet fits one datagram and holds one or more
 * messages, each a varint type, a varint length and a body. Readers skip the types that they do not
 * know, and the end of a body that is longer than they expect.
 */
#pragma once

#include "common/bytes.h"

typedef enum Channel {
    CHANNEL_RELIABLE,   /* in order, and never lost */
    CHANNEL_UNRELIABLE, /* may be lost or overtaken; never resent or delivered twice */
    CHANNEL_COUNT
} Channel;

enum {
    PROTOCOL_VERSION = 1,
    DEFAULT_PORT = 7777,
    DATAGRAM_MAX = 1200,
    ENET_OVERHEAD = 28, /* ENet fragments whatever leaves it less than this */
    SEAL_OVERHEAD = 24,
    PACKET_MAX = DATAGRAM_MAX - ENET_OVERHEAD - SEAL_OVERHEAD, /* either way, on either channel */
    MESSAGE_HEADER_MAX = 3,                                    /* for a type below 128 */
    MESSAGE_BODY_MAX = PACKET_MAX - MESSAGE_HEADER_MAX
};

/* The session's messages. The game's start at MESSAGE_FIRST_GAME. */
enum {
    MESSAGE_HELLO = 1,
    MESSAGE_CHALLENGE = 2,
    MESSAGE_PROOF = 3,
    MESSAGE_WELCOME = 4,
    MESSAGE_CONFIRM = 5,
    MESSAGE_GOODBYE = 6,
    MESSAGE_FIRST_GAME = 16
};

typedef struct Message {
    uint32_t type;
    ByteReader body;
} Message;

void message_write(ByteWriter *packet, uint32_t type, const void *body, size_t size);

/* To write a body in place: pass what message_begin returns to message_end. */
size_t message_begin(ByteWriter *packet, uint32_t type);
void message_end(ByteWriter *packet, size_t begun);

/* False at the packet's end, and also if it is malformed, which sets packet->failed. */
bool message_next(ByteReader *packet, Message *message);

/* Whether the bytes are whole messages and nothing else. */
bool packet_is_well_framed(const void *data, size_t size);
