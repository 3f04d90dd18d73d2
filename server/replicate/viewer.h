/* The inside of a replicator and its viewers. */
#pragma once

#include "budget.h"
#include "encoder.h"
#include "event_log.h"
#include "replicate/replicator.h"
#include "sim/fog.h"

enum {
    RELIABLE_WINDOW = 48,               /* packets that the client has not yet read */
    DIRECTOR_BUSY_BACKLOG = 256 * 1024, /* bytes, beyond which it misses lesser events */
    MAX_SENT_PACKETS = 512,
    MAX_SENT_BLOCKS = 8192,
    PACKET_OVERHEAD = 12 + SEAL_OVERHEAD /* charged to the budget */
};

typedef ARRAY(int32_t) ValueList;
typedef ARRAY(SimRememberedBuilding) BuildingList;

/* All who see the same: one team, where there is fog or a hidden unit, or everyone else. */
typedef struct Perspective {
    uint32_t viewers;
    TeamSnapshot snapshot;
    EventLog log;
    Progress progress;
    ValueList sent_values;
    BuildingList remembered, spare_buildings; /* by id */
    ByteWriter value_changes;                 /* messages, for those and the values */
} Perspective;

/* What a client has of one block. */
typedef struct ClientCopy {
    Baseline *acknowledged;
    BoundingBox box;      /* of that */
    uint64_t sent_serial; /* of the fine frame last sent; zero if that was lost */
    uint32_t sent_number; /* zero if none ever was */
    uint32_t sends;
    bool sent_coarse;
} ClientCopy;

/* A block on its way. */
typedef struct SentBlock {
    Baseline *baseline;
    uint32_t group;
    uint32_t send; /* ClientCopy.sends when it left */
} SentBlock;

/* A snapshot datagram on its way. */
typedef struct SentPacket {
    uint32_t sent_at;
    uint32_t first_block;
    uint16_t block_count;
    uint16_t size;
    bool arrived;
} SentPacket;

/* Two rings, indexed by counters that only grow. Packets go by their sequence numbers. */
typedef struct SentPackets {
    uint32_t oldest, next;
    uint32_t oldest_block, next_block;
    uint32_t latest_arrival; /* when the newest datagram to arrive was sent */
    uint32_t heard;          /* when one was last acknowledged */
    SentPacket packets[MAX_SENT_PACKETS];
    SentBlock *blocks;
    uint32_t block_capacity; /* a power of two */
} SentPackets;

/* The reliable channel. */
typedef struct ReliableQueue {
    ByteWriter queue;
    size_t queue_start;
    size_t definitions_sent; /* bytes */

    uint32_t messages_sent, messages_read;
    uint32_t packets_sent, packets_read;
    uint32_t packet_ends[RELIABLE_WINDOW]; /* messages_sent after each */

    bool *stale_tiles; /* those of the terrain, and then those of the cells */
    uint32_t stale_count, next_tile;
} ReliableQueue;

struct Viewer {
    Viewer *next;
    Replicator *replicator;
    Perspective *perspective;
    ViewerSeat seat;
    bool has_setup, has_values;
    bool fogged;
    bool whole_view;
    bool short_of_budget; /* in the last snapshot */
    bool view_overflows;  /* even for what is in view */
    BoundingBox view;
    Budget budget;
    ARRAY(ClientCopy) copies; /* by group */
    ByteWriter attachments;
    ReliableQueue reliable;
    SentPackets sent;
};

typedef ARRAY(uint64_t) KeyList;

struct Replicator {
    ReplicatorOptions options;
    ReplicatorCounters counters;
    uint32_t tick_rate, interval;
    uint32_t clock, number;    /* calls of replicator_advance, and snapshots */
    ByteWriter definitions[2]; /* in full, and as players get them */
    MoveClass ground;          /* cells are sent as it finds them, and their terrain apart */
    bool has_terrain;
    SimWatch *watch;
    TypeDetails *types;
    Arena arena; /* of `types` */
    Viewer *viewers;
    Perspective perspectives[SIM_MAX_TEAMS + 1];
    ARRAY(uint64_t) training_hashes; /* by slot, of what was last sent */
    ARRAY(SayMessage) said;          /* the latest for each audience, oldest first */
    FramePool pool;
    Encoder encoder;

    /* Scratch. */
    ByteWriter messages;
    KeyList near, far, spare_keys;
    ARRAY(uint32_t) view_events;
};

/* definitions.c */
void definitions_write(ByteWriter *out, const SimDefs *defs, const TypeDetails *types, bool fogged);

/* training.c */
void training_post_all(Viewer *viewer, const SimWorld *world);
void training_post_changes(Replicator *replicator, const SimWorld *world);

/* values.c */
/* Those that differ from `sent`, which it updates; or, given NULL, all of them. */
void values_write(ByteWriter *out, const SimWorld *world, SimTeamId team, ValueList *sent);
void say_post(Replicator *replicator, const SimWorld *world, const SimEvent *event);
void say_post_latest(Viewer *viewer);

/* remembered.c */
/* Brings the perspective's list up to date, and adds the changes to its value_changes. */
void remembered_update(Perspective *perspective, const SimWorld *world);
void remembered_post_all(Viewer *viewer);

/* Adds a message to the perspective's changes if anything differs from the last. */
void progress_update(Perspective *perspective, const SimWorld *world);
/* To a viewer that has new definitions. */
void progress_post(Viewer *viewer);

/* reliable.c */
/* Sends a packet on either channel, and charges it to the budget. */
void viewer_emit(Viewer *viewer, Channel channel, const ByteWriter *packet);
void reliable_send_setup(Viewer *viewer, const SimWorld *world);
void reliable_resend_map(Viewer *viewer, const CellMap *map);
void reliable_post_events(Viewer *viewer, const CellMap *map);
/* Definitions, then the queue, then at most `most_tiles` of the map. */
void reliable_send(Viewer *viewer, const SimWorld *world, uint32_t most_tiles);
void reliable_acknowledge(ReliableQueue *reliable, uint32_t messages_read);
bool reliable_has_sent_definitions(const Viewer *viewer);

/* sent_packets.c */
/* Returns the new datagram's sequence number. Blocks go into the newest. */
uint32_t sent_begin_packet(Viewer *viewer);
void sent_add_block(Viewer *viewer, uint32_t group, Baseline *baseline);
void sent_end_packet(Viewer *viewer, size_t size);
bool sent_has_room(const SentPackets *sent);
void sent_acknowledge(Viewer *viewer, uint32_t newest, uint64_t missing);
/* Gives up on those that should have arrived by now. */
void sent_expire(Viewer *viewer);
void sent_release(Viewer *viewer);

/* datagrams.c */
/* Lists the events in view, and posts the urgent ones that there is room for. */
void datagrams_choose_events(Viewer *viewer);
void datagrams_send(Viewer *viewer, uint32_t tick);
