/* The events that one perspective may know of, from one snapshot to the next, coded once for all of
 * it. */
#pragma once

#include "team_snapshot.h"

#include "common/memory.h"
#include "proto/game.h"
#include "sim/world.h"

enum {
    MAX_CELL_EVENTS = 2048 /* beyond this, sending the tiles again is cheaper */
};

/* Something that a unit did or suffered. */
typedef struct ViewEvent {
    BoundingBox box; /* around the units that took part */
    uint32_t tick;
    uint32_t start; /* in EventLog.view_bytes */
    uint8_t size;
    bool placed; /* EVENT_PLACED */
    bool urgent; /* EVENT_URGENT: worth sending reliably while there are few */
} ViewEvent;

/* Zero is empty. */
typedef struct EventLog {
    ByteWriter notices; /* messages about gold, lives, waves and the result */
    ByteWriter director_events;
    ByteWriter cell_events; /* messages for the first MAX_CELL_EVENTS changes */
    ARRAY(uint32_t) changed_cells;
    ARRAY(ViewEvent) view_events;
    ByteWriter view_bytes;

    /* Scratch. */
    ARRAY(SimEvent) seen;
    ARRAY(SimUnitId) known; /* those in the latest snapshot, in order */
} EventLog;

/* Adds the latest tick's, as far as the snapshot's team may know of them. */
void event_log_gather(EventLog *log, const SimWorld *world, const TeamSnapshot *snapshot);
void event_log_clear(EventLog *log);
void event_log_free(EventLog *log);

void write_team_standing(ByteWriter *out, const SimWorld *world, SimTeamId team);

/* Gathers events into as many MESSAGE_EVENTS as their ticks and the size of a packet call for. */
typedef struct EventBatch {
    ByteWriter *out;
    size_t begun; /* zero between messages */
    uint32_t tick;
} EventBatch;

void batch_add(EventBatch *batch, uint32_t tick, const uint8_t *event, size_t size);
void batch_end(EventBatch *batch);
