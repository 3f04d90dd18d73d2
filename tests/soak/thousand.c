/* 1,000 small matches, each with a player, through a restart and under a limit on open files. */
#include "checks.h"

#include <string.h>
#include <unistd.h>

#define ROOMY \
    "--max-matches", "1000", "--max-clients", "2000", "--max-per-address", "2000", "--timeout", "30"

enum {
    MATCHES = 1000,
    OPEN_FILES = 1024,
    HANDSHAKING = 20, /* the latest clients, which must answer the server within seconds */
    LEAST_TICKS = 30,
    PATIENCE_SECONDS = 120
};

static MusterClient *clients[MATCHES];

static uint32_t tick_of(const MusterClient *client)
{
    MusterMatch match = {.size = sizeof match};
    muster_match(client, &match);
    return match.tick;
}

/* Returns how many are joined, and past their tick of `ticks`. */
static uint32_t update_all(const uint32_t ticks[MATCHES])
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < MATCHES && clients[i]; i++) {
        count += client_update(clients[i]).state == MUSTER_JOINED &&
                 tick_of(clients[i]) >= ticks[i] + LEAST_TICKS;
    }
    return count;
}

static uint32_t await_play(const uint32_t ticks[MATCHES])
{
    uint32_t count = 0;
    for (double until = muster_now() + PATIENCE_SECONDS; count < MATCHES && muster_now() < until;
         usleep(50000)) {
        count = update_all(ticks);
    }
    return count;
}

static bool fill(ServerProcess *server, const uint32_t ticks[MATCHES], Error *err)
{
    server_add_scenario(server, "small.json", SMALL_SCENARIO);
    int status = 201;
    for (uint32_t i = 0; i < MATCHES && status == 201; i++) {
        status = server_create_match(server, i, "small.json");
    }
    for (uint32_t i = 0; i < MATCHES && status == 201; i++) {
        clients[i] = server_connect(server, i, "", &status);
        for (uint32_t j = i > HANDSHAKING ? i - HANDSHAKING : 0; j < i; j++) {
            client_update(clients[j]);
        }
        if (i % 50 == 0) {
            update_all(ticks);
        }
    }
    return status == 201 || FAIL(err, "the admin port said %d: %.900s", status, server->answer);
}

static bool restart_and_resume(ServerProcess *server, uint32_t ticks[MATCHES], Error *err)
{
    for (uint32_t i = 0; i < MATCHES; i++) {
        ticks[i] = tick_of(clients[i]);
    }
    double start = muster_now();
    bool stopped = server_stop(server);
    printf("it saves them and exits with 0 in %.1f s", muster_now() - start);
    bool passed = verdict(stopped);

    Error refusal;
    bool started =
        server_start(server, (const char *[]){ROOMY, "--record-folder", server->folder, NULL},
                     OPEN_FILES, &refusal);
    printf("with a recording of each, it refuses to start and names the limit");
    passed &= verdict(!started && strstr(refusal.text, "limit of 1024 open files"));
    server_stop(server);

    start = muster_now();
    if (!server_start(server, (const char *[]){ROOMY, NULL}, OPEN_FILES, err)) {
        return false;
    }
    double seconds = muster_now() - start;
    uint32_t whole = 0;
    for (uint32_t i = 0; i < MATCHES; i++) {
        whole += server_ask_match(server, "GET", i, "", "") == 200 &&
                 server_number(server, "tick") >= ticks[i] &&
                 server_number(server, "seats_taken") == 1;
    }
    printf("%u resume in %.1f s, with their ticks and seats", whole, seconds);
    passed &= verdict(whole == MATCHES);
    uint32_t playing = await_play(ticks);
    printf("%u players are back in and play on", playing);
    return verdict(playing == MATCHES) && passed;
}

bool check_thousand(ServerProcess *server, double seconds, Error *err)
{
    (void)seconds;
    uint32_t ticks[MATCHES] = {0};
    bool passed = server_start(server, (const char *[]){ROOMY, NULL}, OPEN_FILES, err) &&
                  fill(server, ticks, err);
    if (passed) {
        uint32_t playing = await_play(ticks);
        server_ask(server, "GET", "/metrics", "");
        printf("%u matches run at once, in %.0f MiB and under a limit of %d open files", playing,
               server_metric(server, "process_resident_memory_bytes") / (1 << 20), OPEN_FILES);
        passed = verdict(playing == MATCHES) && restart_and_resume(server, ticks, err);
    }
    for (uint32_t i = 0; i < MATCHES; i++) {
        muster_close(clients[i]);
    }
    return passed;
}
