/* The state part of a replay: what a spectator who sees all would get over a perfect link. */
#pragma once

#include "sim/world.h"

typedef struct StateStream StateStream;

/* One packet of messages, at most PACKET_MAX bytes. A reader must get them all, in order. */
typedef void StateSink(void *context, const uint8_t *packet, size_t size);

/* It keeps no pointer to the world. After a reload, start a new stream. */
StateStream *state_stream_create(const SimWorld *world);
void state_stream_destroy(StateStream *stream);

/*
 * Call it after each tick. The first call writes everything, so a reader can start there; later
 * ones write 15 times a second, and whenever `flush` is set, as it should be for the last tick.
 */
void state_stream_tick(StateStream *stream, const SimWorld *world, bool flush, StateSink *sink,
                       void *context);
