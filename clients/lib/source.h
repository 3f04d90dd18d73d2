/* A client whose packets come from somewhere other than a server, such as a replay. */
#pragma once

#include "muster.h"
#include "proto/packet.h"

typedef struct PacketSource {
    /* Does the work of muster_update: feeds packets and sets the shown time. */
    bool (*update)(void *context, MusterClient *client, double now);
    void (*close)(void *context);
    void *context;

    /* For a source that takes orders. False if the packet was not taken. */
    bool (*send)(void *context, Channel channel, const void *packet, size_t size);
    /* For one that knows when it will have news, which muster_wait does not sleep past. */
    uint32_t (*idle_ms)(void *context);
} PacketSource;

/* NULL when out of memory, without calling source->close. */
MusterClient *client_from_source(const PacketSource *source, uint32_t flags);

/* One packet of a state stream. False if it is malformed. A new stream may begin at any packet. */
bool client_feed(MusterClient *client, const void *packet, size_t size);

/* Forgets the units and the waiting events, before a seek. Feed a stream from its start next. */
void client_forget(MusterClient *client);

/* Forgets the waiting events alone, after feeding what a seek skips. */
void client_skip_events(MusterClient *client);

/* Keep the packets one to three snapshots ahead: units remember only their last few places. */
void client_show_tick(MusterClient *client, double tick);
