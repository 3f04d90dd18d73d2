/* From a request to an open match. The loading is done on a file thread. */
#include "internal.h"

#include "common/text.h"
#include "report/trace.h"
#include "store/recorder.h"
#include "store/save.h"

#include <time.h>
#include <unistd.h>

typedef struct Load {
    HostedMatch *hosted;
    Opening opening; /* of its texts, only `trace` and `record` are still valid */
    SavedSessions saved;
    bool resumed, opened;
    Error err;
} Load;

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
    ScenarioOptions options = {.seed = source->seeded ? &source->seed : NULL,
                               .overrides = (const char *[]){rate},
                               .override_count = config->tick_rate != 0};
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

static void write_tick(void *context, const SimWorld *world, const SimCommand *commands,
                       size_t count)
{
    HostedMatch *hosted = context;
    Error err;
    if (hosted->trace && !trace_tick(hosted->trace, world, &err)) {
        hosted_report_loss(hosted, &hosted->trace_failed, &err);
    }
    if (hosted->recorder && !recorder_tick(hosted->recorder, world, commands, count, &err)) {
        hosted_report_loss(hosted, &hosted->recorder_failed, &err);
    }
}

static void make_match(HostedMatch *hosted, SimWorld *world, MatchOptions options)
{
    options.ticked = write_tick;
    options.context = hosted;
    hosted->match = match_create(world, &options);
}

static void take_save(HostedMatch *hosted, Save *save, MatchOptions options)
{
    hosted->scenario = save->scenario;
    make_match(hosted, save->world, options);
    save->scenario = NULL;
    save->world = NULL;
}

static bool resume_from(Load *load, const char *path)
{
    HostedMatch *hosted = load->hosted;
    Save save;
    if (!save_read(path, &save, &load->err)) {
        return false;
    }
    SavedSessions *saved = &load->saved;
    bool valid =
        saved_sessions_read(reader_over(save.extra.data, save.extra.size), saved, &load->err);
    if (valid) {
        take_save(hosted, &save, load->opening.standing ? load->opening.options : saved->options);
        valid = match_load_members(hosted->match, &saved->members, &load->err);
    }
    if (!valid) {
        error_add_context(&load->err, "%s", path);
        saved_sessions_free(saved);
        hosted_release_match(hosted);
        hosted_set_scenario(hosted, NULL);
    }
    save_free(&save);
    return valid;
}

/* The next save would overwrite it, and someone may yet want it. */
static void set_aside(Load *load, const char *path)
{
    ByteWriter aside = {0};
    write_format(&aside, "%s.%lld.bad", path, (long long)time(NULL));
    bool moved = rename(path, (char *)aside.data) == 0;
    log_write(load->hosted->host->log, LOG_ERROR, load->hosted->name,
              "cannot resume: %s; the file is %s", load->err.text,
              moved ? (char *)aside.data : path);
    writer_free(&aside);
}

static bool try_resume(Load *load)
{
    const HostedMatch *hosted = load->hosted;
    if (!load->opening.resume || !hosted->host->config.state_folder) {
        return false;
    }
    char *path = state_path(hosted->host, hosted->name);
    if (access(path, F_OK) == 0) {
        load->resumed = resume_from(load, path);
        if (!load->resumed) {
            set_aside(load, path);
        }
    }
    free(path);
    return load->resumed;
}

static bool start_from_save(Load *load)
{
    HostedMatch *hosted = load->hosted;
    if (hosted->source.seeded || hosted->host->config.tick_rate != 0) {
        return FAIL(&load->err, "%s: a save has its own seed and tick rate", hosted->source.path);
    }
    Save save;
    if (!save_read(hosted->source.path, &save, &load->err)) {
        return false;
    }
    take_save(hosted, &save, load->opening.options);
    save_free(&save);
    return true;
}

