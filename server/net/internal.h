#pragma once

#include "net/transport.h"

static inline bool connection_is_client(const Connection *connection)
{
    return connection->stage == STAGE_ARRIVED || connection->stage == STAGE_WELCOMED;
}

/* connection.c */
void connection_set_stage(Connection *connection, ConnectionStage stage);
void connection_send(Connection *connection, Channel channel, const void *packet, size_t size);
/* Frees it at once, with one attempt to tell the peer why. */
void connection_abort(Connection *connection, Reason reason);

/* guesses.c */
bool guesses_are_spent(const Net *net, uint64_t address_key);
void guesses_note_wrong(Net *net, uint64_t address_key);

/* handshake.c: at STAGE_AWAITING_TURN, judges its password if its turn has come. */
void handshake_take_turn(Connection *connection);
