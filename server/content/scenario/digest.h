/* Hashes by which two versions of a scenario are compared. */
#pragma once

#include "common/memory.h"
#include "inputs/inputs.h"

typedef struct StepDigest {
    double seconds;
    uint64_t hash;
} StepDigest;

/* The keys, of the scenario or of a team, that are used only when a match starts. */
enum {
    START_KEY_COUNT = 5
};
extern const char *const START_KEYS[START_KEY_COUNT];

typedef struct ScenarioDigest {
    uint64_t files; /* with the seed and overrides that were given */
    uint64_t start[START_KEY_COUNT];
    ARRAY(StepDigest) steps;
} ScenarioDigest;

/* `root` is a document that was read without a mistake, or NULL. */
ScenarioDigest digest_make(const ScenarioInputs *inputs, Json *root);
