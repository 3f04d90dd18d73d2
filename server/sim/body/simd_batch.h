/* Vectors that follow each other in a row, and are pushed together. */
#pragma once

#include "simd_kernels.h"

enum {
    BATCH_BODIES = 512,
    BATCH_VECTORS = BATCH_BODIES / LANE_COUNT
};

typedef struct Batch {
    uint32_t first, end;
    Span spans[BATCH_VECTORS];
} Batch;

/* Fills in the worker's sums for a batch of row y. */
void FOR_THIS_BUILD(crowd_sum_pushes)(const CrowdIndex *index, int y, const Batch *batch,
                                      const NearRows *near, CrowdWorker *worker);

/* Adds those from a row with a heap. */
void FOR_THIS_BUILD(crowd_add_heap_pushes)(const CrowdIndex *index, const Batch *batch,
                                           const NearRow *row, PushSum *sums);

/* Gives the bodies their steps. Returns where along the row any of them changed. */
uint64_t FOR_THIS_BUILD(crowd_apply_batch)(Crowd *crowd, int y, const Batch *batch,
                                           CrowdWorker *worker);
