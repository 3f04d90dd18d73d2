/* The real `muster serve` on loopback, and real clients in the test's own process. */
#pragma once

#include "muster.h"
#include "support/files.h"
#include "support/process.h"

#include <criterion/criterion.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#define MUSTER PROGRAM("muster")
#define SERVE(...) PROCESS_START(MUSTER, "serve", "--port", "0", "--threads", "2", __VA_ARGS__)

void close_clients(void);
#define SERVE_SUITE(name) TestSuite(name, .fini = close_clients, .timeout = 180)

/* A scenario in which two squads of tough soldiers fight for a long time. */
const char *duel_file(const char *name, int speed);

/* "127.0.0.1:PORT", once the server is listening. Valid until the next call. */
const char *address_of(Process *server);

/* Waits until it is in or refused. */
MusterClient *try_join(MusterOptions options);
MusterClient *join(MusterOptions options);
void update_clients(void);
MusterStatus status_of(const MusterClient *client);
MusterMatch match_of(const MusterClient *client);
/* As the client knows it, which tells one duel_file from another. */
float speed_of_tough(const MusterClient *client);

/* Keeps every client going until the condition holds. */
#define AWAIT(condition)                                                         \
    for (double deadline = seconds_now() + 60; !(condition); update_clients()) { \
        cr_assert_lt(seconds_now(), deadline, "never: " #condition);             \
    }

#define expect_in(text, part) cr_expect(strstr(text, part), "no \"%s\" in: %s", part, text)

/* It must exit with that status, having said that. */
void expect_failure(Process *process, int status, const char *part);
