/*
 * All that a scenario is made from, and its form as a bundle:
 *
 *     varint version (1), varint unpacked size, blob: one Zstandard frame holding
 *         blob types.json, u8 has seed, u64 seed,
 *         varint count, each: string override,
 *         varint count, each: string name, blob file (the scenario's own first)
 */
#pragma once

#include "sources.h"

enum {
    RECIPE_MAX_OVERRIDES = 256,
    RECIPE_OVERRIDE_SIZE = 4096
};

typedef struct Recipe {
    Sources sources;
    ByteReader types; /* the text of the built-in ones */
    bool has_seed;
    uint64_t seed;
    ARRAY(const char *) overrides;
    bool allow_bare_map;
    void *unpacked; /* what the rest points into, if it came from a bundle */
} Recipe;

void recipe_pack(const Recipe *recipe, ByteWriter *out);
/* Fills a zeroed recipe, which the caller frees even after a failure. */
bool recipe_unpack(Recipe *recipe, ByteReader *in, Error *err);
void recipe_free(Recipe *recipe);
