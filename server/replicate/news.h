/* The events that one side may know of, from one snapshot to the next, coded once for all of it. */
#pragma once

#include "frame.h"

#include "common/memory.h"
#include "proto/game.h"
#include "sim/world.h"

enum {
    NEWS_MAX_CELL_EVENTS = 2048 /* beyond this, sending the tiles again is cheaper */
};

/* Something that a unit did or suffered. */
typedef struct Sighting {
    Box box; /* around the units that took part */
    uint32_t tick;
    uint32_t start; /* in News.sighting_bytes */
    uint8_t size;
    bool fateful; /* a death or a goal: worth sending reliably while there are few */
} Sighting;

/* Zero is empty. */
typedef struct News {
    ByteWriter notices;     /* messages about gold, lives, waves and the result */
    ByteWriter cell_events; /* messages for the first NEWS_MAX_CELL_EVENTS changes */
    ARRAY(uint32_t) changed_cells;
    ARRAY(Sighting) sightings;
    ByteWriter sighting_bytes;
    ARRAY(SimEvent) seen; /* scratch */
} News;

/* Adds the latest tick's. SIM_NO_TEAM sees everything. */
void news_gather(News *news, const SimWorld *world, SimTeamId team);
void news_clear(News *news);
void news_free(News *news);

void news_write_standing(ByteWriter *out, const SimWorld *world, SimTeamId team);

/* Gathers events into as many MESSAGE_EVENTS as their ticks and the size of a packet call for. */
typedef struct EventBatch {
    ByteWriter *out;
    size_t begun; /* zero between messages */
    uint32_t tick;
} EventBatch;

void batch_add(EventBatch *batch, uint32_t tick, const uint8_t *event, size_t size);
void batch_end(EventBatch *batch);
