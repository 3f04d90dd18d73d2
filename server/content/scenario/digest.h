/* Hashes by which two versions of a scenario are compared. */
#pragma once

#include "common/memory.h"
#include "inputs/inputs.h"

typedef struct StepDigest {
    double seconds;
    uint64_t hash;
} StepDigest;

typedef struct ScenarioDigest {
    uint64_t files; /* with the seed and overrides that were given */
    uint64_t start; /* of what is used only when a match starts */
    ARRAY(StepDigest) steps;
} ScenarioDigest;

/* `root` is a document that was read without a mistake, or NULL. */
ScenarioDigest digest_make(const ScenarioInputs *inputs, Json *root);
