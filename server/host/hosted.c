/* The table of matches, and what the other files ask of one match. */
#include "internal.h"

#include "report/trace.h"
#include "store/recorder.h"

void copy_name(char out[NAME_SIZE], const char *name, size_t length)
{
    length = strnlen(name, length);
    if (length >= NAME_SIZE) {
        for (length = NAME_SIZE - 1; length > 0 && (name[length] & 0xc0) == 0x80; length--) {
        }
    }
    memcpy(out, name, length);
    out[length] = '\0';
}

bool host_find_match(const Host *host, const char *name, uint32_t *index)
{
    for (uint32_t i = 0; i < host->matches.count; i++) {
        if (strcmp(host->matches.items[i]->name, name) == 0) {
            *index = i;
            return true;
        }
    }
    return false;
}

HostedMatch *hosted_find(const Host *host, const char *name)
{
    uint32_t index;
    return host_find_match(host, name, &index) ? host->matches.items[index] : NULL;
}

HostSession *session_find(const HostedMatch *hosted, MemberId member)
{
    for (uint32_t i = 0; member != 0 && i < hosted->sessions.count; i++) {
        if (hosted->sessions.items[i]->member == member) {
            return hosted->sessions.items[i];
        }
    }
    return NULL;
}

static void add_growth(MatchCounters *total, const MatchCounters *now, const MatchCounters *before)
{
    total->commands += now->commands - before->commands;
    total->snapshots_sent += now->snapshots_sent - before->snapshots_sent;
    total->snapshots_lost += now->snapshots_lost - before->snapshots_lost;
    total->bytes_sent += now->bytes_sent - before->bytes_sent;
    total->events_shed += now->events_shed - before->events_shed;
    for (uint32_t kind = 0; kind < MATCH_REFUSAL_KINDS; kind++) {
        total->refusals[kind] += now->refusals[kind] - before->refusals[kind];
    }
}

void hosted_refresh_status(HostedMatch *hosted)
{
    MatchStatus status = match_status(hosted->match);
    add_growth(&hosted->host->counters.match, &status.counters, &hosted->status.counters);
    if (status.phase != hosted->status.phase && hosted->stage == HOSTED_OPEN) {
        log_write(hosted->host->log, LOG_INFO, hosted->name, "%s at tick %u",
                  match_phase_name(status.phase), status.tick);
        hosted->saving.wanted |= status.phase == MATCH_OVER && hosted->host->config.state_folder;
    }
    hosted->status = status;
}

void hosted_lend(HostedMatch *hosted, TaskStep *work, TaskStep *finish, void *argument)
{
    hosted->busy = true;
    hosted->busy_since_us = hosted->host->now_us;
    hosted->just_ticked = false;
    task_start(&hosted->host->tasks, hosted->host->tasks.ticks, work, finish, argument);
}

void hosted_take_back(HostedMatch *hosted)
{
    hosted->busy = false;
    hosted_refresh_status(hosted);
}

void hosted_report_loss(HostedMatch *hosted, bool *reported, const Error *err)
{
    if (!*reported) {
        log_write(hosted->host->log, LOG_ERROR, hosted->name, "%s", err->text);
    }
    *reported = true;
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
    match_destroy(hosted->match);
    hosted->trace = NULL;
    hosted->recorder = NULL;
    hosted->match = NULL;
}

void hosted_set_scenario(HostedMatch *hosted, Scenario *scenario)
{
    scenario_free(hosted->scenario);
    hosted->scenario = scenario;
}
