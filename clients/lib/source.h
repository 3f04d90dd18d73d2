/* A client whose packets come from somewhere other than a server, such as a replay. */
#pragma once

#include "muster.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct PacketSource {
    /* Called by muster_update, with its argument, to feed packets and set the shown time. */
    void (*update)(void *context, MusterClient *client, double now);
    void (*close)(void *context);
    void *context;
} PacketSource;

/* NULL when out of memory, without calling source->close. */
MusterClient *client_from_source(const PacketSource *source);

/* One packet of a state stream. False if it is malformed. A new stream may begin at any packet. */
bool client_feed(MusterClient *client, const void *packet, size_t size);

/* Forgets the units and the waiting events, before a seek. Feed a stream from its start next. */
void client_forget(MusterClient *client);

/* Forgets the waiting events alone, after feeding what a seek skips. */
void client_skip_events(MusterClient *client);

/* Keep the packets one to three snapshots ahead: units remember only their last few places. */
void client_show_tick(MusterClient *client, double tick);
