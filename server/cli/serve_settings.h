/* What `muster serve` was told: by a flag, else a MUSTER_* variable, else the config file. */
#pragma once

#include "admin/admin.h"
#include "common/flags.h"
#include "common/memory.h"
#include "host/host.h"
#include "token_secret.h"
#include "web/web.h"

enum {
    SERVE_FLAGS_MAX = 96
};

typedef struct MatchChoice {
    FlagList sources; /* SCENARIO */
    FlagList named;   /* NAME=SCENARIO */
} MatchChoice;

typedef struct ServeSettings {
    const char *config;
    HostConfig host; /* holds the texts and switches that the host takes as they are */
    MatchChoice matches;
    bool empty, watch, require_key;
    int64_t seed; /* negative for each scenario's own */
    int64_t tick_rate, snapshot_rate, budget;
    const char *spectators;
    int64_t port, threads;

    Secret key, password, director_password;

    WebConfig web;

    const char *admin_bind;
    int64_t admin_port; /* negative for none */
    Secret admin_token;

    const char *record, *trace;
    int64_t trace_every;
    double save_every, hold, abandon, linger, timeout, stop_timeout;

    int64_t max_matches, max_clients, max_per_address, max_newcomers, max_watchers;
    int64_t max_unsent, max_packet_rate, max_byte_rate;

    const char *log_level, *log_format;

    char **argv;
    uint32_t config_lines[SERVE_FLAGS_MAX]; /* where each flag is in the config file, if it is */
    Arena texts;
} ServeSettings;

/* False if the command should return *status; the reason has been printed. Free them either way. */
bool serve_settings_read(ServeSettings *settings, int argc, char **argv, int *status);
void serve_settings_free(ServeSettings *settings);
/* If `err` begins with "--flag: ", puts there the variable or the line that gave the value. */
void serve_settings_locate(const ServeSettings *settings, Error *err);

/* Reads the secrets and opens the log. The config refers to the settings. Free it either way. */
bool serve_config_make(const ServeSettings *settings, HostConfig *config, Error *err);
void serve_config_free(HostConfig *config);

/* The same for the admin port and Agones. Its token is for secret_free. */
bool serve_admin_config_make(const ServeSettings *settings, AdminConfig *config, Error *err);
