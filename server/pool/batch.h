/*
 * One parallel-for. Each worker starts on its own run of tasks, so that from phase to phase it
 * tends to get the data that is in its cache, and then takes what the others have left.
 */
#pragma once

#include "pool/pool.h"

#include <stdatomic.h>

typedef struct Share {
    _Alignas(64) atomic_uint next;
    uint32_t end;
} Share;

typedef struct PoolBatch {
    Share shares[POOL_MAX_THREADS];
    uint32_t share_count;
    uint32_t joined;     /* workers so far, the opener included; under the pool's lock */
    atomic_uint helpers; /* those other than the opener that are still working */
    ExecutorTask *task;
    void *argument;
    struct PoolBatch *next;
} PoolBatch;

void batch_init(PoolBatch *batch, ExecutorTask *task, void *argument, uint32_t count,
                uint32_t workers);

/* Returns when no task is left to take, or when `leave` is set. That may be NULL. */
void batch_work(PoolBatch *batch, uint32_t worker, const atomic_bool *leave);
