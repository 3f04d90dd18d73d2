/* How a library that owns no threads spreads its work over its caller's. */
#pragma once

#include <stdint.h>

/* `worker` is below Executor.workers, and no two tasks of one run use it at the same time. */
typedef void ExecutorTask(void *argument, uint32_t index, uint32_t worker);

typedef struct Executor {
    /* Calls task once for each index below count, in any order, and returns when all are done. */
    void (*run)(void *context, ExecutorTask *task, void *argument, uint32_t count);
    void *context;
    uint32_t workers;
} Executor;

/* A NULL executor runs everything on the calling thread. */
static inline void executor_run(const Executor *executor, ExecutorTask *task, void *argument,
                                uint32_t count)
{
    if (executor && executor->workers > 1 && count > 1) {
        executor->run(executor->context, task, argument, count);
        return;
    }
    for (uint32_t index = 0; index < count; index++) {
        task(argument, index, 0);
    }
}

static inline uint32_t executor_workers(const Executor *executor)
{
    return executor ? executor->workers : 1;
}
