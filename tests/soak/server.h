/* A real `muster serve` as a child, with a key and a state folder, and its admin port. */
#pragma once

#include "common/error.h"

#include <sys/types.h>

typedef struct ServerProcess {
    pid_t id;
    char folder[512];
    char address[32];
    int admin_port;
    char answer[32 * 1024]; /* the body of the latest */
} ServerProcess;

bool server_start(ServerProcess *server, Error *err);

/* Returns the status, or zero if no answer came. */
int server_ask(ServerProcess *server, const char *method, const char *path, const char *body);
/* From the latest answer, which was to /metrics. NaN if it is not there. */
double server_metric(const ServerProcess *server, const char *name);

/* True if it exits with 0. Its folder, which holds its log, is removed unless `keep_folder`. */
bool server_stop(ServerProcess *server, bool keep_folder);
