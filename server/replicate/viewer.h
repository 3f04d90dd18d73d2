/* The inside of a replicator and its viewers. */
#pragma once

#include "budget.h"
#include "encoder.h"
#include "news.h"
#include "replicate/replicator.h"

enum {
    RELIABLE_WINDOW = 48, /* packets that the client has not yet read */
    MAX_FLIGHTS = 512,
    MAX_PARCELS = 8192,
    PACKET_OVERHEAD = 12 + SEAL_OVERHEAD /* charged to the budget */
};

/* All who see the same: one team under fog, or everyone else. */
typedef struct Side {
    uint32_t viewers;
    Picture picture;
    News news;
} Side;

/* What a client has of one block. */
typedef struct Copy {
    Edition *acknowledged;
    Box box;              /* of that */
    uint64_t sent_serial; /* of the fine frame last sent; zero if that was lost */
    uint32_t sent_number; /* zero if none ever was */
    uint32_t sends;
    bool sent_coarse;
} Copy;

/* A block on its way. */
typedef struct Parcel {
    Edition *edition;
    uint32_t group;
    uint32_t send; /* Copy.sends when it left */
} Parcel;

/* A snapshot datagram on its way. */
typedef struct Flight {
    uint32_t sent; /* beat */
    uint32_t first_parcel;
    uint16_t parcel_count;
    uint16_t size;
    bool arrived;
} Flight;

/* Two rings, indexed by counters that only grow. Flights go by their sequence numbers. */
typedef struct Flights {
    uint32_t oldest, next;
    uint32_t oldest_parcel, next_parcel;
    uint32_t latest_arrival; /* the beat at which the newest datagram to arrive was sent */
    uint32_t heard;          /* the beat of the last news of one */
    Flight flights[MAX_FLIGHTS];
    Parcel parcels[MAX_PARCELS];
} Flights;

/* The reliable channel. */
typedef struct Outbox {
    ByteWriter queue;
    size_t queue_start;
    size_t definitions_sent; /* bytes */

    uint32_t messages_sent, messages_read;
    uint32_t packets_sent, packets_read;
    uint32_t packet_ends[RELIABLE_WINDOW]; /* messages_sent after each */

    bool *stale_tiles;
    uint32_t stale_count, next_tile;
} Outbox;

struct Viewer {
    Viewer *next;
    Replicator *replicator;
    Side *side;
    ViewerSeat seat;
    bool greeted;
    bool whole_view;
    bool short_of_budget; /* in the last snapshot */
    bool view_overflows;  /* even for what is in view */
    Box view;
    Budget budget;
    ARRAY(Copy) copies; /* by group */
    ByteWriter attachments;
    Outbox outbox;
    Flights flights;
};

typedef ARRAY(uint64_t) KeyList;

struct Replicator {
    ReplicatorOptions options;
    ReplicatorCounters counters;
    uint32_t tick_rate, interval;
    uint32_t beat, number;     /* the clock, and the latest snapshot */
    ByteWriter definitions[2]; /* in full, and as players get them */
    Viewer *viewers;
    Side sides[SIM_MAX_TEAMS + 1];
    ARRAY(uint64_t) training_hashes; /* by slot, of what was last sent */
    FramePool pool;
    Encoder encoder;

    /* Scratch. */
    ByteWriter messages;
    KeyList near, far, spare_keys;
    ARRAY(uint32_t) sightings;
};

/* definitions.c */
void definitions_write(ByteWriter *out, const SimDefs *defs, bool fogged);

/* training.c */
void training_post_all(Viewer *viewer, const SimWorld *world);
void training_post_changes(Replicator *replicator, const SimWorld *world);

/* outbox.c */
/* Sends a packet on either channel, and charges it to the budget. */
void viewer_emit(Viewer *viewer, Channel channel, const ByteWriter *packet);
void outbox_greet(Viewer *viewer, const SimWorld *world);
void outbox_post_news(Viewer *viewer, const CellMap *map);
/* Definitions, then the queue, then at most `most_tiles` of the map. */
void outbox_send(Viewer *viewer, const CellMap *map, uint32_t most_tiles);
void outbox_acknowledge(Outbox *outbox, uint32_t messages_read);
bool outbox_has_sent_definitions(const Viewer *viewer);

/* flights.c */
/* Returns the new datagram's sequence number. Parcels go into the newest. */
uint32_t flights_begin(Viewer *viewer);
void flights_add(Viewer *viewer, uint32_t group, Edition *edition);
void flights_end(Viewer *viewer, size_t size);
bool flights_have_room(const Flights *flights);
void flights_acknowledge(Viewer *viewer, uint32_t newest, uint64_t missing);
/* Gives up on those that should have arrived by now. */
void flights_expire(Viewer *viewer);
void flights_release(Viewer *viewer);

/* snapshot.c */
/* Lists the sightings in view, and posts the fateful ones that there is room for. */
void snapshot_choose_sightings(Viewer *viewer);
void snapshot_send(Viewer *viewer, uint32_t tick);
