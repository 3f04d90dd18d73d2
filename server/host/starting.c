/* What a match is made from, and the files that it writes as it goes. */
#include "internal.h"

#include "platform/files.h"
#include "report/trace.h"
#include "sim/effects.h"
#include "store/recorder.h"

static bool is_demo(const char *name)
{
    for (size_t i = 0; scenario_demo_name(i); i++) {
        if (strcmp(name, scenario_demo_name(i)) == 0) {
            return true;
        }
    }
    return false;
}

Scenario *source_load(const ScenarioSource *source, const HostConfig *config, Error *err)
{
    char rate[32];
    snprintf(rate, sizeof rate, "tick_rate=%u", config->tick_rate);
    const char *overrides[FLAG_LIST_MAX + 1];
    size_t count = source->confined ? 0 : config->overrides.count;
    memcpy(overrides, config->overrides.items, count * sizeof *overrides);
    overrides[count] = rate;
    ScenarioOptions options = {.seed = source->seeded ? &source->seed : NULL,
                               .overrides = overrides,
                               .override_count = count + (config->tick_rate != 0)};
    if (source->confined && !config->scenario_folder && !is_demo(source->path)) {
        error_set(err, "\"%s\" is not a demo, and the server has no --scenario-folder",
                  source->path);
        return NULL;
    }
    if (source->confined) {
        /* With no folder, one that can hold no file keeps a demo's name from finding one. */
        options.folder = config->scenario_folder ? config->scenario_folder : "/dev/null";
    }
    return scenario_load(source->path, &options, err);
}

void hosted_log_warnings(const HostedMatch *hosted, const Scenario *scenario)
{
    size_t count;
    const char *const *warnings = scenario_warnings(scenario, &count);
    for (size_t i = 0; i < count; i++) {
        log_write(hosted->host->log, LOG_WARNING, hosted->name, "%s", warnings[i]);
    }
}

static void log_tick_notes(const HostedMatch *hosted, const SimWorld *world)
{
    size_t events;
    for (const SimEvent *event = sim_events(world, &events); events-- > 0; event++) {
        if (event->kind == SIM_EVENT_WARNING || event->kind == SIM_EVENT_PRINT) {
            log_write(hosted->host->log, event->kind == SIM_EVENT_PRINT ? LOG_INFO : LOG_WARNING,
                      hosted->name, "at tick %u: %s", event->tick, sim_event_text(world, event));
        }
    }
}

static void write_tick(void *context, const SimWorld *world, const SimCommand *commands,
                       size_t count)
{
    HostedMatch *hosted = context;
    log_tick_notes(hosted, world);
    Error err;
    if (hosted->trace && !trace_tick(hosted->trace, world, &err)) {
        hosted_report_loss(hosted, &hosted->trace_failed, &err);
    }
    if (hosted->recorder && !recorder_tick(hosted->recorder, world, commands, count, &err)) {
        hosted_report_loss(hosted, &hosted->recorder_failed, &err);
    }
}

Match *hosted_make_match(HostedMatch *hosted, SimWorld *world, MatchOptions options)
{
    options.restartable = hosted->host->config.allow_restart;
    options.ticked = write_tick;
    options.context = hosted;
    return match_create(world, &options);
}

Match *hosted_make_fresh_match(HostedMatch *hosted, const Scenario *scenario, Error *err)
{
    const SimDefs *defs = scenario_defs(scenario);
    uint64_t id_secret = 0;
    if (defs->fog) {
        secrets_random(&id_secret, sizeof id_secret);
    }
    SimWorld *world = sim_world_create(defs, id_secret, err);
    if (!world) {
        return NULL;
    }
    log_tick_notes(hosted, world);
    return hosted_make_match(hosted, world, hosted->options);
}

/* "game.replay" becomes "game.1.replay", or the first such name that is free. */
static char *free_name_beside(const char *path)
{
    const char *file = path + platform_folder_length(path), *dot = strrchr(file, '.');
    const char *extension = dot && dot > file ? dot : "";
    ByteWriter name = {0};
    for (uint32_t number = 1; number == 1 || file_status((char *)name.data, NULL) == 0; number++) {
        name.size = 0;
        write_format(&name, "%.*s.%u%s", (int)(strlen(path) - strlen(extension)), path, number,
                     extension);
    }
    return (char *)name.data;
}

/* Moves what an earlier run wrote there out of the way. */
static bool keep_earlier_file(const HostedMatch *hosted, const char *path, Error *err)
{
    uint64_t size = 0;
    bool is_stream = strcmp(path, "-") == 0 || strncmp(path, "/dev/std", 8) == 0 ||
                     strncmp(path, "/dev/fd/", 8) == 0;
    if (is_stream || platform_file_kind(path, &size) != FILE_KIND_REGULAR || size == 0) {
        return true;
    }
    char *target = platform_real_path(path); /* a link stays a link */
    char *kept = free_name_beside(target ? target : path);
    int status = file_rename(target ? target : path, kept);
    if (status == 0) {
        log_write(hosted->host->log, LOG_INFO, hosted->name, "the earlier %s is now %s", path,
                  kept);
    }
    free(target);
    free(kept);
    return status == 0 ||
           FAIL(err, "%s: cannot move the earlier file aside: %s", path, uv_strerror(status));
}

bool hosted_start_trace(HostedMatch *hosted, const char *path, uint32_t every, Error *err)
{
    if (!path) {
        return true;
    }
    hosted->trace =
        keep_earlier_file(hosted, path, err) ? trace_open(path, every ? every : 1, err) : NULL;
    /* Closing it would otherwise report the failure again. */
    hosted->trace_failed =
        hosted->trace && !trace_tick(hosted->trace, match_world(hosted->match), err);
    return hosted->trace && !hosted->trace_failed;
}

static bool record_to(HostedMatch *hosted, const Scenario *scenario, const char *path, Error *err)
{
    hosted->recorder = keep_earlier_file(hosted, path, err)
                           ? recorder_create(path, scenario, match_world(hosted->match), err)
                           : NULL;
    return hosted->recorder != NULL;
}

bool hosted_start_recording(HostedMatch *hosted, const Scenario *scenario, const char *path,
                            Error *err)
{
    if (path) {
        return record_to(hosted, scenario, path, err);
    }
    char *own = hosted->host->config.record_folder ? record_path(hosted->host, hosted->name) : NULL;
    if (own && !record_to(hosted, scenario, own, err)) {
        hosted_report_loss(hosted, &hosted->recorder_failed,
                           err); /* no reason to keep players out */
    }
    free(own);
    return true;
}
