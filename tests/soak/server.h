/* A real `muster serve` as a child, with a key and a state folder, and its admin port. */
#pragma once

#include "common/error.h"

#include <muster.h>
#include <sys/types.h>

typedef struct ServerProcess {
    pid_t id;
    char folder[512];
    char address[32];
    int port, admin_port;
    char answer[32 * 1024]; /* the body of the latest */
} ServerProcess;

/*
 * Makes its folder the first time. Later it starts on the same folder and port. `options` ends with
 * NULL, and `open_files` is zero for the usual limit.
 */
bool server_start(ServerProcess *server, const char *const *options, uint32_t open_files,
                  Error *err);
/* Into its folder, for the admin port to load. */
void server_add_scenario(const ServerProcess *server, const char *name, const char *text);

/* Returns the status, or zero if no answer came. */
int server_ask(ServerProcess *server, const char *method, const char *path, const char *body);
/* The same for /v1/matches/mNUMBER, and then `rest`. */
int server_ask_match(ServerProcess *server, const char *method, uint32_t match, const char *rest,
                     const char *body);
int server_create_match(ServerProcess *server, uint32_t match, const char *scenario);
/* Gets a token, and connects with it. NULL if there was none; `status` says why. */
MusterClient *server_connect(ServerProcess *server, uint32_t match, const char *player,
                             int *status);

/* The first member of that name in the latest answer. NaN if there is none. */
double server_number(const ServerProcess *server, const char *key);
/* From the latest answer, which was to /metrics. NaN if it is not there. */
double server_metric(const ServerProcess *server, const char *name);

/* Sends SIGTERM. True if it exits with 0. */
bool server_stop(ServerProcess *server);
void server_remove_folder(const ServerProcess *server);
