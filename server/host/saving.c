/* A save is captured by a worker between two ticks, and compressed and written while they go on. */
#include "internal.h"

#include "store/save.h"

#include <stdlib.h>

enum {
    /* After a crash, only those in the save can retake their seats, so a join is saved soon. */
    ROSTER_SAVE_US = 5000000
};

typedef struct SaveJob {
    HostedMatch *hosted;
    Task write;
    ByteWriter roster, capture;
    char *path;
    Replies replies;
    bool saved;
    Error err;
} SaveJob;

bool saving_is_stale(const HostedMatch *hosted)
{
    return hosted->saving.sessions_changed || hosted->saving.outdated ||
           hosted->saving.tick != hosted->status.tick;
}

void saving_review(HostedMatch *hosted)
{
    const Host *host = hosted->host;
    uint64_t interval_us = host->config.save_every_ms * UINT64_C(1000);
    if (hosted->saving.sessions_changed) {
        interval_us = earlier(interval_us, ROSTER_SAVE_US);
    }
    hosted->saving.wanted |= host->config.state_folder && saving_is_stale(hosted) &&
                             host->now_us - hosted->saving.begun_us >= interval_us;
}

void saving_answer(Replies *replies, HostResult result, const char *message)
{
    Replies waiting = *replies;
    *replies = (Replies){0};
    for (uint32_t i = 0; i < waiting.count; i++) {
        reply_with(waiting.items[i], result, message);
    }
    free(waiting.items);
}

void saving_report(HostedMatch *hosted, Replies *replies, const Error *failure, const char *path,
                   LogLevel level)
{
    Host *host = hosted->host;
    if (failure) {
        host->counters.saves_failed++;
        hosted->saving.outdated = true;
        log_write(host->log, LOG_ERROR, hosted->name, "cannot save: %s", failure->text);
        saving_answer(replies, HOST_FAILED, failure->text);
    } else {
        host->counters.saves++;
        log_write(host->log, level, hosted->name, "saved to %s", path);
        saving_answer(replies, HOST_DONE, path);
    }
}

static void write_file(void *argument)
{
    SaveJob *job = argument;
    job->saved = save_write(&job->capture, job->path, &job->err);
    writer_free(&job->capture);
}

static void finish_file(void *argument)
{
    SaveJob *job = argument;
    job->hosted->saving.under_way = false;
    saving_report(job->hosted, &job->replies, job->saved ? NULL : &job->err, job->path, LOG_DEBUG);
    free(job->path);
    free(job);
}

static void capture(void *argument)
{
    SaveJob *job = argument;
    const HostedMatch *hosted = job->hosted;
    save_capture(hosted->scenario, match_world(hosted->match), job->roster.data, job->roster.size,
                 &job->capture);
    writer_free(&job->roster);
}

static void finish_capture(void *argument)
{
    SaveJob *job = argument;
    Host *host = job->hosted->host;
    hosted_take_back(job->hosted);
    job->write = (Task){.work = write_file, .finish = finish_file, .argument = job};
    task_start(host, host->tasks.files, &job->write);
}

void saving_begin(HostedMatch *hosted)
{
    SaveJob *job = memory_alloc(1, sizeof *job);
    job->hosted = hosted;
    job->path = state_path(hosted->host, hosted->name);
    job->replies = hosted->saving.replies;
    saved_sessions_write(hosted, &job->roster);
    hosted->saving =
        (Saving){.under_way = true, .tick = hosted->status.tick, .begun_us = hosted->host->now_us};
    hosted_lend(hosted, capture, finish_capture, job);
}
