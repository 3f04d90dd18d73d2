/* Reads a replay through, to describe it or to simulate it again. */
#pragma once

#include "common/executor.h"
#include "proto/replay.h"

typedef struct Review {
    ReplayAbout about;
    ReplayStatus status; /* REPLAY_READING if it stopped at a difference */
    uint32_t first_tick;
    uint32_t last_tick; /* the last that is sound, or the first that differs */
    uint64_t commands;
    uint32_t reloads, keyframes;

    bool differs;
    uint64_t recorded_hash, simulated_hash; /* at last_tick, when verifying */
} Review;

/* A cut, a fault or a difference part of the way through is a finding, not a failure. */
bool replay_describe(FILE *file, Review *review, Error *err);

/* Fails for a replay of another simulation revision. `executor` may be NULL. */
bool replay_verify(FILE *file, const Executor *executor, Review *review, Error *err);
