/*
 * A replay file: a signature, the format, and then records that each carry their own checksums, so
 * that whatever comes before a cut or a fault can be used. Readers skip the kinds that they do not
 * know, and the end of a body that is longer than they expect.
 */
#pragma once

#include "common/bytes.h"

#include <stdio.h>

enum {
    REPLAY_FORMAT = 1,
    REPLAY_MAX_RECORD = 1 << 30,
    REPLAY_MAX_TICK_RATE = 1000
};

typedef enum ReplayKind {
    REPLAY_ABOUT = 1,    /* always first */
    REPLAY_KEYFRAME = 2, /* packets, each a blob, that begin a state stream */
    REPLAY_FRAME = 3,    /* packets that continue it */
    REPLAY_SAVE = 4,     /* the save that the recording starts from */
    REPLAY_TICK = 5,     /* the hash after the tick, then its commands */
    REPLAY_RELOAD = 6,   /* the scenario in force after the tick, as a bundle */
    REPLAY_END = 7
} ReplayKind;

typedef struct ReplayAbout {
    uint32_t tick_rate;
    uint32_t revision; /* of the simulation */
    char version[32];  /* of the program */
    char name[128];    /* of the scenario */
} ReplayAbout;

/* Appends the start of a file, with its REPLAY_ABOUT. */
void replay_write_start(ByteWriter *out, uint32_t tick, const ReplayAbout *about);

/* Whatever is written before replay_record_end is the body. */
size_t replay_record_begin(ByteWriter *out);
void replay_record_end(ByteWriter *out, size_t begun, ReplayKind kind, uint32_t tick);

typedef enum ReplayStatus {
    REPLAY_READING,
    REPLAY_WHOLE, /* REPLAY_END was reached */
    REPLAY_CUT,
    REPLAY_DAMAGED
} ReplayStatus;

typedef struct ReplayRecord {
    uint32_t kind;   /* ReplayKind */
    uint32_t tick;   /* never less than the record's before */
    ByteReader body; /* valid until the next is read */
} ReplayRecord;

typedef struct ReplayReader {
    FILE *file; /* the caller's */
    ReplayAbout about;
    uint32_t first_tick;
    uint32_t tick; /* of the latest sound record */
    ReplayStatus status;
    ByteWriter buffer;
} ReplayReader;

/* Reads the start of the file. Release the reader whether or not this succeeds. */
bool replay_reader_start(ReplayReader *reader, FILE *file, Error *err);
void replay_reader_release(ReplayReader *reader);

/* False when there are no more, and then the status says why. */
bool replay_read(ReplayReader *reader, ReplayRecord *record);

/* Goes back or on to a place that fgetpos gave between two records. */
void replay_reader_seek(ReplayReader *reader, const fpos_t *place);
