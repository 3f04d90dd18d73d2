/* An edited scenario is loaded on a file thread, and applied by a worker between two ticks. */
#include "internal.h"

#include "store/recorder.h"

typedef struct Reload {
    HostedMatch *hosted;

    Scenario *scenario;
    bool applied;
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

static void finish_load(void *argument)
{
    Reload *reload = argument;
    Reloading *reloading = &reload->hosted->reloading;
    reloading->under_way = false;
    if (reload->scenario) {
        scenario_free(reloading->next);
        reloading->next = reload->scenario;
    } else {
        report_failure(reload);
    }
    free(reload);
}

void reload_begin(HostedMatch *hosted)
{
    Reload *reload = memory_alloc(1, sizeof *reload);
    reload->hosted = hosted;
    hosted->reloading.under_way = true;
    task_start(&hosted->host->tasks, hosted->host->tasks.loads, load, finish_load, reload);
}

static void apply(void *argument)
{
    Reload *reload = argument;
    HostedMatch *hosted = reload->hosted;
    reload->applied = match_reload(hosted->match, scenario_defs(reload->scenario), &reload->err);
    Error err;
    if (reload->applied && hosted->recorder &&
        !recorder_reload(hosted->recorder, reload->scenario, match_world(hosted->match), &err)) {
        hosted_report_loss(hosted, &hosted->recorder_failed, &err);
    }
}

static void finish_apply(void *argument)
{
    Reload *reload = argument;
    HostedMatch *hosted = reload->hosted;
    Host *host = hosted->host;
    if (reload->applied) {
        hosted_set_scenario(hosted, reload->scenario);
        hosted->saving.outdated = true;
        host->counters.reloads++;
        host->scenario_changes++;
        hosted_log_warnings(hosted, hosted->scenario);
        log_write(host->log, LOG_INFO, hosted->name, "reloaded at tick %u", hosted->status.tick);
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
    hosted->reloading.next = NULL;
    hosted_lend(hosted, apply, finish_apply, reload);
}
