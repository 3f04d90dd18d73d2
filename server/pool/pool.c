/*
 * Workers take whole jobs first, and otherwise join a parallel-for that some thread has open.
 * A tick opens a dozen of those within a millisecond, far too often to sleep between them, so a
 * worker that has just helped spins for a moment before it waits.
 */
#include "pool/pool.h"

#include "batch.h"
#include "common/memory.h"

#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    SPIN_NANOSECONDS = 150000
};

struct Pool {
    Executor executor;
    pthread_t threads[POOL_MAX_THREADS];
    uint32_t thread_count;

    pthread_mutex_t lock;
    pthread_cond_t work_came;
    PoolJob *first_job, *last_job;
    PoolBatch *batches;
    uint32_t spinning;
    bool stopping;
    atomic_uint announcements; /* changes with each new job or batch, for spinners to watch */
};

static uint64_t now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec;
}

/* With the lock held. Wakes as many sleepers as the spinners leave room for. */
static void announce(Pool *pool, uint32_t workers_wanted)
{
    atomic_fetch_add_explicit(&pool->announcements, 1, memory_order_relaxed);
    for (uint32_t i = pool->spinning; i < workers_wanted; i++) {
        pthread_cond_signal(&pool->work_came);
    }
}

/* Each of these three is called with the lock held, and drops it while it works or waits. */
static bool run_a_job(Pool *pool)
{
    PoolJob *job = pool->first_job;
    if (!job) {
        return false;
    }
    pool->first_job = job->next;
    PoolJob taken = *job;
    pthread_mutex_unlock(&pool->lock);
    taken.run(taken.argument);
    pthread_mutex_lock(&pool->lock);
    return true;
}

static bool help_a_batch(Pool *pool)
{
    PoolBatch *batch = pool->batches;
    while (batch && batch->joined == batch->share_count) {
        batch = batch->next;
    }
    if (!batch) {
        return false;
    }
    uint32_t worker = batch->joined++;
    atomic_fetch_add_explicit(&batch->helpers, 1, memory_order_relaxed);
    pthread_mutex_unlock(&pool->lock);
    batch_work(batch, worker);
    atomic_fetch_sub_explicit(&batch->helpers, 1, memory_order_release);
    pthread_mutex_lock(&pool->lock);
    return true;
}

static void spin(Pool *pool)
{
    unsigned seen = atomic_load_explicit(&pool->announcements, memory_order_relaxed);
    pool->spinning++;
    pthread_mutex_unlock(&pool->lock);
    uint64_t deadline = now() + SPIN_NANOSECONDS;
    while (atomic_load_explicit(&pool->announcements, memory_order_relaxed) == seen &&
           now() < deadline) {
        sched_yield();
    }
    pthread_mutex_lock(&pool->lock);
    pool->spinning--;
}

static void *work(void *argument)
{
    Pool *pool = argument;
    bool just_helped = false;
    pthread_mutex_lock(&pool->lock);
    while (pool->first_job || !pool->stopping) {
        if (run_a_job(pool)) {
            just_helped = false;
        } else if (help_a_batch(pool)) {
            just_helped = true;
        } else if (just_helped) {
            spin(pool);
            just_helped = false;
        } else {
            pthread_cond_wait(&pool->work_came, &pool->lock);
        }
    }
    pthread_mutex_unlock(&pool->lock);
    return NULL;
}

static void close_batch(Pool *pool, PoolBatch *batch)
{
    pthread_mutex_lock(&pool->lock);
    PoolBatch **link = &pool->batches;
    while (*link != batch) {
        link = &(*link)->next;
    }
    *link = batch->next;
    pthread_mutex_unlock(&pool->lock);
    /* Every task has been taken, so this lasts as long as one of them at most. */
    while (atomic_load_explicit(&batch->helpers, memory_order_acquire) > 0) {
        sched_yield();
    }
}

static void run_in_parallel(void *context, ExecutorTask *task, void *argument, uint32_t count)
{
    Pool *pool = context;
    PoolBatch batch;
    batch_init(&batch, task, argument, count, pool->executor.workers);

    pthread_mutex_lock(&pool->lock);
    batch.next = pool->batches;
    pool->batches = &batch;
    announce(pool, batch.share_count - 1);
    pthread_mutex_unlock(&pool->lock);

    batch_work(&batch, 0);
    close_batch(pool, &batch);
}

/* Workers start with signals blocked, which leaves those to the thread that waits for them. */
static int start_workers(Pool *pool)
{
    sigset_t blocked, before;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGINT);
    sigaddset(&blocked, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    int failure = 0;
    while (!failure && pool->thread_count < pool->executor.workers) {
        failure = pthread_create(&pool->threads[pool->thread_count], NULL, work, pool);
        pool->thread_count += !failure;
    }
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return failure;
}

Pool *pool_create(uint32_t threads, Error *err)
{
    if (threads < 1 || threads > POOL_MAX_THREADS) {
        error_set(err, "the number of threads must be from 1 to %d", POOL_MAX_THREADS);
        return NULL;
    }
    Pool *pool = memory_alloc(1, sizeof *pool);
    pool->executor = (Executor){.run = run_in_parallel, .context = pool, .workers = threads};
    pthread_mutex_init(&pool->lock, NULL);
    pthread_cond_init(&pool->work_came, NULL);
    int failure = start_workers(pool);
    if (failure) {
        error_set(err, "cannot start %u threads: %s", threads, strerror(failure));
        pool_destroy(pool);
        return NULL;
    }
    return pool;
}

void pool_destroy(Pool *pool)
{
    if (!pool) {
        return;
    }
    pthread_mutex_lock(&pool->lock);
    pool->stopping = true;
    pthread_cond_broadcast(&pool->work_came);
    pthread_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        pthread_join(pool->threads[i], NULL);
    }
    pthread_cond_destroy(&pool->work_came);
    pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_submit(Pool *pool, PoolJob *job)
{
    job->next = NULL;
    pthread_mutex_lock(&pool->lock);
    *(pool->first_job ? &pool->last_job->next : &pool->first_job) = job;
    pool->last_job = job;
    /* A spinner may be spoken for by an earlier job, so a sleeper is woken regardless. */
    announce(pool, pool->spinning + 1);
    pthread_mutex_unlock(&pool->lock);
}

const Executor *pool_executor(Pool *pool)
{
    return &pool->executor;
}
