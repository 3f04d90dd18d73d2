/* Scenarios and maps, read into validated definitions. Any number of threads may load at once. */
#pragma once

#include "common/bytes.h"
#include "sim/defs.h"

#define SCENARIO_DEFAULT_DEMO "battle"

typedef struct Scenario Scenario;

typedef struct ScenarioFile {
    const char *name; /* a path */
    const void *bytes;
    size_t size;
} ScenarioFile;

/* The last with that path, however either is spelled: "maps/../a.tmx" is "./a.tmx". Or NULL. */
const ScenarioFile *scenario_find_file(const ScenarioFile *files, size_t count, const char *path);

/* Zero changes nothing. */
typedef struct ScenarioOptions {
    /*
     * The scenario and every file that it refers to must lie within this folder, once links and
     * ".." are resolved. A relative path starts from it.
     */
    const char *folder;
    const uint64_t *seed; /* instead of the scenario's */
    /* Values to change, each like "types.brawler.speed=4" or "spawners.NAME.interval=2". */
    const char *const *overrides;
    size_t override_count;
    /* Also takes a bare map, Moving AI's or Tiled's. That gives definitions with no teams. */
    bool allow_bare_map;
    /* With any of these, they stand in for the disk. */
    const ScenarioFile *files;
    size_t file_count;
} ScenarioOptions;

/* `path` is a file or, if there is no such file, a demo's name. `options` may be NULL. */
Scenario *scenario_load(const char *path, const ScenarioOptions *options, Error *err);
/* Files that the text refers to are relative to the working folder. */
Scenario *scenario_parse(const char *text, Error *err);
void scenario_free(Scenario *scenario);

/* These live as long as the scenario. */
const SimDefs *scenario_defs(const Scenario *scenario);
/* The demo's name, or the file's without its folder and extension. */
const char *scenario_name(const Scenario *scenario);
/* What is allowed but probably not meant, each as "file:line: key: cause". */
const char *const *scenario_warnings(const Scenario *scenario, size_t *count);
/* The paths that were read from disk, the scenario's own first. None for a demo or a bundle. */
const char *const *scenario_files(const Scenario *scenario, size_t *count);

/* Whether they were made from the same bytes, seed and overrides. */
bool scenario_same_files(const Scenario *a, const Scenario *b);
/*
 * The key by which they differ in what a match at that tick has left behind: the seed, the first
 * units, the starting values, and the script's steps so far. NULL if they agree.
 */
const char *scenario_past_difference(const Scenario *a, const Scenario *b, uint32_t tick);

/* The built-in demos in alphabetical order. NULL past the last. */
const char *scenario_demo_name(size_t index);

/*
 * A bundle holds all that a scenario was made from, compressed: its files, the built-in types, and
 * the seed and overrides. Reading one touches no file, and a later release's own built-in types
 * do not change it. It knows its own length, so other data may follow it.
 */
void scenario_write_bundle(const Scenario *scenario, ByteWriter *out);
Scenario *scenario_read_bundle(ByteReader *in, Error *err);
