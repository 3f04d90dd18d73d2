/* When a match ends, and taking it apart off the host's thread. */
#include "internal.h"

#include "sim/state.h"

typedef struct SaveRemoval {
    HostedMatch *hosted;
    ByteWriter spent;
    bool removed;
    Error err;
} SaveRemoval;

static bool has_passed(const Host *host, uint64_t since_us, uint32_t duration_ms)
{
    return host->now_us - since_us >= duration_ms * UINT64_C(1000);
}

void hosted_end_if_due(HostedMatch *hosted)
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
    } else if (!hosted->schedule.running && !hosted->unsettled && !hosted->saving.wanted &&
               !hosted->saving.under_way &&
               has_passed(host, hosted->empty_since_us, host->config.abandon_ms)) {
        log_write(host->log, LOG_INFO, hosted->name, "abandoned");
        hosted_end(hosted, AFTER_END_FORGET, REASON_MATCH_OVER);
    }
}

static void run_teardown(void *argument)
{
    HostedMatch *hosted = argument;
    const Host *host = hosted->host;
    if (!hosted->load_failed) {
        const SimWorld *world = match_world(hosted->match);
        log_write(host->log, LOG_INFO, hosted->name, "closed at tick %u with hash %016llx",
                  sim_tick(world), (unsigned long long)sim_world_hash(world));
    }
    hosted_release_match(hosted);
    if (hosted->ending.after != AFTER_END_RESTART) {
        hosted_set_scenario(hosted, NULL);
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
    scenario_free(hosted->scenario);
    scenario_free(hosted->reloading.next);
    sessions_free(&hosted->sessions);
    writer_free(&hosted->inbox);
    writer_free(&hosted->delivery);
    free(hosted->source.path);
    free(hosted);
}

/* The order is kept, since the first standing match is the default. */
static void remove_from_table(HostedMatch *hosted)
{
    Host *host = hosted->host;
    uint32_t index = 0;
    host_find_match(host, hosted->name, &index);
    HostedMatch **place = &host->matches.items[index];
    if (hosted->ending.after == AFTER_END_RESTART && !host->stopping && !host->counters.draining) {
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
    HostedMatch *hosted = argument;
    Host *host = hosted->host;
    saving_answer(&hosted->saving.replies, HOST_CONFLICT, "the match ended first");
    if (hosted->creating) {
        reply_with(hosted->creation, HOST_CONFLICT, "the match ended first");
    }
    host->lost_data |= hosted->trace_failed || hosted->recorder_failed;
    host->counters.matches_ended += !hosted->load_failed;
    remove_from_table(hosted);
}

static void announce_end(HostedMatch *hosted, const Error *failure)
{
    hosted->ending.announced = true;
    const char *outcome =
        hosted->saving.failed ? NOT_SAVED_TEXT : "the server has saved the match and stopped";
    sessions_dismiss(hosted, hosted->ending.reason,
                     hosted->ending.reason == REASON_RESTARTING ? outcome : NULL);
    reply_with(hosted->ending.reply, failure ? HOST_FAILED : HOST_DONE,
               failure ? failure->text : "");
}

static void remove_save(void *argument)
{
    SaveRemoval *removal = argument;
    const Host *host = removal->hosted->host;
    char *path = state_path(host, removal->hosted->name);
    /* A full disk must not keep the save from going, which may be what makes room. */
    bool recorded = spent_file_write(host, &removal->spent, &removal->err);
    int status = file_remove(path);
    recorded = recorded || spent_file_write(host, &removal->spent, &removal->err);
    removal->removed = (status == 0 || status == UV_ENOENT ||
                        FAIL(&removal->err, "%s: %s", path, uv_strerror(status))) &&
                       recorded;
    free(path);
}

static void finish_removal(void *argument)
{
    SaveRemoval *removal = argument;
    HostedMatch *hosted = removal->hosted;
    if (!removal->removed) {
        error_add_context(&removal->err,
                          "the match has ended, but the state folder does not show it");
        log_write(hosted->host->log, LOG_ERROR, hosted->name, "%s", removal->err.text);
    }
    announce_end(hosted, removal->removed ? NULL : &removal->err);
    writer_free(&removal->spent);
    free(removal);
}

/* Removing a save needs nothing of the match, so it does not wait for a tick that is stuck. */
static void settle_state_folder(HostedMatch *hosted)
{
    Host *host = hosted->host;
    const Saving *saving = &hosted->saving;
    bool keeps = hosted->ending.after == AFTER_END_KEEP;
    bool has_file = host->config.state_folder && !hosted->load_failed;
    bool needs_match = !hosted->loaded || (has_file && keeps);
    if (saving->under_way || hosted->ending.removing || (hosted->busy && needs_match)) {
        return;
    }
    if (has_file && !keeps) {
        SaveRemoval *removal = memory_alloc(1, sizeof *removal);
        removal->hosted = hosted;
        spent_file_compose(hosted, &removal->spent);
        hosted->ending.removing = true;
        task_start(&host->tasks, host->tasks.saves, remove_save, finish_removal, removal);
    } else if (has_file && !saving->last && (saving_is_stale(hosted) || saving->wanted)) {
        saving_begin(hosted);
    } else {
        announce_end(hosted, NULL);
    }
}

void hosted_wind_down(HostedMatch *hosted)
{
    Host *host = hosted->host;
    if (!hosted->ending.announced) {
        settle_state_folder(hosted);
    }
    if (hosted->ending.announced && !hosted->busy && !hosted->reloading.under_way) {
        hosted->busy = true;
        task_start(&host->tasks, host->tasks.saves, run_teardown, finish_teardown, hosted);
    }
}
