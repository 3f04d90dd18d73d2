/*
 * Uses the worker pool as a busy server does: several threads submit jobs, and each job runs
 * parallel-fors. Tasks write plain memory, so ThreadSanitizer sees any ordering that the pool
 * promises and does not give.
 */
#include "common/memory.h"
#include "pool/pool.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_THREADS = 6,
    SUBMITTERS = 3,
    JOBS_EACH = 12,
    LOOPS = 100,
    MOST_TASKS = 37,
    TASK_STEPS = 500
};

typedef struct Job {
    PoolJob link;
    const Executor *executor;
    uint32_t workers;
    uint32_t calls[MOST_TASKS];
    volatile uint32_t steps[MOST_THREADS]; /* each worker's scratch; slow, so that others join */
    uint32_t sound_loops;
} Job;

typedef struct Submitter {
    Pool *pool;
    pthread_t thread;
    Job jobs[JOBS_EACH];
} Submitter;

static void count_call(void *argument, uint32_t index, uint32_t worker)
{
    Job *job = argument;
    job->calls[index]++;
    for (int step = 0; step < TASK_STEPS && worker < job->workers; step++) {
        job->steps[worker]++;
    }
}

/* Whether each task ran once, with a worker's scratch to itself. Clears the counts. */
static bool take_counts(Job *job, uint32_t tasks)
{
    bool sound = true;
    for (uint32_t index = 0; index < MOST_TASKS; index++) {
        sound &= job->calls[index] == (index < tasks);
        job->calls[index] = 0;
    }
    uint32_t steps = 0;
    for (uint32_t worker = 0; worker < MOST_THREADS; worker++) {
        steps += job->steps[worker];
        job->steps[worker] = 0;
    }
    return sound && steps == tasks * TASK_STEPS;
}

static void run_job(void *argument)
{
    Job *job = argument;
    job->workers = executor_workers(job->executor);
    for (uint32_t loop = 0; loop < LOOPS; loop++) {
        uint32_t tasks = loop * 7 % (MOST_TASKS + 1);
        executor_run(job->executor, count_call, job, tasks);
        job->sound_loops += take_counts(job, tasks);
    }
}

/* Runs the last job itself, as a caller from outside the pool. */
static void *submit_jobs(void *argument)
{
    Submitter *submitter = argument;
    for (int i = 0; i < JOBS_EACH; i++) {
        Job *job = &submitter->jobs[i];
        job->link = (PoolJob){.run = run_job, .argument = job};
        job->executor = pool_executor(submitter->pool);
        if (i + 1 < JOBS_EACH) {
            pool_submit(submitter->pool, &job->link);
        } else {
            run_job(job);
        }
    }
    return NULL;
}

static bool stress(uint32_t threads, Error *err)
{
    Pool *pool = pool_create(threads, err);
    if (!pool) {
        return false;
    }
    pool_allow_spares(pool, threads % 2 * 4);
    Submitter *submitters = memory_alloc(SUBMITTERS, sizeof *submitters);
    int started = 0;
    for (; started < SUBMITTERS; started++) {
        Submitter *submitter = &submitters[started];
        submitter->pool = pool;
        if (pthread_create(&submitter->thread, NULL, submit_jobs, submitter) != 0) {
            break;
        }
    }
    for (int i = 0; i < started; i++) {
        pthread_join(submitters[i].thread, NULL);
    }
    pool_destroy(pool);

    uint32_t unsound = SUBMITTERS * JOBS_EACH * LOOPS;
    for (int i = 0; i < SUBMITTERS * JOBS_EACH; i++) {
        unsound -= submitters[i / JOBS_EACH].jobs[i % JOBS_EACH].sound_loops;
    }
    free(submitters);
    return unsound == 0 || FAIL(err, "%u loops did not run each task exactly once", unsound);
}

int main(void)
{
    for (uint32_t threads = 1; threads <= MOST_THREADS; threads++) {
        Error err;
        if (!stress(threads, &err)) {
            fprintf(stderr, "on %u threads: %s\n", threads, err.text);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
