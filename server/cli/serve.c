#include "commands.h"

#include "common/integer.h"
#include "content/scenario.h"
#include "host/control.h"
#include "host/loop.h"
#include "platform/process.h"
#include "serve_settings.h"

#include <stdlib.h>
#include <string.h>

enum {
    SECOND_INTERRUPT_MS = 1000,
    SIDECAR_PATIENCE_MS = 3000
};

typedef struct Server {
    const ServeSettings *settings;
    Log *log;
    Host *host;
    Admin *admin;
    uv_loop_t loop;
    HostLoop *driver;
    uv_signal_t signals[PLATFORM_SIGNAL_COUNT];
    uint32_t asked, opened; /* standing matches */
    bool started, stopping;
    uint64_t stopping_since_ms, busy_until_ms;
    int status;
} Server;

static void stop(Server *server, int status)
{
    server->status = server->status == EXIT_SUCCESS ? status : server->status;
    server->stopping = true;
    server->stopping_since_ms = uv_now(&server->loop);
    host_stop(server->host);
}

static void reread_keys(Server *server)
{
    KeyRing keys;
    Error err;
    if (secret_read_keys(&server->settings->key, &keys, &err)) {
        host_set_keys(server->host, &keys);
        log_write(server->log, LOG_INFO, NULL, "keys in force: %zu", keys.count);
    } else {
        log_write(server->log, LOG_ERROR, NULL, "the old keys stay: %s", err.text);
    }
    secrets_wipe(&keys, sizeof keys);
}

static void on_signal(uv_signal_t *handle, int number)
{
    (void)number;
    Server *server = handle->data;
    SignalMeaning meaning = PLATFORM_SIGNALS[handle - server->signals].meaning;
    if (meaning == SIGNAL_DRAIN) {
        host_drain(server->host);
    } else if (meaning == SIGNAL_HANG_UP && server->settings->key.file) {
        reread_keys(server);
    } else if (!server->stopping) {
        log_write(server->log, LOG_INFO, NULL, "stopping");
        stop(server, EXIT_SUCCESS);
    } else if (meaning == SIGNAL_INTERRUPT &&
               uv_now(&server->loop) - server->stopping_since_ms > SECOND_INTERRUPT_MS) {
        _Exit(EXIT_RUN_FAILED); /* the last good saves are safe on the disk */
    }
}

static void catch_signals(Server *server)
{
    for (size_t i = 0; i < PLATFORM_SIGNAL_COUNT; i++) {
        int number = PLATFORM_SIGNALS[i].number;
        uv_signal_init(&server->loop, &server->signals[i]);
        server->signals[i].data = server;
        bool under_nohup = PLATFORM_SIGNALS[i].meaning == SIGNAL_HANG_UP &&
                           !server->settings->key.file && platform_signal_is_ignored(number);
        if (!under_nohup) {
            uv_signal_start(&server->signals[i], on_signal, number);
        }
    }
}

static bool is_loading(const Host *host)
{
    for (uint32_t i = 0; i < host_match_count(host); i++) {
        if (strcmp(host_match_at(host, i).state, "loading") == 0) {
            return true;
        }
    }
    return false;
}

/* One broken scenario among several must not keep the others from running. */
static void finish_starting(Server *server)
{
    server->started = true;
    if (server->asked > 0 && server->opened == 0) {
        stop(server, EXIT_BAD_INPUT);
        return;
    }
    admin_set_ready(server->admin);
    log_write(server->log, LOG_NOTICE, NULL, "listening on %s", host_socket(server->host)->address);
}

/* A thread that is stuck cannot be joined, so there is no orderly way out. */
static void give_up(Server *server)
{
    host_give_up(server->host);
    log_destroy(server->log);
    _Exit(EXIT_RUN_FAILED);
}

static bool may_Exit(const Server *server)
{
    if (!server->stopping) {
        return !admin_awaits_signal(server->admin);
    }
    return !admin_owes_shutdown(server->admin) ||
           uv_now(&server->loop) - server->busy_until_ms > SIDECAR_PATIENCE_MS;
}

static void on_step(void *context)
{
    Server *server = context;
    uint64_t now_ms = uv_now(&server->loop);
    if (!server->stopping && host_resume_failed(server->host)) {
        stop(server, EXIT_RUN_FAILED);
    }
    if (!server->started && !server->stopping && !is_loading(server->host)) {
        finish_starting(server);
    }
    if (!host_is_finished(server->host)) {
        server->busy_until_ms = now_ms;
    } else if (may_Exit(server)) {
        uv_stop(&server->loop);
    }
    if (server->stopping && host_match_count(server->host) > 0 &&
        (double)(now_ms - server->stopping_since_ms) > server->settings->stop_timeout * 1000) {
        give_up(server);
    }
}

static void on_opened(void *context, HostResult result, const char *message)
{
    (void)message;
    ((Server *)context)->opened += result == HOST_DONE;
}

