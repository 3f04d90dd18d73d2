/* A save is captured by a worker between two ticks, and compressed and written while they go on. */
#include "internal.h"

#include "store/save.h"

enum {
    /* So that a crash does not bring back the seat of one who has left. */
    SESSIONS_SAVE_US = 5000000,
    REPLIES_KEPT = 32,
    REPLY_PATIENCE_US = 3000000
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

/* Each holds one of the admin port's connections, which a stuck match must not use up. */
static void shed_replies(HostedMatch *hosted)
{
    Replies *replies = &hosted->saving.replies;
    while (replies->count > REPLIES_KEPT &&
           hosted->host->now_us - hosted->saving.asked_us >= REPLY_PATIENCE_US) {
        reply_with(replies->items[--replies->count], HOST_UNAVAILABLE,
                   "the match is not saved yet, and too many requests are waiting for that");
    }
}

void saving_review(HostedMatch *hosted)
{
    const Host *host = hosted->host;
    shed_replies(hosted);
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

/* A full disk is no reason to keep players out, so they are let in after a failure too. */
static bool admit_those_saved(HostedMatch *hosted)
{
    bool any = false;
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        HostSession *session = hosted->sessions.items[i];
        if (session->save == SEAT_BEING_SAVED) {
            session->save = SEAT_SAVED;
            session->change =
                session->change == SESSION_WAITING ? SESSION_ARRIVED : session->change;
            any = true;
        }
    }
    hosted->unsettled |= any;
    return any;
}

static void finish_creation(const SaveJob *job)
{
    HostedMatch *hosted = job->hosted;
    hosted->creating = false;
    reply_with(hosted->creation, job->saved ? HOST_DONE : HOST_FAILED,
               job->saved ? hosted->name : job->err.text);
    if (!job->saved) {
        hosted_end(hosted, AFTER_END_FORGET, REASON_NO_SUCH_MATCH);
    }
}

static void finish_file(void *argument)
{
    SaveJob *job = argument;
    HostedMatch *hosted = job->hosted;
    Host *host = hosted->host;
    hosted->saving.under_way = false;
    hosted->saving.failed = !job->saved;
    bool for_seats = admit_those_saved(hosted);
    if (hosted->creating) {
        finish_creation(job);
    }
    if (job->saved) {
        host->counters.saves++;
        log_write(host->log, hosted->saving.last ? LOG_INFO : LOG_DEBUG, hosted->name,
                  "saved %s %s", for_seats ? "with new seats in" : "to", job->path);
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
    job->capture.failed |= job->sessions.failed;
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
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        SeatSave *save = &hosted->sessions.items[i]->save;
        *save = *save == SEAT_UNSAVED ? SEAT_BEING_SAVED : *save;
    }
    hosted->saving = (Saving){.under_way = true,
                              .last = hosted->stage == HOSTED_ENDING,
                              .tick = hosted->status.tick,
                              .begun_us = hosted->host->now_us};
    hosted_lend(hosted, capture, finish_capture, job);
}
