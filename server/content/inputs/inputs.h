/*
 * All that a scenario is made from, and its form as a bundle:
 *
 *     varint version (1), varint unpacked size, blob: one Zstandard frame holding
 *         blob types.json, u8 has seed, u64 seed,
 *         varint count, each: string override,
 *         varint count, each: string name, blob file (the scenario's own first)
 */
#pragma once

#include "inputs/sources.h"

enum {
    INPUTS_MAX_OVERRIDES = 256,
    INPUTS_OVERRIDE_SIZE = 4096
};

typedef struct ScenarioInputs {
    Sources sources;
    ByteReader types; /* the text of the built-in ones */
    bool has_seed;
    uint64_t seed;
    ARRAY(const char *) overrides;
    bool allow_bare_map;
    void *unpacked; /* what the rest points into, if it came from a bundle */
} ScenarioInputs;

void inputs_pack(const ScenarioInputs *inputs, ByteWriter *out);
/* Fills zeroed inputs, which the caller frees even after a failure. */
bool inputs_unpack(ScenarioInputs *inputs, ByteReader *in, Error *err);
void inputs_free(ScenarioInputs *inputs);
