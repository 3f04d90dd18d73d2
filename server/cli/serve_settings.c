#include "serve_settings.h"

#include "commands.h"
#include "common/integer.h"
#include "pool/pool.h"
#include "serve_layers.h"

#define WHOLE(field, low, high) .integer = &s->field, .least = (low), .most = (high)
#define SECONDS(field, low) .number = &s->field, .least = (low), .most = 1e6

static ServeSettings default_settings(void)
{
    HostConfig host = host_default_config();
    return (ServeSettings){
        .seed = -1,
        .spectators = "unless-fog",
        .host = host,
        .port = host.port,
        .threads = pool_default_threads(),
        .key = {.variable = "MUSTER_KEY", .option = "--key-file"},
        .password = {.variable = "MUSTER_PASSWORD", .option = "--password-file"},
        .director_password = {.variable = "MUSTER_DIRECTOR_PASSWORD",
                              .option = "--director-password-file"},
        .web.port = -1,
        .admin_bind = "127.0.0.1",
        .admin_port = -1,
        .admin_token = {.variable = "MUSTER_ADMIN_TOKEN", .option = "--admin-token-file"},
        .trace_every = 1,
        .stop_timeout = 30,
        .save_every = host.save_every_ms / 1000.0,
        .hold = host.hold_ms / 1000.0,
        .abandon = host.abandon_ms / 1000.0,
        .linger = host.linger_ms / 1000.0,
        .timeout = host.limits.silence_ms / 1000.0,
        .max_matches = host.max_matches,
        .max_clients = host.limits.clients,
        .max_per_address = host.limits.clients_per_address,
        .max_newcomers = host.limits.newcomers,
        .max_unsent = host.limits.unsent_bytes,
        .max_packet_rate = host.limits.packets_per_second,
        .max_byte_rate = host.limits.bytes_per_second,
        .log_level = "info",
        .log_format = "text"};
}

