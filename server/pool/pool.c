/*
 * Workers take whole jobs first, and otherwise join a parallel-for that some thread has open.
 * A tick opens a dozen of those within a millisecond, far too often to sleep between them, so a
 * worker that has just helped spins for a moment before it waits.
 *
 * Work cannot be interrupted, so a long job would keep a short one waiting. With spare threads, a
 * worker that has been at one thing for longer than a slice no longer counts: another thread takes
 * the next job, and the system shares the processors between them.
 */
#include "pool/pool.h"

#include "batch.h"
#include "common/integer.h"
#include "common/memory.h"
#include "platform/process.h"

#include <sched.h>
#include <uv.h>

enum {
    SPIN_NANOSECONDS = 150000,
    SLICE_NANOSECONDS = 4000000
};

typedef struct PoolWorker {
    Pool *pool;
    uv_thread_t thread;
    uint64_t busy_since; /* zero while idle */
} PoolWorker;

struct Pool {
    Executor executor;
    PoolWorker workers[POOL_MAX_THREADS + POOL_MAX_SPARES];
    uint32_t thread_count, spares;

    uv_mutex_t lock;
    uv_cond_t work_came;
    PoolJob *first_job, *last_job;
    PoolBatch *batches;
    uint32_t spinning, busy;
    atomic_bool crowded; /* more are busy than `executor.workers`, so helpers should leave */
    bool stopping;
    atomic_uint announcements; /* changes with each new job or batch, for spinners to watch */
};

/* With the lock held. Wakes as many sleepers as the spinners leave room for. */
static void announce(Pool *pool, uint32_t workers_wanted)
{
    atomic_fetch_add_explicit(&pool->announcements, 1, memory_order_relaxed);
    for (uint32_t i = pool->spinning; i < workers_wanted; i++) {
        uv_cond_signal(&pool->work_came);
    }
}

static void work(void *argument);

static int add_worker(Pool *pool)
{
    PoolWorker *worker = &pool->workers[pool->thread_count];
    worker->pool = pool;
    int status = uv_thread_create(&worker->thread, work, worker);
    pool->thread_count += status == 0;
    return status;
}

/* Drops the lock. One thread is kept idle, to notice when a job has waited for long enough. */
static void begin_work(PoolWorker *worker)
{
    Pool *pool = worker->pool;
    worker->busy_since = uv_hrtime();
    atomic_store_explicit(&pool->crowded, ++pool->busy > pool->executor.workers,
                          memory_order_relaxed);
    if (pool->busy == pool->thread_count && !pool->stopping &&
        pool->thread_count < pool->executor.workers + pool->spares) {
        add_worker(pool);
    }
    if (pool->first_job) {
        uv_cond_signal(&pool->work_came);
    }
    uv_mutex_unlock(&pool->lock);
}

static void end_work(PoolWorker *worker)
{
    Pool *pool = worker->pool;
    uv_mutex_lock(&pool->lock);
    worker->busy_since = 0;
    atomic_store_explicit(&pool->crowded, --pool->busy > pool->executor.workers,
                          memory_order_relaxed);
}

static bool may_start_job(const Pool *pool)
{
    uint64_t now = uv_hrtime();
    uint32_t within_slice = 0;
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        uint64_t since = pool->workers[i].busy_since;
        within_slice += since != 0 && now - since < SLICE_NANOSECONDS;
    }
    return within_slice < pool->executor.workers;
}

/* Each of these three is called with the lock held, and drops it while it works or waits. */
static bool run_a_job(PoolWorker *worker)
{
    Pool *pool = worker->pool;
    if (!pool->first_job || !may_start_job(pool)) {
        return false;
    }
    PoolJob job = *pool->first_job;
    pool->first_job = job.next;
    begin_work(worker);
    job.run(job.argument);
    end_work(worker);
    return true;
}

static bool help_a_batch(PoolWorker *worker)
{
    Pool *pool = worker->pool;
    PoolBatch *batch = pool->batches;
    while (batch && batch->joined == batch->share_count) {
        batch = batch->next;
    }
    if (!batch || pool->busy >= pool->executor.workers) {
        return false;
    }
    uint32_t share = batch->joined++;
    atomic_fetch_add_explicit(&batch->helpers, 1, memory_order_relaxed);
    begin_work(worker);
    batch_work(batch, share, &pool->crowded);
    atomic_fetch_sub_explicit(&batch->helpers, 1, memory_order_release);
    end_work(worker);
    return true;
}

