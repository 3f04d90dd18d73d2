/* A save is captured by a worker between two ticks, and compressed and written while they go on. */
#include "internal.h"

#include "store/save.h"

enum {
    /* After a crash, only those in the save can retake their seats, so a join is saved soon. */
    SESSIONS_SAVE_US = 5000000
};

typedef struct SaveJob {
    HostedMatch *hosted;

    ByteWriter sessions, capture;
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
        interval_us = earlier(interval_us, SESSIONS_SAVE_US);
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

static void write_file(void *argument)
{
    SaveJob *job = argument;
    job->saved = save_write(&job->capture, job->path, &job->err);
    writer_free(&job->capture);
}

static void finish_file(void *argument)
{
    SaveJob *job = argument;
    HostedMatch *hosted = job->hosted;
    Host *host = hosted->host;
    hosted->saving.under_way = false;
    if (job->saved) {
        host->counters.saves++;
        log_write(host->log, hosted->saving.last ? LOG_INFO : LOG_DEBUG, hosted->name,
                  "saved to %s", job->path);
        saving_answer(&job->replies, HOST_DONE, job->path);
    } else {
        host->counters.saves_failed++;
        host->lost_data |= hosted->saving.last;
        hosted->saving.outdated = true;
        log_write(host->log, LOG_ERROR, hosted->name, "cannot save: %s", job->err.text);
        saving_answer(&job->replies, HOST_FAILED, job->err.text);
    }
    free(job->path);
    free(job);
}

static void capture(void *argument)
{
    SaveJob *job = argument;
    const HostedMatch *hosted = job->hosted;
    save_capture(hosted->scenario, match_world(hosted->match), job->sessions.data,
                 job->sessions.size, &job->capture);
    writer_free(&job->sessions);
}

static void finish_capture(void *argument)
{
    SaveJob *job = argument;
    Host *host = job->hosted->host;
    hosted_take_back(job->hosted);
    task_start(&host->tasks, host->tasks.saves, write_file, finish_file, job);
}

void saving_begin(HostedMatch *hosted)
{
    SaveJob *job = memory_alloc(1, sizeof *job);
    job->hosted = hosted;
    job->path = state_path(hosted->host, hosted->name);
    job->replies = hosted->saving.replies;
    saved_sessions_write(hosted, &job->sessions);
    hosted->saving = (Saving){.under_way = true,
                              .last = hosted->stage == HOSTED_ENDING,
                              .tick = hosted->status.tick,
                              .begun_us = hosted->host->now_us};
    hosted_lend(hosted, capture, finish_capture, job);
}