/* The first is --config, which the file itself cannot hold. */
static size_t list_flags(ServeSettings *s, Flag out[SERVE_FLAGS_MAX])
{
    /* clang-format off */
    const Flag flags[] = {
        {"config", "FILE", "a JSON file of these settings", .text = &s->config},
        {"bind", "ADDR", "the IPv4 address to listen on (default 127.0.0.1)", .text = &s->host.bind},
        {"port", "N", "the UDP port (default 7777); 0 takes a free one", WHOLE(port, 0, 65535)},
        {"threads", "N", "workers (default: one a processor)", WHOLE(threads, 1, POOL_MAX_THREADS)},

        {"scenario", "SCENARIO", "the same as an argument", .list = &s->matches.sources},
        {"match", "NAME=SCENARIO", "host it under that name", .list = &s->matches.named},
        {"empty", NULL, "host no demo when given no scenario", .on = &s->empty},
        {"once", NULL, "exit when the matches are over", .on = &s->host.once},
        {"watch", NULL, "apply edits to scenario files as they are saved", .on = &s->watch},
        {"restart-on-edit", NULL, "with --watch, restart a match for an edit that cannot apply live",
         .on = &s->host.restart_on_edit},
        {"allow-restart", NULL, "let any player start a match again", .on = &s->host.allow_restart},
        {"seed", "N", "instead of the scenario's", WHOLE(seed, 0, 9007199254740991.0)},
        {"tick-rate", "N", "instead of the scenario's", WHOLE(tick_rate, 1, 1000)},
        {"set", "KEY=VALUE", "change a value, such as types.soldier.speed=4; may be repeated",
         .list = &s->host.overrides},
        {"snapshot-rate", "N", "snapshots a second (default 15)",
         WHOLE(snapshot_rate, 1, MATCH_MAX_SNAPSHOT_RATE)},
        {"budget", "BYTES", "the most a second to one client (default 256000)",
         WHOLE(budget, MATCH_MIN_BUDGET, 1e8)},
        {"spectators", "WHEN", "yes, no or unless-fog (default)", .text = &s->spectators},
        {"debug", NULL, "let clients inspect units", .on = &s->host.match.debug},

        {"key-file", "FILE", "admit only tokens made with these keys, or MUSTER_KEY's",
         .text = &s->key.file},
        {"require-key", NULL, "do not start without a key", .on = &s->require_key},
        {"server-name", "NAME", "what tokens must name as their server", .text = &s->host.name},
        {"password-file", "FILE", "an open server's password, or set MUSTER_PASSWORD",
         .text = &s->password.file},
        {"director", NULL, "an open server admits directors", .on = &s->host.directors},
        {"director-password-file", "FILE", "their own password, or set MUSTER_DIRECTOR_PASSWORD",
         .text = &s->director_password.file},

        {"web-port", "N", "take WebSocket players and serve the web page; 0 takes a free port",
         WHOLE(web.port, 0, 65535)},
        {"web-origin", "URL", "let pages from there connect too; * for any", .list = &s->web.origins},
        {"web-proxy", "ADDR[/BITS]", "believe its X-Forwarded-For", .list = &s->web.proxies},
        {"web-cert", "FILE", "serve TLS with this PEM certificate", .text = &s->web.certificate},
        {"web-key", "FILE", "the certificate's private key", .text = &s->web.key},
        {"web-folder", "FOLDER", "serve these files instead of the page", .text = &s->web.folder},

        {"admin-port", "N", "serve health, metrics and control over HTTP; 0 takes a free port",
         WHOLE(admin_port, 0, 65535)},
        {"admin-bind", "ADDR", "its address (default 127.0.0.1)", .text = &s->admin_bind},
        {"admin-token-file", "FILE", "the bearer token for control, or set MUSTER_ADMIN_TOKEN",
         .text = &s->admin_token.file},

        {"scenario-folder", "FOLDER", "what matches created later may load",
         .text = &s->host.scenario_folder},
        {"state-folder", "FOLDER", "save matches there, and resume them at start",
         .text = &s->host.state_folder},
        {"save-every", "S", "seconds between saves (default 60)", SECONDS(save_every, 0.1)},
        {"record", "FILE", "write a replay of the first match", .text = &s->record},
        {"record-folder", "FOLDER", "write a replay of every match", .text = &s->host.record_folder},
        {"trace", "FILE", "write the first match's trace", .text = &s->trace},
        {"trace-every", "TICKS", "between its lines (default 1)", WHOLE(trace_every, 1, 1e9)},

        {"timeout", "S", "drop a client that is silent so long (default 10)", SECONDS(timeout, 1)},
        {"hold", "S", "keep a dropped player's seat (default 120)", SECONDS(hold, 0)},
        {"linger", "S", "keep a match that is over (default 10)", SECONDS(linger, 0)},
        {"abandon", "S", "end a created match that is empty (default 300)", SECONDS(abandon, 0)},
        {"stop-timeout", "S", "when stopping, give up on a match that is stuck (default 30)",
         SECONDS(stop_timeout, 0.1)},

        {"max-matches", "N", "(default 256)", WHOLE(max_matches, 1, 4096)},
        {"max-clients", "N", "(default 1024)", WHOLE(max_clients, 1, NET_MAX_SLOTS - 1)},
        {"max-per-address", "N", "clients (default 256)", WHOLE(max_per_address, 1, NET_MAX_SLOTS)},
        {"max-newcomers", "N", "connections not yet admitted (default 512)",
         WHOLE(max_newcomers, 1, NET_MAX_SLOTS - 1)},
        {"max-watchers", "N", "spectators of one match (default 128)",
         WHOLE(max_watchers, 1, NET_MAX_SLOTS)},
        {"max-unsent", "BYTES", "queued for one client (default 1048576)",
         WHOLE(max_unsent, 1 << 18, 1 << 26)},
        {"max-packet-rate", "N", "a second from one client (default 5000)",
         WHOLE(max_packet_rate, 100, 1e6)},
        {"max-byte-rate", "BYTES", "a second from one client (default 524288)",
         WHOLE(max_byte_rate, 4096, 1e9)},

        {"log-level", "LEVEL", "debug, info (default), warning or error", .text = &s->log_level},
        {"log-format", "FORMAT", "text (default) or json", .text = &s->log_format},
    };
    /* clang-format on */
    _Static_assert(COUNT_OF(flags) <= SERVE_FLAGS_MAX, "");
    memcpy(out, flags, sizeof flags);
    return COUNT_OF(flags);
}

