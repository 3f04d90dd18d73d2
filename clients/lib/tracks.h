/*
 * The units that a client knows, each with its last few places. A unit is only ever shown between
 * two places where it has been, never beyond: it may be late, but it does not overshoot.
 */
#pragma once

#include "definitions.h"

#include "proto/block.h"

/* A unit at one tick. */
typedef struct UnitSample {
    uint32_t tick;
    float lag; /* ticks after `tick` at which it is shown to get there */
    Vec2 position;
    int32_t hp;
    uint8_t facing, state, flags; /* as on the wire */
    bool coarse;
} UnitSample;

typedef struct Track {
    UNIT_PLAIN_MEMBERS; /* the newest received */
    uint32_t holders;   /* blocks that list it; with none, it is shown until `gone` */
    uint32_t gone;
    uint16_t sample_count;
    uint16_t detail_count; /* any later ones are zeros */
    uint32_t *details;     /* the newest received; NULL if there are none */
    UnitSample samples[];
} Track;

/* Zero, with `depth` set, is empty. */
typedef struct Tracks {
    uint32_t depth; /* samples for each; 1 shows only the newest */
    ByteWriter rows;
    uint32_t count;
    uint32_t departed; /* with no holders */
    uint32_t *table;   /* open addressing by id; one past the row */
    uint32_t table_size;
} Tracks;

enum {
    TRACKS_SMOOTH_DEPTH = 8
};

/* When something arrived, and what that means for showing it. */
typedef struct SnapshotTiming {
    uint32_t tick, interval;
    double shown_tick;
    const Definitions *definitions;
} SnapshotTiming;

/* `block` takes the place of `old`, which may be NULL. False when out of memory. */
bool tracks_update(Tracks *tracks, const Block *old, const Block *block,
                   const SnapshotTiming *timing);

/* No block lists anything any more, from this tick on. */
void tracks_release_all(Tracks *tracks, uint32_t tick);
/* Forgets those that are gone by then. */
void tracks_sweep(Tracks *tracks, double shown_tick);
void tracks_free(Tracks *tracks);

Track *tracks_at(const Tracks *tracks, uint32_t row);
Track *tracks_find(const Tracks *tracks, uint32_t id);

static inline const UnitSample *track_newest(const Track *track)
{
    return &track->samples[track->sample_count - 1];
}

static inline uint32_t track_detail(const Track *track, uint32_t column)
{
    return column < track->detail_count ? track->details[column] : 0;
}

/* False if it has yet to appear. */
bool track_show(const Track *track, double shown_tick, MusterUnit *unit);
