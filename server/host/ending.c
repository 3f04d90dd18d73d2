/* When a match ends, and taking it apart off the host's thread. */
#include "internal.h"

#include "report/trace.h"
#include "sim/state.h"
#include "store/recorder.h"
#include "store/save.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct Teardown {
    HostedMatch *hosted;
    AfterEnd after_end;
    char *path;        /* in the state folder, if there is one */
    ByteWriter roster; /* if it is to be saved */
    bool saved;
    Error err;
} Teardown;

void hosted_end(HostedMatch *hosted, AfterEnd after_end, Reason reason)
{
    if (hosted->stage == HOSTED_ENDING) {
        return;
    }
    hosted->stage = HOSTED_ENDING;
    hosted->after_end = after_end;
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        session_dismiss(hosted->sessions.items[i], reason, NULL);
    }
}

static bool has_passed(const Host *host, uint64_t since_us, uint32_t duration_ms)
{
    return host->now_us - since_us >= duration_ms * UINT64_C(1000);
}

void hosted_reap_if_due(HostedMatch *hosted)
{
    const Host *host = hosted->host;
    if (hosted->status.phase == MATCH_OVER) {
        hosted->over_since_us = earlier(hosted->over_since_us, host->now_us);
        if (has_passed(host, hosted->over_since_us, host->config.linger_ms)) {
            bool again = hosted->standing && !host->config.once;
            hosted_end(hosted, again ? AFTER_END_RESTART : AFTER_END_FORGET, REASON_MATCH_OVER);
        }
    } else if (hosted->standing) {
        if (host->counters.draining && hosted->sessions.count == 0) {
            hosted_end(hosted, AFTER_END_KEEP, REASON_SHUTDOWN);
        }
    } else if (!hosted->schedule.running && !hosted->unsettled &&
               has_passed(host, hosted->empty_since_us, host->config.abandon_ms)) {
        log_write(host->log, LOG_INFO, hosted->name, "abandoned");
        hosted_end(hosted, AFTER_END_FORGET, REASON_MATCH_OVER);
    }
}

void hosted_release_match(HostedMatch *hosted)
{
    const SimWorld *world = hosted->match ? match_world(hosted->match) : NULL;
    Error err;
    if (!trace_close(hosted->trace, world, &err)) {
        hosted_report_loss(hosted, &hosted->trace_failed, &err);
    }
    if (!recorder_close(hosted->recorder, world, &err)) {
        hosted_report_loss(hosted, &hosted->recorder_failed, &err);
    }
    if (hosted->match) {
        match_destroy(hosted->match);
    }
    hosted->trace = NULL;
    hosted->recorder = NULL;
    hosted->match = NULL;
}

void hosted_release_scenario(HostedMatch *hosted)
{
    if (hosted->scenario) {
        scenario_free(hosted->scenario);
    }
    hosted->scenario = NULL;
}

static void settle_save(Teardown *teardown)
{
    const HostedMatch *hosted = teardown->hosted;
    if (teardown->roster.size > 0) {
        ByteWriter capture = {0};
        save_capture(hosted->scenario, match_world(hosted->match), teardown->roster.data,
                     teardown->roster.size, &capture);
        teardown->saved = save_write(&capture, teardown->path, &teardown->err);
        writer_free(&capture);
    } else if (teardown->path && teardown->after_end != AFTER_END_KEEP) {
        unlink(teardown->path);
    }
}

static void run_teardown(void *argument)
{
    Teardown *teardown = argument;
    HostedMatch *hosted = teardown->hosted;
    if (!hosted->load_failed) {
        const SimWorld *world = match_world(hosted->match);
        log_write(hosted->host->log, LOG_INFO, hosted->name, "closed at tick %u with hash %016llx",
                  sim_tick(world), (unsigned long long)sim_world_hash(world));
        settle_save(teardown);
    }
    hosted_release_match(hosted);
    if (teardown->after_end != AFTER_END_RESTART) {
        hosted_release_scenario(hosted);
    }
}

static HostedMatch *start_next_round(HostedMatch *hosted)
{
    Opening opening = {.name = hosted->name,
                       .source = hosted->source,
                       .scenario = hosted->scenario,
                       .standing = true,
                       .options = hosted->options};
    hosted->scenario = NULL;
    return hosted_create(hosted->host, &opening);
}

static void free_match(HostedMatch *hosted)
{
    hosted_release_scenario(hosted);
    if (hosted->reloading.next) {
        scenario_free(hosted->reloading.next);
    }
    sessions_free(&hosted->sessions);
    writer_free(&hosted->inbox);
    writer_free(&hosted->delivery);
    free(hosted->source.path);
    free(hosted);
}

/* The order is kept, since the first standing match is the default. */
static void vacate(HostedMatch *hosted)
{
    Host *host = hosted->host;
    uint32_t index = 0;
    host_find_match(host, hosted->name, &index);
    HostedMatch **place = &host->matches.items[index];
    if (hosted->after_end == AFTER_END_RESTART && !host->stopping && !host->counters.draining) {
        *place = start_next_round(hosted);
    } else {
        memmove(place, place + 1, (--host->matches.count - index) * sizeof(HostedMatch *));
    }
    host->emptied_us = host->now_us;
    host->scenario_changes++;
    free_match(hosted);
}

static void finish_teardown(void *argument)
{
    Teardown *teardown = argument;
    HostedMatch *hosted = teardown->hosted;
    Host *host = hosted->host;
    if (teardown->roster.size > 0) {
        saving_report(hosted, &hosted->saving.replies, teardown->saved ? NULL : &teardown->err,
                      teardown->path, LOG_INFO);
        host->lost_data |= !teardown->saved;
    }
    saving_answer(&hosted->saving.replies, HOST_CONFLICT, "the match ended first");
    host->lost_data |= hosted->trace_failed || hosted->recorder_failed;
    host->counters.matches_ended += !hosted->load_failed;
    vacate(hosted);
    writer_free(&teardown->roster);
    free(teardown->path);
    free(teardown);
}

void hosted_dismantle(HostedMatch *hosted)
{
    Host *host = hosted->host;
    Teardown *teardown = memory_alloc(1, sizeof *teardown);
    teardown->hosted = hosted;
    teardown->after_end = hosted->after_end;
    if (host->config.state_folder && !hosted->load_failed) {
        teardown->path = state_path(host, hosted->name);
        if (hosted->after_end == AFTER_END_KEEP &&
            (saving_is_stale(hosted) || hosted->saving.wanted)) {
            saved_sessions_write(hosted, &teardown->roster);
        }
    }
    hosted->busy = true;
    hosted->turn = (Task){.work = run_teardown, .finish = finish_teardown, .argument = teardown};
    task_start(host, host->tasks.files, &hosted->turn);
}