/* A later round comes with the last one's scenario, to fall back on if the files are now broken. */
static bool read_scenario(Load *load)
{
    HostedMatch *hosted = load->hosted;
    if (!hosted->source.path || hosted->source.is_save) {
        return hosted->scenario || FAIL(&load->err, "there is no save to resume it from");
    }
    Scenario *scenario = source_load(&hosted->source, &hosted->host->config, &load->err);
    if (scenario) {
        hosted_set_scenario(hosted, scenario);
        hosted_log_warnings(hosted, scenario);
    } else if (hosted->scenario) {
        log_write(hosted->host->log, LOG_ERROR, hosted->name,
                  "starting again with the old values: %s", load->err.text);
    }
    return hosted->scenario != NULL;
}

static bool start_fresh(Load *load)
{
    HostedMatch *hosted = load->hosted;
    if (!hosted->scenario && hosted->source.is_save) {
        return start_from_save(load);
    }
    if (!read_scenario(load)) {
        return false;
    }
    const SimDefs *defs = scenario_defs(hosted->scenario);
    uint64_t id_secret = 0;
    if (defs->fog) {
        secrets_random(&id_secret, sizeof id_secret);
    }
    SimWorld *world = sim_world_create(defs, id_secret, &load->err);
    if (world) {
        make_match(hosted, world, load->opening.options);
    }
    return world != NULL;
}

void hosted_log_warnings(const HostedMatch *hosted, const Scenario *scenario)
{
    size_t count;
    const char *const *warnings = scenario_warnings(scenario, &count);
    for (size_t i = 0; i < count; i++) {
        log_write(hosted->host->log, LOG_WARNING, hosted->name, "%s", warnings[i]);
    }
}

static bool start_writing(Load *load)
{
    HostedMatch *hosted = load->hosted;
    const Opening *opening = &load->opening;
    const SimWorld *world = match_world(hosted->match);
    if (opening->trace) {
        hosted->trace =
            trace_open(opening->trace, opening->trace_every ? opening->trace_every : 1, &load->err);
        if (!hosted->trace || !trace_tick(hosted->trace, world, &load->err)) {
            hosted->trace_failed = hosted->trace != NULL; /* or closing it would say so again */
            return false;
        }
    }
    if (!opening->record && !hosted->host->config.record_folder) {
        return true;
    }
    char *path =
        opening->record ? strdup(opening->record) : record_path(hosted->host, hosted->name);
    hosted->recorder = recorder_create(path, hosted->scenario, world, &load->err);
    free(path);
    if (!hosted->recorder && !opening->record) {
        /* A full disk is no reason to keep players out. */
        hosted_report_loss(hosted, &hosted->recorder_failed, &load->err);
        return true;
    }
    return hosted->recorder != NULL;
}

static void run_load(void *argument)
{
    Load *load = argument;
    ScenarioSource *source = &load->hosted->source;
    source->is_save = source->path && !source->confined && save_is_at(source->path);
    load->opened = (try_resume(load) || start_fresh(load)) && start_writing(load);
}

static void adopt_sessions(HostedMatch *hosted, SavedSessions *saved)
{
    Host *host = hosted->host;
    hosted->options = hosted->standing ? hosted->options : saved->options;
    hosted->standing |= saved->standing;
    for (uint32_t i = 0; i < saved->sessions.count; i++) {
        HostSession *session = session_add(hosted);
        *session = *saved->sessions.items[i];
        session->hosted = hosted;
        session->away_since_us = host->now_us;
        session_describe(session);
    }
    for (uint32_t i = 0; i < saved->spent.count; i++) {
        memcpy(saved->spent.items[i].match, hosted->name, NAME_SIZE);
        ARRAY_PUSH(&host->spent, saved->spent.items[i]);
    }
}

static void announce(Load *load)
{
    HostedMatch *hosted = load->hosted;
    Host *host = hosted->host;
    hosted->status = match_status(hosted->match);
    hosted->saving.tick = hosted->status.tick;
    hosted->saving.begun_us = hosted->empty_since_us = host->now_us;
    hosted->saving.sessions_changed =
        !hosted->standing && !load->resumed; /* nothing else recalls it */
    copy_name(hosted->scenario_name, scenario_name(hosted->scenario), SIZE_MAX);
    host->counters.matches_started++;
    host->scenario_changes++;
    log_write(host->log, LOG_INFO, hosted->name, "%s at tick %u with %u units and %u seats",
              load->resumed ? "resumed" : "opened", hosted->status.tick, hosted->status.units,
              hosted->status.seats);
}

