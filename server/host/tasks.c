#include "internal.h"

enum {
    FILE_THREADS = 2
};

typedef struct Task {
    TaskStep *work, *finish;
    void *argument;
    Tasks *tasks;
    PoolJob job;
    struct Task *next;
} Task;

bool tasks_open(Tasks *tasks, uint32_t threads, Error *err)
{
    pthread_mutex_init(&tasks->lock, NULL);
    pthread_cond_init(&tasks->changed, NULL);
    if (threads == 0) {
        return true;
    }
    tasks->ticks = pool_create(threads, err);
    tasks->files = tasks->ticks ? pool_create(FILE_THREADS, err) : NULL;
    return tasks->files != NULL;
}

void tasks_close(Tasks *tasks)
{
    pool_destroy(tasks->ticks);
    pool_destroy(tasks->files);
    pthread_cond_destroy(&tasks->changed);
    pthread_mutex_destroy(&tasks->lock);
}

void tasks_set_waker(Tasks *tasks, uv_async_t *waker)
{
    pthread_mutex_lock(&tasks->lock);
    tasks->waker = waker;
    pthread_mutex_unlock(&tasks->lock);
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
    pthread_mutex_lock(&tasks->lock);
    *(tasks->first_done ? &tasks->last_done->next : &tasks->first_done) = task;
    tasks->last_done = task;
    pthread_cond_signal(&tasks->changed);
    tasks_wake(tasks);
    pthread_mutex_unlock(&tasks->lock);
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
    pthread_mutex_lock(&tasks->lock);
    Task *first = tasks->first_done;
    tasks->first_done = NULL;
    pthread_mutex_unlock(&tasks->lock);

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
    pthread_mutex_lock(&tasks->lock);
    while (tasks->running > 0 && !tasks->first_done) {
        pthread_cond_wait(&tasks->changed, &tasks->lock);
    }
    pthread_mutex_unlock(&tasks->lock);
}
