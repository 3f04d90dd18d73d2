/* The real server's admin port, through curl and through bare sockets on loopback. */
#pragma once

#include "harness.h"

#define TOKEN "correct-horse-battery-staple"

/* Starts a server whose admin token is TOKEN, and waits for it. The requests below go to it. */
#define SERVE_ADMIN(...)                                                                        \
    use_server(SERVE("--admin-port", "0", "--admin-token-file", temp_file("token", TOKEN "\n"), \
                     __VA_ARGS__))
Process *use_server(Process *server);

typedef struct HttpAnswer {
    int status;
    const char *body; /* lives as long as the test */
} HttpAnswer;

/* In `body`, which may be NULL, single quotes stand for double ones. */
HttpAnswer ask_as(const char *authorization, const char *method, const char *path,
                  const char *body);
HttpAnswer ask(const char *method, const char *path, const char *body);

void expect_answer(HttpAnswer answer, int status, const char *part);

/* A socket connected to the admin port, with `text` sent. */
int send_raw(const char *text);
/* All that comes until the server hangs up. Closes the socket. Valid until the next call. */
const char *read_to_end(int socket);

/* Without a token, and without the cost of a process. The body is valid until the next call. */
HttpAnswer probe(const char *path);
/* The sample of that name, with its labels if it has any. */
double metric(const char *name);

/* A TCP socket bound to a free port of loopback. */
int bind_free_port(int *port);

/* A match whose ticks stop soon after a player joins, until `reader` is read from. */
const char *blocking_trace(int *reader);
void unblock_trace(int reader);
