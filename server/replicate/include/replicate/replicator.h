/* Decides which bytes each client gets next. It keeps no pointer to the world. */
#pragma once

#include "proto/game.h"
#include "sim/world.h"

typedef struct Replicator Replicator;

/* One connection's worth of what was sent and what has arrived. */
typedef struct Viewer Viewer;

enum {
    REPLICATOR_MIN_BUDGET = 8 * 1000
};

typedef void PacketSink(void *context, uint32_t viewer_id, Channel channel, const uint8_t *packet,
                        size_t size);

typedef struct ReplicatorOptions {
    uint32_t snapshot_rate;  /* a second */
    uint32_t budget;         /* the most bytes a second for one viewer */
    bool debug, restartable; /* only passed on to the clients */
    bool perfect;            /* every packet arrives at once, and there is no budget */
    PacketSink *sink;
    void *context;
} ReplicatorOptions;

typedef struct ReplicatorCounters {
    uint64_t snapshots_sent, snapshots_lost; /* datagrams */
    uint64_t bytes_sent;
    uint64_t events_shed;
} ReplicatorCounters;

Replicator *replicator_create(const SimWorld *world, const ReplicatorOptions *options);
/* Its viewers too. */
void replicator_destroy(Replicator *replicator);

/* Sends every viewer the world's new definitions. */
void replicator_redefine(Replicator *replicator, const SimWorld *world);

/* Call it after each tick of the world, to note the events. */
void replicator_observe(Replicator *replicator, const SimWorld *world);

/* Call it tick_rate times a second, ticking or not. True when it is time for replicator_send. */
bool replicator_advance(Replicator *replicator);
void replicator_send(Replicator *replicator, const SimWorld *world, const Executor *executor);

ReplicatorCounters replicator_counters(const Replicator *replicator);

typedef struct ViewerSeat {
    uint32_t id; /* the caller's, for the sink */
    Role role;
    SimTeamId team; /* SIM_NO_TEAM sees everything */
    SimSeat seat;
} ViewerSeat;

Viewer *viewer_create(Replicator *replicator, const SimWorld *world, ViewerSeat seat);
void viewer_destroy(Viewer *viewer);

/* These take whatever a client sent. */
void viewer_acknowledge(Viewer *viewer, const Ack *ack);
void viewer_set_view(Viewer *viewer, ViewArea view);

/* Queues whole messages, each of which fits a packet, to go reliably. */
void viewer_post(Viewer *viewer, const ByteWriter *messages);
/* The same for the next snapshot, which may be lost. */
void viewer_attach(Viewer *viewer, const ByteWriter *messages);

/* Bytes that wait to go reliably. The caller must drop a viewer for which this keeps growing. */
size_t viewer_backlog(const Viewer *viewer);
/* Bytes a second. */
uint32_t viewer_budget(const Viewer *viewer);
