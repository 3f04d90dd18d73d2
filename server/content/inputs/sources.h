/* The files that one scenario is made from, whether they come from disk or from a bundle. */
#pragma once

#include "common/bytes.h"
#include "content/json.h"
#include "content/scenario.h"

enum {
    SOURCE_NAME_SIZE = 4096,
    SOURCE_MAX_BYTES = JSON_MAX_BYTES,
    SOURCES_MAX_BYTES = 128 << 20,
    SOURCES_MAX_COUNT = 1024
};

typedef struct SourceFile {
    const char *name; /* relative to the scenario's folder, unless it was given as absolute */
    const char *path; /* for messages, and on disk */
    const uint8_t *bytes;
    size_t size;
    void *owned; /* `bytes`, if it was read from disk */
} SourceFile;

typedef struct Sources {
    const char *prefix; /* turns a name into a path: the scenario's folder and a slash, or "" */
    const char *folder; /* no file outside it is read; NULL for no such limit */
    bool closed;        /* no file at all is read */
    const ScenarioFile *given; /* with any, the disk is not read */
    size_t given_count;
    SourceFile *list[SOURCES_MAX_COUNT]; /* the scenario's own first */
    uint32_t count;
    size_t total_size;
    Arena arena;
} Sources;

/* One that is in memory already, which there must be room for. The bytes are borrowed. */
SourceFile *sources_add(Sources *sources, const char *name, const void *bytes, size_t size);
/* The scenario's own file, which sets the prefix. */
const SourceFile *sources_open_first(Sources *sources, const char *path, Error *err);
/* The file that a value in `from` names. Each is read once. NULL after a mistake. */
const SourceFile *sources_open(Sources *sources, const SourceFile *from, const Json *reference);
void sources_free(Sources *sources);