static bool add_match(Server *server, const char *name, const char *source, Error *err)
{
    const ServeSettings *settings = server->settings;
    uint64_t seed = (uint64_t)settings->seed;
    StandingMatch match = {
        .name = name, .source = source, .seed = settings->seed < 0 ? NULL : &seed};
    if (server->asked++ == 0) {
        match.trace = settings->trace;
        match.trace_every = settings->trace_every;
        match.record = settings->record;
    }
    if (host_add_standing_match(server->host, &match, (HostReply){on_opened, server}, err) !=
        HOST_DONE) {
        error_add_context(err, "%s", source);
        return false;
    }
    return true;
}

static bool add_named_match(Server *server, const char *pair, Error *err)
{
    const char *equals = strchr(pair, '=');
    if (!equals) {
        return FAIL(err, "--match: expected NAME=SCENARIO, not \"%s\"", pair);
    }
    char *name = memcpy(memory_alloc(strlen(pair), 1), pair, (size_t)(equals - pair));
    bool begun = add_match(server, name, equals + 1, err);
    free(name);
    return begun;
}

static bool add_matches(Server *server, Error *err)
{
    const ServeSettings *settings = server->settings;
    const MatchChoice *matches = &settings->matches;
    bool begun = true;
    for (size_t i = 0; begun && i < matches->sources.count; i++) {
        begun = add_match(server, NULL, matches->sources.items[i], err);
    }
    for (size_t i = 0; begun && i < matches->named.count; i++) {
        begun = add_named_match(server, matches->named.items[i], err);
    }
    if (!begun || server->asked > 0) {
        return begun;
    }
    if (!settings->empty) {
        return add_match(server, NULL, SCENARIO_DEFAULT_DEMO, err);
    }
    return !(settings->trace || settings->record || settings->host.once) ||
           FAIL(err, "--trace, --record and --once need a match from the start");
}

static void fail(Server *server, const Error *err, int status)
{
    log_write(server->log, LOG_ERROR, NULL, "%s", err->text);
    server->status = status;
}

static void run_loop(Server *server)
{
    Error err;
    server->driver = host_loop_start(server->host, &server->loop, server->settings->watch, on_step,
                                     server, &err);
    if (!server->driver) {
        fail(server, &err, EXIT_RUN_FAILED);
        return;
    }
    if (!add_matches(server, &err)) {
        serve_settings_locate(server->settings, &err);
        fail(server, &err, EXIT_BAD_INPUT);
    } else if (!host_resume(server->host, &err)) {
        fail(server, &err, EXIT_RUN_FAILED);
    } else {
        uv_run(&server->loop, UV_RUN_DEFAULT);
    }
    host_loop_close(server->driver);
    if (host_lost_data(server->host) && server->status == EXIT_SUCCESS) {
        server->status = EXIT_RUN_FAILED;
    }
}

static int serve(const ServeSettings *settings, const HostConfig *config, const AdminConfig *admin)
{
    Server server = {.settings = settings, .log = config->log};
    Error err;
    int status = uv_loop_init(&server.loop);
    if (status != 0) {
        error_set(&err, "cannot start the event loop: %s", uv_strerror(status));
        return command_fail(&err, EXIT_RUN_FAILED);
    }
    catch_signals(&server);
    server.host = host_create(config, &err);
    server.admin = admin_create(admin, server.host, &server.loop);
    Web *web = web_create(&settings->web, server.host, &server.loop);
    if (server.host && admin_start(server.admin, &err) && web_start(web, &err)) {
        run_loop(&server);
    } else {
        fail(&server, &err, EXIT_RUN_FAILED);
    }
    admin_close(server.admin);
    web_close(web);
    for (size_t i = 0; i < COUNT_OF(server.signals); i++) {
        uv_close((uv_handle_t *)&server.signals[i], NULL);
    }
    uv_run(&server.loop, UV_RUN_DEFAULT);
    admin_destroy(server.admin);
    web_destroy(web);
    uv_loop_close(&server.loop);
    host_destroy(server.host);
    return server.status;
}

int command_serve(int argc, char **argv)
{
    platform_prepare_server();
    ServeSettings settings;
    int status;
    if (serve_settings_read(&settings, argc, argv, &status)) {
        HostConfig config;
        AdminConfig admin = {0};
        Error err;
        bool valid = serve_config_make(&settings, &config, &err) &&
                     serve_admin_config_make(&settings, &admin, &err) &&
                     web_check_config(&settings.web, &err);
        if (!valid) {
            serve_settings_locate(&settings, &err);
        }
        status = valid ? serve(&settings, &config, &admin) : command_fail(&err, EXIT_BAD_INPUT);
        secret_free((char *)admin.token);
        serve_config_free(&config);
    }
    serve_settings_free(&settings);
    return status;
}