static void spin(Pool *pool)
{
    unsigned seen = atomic_load_explicit(&pool->announcements, memory_order_relaxed);
    pool->spinning++;
    uv_mutex_unlock(&pool->lock);
    uint64_t deadline = uv_hrtime() + SPIN_NANOSECONDS;
    while (atomic_load_explicit(&pool->announcements, memory_order_relaxed) == seen &&
           uv_hrtime() < deadline) {
        sched_yield();
    }
    uv_mutex_lock(&pool->lock);
    pool->spinning--;
}

static void work(void *argument)
{
    PoolWorker *worker = argument;
    Pool *pool = worker->pool;
    bool just_helped = false;
    uv_mutex_lock(&pool->lock);
    while (pool->first_job || !pool->stopping) {
        if (run_a_job(worker)) {
            just_helped = false;
        } else if (pool->first_job) {
            uv_cond_timedwait(&pool->work_came, &pool->lock, SLICE_NANOSECONDS / 4);
        } else if (help_a_batch(worker)) {
            just_helped = true;
        } else if (just_helped) {
            spin(pool);
            just_helped = false;
        } else {
            uv_cond_wait(&pool->work_came, &pool->lock);
        }
    }
    uv_mutex_unlock(&pool->lock);
}

static void close_batch(Pool *pool, PoolBatch *batch)
{
    uv_mutex_lock(&pool->lock);
    PoolBatch **link = &pool->batches;
    while (*link != batch) {
        link = &(*link)->next;
    }
    *link = batch->next;
    uv_mutex_unlock(&pool->lock);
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

    uv_mutex_lock(&pool->lock);
    batch.next = pool->batches;
    pool->batches = &batch;
    announce(pool, batch.share_count - 1);
    uv_mutex_unlock(&pool->lock);

    batch_work(&batch, 0, NULL);
    close_batch(pool, &batch);
}

Pool *pool_create(uint32_t threads, Error *err)
{
    if (threads < 1 || threads > POOL_MAX_THREADS) {
        error_set(err, "the number of threads must be from 1 to %d", POOL_MAX_THREADS);
        return NULL;
    }
    Pool *pool = memory_alloc(1, sizeof *pool);
    pool->executor = (Executor){.run = run_in_parallel, .context = pool, .workers = threads};
    uv_mutex_init(&pool->lock);
    uv_cond_init(&pool->work_came);
    int failure = 0;
    uv_mutex_lock(&pool->lock);
    while (!failure && pool->thread_count < threads) {
        failure = add_worker(pool);
    }
    uv_mutex_unlock(&pool->lock);
    if (failure) {
        error_set(err, "cannot start %u threads: %s", threads, uv_strerror(failure));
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
    uv_mutex_lock(&pool->lock);
    pool->stopping = true;
    uv_cond_broadcast(&pool->work_came);
    uv_mutex_unlock(&pool->lock);
    for (uint32_t i = 0; i < pool->thread_count; i++) {
        uv_thread_join(&pool->workers[i].thread);
    }
    uv_cond_destroy(&pool->work_came);
    uv_mutex_destroy(&pool->lock);
    free(pool);
}

void pool_allow_spares(Pool *pool, uint32_t count)
{
    uv_mutex_lock(&pool->lock);
    pool->spares = count < POOL_MAX_SPARES ? count : POOL_MAX_SPARES;
    uv_mutex_unlock(&pool->lock);
}

void pool_submit(Pool *pool, PoolJob *job)
{
    job->next = NULL;
    uv_mutex_lock(&pool->lock);
    *(pool->first_job ? &pool->last_job->next : &pool->first_job) = job;
    pool->last_job = job;
    /* A spinner may be spoken for by an earlier job, so a sleeper is woken regardless. */
    announce(pool, pool->spinning + 1);
    uv_mutex_unlock(&pool->lock);
}

const Executor *pool_executor(Pool *pool)
{
    return &pool->executor;
}

uint32_t pool_default_threads(void)
{
    return u32_min(platform_processor_count(), POOL_MAX_THREADS);
}
