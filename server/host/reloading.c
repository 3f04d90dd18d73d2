/* An edited scenario is loaded on a file thread, and applied by a worker between two ticks. */
#include "internal.h"

#include "store/recorder.h"

typedef struct Reload {
    HostedMatch *hosted;
    Scenario *scenario;
    bool applied, restarted, quiet;
    const char *too_late; /* a key whose change a running match cannot take */
    Error err;
} Reload;

static void report_failure(const Reload *reload)
{
    Host *host = reload->hosted->host;
    host->counters.reloads_failed++;
    log_write(host->log, LOG_ERROR, reload->hosted->name,
              "not reloaded, so the old values stay: %s", reload->err.text);
}

static void load(void *argument)
{
    Reload *reload = argument;
    const HostedMatch *hosted = reload->hosted;
    reload->scenario = source_load(&hosted->source, &hosted->host->config, &reload->err);
}

/* Returns whether to apply it. When watching, even the same files are, to learn their paths. */
static bool compare_with_save(const Reload *reload)
{
    HostedMatch *hosted = reload->hosted;
    const Host *host = hosted->host;
    if (!reload->scenario) {
        log_write(host->log, LOG_WARNING, hosted->name,
                  "it goes on as it was saved, but its scenario no longer loads: %s",
                  reload->err.text);
        return false;
    }
    hosted->reloading.quiet = scenario_same_files(hosted->scenario, reload->scenario);
    if (!hosted->reloading.quiet && !host->watching) {
        log_write(host->log, LOG_WARNING, hosted->name,
                  "%s has changed since the match was saved, in its files or by an option; it goes "
                  "on with the old values until it is over, or its save is deleted",
                  hosted->source.path);
    }
    return host->watching;
}

static void finish_load(void *argument)
{
    Reload *reload = argument;
    Reloading *reloading = &reload->hosted->reloading;
    reloading->under_way = false;
    reloading->quiet = false;
    if (reloading->unchecked && !compare_with_save(reload)) {
        scenario_free(reload->scenario);
    } else if (reload->scenario) {
        scenario_free(reloading->next);
        reloading->next = reload->scenario;
    } else {
        report_failure(reload);
    }
    reloading->unchecked = false;
    free(reload);
}

void reload_begin(HostedMatch *hosted)
{
    Reload *reload = memory_alloc(1, sizeof *reload);
    reload->hosted = hosted;
    hosted->reloading.under_way = true;
    task_start(&hosted->host->tasks, hosted->host->tasks.loads, load, finish_load, reload);
}

/* The members keep their ids, so their tickets stay good. */
static bool restart(Reload *reload)
{
    HostedMatch *hosted = reload->hosted;
    Match *match = hosted_make_fresh_match(hosted, reload->scenario, &reload->err);
    if (!match) {
        return false;
    }
    match_take_members(match, hosted->match);
    hosted_release_match(hosted);
    hosted->match = match;
    return true;
}

static void apply(void *argument)
{
    Reload *reload = argument;
    HostedMatch *hosted = reload->hosted;
    bool may_restart = hosted->host->config.restart_on_edit;
    reload->too_late = scenario_past_difference(hosted->scenario, reload->scenario,
                                                sim_tick(match_world(hosted->match)));
    reload->applied = (!reload->too_late || !may_restart) &&
                      match_reload(hosted->match, scenario_defs(reload->scenario), &reload->err);
    reload->restarted = !reload->applied && may_restart && restart(reload);
    Error err;
    if (reload->restarted) {
        hosted_start_recording(hosted, reload->scenario, NULL, &err);
    } else if (reload->applied && hosted->recorder &&
               !recorder_reload(hosted->recorder, reload->scenario, match_world(hosted->match),
                                &err)) {
        hosted_report_loss(hosted, &hosted->recorder_failed, &err);
    }
}

/* Clients rejoin by themselves, which starts them from nothing, as the new world needs. */
static void finish_restart(HostedMatch *hosted, const char *cause, const char *notice)
{
    hosted->status = match_status(hosted->match);
    hosted->over_since_us = NEVER;
    hosted->saving.wanted |= hosted->host->config.state_folder != NULL;
    log_write(hosted->host->log, LOG_INFO, hosted->name, "restarted, since %s", cause);
    for (uint32_t i = 0; i < hosted->sessions.count; i++) {
        HostSession *session = hosted->sessions.items[i];
        if (session->member != 0 &&
            !match_find_member(hosted->match, session->member, &(MemberView){0})) {
            session_dismiss(session, REASON_MATCH_FULL,
                            "the scenario was edited, and has no seat left for you");
        } else if (session->welcomed) {
            session_describe(session);
            session_dismiss(session, REASON_RESTARTING, notice);
        }
    }
}

static void report_success(const Reload *reload)
{
    HostedMatch *hosted = reload->hosted;
    Host *host = hosted->host;
    host->counters.reloads++;
    hosted->saving.outdated = true;
    hosted_log_warnings(hosted, hosted->scenario);
    if (reload->restarted) {
        finish_restart(hosted, "the edit cannot apply to a running match",
                       "the scenario was edited, so the match starts again");
    } else if (!reload->too_late) {
        log_write(host->log, LOG_INFO, hosted->name, "reloaded at tick %u", hosted->status.tick);
    } else {
        log_write(
            host->log, LOG_WARNING, hosted->name,
            "only partly applied: \"%s\" changed how the match starts. That part waits for the "
            "next round, or use --restart-on-edit",
            reload->too_late);
    }
}

static void finish_apply(void *argument)
{
    Reload *reload = argument;
    HostedMatch *hosted = reload->hosted;
    if (reload->applied || reload->restarted) {
        hosted_set_scenario(hosted, reload->scenario);
        hosted->host->scenario_changes++;
        if (!reload->quiet) {
            report_success(reload);
        }
    } else {
        scenario_free(reload->scenario);
        report_failure(reload);
    }
    hosted_take_back(hosted);
    free(reload);
}

void reload_apply(HostedMatch *hosted)
{
    Reload *reload = memory_alloc(1, sizeof *reload);
    reload->hosted = hosted;
    reload->scenario = hosted->reloading.next;
    reload->quiet = hosted->reloading.quiet;
    hosted->reloading.next = NULL;
    hosted_lend(hosted, apply, finish_apply, reload);
}

static void restart_as_asked(void *argument)
{
    Reload *reload = argument;
    reload->restarted = restart(reload);
    if (reload->restarted) {
        hosted_start_recording(reload->hosted, reload->scenario, NULL, &reload->err);
    }
}

static void finish_as_asked(void *argument)
{
    Reload *reload = argument;
    HostedMatch *hosted = reload->hosted;
    if (reload->restarted) {
        hosted->saving.outdated = true;
        finish_restart(hosted, "a player asked", "a player has started the match again");
    } else {
        match_forget_restart(hosted->match);
        log_write(hosted->host->log, LOG_ERROR, hosted->name, "cannot restart: %s",
                  reload->err.text);
    }
    hosted_take_back(hosted);
    free(reload);
}

void restart_begin(HostedMatch *hosted)
{
    Reload *reload = memory_alloc(1, sizeof *reload);
    *reload = (Reload){.hosted = hosted, .scenario = hosted->scenario};
    hosted_lend(hosted, restart_as_asked, finish_as_asked, reload);
}
