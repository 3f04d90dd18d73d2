/*
 * Every beat compares what the sidecar has acknowledged with how the host stands, and makes the
 * calls that are missing. So a sidecar that starts late, fails a call or restarts needs no code.
 */
#include "agones.h"

#include "common/flags.h"
#include "content/json.h"

#include <string.h>

enum {
    BEAT_MS = 250,
    HEALTH_BEATS = 8, /* well within Agones's default period of 5 s */
    COUNTER_BEATS = 4,
    PATIENT_BEATS = 4
};

static Log *log_of(const Agones *agones)
{
    return host_config(agones->host)->log;
}

/* Allocation */

/* The sidecar writes null, or nothing, for what is empty. */
static Json *member(Json *object, const char *key)
{
    return json_is(object, JSON_OBJECT) ? json_get(object, key) : NULL;
}

static const char *text_of(Json *object, const char *key)
{
    Json *value = member(object, key);
    return json_is(value, JSON_TEXT) && *value->text ? value->text : NULL;
}

static const char *metadata_text(Json *meta, const char *key)
{
    const char *text = text_of(member(meta, "annotations"), key);
    return text ? text : text_of(member(meta, "labels"), key);
}

static bool start_allocated_match(Agones *agones, Json *meta, Error *err)
{
    HostMatchRequest request = {.name = metadata_text(meta, "muster/match"),
                                .scenario = metadata_text(meta, "muster/scenario")};
    if (!request.scenario && host_match_count(agones->host) > 0) {
        return true; /* it was allocated for the matches that it has */
    }
    const char *seed_text = metadata_text(meta, "muster/seed");
    int64_t seed = 0;
    const Flag seed_flag = {.integer = &seed, .most = 9007199254740991.0};
    if (seed_text && !flag_set(&seed_flag, seed_text, err)) {
        error_add_context(err, "muster/seed");
        return false;
    }
    uint64_t seed_value = seed;
    request.seed = seed_text ? &seed_value : NULL;
    request.name = request.name ? request.name : text_of(meta, "name");
    return host_create_match(agones->host, &request, (HostReply){0}, err) == HOST_DONE;
}

static void on_game_server(void *context, const void *line, size_t size)
{
    Agones *agones = context;
    if (agones->is_allocated) {
        return;
    }
    JsonReader *reader = json_reader_create();
    Json *server = member(json_parse(reader, "GameServer", line, size), "result");
    const char *state = text_of(member(server, "status"), "state");
    Json *meta = member(server, "object_meta");
    Error err;
    if (!json_reader_check(reader, &err)) {
        log_write(log_of(agones), LOG_WARNING, NULL, "Agones: %s", err.text);
    } else if (state && strcmp(state, "Allocated") == 0) {
        agones->is_allocated = true;
        log_write(log_of(agones), LOG_INFO, NULL, "Agones: allocated");
        if (!start_allocated_match(agones, meta ? meta : member(server, "objectMeta"), &err)) {
            log_write(log_of(agones), LOG_ERROR, NULL, "Agones: no match for the allocation: %s",
                      err.text);
        }
    }
    json_reader_destroy(reader);
}

/* Reports */

/* Repeats the call until the sidecar has accepted it, and only then returns true. */
static bool call_until_accepted(Agones *agones, SidecarCall *call)
{
    if (call->status == 200) {
        return true;
    }
    sidecar_call(&agones->sidecar, call);
    return false;
}

static void report_ready(Agones *agones)
{
    agones->is_ready = call_until_accepted(agones, &agones->ready);
    if (agones->is_ready) {
        log_write(log_of(agones), LOG_INFO, NULL, "Agones: ready");
    } else if (++agones->beats_unready == PATIENT_BEATS) {
        log_write(log_of(agones), LOG_INFO, NULL, "Agones: waiting for the sidecar on port %u",
                  agones->sidecar.port);
    }
}

static void report_shutdown(Agones *agones)
{
    if (!host_why_not_ready(agones->host)) {
        host_drain(agones->host); /* after --once it would still take a match */
    }
    agones->is_shut_down = call_until_accepted(agones, &agones->shutdown);
    if (agones->is_shut_down) {
        log_write(log_of(agones), LOG_INFO, NULL,
                  "Agones: shut down; waiting for SIGTERM unless it has come");
    }
}

/* A count that was refused is not tried again until it changes: the manifest is at fault. */
static void report_count(Agones *agones, AgonesCounter *counter, uint32_t count)
{
    SidecarCall *call = &counter->call;
    if (call->under_way) {
        return;
    }
    if (call->status != 0 && call->status != 200 && !counter->warned) {
        counter->warned = true;
        log_write(log_of(agones), LOG_WARNING, NULL,
                  "Agones: %s got status %d; does the manifest declare it, with enough capacity?",
                  call->path, call->status);
    }
    if (count != counter->told || call->status == 0 || call->status == 503) {
        counter->told = count;
        snprintf(call->body, sizeof call->body, "{\"count\": \"%u\"}", count);
        sidecar_call(&agones->sidecar, call);
    }
}

static void keep_in_step(Agones *agones)
{
    if (!agones->is_allocated) {
        sidecar_call(&agones->sidecar, &agones->watch); /* it starts with the present state */
    } else if (host_match_count(agones->host) == 0) {
        host_drain(agones->host);
    }
    if (agones->beats % COUNTER_BEATS == 0) {
        HostCounters now = host_counters(agones->host);
        report_count(agones, &agones->matches, now.matches);
        report_count(agones, &agones->players, now.players);
    }
}

static void on_beat(uv_timer_t *timer)
{
    Agones *agones = timer->data;
    if (agones->beats % HEALTH_BEATS == 0 && host_is_alive(agones->host)) {
        sidecar_call(&agones->sidecar, &agones->health);
    }
    agones->beats++;
    if (!agones->started || agones->is_shut_down) {
        return;
    }
    if (host_is_finished(agones->host)) {
        report_shutdown(agones);
    } else if (!agones->is_ready) {
        report_ready(agones);
    } else {
        keep_in_step(agones);
    }
}

bool agones_open(Agones *agones, Host *host, uv_loop_t *loop, uint16_t port, Error *err)
{
    *agones = (Agones){
        .host = host,
        .ready = {.method = "POST", .path = "/ready", .body = "{}"},
        .health = {.method = "POST", .path = "/health", .body = "{}"},
        .shutdown = {.method = "POST", .path = "/shutdown", .body = "{}"},
        .watch = {"GET", "/watch/gameserver", .heard_line = on_game_server, .context = agones},
        .matches.call = {.method = "PATCH", .path = "/v1beta1/counters/matches"},
        .players.call = {.method = "PATCH", .path = "/v1beta1/counters/players"}};
    uv_timer_init(loop, &agones->timer);
    agones->timer.data = agones;
    if (!sidecar_open(&agones->sidecar, loop, port, err)) {
        return false;
    }
    uv_timer_start(&agones->timer, on_beat, 0, BEAT_MS);
    return true;
}

void agones_close(Agones *agones)
{
    uv_close((uv_handle_t *)&agones->timer, NULL);
    web_context_close(&agones->sidecar.web);
}