static bool read_command_line(ServeSettings *settings, int argc, char **argv, int *status)
{
    Flag flags[SERVE_FLAGS_MAX];
    const CommandLine line = {
        .usage = "muster serve [SCENARIO...] [OPTIONS]",
        .summary = "Hosts each scenario, save or built-in demo as a match. An option such as\n"
                   "--max-clients is also read from MUSTER_MAX_CLIENTS, and then from\n"
                   "\"max_clients\" in the config file.",
        .flags = flags,
        .flag_count = list_flags(settings, flags),
        .most_operands = FLAG_LIST_MAX};
    FlagList operands = flags_parse_or_exit(&line, argc, argv);
    Error err;
    for (size_t i = 0; i < operands.count; i++) {
        if (!flag_set(&(Flag){.list = &settings->matches.sources}, operands.items[i], &err)) {
            error_add_context(&err, "--scenario");
            *status = command_fail(&err, EXIT_BAD_INPUT);
            return false;
        }
    }
    return true;
}

/* A layer that names any match replaces those of the layers below, rather than adding to them. */
static void take_matches(ServeSettings *settings, MatchChoice *chosen)
{
    if (settings->matches.sources.count + settings->matches.named.count > 0) {
        *chosen = settings->matches;
    }
    settings->matches = (MatchChoice){0};
}

static bool read_lower_layers(ServeSettings *settings, const char *config, MatchChoice *chosen,
                              Error *err)
{
    Flag flags[SERVE_FLAGS_MAX];
    size_t count = list_flags(settings, flags);
    settings->config = config = config ? config : getenv("MUSTER_CONFIG");
    if (config && *config &&
        !layer_read_config(config, flags + 1, settings->config_lines + 1, count - 1,
                           &settings->texts, err)) {
        return false;
    }
    take_matches(settings, chosen);

    Secret *secrets[] = {&settings->key, &settings->password, &settings->director_password,
                         &settings->admin_token};
    for (size_t i = 0; i < COUNT_OF(secrets); i++) {
        secrets[i]->file = getenv(secrets[i]->variable) ? NULL : secrets[i]->file;
    }
    bool valid = layer_read_environment(flags, count, &settings->texts, err);
    take_matches(settings, chosen);
    return valid;
}

/* The command line is read twice: first for its mistakes and --config, and last so that it wins. */
bool serve_settings_read(ServeSettings *settings, int argc, char **argv, int *status)
{
    ServeSettings first = *settings = default_settings();
    if (!read_command_line(&first, argc, argv, status)) {
        return false;
    }
    Error err;
    MatchChoice chosen = {0};
    if (!read_lower_layers(settings, first.config, &chosen, &err)) {
        *status = command_fail(&err, EXIT_BAD_INPUT);
        return false;
    }
    bool go_on = read_command_line(settings, argc, argv, status);
    take_matches(settings, &chosen);
    settings->matches = chosen;
    settings->argv = argv;
    return go_on;
}

void serve_settings_free(ServeSettings *settings)
{
    arena_free(&settings->texts);
}

static bool is_on_command_line(char **argv, const char *flag, size_t length)
{
    for (; *argv; argv++) {
        if (strncmp(*argv, flag, length) == 0 && (!(*argv)[length] || (*argv)[length] == '=')) {
            return true;
        }
    }
    return false;
}

void serve_settings_locate(const ServeSettings *settings, Error *err)
{
    const Error told = *err;
    size_t length = strcspn(told.text, ":");
    if (strncmp(told.text, "--", 2) != 0 || is_on_command_line(settings->argv, told.text, length)) {
        return;
    }
    Flag flags[SERVE_FLAGS_MAX];
    Arena texts = {0};
    for (size_t i = list_flags(&(ServeSettings){0}, flags); i-- > 0;) {
        if (strlen(flags[i].name) != length - 2 ||
            strncmp(flags[i].name, told.text + 2, length - 2) != 0) {
            continue;
        }
        const char *variable = layer_variable(&flags[i], &texts), *value = getenv(variable);
        if (value && *value) {
            error_set(err, "%s%s", variable, told.text + length);
        } else if (settings->config_lines[i] > 0) {
            error_set(err, "%s:%u: %s%s", settings->config, settings->config_lines[i],
                      layer_key(&flags[i], &texts), told.text + length);
        }
    }
    arena_free(&texts);
}
