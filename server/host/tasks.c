#include "internal.h"

enum {
    FILE_THREADS = 2,
    SPARE_SAVE_THREADS = 14,
    SPARE_LOAD_THREADS = 6 /* each may take a large map's memory */
};

typedef struct Task {
    TaskStep *work, *finish;
    void *argument;
    Tasks *tasks;
    PoolJob job;
    struct Task *next;
} Task;

static bool open_pool(Pool **pool, uint32_t threads, uint32_t spares, Error *err)
{
    *pool = pool_create(threads, err);
    if (*pool) {
        pool_allow_spares(*pool, spares);
    }
    return *pool != NULL;
}

bool tasks_open(Tasks *tasks, uint32_t threads, Error *err)
{
    uv_mutex_init(&tasks->lock);
    uv_cond_init(&tasks->changed);
    if (threads == 0) {
        return true;
    }
    return open_pool(&tasks->ticks, threads, POOL_MAX_SPARES, err) &&
           open_pool(&tasks->saves, FILE_THREADS, SPARE_SAVE_THREADS, err) &&
           open_pool(&tasks->loads, FILE_THREADS, SPARE_LOAD_THREADS, err);
}

void tasks_close(Tasks *tasks)
{
    pool_destroy(tasks->ticks);
    pool_destroy(tasks->saves);
    pool_destroy(tasks->loads);
    uv_cond_destroy(&tasks->changed);
    uv_mutex_destroy(&tasks->lock);
}

void tasks_set_waker(Tasks *tasks, uv_async_t *waker)
{
    uv_mutex_lock(&tasks->lock);
    tasks->waker = waker;
    uv_mutex_unlock(&tasks->lock);
}

void tasks_wake(Tasks *tasks)
{
    if (tasks->waker) {
        uv_async_send(tasks->waker);
    }
}

static void run_task(void *argument)
{
    Task *task = argument;
    task->work(task->argument);

    Tasks *tasks = task->tasks;
    uv_mutex_lock(&tasks->lock);
    *(tasks->first_done ? &tasks->last_done->next : &tasks->first_done) = task;
    tasks->last_done = task;
    uv_cond_signal(&tasks->changed);
    tasks_wake(tasks);
    uv_mutex_unlock(&tasks->lock);
}

void task_start(Tasks *tasks, Pool *pool, TaskStep *work, TaskStep *finish, void *argument)
{
    Task *task = memory_alloc(1, sizeof *task);
    *task = (Task){work, finish, argument, tasks, .job = {.run = run_task, .argument = task}};
    tasks->running++;
    if (pool) {
        pool_submit(pool, &task->job);
    } else {
        run_task(task);
    }
}

bool tasks_finish_done(Tasks *tasks)
{
    uv_mutex_lock(&tasks->lock);
    Task *first = tasks->first_done;
    tasks->first_done = NULL;
    uv_mutex_unlock(&tasks->lock);

    for (Task *task = first, *next; task; task = next) {
        next = task->next;
        tasks->running--;
        task->finish(task->argument);
        free(task);
    }
    return first != NULL;
}

void tasks_wait(Tasks *tasks)
{
    uv_mutex_lock(&tasks->lock);
    while (tasks->running > 0 && !tasks->first_done) {
        uv_cond_wait(&tasks->changed, &tasks->lock);
    }
    uv_mutex_unlock(&tasks->lock);
}
