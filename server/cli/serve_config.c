/* From settings as they were written to what the host needs. */
#include "serve_settings.h"

#include "common/text.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define BLANKS " \t\r\n"

static uint32_t milliseconds(double seconds)
{
    return (uint32_t)(seconds * 1000 + 0.5);
}

static bool take_match_options(const ServeSettings *settings, MatchOptions *options, Error *err)
{
    *options = (MatchOptions){.snapshot_rate = settings->snapshot_rate,
                              .budget = settings->budget,
                              .max_watchers = settings->max_watchers,
                              .debug = settings->host.match.debug};
    if (strcmp(settings->spectators, "yes") == 0) {
        options->spectators = SPECTATORS_ALLOWED;
    } else if (strcmp(settings->spectators, "no") == 0) {
        options->spectators = SPECTATORS_REFUSED;
    } else if (strcmp(settings->spectators, "unless-fog") != 0) {
        return FAIL(err, "--spectators: expected yes, no or unless-fog, not \"%s\"",
                    settings->spectators);
    }
    return true;
}

static bool take_limits(const ServeSettings *settings, NetLimits *limits, Error *err)
{
    limits->clients = settings->max_clients;
    limits->newcomers = settings->max_newcomers;
    limits->clients_per_address = settings->max_per_address;
    limits->unsent_bytes = settings->max_unsent;
    limits->packets_per_second = settings->max_packet_rate;
    limits->bytes_per_second = settings->max_byte_rate;
    limits->silence_ms = milliseconds(settings->timeout);
    return limits->clients + limits->newcomers <= NET_MAX_SLOTS ||
           FAIL(err, "--max-%s: clients and newcomers together may be at most %d",
                limits->clients > limits->newcomers ? "clients" : "newcomers", NET_MAX_SLOTS);
}

/* As a deployment leaves it when what it was to be made from is not set. */
static bool check_not_blank(const Secret *secret, Error *err)
{
    char variable[64];
    snprintf(variable, sizeof variable, "%s_FILE", secret->variable);
    const char *file = getenv(variable);
    return !file || *file || secret->file || getenv(secret->variable) ||
           FAIL(err, "%s is empty; name a file, or unset it to let anyone in", variable);
}

static bool take_secrets(const ServeSettings *settings, HostConfig *config, Error *err)
{
    char *password = NULL, *director_password = NULL;
    bool found = check_not_blank(&settings->key, err) &&
                 check_not_blank(&settings->password, err) &&
                 secret_read_keys(&settings->key, &config->keys, err) &&
                 secret_read(&settings->password, &password, err) &&
                 secret_read(&settings->director_password, &director_password, err);
    config->password = password;
    config->director_password = director_password;
    config->directors |= director_password != NULL;
    if (found && config->keys.count == 0 && settings->require_key) {
        return FAIL(err, "--require-key: there is no key; give --key-file or MUSTER_KEY");
    }
    if (found && config->keys.count > 0 && (config->password || config->directors)) {
        return FAIL(err, "passwords and --director are for an open server: with a key, "
                         "tokens say who gets in and as what");
    }
    return found;
}

static bool check_names(const HostConfig *config, Error *err)
{
    if (strlen(config->name) >= NAME_SIZE || !utf8_is_valid(config->name)) {
        return FAIL(err, "--server-name: a name has at most %d bytes of UTF-8", NAME_SIZE - 1);
    }
    if (!udp_check_address(config->bind, err)) {
        error_add_context(err, "--bind");
        return false;
    }
    const char *folder = config->scenario_folder;
    struct stat found;
    if (folder && stat(folder, &found) != 0) {
        return FAIL(err, "--scenario-folder: %s: %s", folder, strerror(errno));
    }
    return !folder || S_ISDIR(found.st_mode) ||
           FAIL(err, "--scenario-folder: %s is not a folder", folder);
}

/* Windows's `echo word > file` writes one. It is kept, since it may be meant. */
static void warn_of_last_blank(Log *log, const char *what, const char *password)
{
    if (password && strchr(BLANKS, password[strlen(password) - 1])) {
        log_write(log, LOG_WARNING, NULL, "the %s ends in a space, which counts as part of it",
                  what);
    }
}

static bool open_log(const ServeSettings *settings, HostConfig *config, Error *err)
{
    LogLevel level;
    if (!log_level_from_name(settings->log_level, &level)) {
        return FAIL(err, "--log-level: expected debug, info, warning or error, not \"%s\"",
                    settings->log_level);
    }
    bool json = strcmp(settings->log_format, "json") == 0;
    if (!json && strcmp(settings->log_format, "text") != 0) {
        return FAIL(err, "--log-format: expected text or json, not \"%s\"", settings->log_format);
    }
    config->log = log_create(STDERR_FILENO, level, json);
    warn_of_last_blank(config->log, "password", config->password);
    warn_of_last_blank(config->log, "director's password", config->director_password);
    return true;
}

bool serve_config_make(const ServeSettings *settings, HostConfig *config, Error *err)
{
    *config = settings->host;
    config->port = (uint16_t)settings->port;
    config->threads = settings->threads;
    config->max_matches = settings->max_matches;
    config->tick_rate = settings->tick_rate;
    config->hold_ms = milliseconds(settings->hold);
    config->abandon_ms = milliseconds(settings->abandon);
    config->linger_ms = milliseconds(settings->linger);
    config->save_every_ms = milliseconds(settings->save_every);
    return take_match_options(settings, &config->match, err) &&
           take_limits(settings, &config->limits, err) && take_secrets(settings, config, err) &&
           check_names(config, err) && open_log(settings, config, err);
}

void serve_config_free(HostConfig *config)
{
    secrets_wipe(&config->keys, sizeof config->keys);
    secret_free((char *)config->password);
    secret_free((char *)config->director_password);
    log_destroy(config->log);
}

static bool take_agones_port(AdminConfig *config, Error *err)
{
    const char *variable = "AGONES_SDK_HTTP_PORT", *text = getenv(variable);
    int64_t port = 0;
    if (text && *text &&
        !flag_set(&(Flag){.integer = &port, .least = 1, .most = UINT16_MAX}, text, err)) {
        error_add_context(err, "%s", variable);
        return false;
    }
    config->agones_port = (uint16_t)port;
    return true;
}

bool serve_admin_config_make(const ServeSettings *settings, AdminConfig *config, Error *err)
{
    *config = (AdminConfig){.bind = settings->admin_bind, .port = (int32_t)settings->admin_port};
    if (config->port < 0) {
        return take_agones_port(config, err);
    }
    if (!udp_check_address(config->bind, err)) {
        error_add_context(err, "--admin-bind");
        return false;
    }
    char *token;
    bool found = secret_read(&settings->admin_token, &token, err);
    config->token = token;
    for (size_t end = token ? strlen(token) : 0; end > 0 && strchr(BLANKS, token[end - 1]);) {
        token[--end] = '\0';
    }
    if (token && !admin_check_token(token, err)) {
        secret_blame(&settings->admin_token, err);
        return false;
    }
    return found && take_agones_port(config, err);
}
