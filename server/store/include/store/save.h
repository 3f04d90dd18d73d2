/* Saves: a scenario and a world in one file that needs no other. */
#pragma once

#include "content/scenario.h"
#include "sim/world.h"

enum {
    SAVE_FORMAT = 1,
    SAVE_MAX_BYTES = 1 << 30 /* as a file, and once decompressed */
};

/*
 * The quick half of saving, for between two ticks. `extra` is the caller's own, such as seats and
 * tickets, and may be empty. `capture` is overwritten, and refers to none of the arguments.
 */
void save_capture(const Scenario *scenario, const SimWorld *world, const void *extra,
                  size_t extra_size, ByteWriter *capture);

/*
 * The slow half, for any thread. Whatever goes wrong, `path` holds either the new save or what it
 * held before. A save with something extra can be read by its owner alone.
 */
bool save_write(const ByteWriter *capture, const char *path, Error *err);

/* The caller may take any part, leaving zero in its place, before save_free. */
typedef struct Save {
    Scenario *scenario;
    SimWorld *world;
    ByteWriter extra;
    bool unreadable; /* it failed by no fault of its bytes: the system's, or a newer release's file
                      */
} Save;

/* Whether `path` is a file that begins like a save, sound or not. */
bool save_is_at(const char *path);
bool save_is_in(ByteReader file);

/* On failure `save` holds nothing, and the error names the file and the reason. */
bool save_read(const char *path, Save *save, Error *err);
void save_free(Save *save);

/* The same two, for a save file's bytes in memory. Encoding appends. */
bool save_encode(const ByteWriter *capture, ByteWriter *file, Error *err);
bool save_decode(ByteReader file, Save *save, Error *err);
