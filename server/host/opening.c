/* From a request to an open match. The loading is done on a file thread. */
#include "internal.h"

#include "common/text.h"

#include "platform/files.h"
#include "store/save.h"

#include <time.h>

typedef struct Load {
    HostedMatch *hosted;
    Opening opening; /* of its texts, only `trace` and `record` are still valid */
    SavedSessions saved;
    bool resumed, opened;
    bool blocked; /* by a save that may be good, and that a new match would overwrite */
    Error err;
} Load;

static void take_save(HostedMatch *hosted, Save *save, MatchOptions options)
{
    hosted->scenario = save->scenario;
    hosted->match = hosted_make_match(hosted, save->world, options);
    save->scenario = NULL;
    save->world = NULL;
}

static bool resume_from(Load *load, const char *path)
{
    HostedMatch *hosted = load->hosted;
    Save save;
    if (!save_read(path, &save, &load->err)) {
        load->blocked = save.unreadable;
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
        load->blocked = saved->newer;
        error_add_context(&load->err, "%s", path);
        saved_sessions_free(saved);
        hosted_release_match(hosted);
        hosted_set_scenario(hosted, NULL);
    }
    save_free(&save);
    return valid;
}

/* It is damaged, but the next save would overwrite it, and someone may yet want it. */
static void set_aside(Load *load, const char *path)
{
    ByteWriter aside = {0};
    write_format(&aside, "%s.%lld.bad", path, (long long)time(NULL));
    load->blocked = file_rename(path, (char *)aside.data) != 0;
    if (!load->blocked) {
        log_write(load->hosted->host->log, LOG_ERROR, load->hosted->name,
                  "cannot resume: %s; the file is %s", load->err.text, (char *)aside.data);
    }
    writer_free(&aside);
}

static bool try_resume(Load *load)
{
    const HostedMatch *hosted = load->hosted;
    if (!hosted->host->config.state_folder || hosted->scenario) {
        return false;
    }
    char *path = state_path(hosted->host, hosted->name);
    bool exists = file_status(path, NULL) != UV_ENOENT;
    if (exists && !load->opening.resume) {
        load->blocked = true;
        error_set(&load->err, "%s is in the way; restart the server to resume it, or move it",
                  path);
    } else if (exists) {
        load->resumed = resume_from(load, path);
        if (!load->resumed && !load->blocked) {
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
    if (!hosted->source.confined && hosted->host->config.overrides.count > 0) {
        return FAIL(&load->err, "%s: --set changes a scenario, not a save", hosted->source.path);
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
    hosted->match =
        read_scenario(load) ? hosted_make_fresh_match(hosted, hosted->scenario, &load->err) : NULL;
    return hosted->match != NULL;
}

static void run_load(void *argument)
{
    Load *load = argument;
    ScenarioSource *source = &load->hosted->source;
    source->is_save = source->path && !source->confined && save_is_at(source->path);
    const Opening *opening = &load->opening;
    load->opened =
        (try_resume(load) || (!load->blocked && start_fresh(load))) &&
        hosted_start_trace(load->hosted, opening->trace, opening->trace_every, &load->err) &&
        hosted_start_recording(load->hosted, load->hosted->scenario, opening->record, &load->err);
    if (load->opened) {
        match_prepare(load->hosted->match);
    }
}

static void adopt_sessions(HostedMatch *hosted, SavedSessions *saved)
{
    Host *host = hosted->host;
    hosted->options = hosted->standing ? hosted->options : saved->options;
    hosted->reloading.unchecked = hosted->source.path && !hosted->source.is_save;
    if (saved->standing && !hosted->standing) {
        log_write(host->log, LOG_WARNING, hosted->name,
                  "no longer given at start, so it ends once it is over or abandoned");
    }
    for (uint32_t i = 0; i < saved->sessions.count; i++) {
        HostSession *session = session_add(hosted);
        *session = *saved->sessions.items[i];
        session->hosted = hosted;
        session->welcomed = true;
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
    Host *host = hosted->host;
    hosted->busy = false;
    hosted->loaded = load->opened;
    if (load->resumed) {
        adopt_sessions(hosted, &load->saved);
    }
    if (load->opened) {
        hosted->stage = hosted->stage == HOSTED_LOADING ? HOSTED_OPEN : hosted->stage;
        announce(load);
        /* Nothing but its save would bring a created match back after a crash. */
        hosted->creating = !hosted->standing && !load->resumed && host->config.state_folder;
        hosted->saving.wanted |= hosted->creating;
        hosted->creation = load->opening.reply;
        if (!hosted->creating) {
            reply_with(load->opening.reply, HOST_DONE, hosted->name);
        }
    } else {
        hosted->load_failed = true;
        hosted_end(hosted, AFTER_END_FORGET, REASON_NO_SUCH_MATCH);
        bool fatal = load->blocked && load->opening.resume;
        host->resume_failed |= fatal;
        log_write(host->log, LOG_ERROR, hosted->name, "%s%s", load->err.text,
                  fatal ? "; the save is left alone, and the server will not start without it"
                        : "");
        reply_with(load->opening.reply, load->blocked ? HOST_CONFLICT : HOST_BAD_REQUEST,
                   load->err.text);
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
    for (uint32_t i = 0; i < host->matches.count; i++) {
        /* Their saves would be one file. */
        if (platform_names_clash(host->matches.items[i]->name, opening->name)) {
            error_set(err, "there is already a match called \"%s\"", host->matches.items[i]->name);
            return HOST_CONFLICT;
        }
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
    const char *file = source + platform_folder_length(source);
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