static void finish_load(void *argument)
{
    Load *load = argument;
    HostedMatch *hosted = load->hosted;
    hosted->busy = false;
    if (load->resumed) {
        adopt_sessions(hosted, &load->saved);
    }
    if (load->opened) {
        hosted->stage = hosted->stage == HOSTED_LOADING ? HOSTED_OPEN : hosted->stage;
        announce(load);
        reply_with(load->opening.reply, HOST_DONE, hosted->name);
    } else {
        hosted->load_failed = true;
        hosted_end(hosted, AFTER_END_FORGET, REASON_NO_SUCH_MATCH);
        log_write(hosted->host->log, LOG_ERROR, hosted->name, "%s", load->err.text);
        reply_with(load->opening.reply, HOST_BAD_REQUEST, load->err.text);
    }
    saved_sessions_free(&load->saved);
    free(load);
}

HostedMatch *hosted_create(Host *host, const Opening *opening)
{
    HostedMatch *hosted = memory_alloc(1, sizeof *hosted);
    *hosted = (HostedMatch){.host = host,
                            .standing = opening->standing,
                            .source = opening->source,
                            .options = opening->options,
                            .scenario = opening->scenario,
                            .busy = true,
                            .created_us = host->now_us,
                            .over_since_us = NEVER};
    hosted->source.path = opening->source.path ? strdup(opening->source.path) : NULL;
    copy_name(hosted->name, opening->name, NAME_SIZE);

    Load *load = memory_alloc(1, sizeof *load);
    load->hosted = hosted;
    load->opening = *opening;
    task_start(&host->tasks, host->tasks.loads, run_load, finish_load, load);
    return hosted;
}

static bool is_good_name(const char *name)
{
    for (const char *each = name; *each; each++) {
        if ((unsigned char)*each < ' ' || *each == '\x7f' || *each == '/') {
            return false;
        }
    }
    return *name && strlen(name) < NAME_SIZE && utf8_is_valid(name);
}

HostResult hosted_open(Host *host, const Opening *opening, Error *err)
{
    if (!is_good_name(opening->name)) {
        error_set(err,
                  "a match's name is 1 to %d bytes of UTF-8, with no slash or control character",
                  NAME_SIZE - 1);
        return HOST_BAD_REQUEST;
    }
    if (hosted_find(host, opening->name)) {
        error_set(err, "there is already a match called \"%s\"", opening->name);
        return HOST_CONFLICT;
    }
    const char *obstacle = host_why_not_ready(host);
    if (obstacle) {
        host->counters.matches_refused++;
        error_set(err, "the server takes no new match: it is %s", obstacle);
        return HOST_UNAVAILABLE;
    }
    HostedMatch *hosted = hosted_create(host, opening);
    ARRAY_PUSH(&host->matches, hosted);
    return HOST_DONE;
}

HostResult host_add_standing_match(Host *host, const StandingMatch *standing, HostReply reply,
                                   Error *err)
{
    const char *source = standing->source ? standing->source : "match";
    const char *file = strrchr(source, '/') ? strrchr(source, '/') + 1 : source;
    const char *dot = strrchr(file, '.');
    char name[NAME_SIZE];
    copy_name(name, *file ? file : "match", dot && dot > file ? (size_t)(dot - file) : SIZE_MAX);

    Opening opening = {.name = standing->name ? standing->name : name,
                       .source = {.path = (char *)standing->source,
                                  .seeded = standing->seed != NULL,
                                  .seed = standing->seed ? *standing->seed : 0},
                       .scenario = standing->scenario,
                       .standing = true,
                       .resume = !standing->scenario,
                       .options = host->config.match,
                       .trace = standing->trace,
                       .record = standing->record,
                       .trace_every = standing->trace_every,
                       .reply = reply};
    return hosted_open(host, &opening, err);
}
