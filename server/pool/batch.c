#include "batch.h"

#include "common/integer.h"

void batch_init(PoolBatch *batch, ExecutorTask *task, void *argument, uint32_t count,
                uint32_t workers)
{
    batch->task = task;
    batch->argument = argument;
    batch->share_count = u32_max(1, u32_min(count, workers));
    batch->joined = 1;
    atomic_init(&batch->helpers, 0);
    for (uint64_t i = 0; i < batch->share_count; i++) {
        atomic_init(&batch->shares[i].next, (uint32_t)(i * count / batch->share_count));
        batch->shares[i].end = (uint32_t)((i + 1) * count / batch->share_count);
    }
}

void batch_work(PoolBatch *batch, uint32_t worker, const atomic_bool *leave)
{
    for (uint32_t i = 0; i < batch->share_count; i++) {
        Share *share = &batch->shares[(worker + i) % batch->share_count];
        uint32_t index;
        while ((index = atomic_fetch_add_explicit(&share->next, 1, memory_order_relaxed)) <
               share->end) {
            batch->task(batch->argument, index, worker);
            if (leave && atomic_load_explicit(leave, memory_order_relaxed)) {
                return;
            }
        }
    }
}
