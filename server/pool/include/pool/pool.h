/* Persistent worker threads that all matches share. */
#pragma once

#include "common/error.h"
#include "common/executor.h"

enum {
    POOL_MAX_THREADS = 256,
    POOL_MAX_SPARES = 64
};

typedef struct Pool Pool;

/* The caller owns it, and keeps it alive until `run` is called. */
typedef struct PoolJob {
    void (*run)(void *argument);
    void *argument;
    struct PoolJob *next; /* the pool's */
} PoolJob;

/* The processors that this process may use, within its container's quota. */
uint32_t pool_default_threads(void);

Pool *pool_create(uint32_t threads, Error *err);

/* Up to `count` more threads start as needed, so that no job waits for long behind slow ones. */
void pool_allow_spares(Pool *pool, uint32_t count);

/* Finishes the submitted jobs first. */
void pool_destroy(Pool *pool);

/* Runs the job on a worker, first come first served. Any thread may call it. */
void pool_submit(Pool *pool, PoolJob *job);

/*
 * A parallel-for in which the caller takes part and idle workers join, `threads` in all. Jobs may
 * use it, several at once. It lives as long as the pool.
 */
const Executor *pool_executor(Pool *pool);
