/* A small match beside one that is ten times too heavy, on two threads. */
#include "checks.h"

#include <unistd.h>

enum {
    SMALL,

    HEAVY,
    HEAVY_TICK_RATE = 1000, /* so that it is too heavy for a fast machine too */
    SECONDS = 40,
    TOO_HEAVY_BY = 10
};

typedef struct Progress {
    double seconds, ticks, late;
} Progress;

static MusterClient *clients[HEAVY + 1];

/* Two armies that march and fight for ever on too little ground. */
static bool start_heavy(ServerProcess *server)
{
    char text[1024];
    snprintf(text, sizeof text,
             "{'tick_rate': %d, 'map': {'size': [64, 64]}, 'teams': [{'name': 'a', 'seats': 1}, "
             "{'name': 'b'}],"
             " 'types': {'t': {'base': 'soldier', 'hp': 1000000}},"
             " 'units': [{'name': 'all', 'type': 't', 'team': 'a', 'count': 99000, 'area': [0, 0, "
             "48, 48]},"
             " {'name': 'all', 'type': 't', 'team': 'b', 'count': 99000, 'area': [0, 0, 48, 48]}],"
             " 'script': [{'time': 0, 'do': 'patrol', 'units': 'all', 'to': [60, 60]}]}",
             HEAVY_TICK_RATE);
    server_add_scenario(server, "heavy.json", text);
    int status = server_create_match(server, HEAVY, "heavy.json");
    clients[HEAVY] = server_connect(server, HEAVY, "", &status);
    return clients[HEAVY] != NULL;
}

/* Returns how many of its probes failed. */
static int play_for(ServerProcess *server, int seconds)
{
    int failures = 0;
    for (int second = 0; second < seconds; second++) {
        for (double until = muster_now() + 1; muster_now() < until; usleep(20000)) {
            for (int i = 0; i <= HEAVY; i++) {
                if (clients[i]) {
                    client_update(clients[i]);
                }
            }
        }
        failures += (server_ask(server, "GET", "/healthz", "") != 200) +
                    (server_ask(server, "GET", "/readyz", "") != 200);
    }
    return failures;
}

static Progress progress_since(ServerProcess *server, uint32_t match, Progress start)
{
    server_ask_match(server, "GET", match, "", "");
    return (Progress){muster_now() - start.seconds, server_number(server, "tick") - start.ticks,
                      server_number(server, "late_ticks") - start.late};
}

bool check_heavy(ServerProcess *server, double seconds, Error *err)
{
    (void)seconds;
    if (!server_start(server, (const char *[]){"--threads", "2", NULL}, 0, err)) {
        return false;
    }

    server_add_scenario(server, "small.json", SMALL_SCENARIO);
    int status = server_create_match(server, SMALL, "small.json");
    clients[SMALL] = server_connect(server, SMALL, "", &status);
    if (!clients[SMALL] || !start_heavy(server)) {
        return FAIL(err, "the matches did not start: %.900s", server->answer);
    }
    int failures = play_for(server, 2);
    Progress small = progress_since(server, SMALL, (Progress){0}),
             heavy = progress_since(server, HEAVY, (Progress){0});
    failures += play_for(server, SECONDS);
    small = progress_since(server, SMALL, small);
    heavy = progress_since(server, HEAVY, heavy);
    server_ask(server, "GET", "/metrics", "");
    for (int i = 0; i <= HEAVY; i++) {
        muster_close(clients[i]);
    }

    double slowness = HEAVY_TICK_RATE * heavy.seconds / heavy.ticks,
           slow_matches = server_metric(server, "muster_matches_slow");
    printf(
        "the heavy match runs %.0f times too slowly for %d ticks a second, and %.0f is called slow",
        slowness, HEAVY_TICK_RATE, slow_matches);
    bool passed = verdict(slowness >= TOO_HEAVY_BY && slow_matches == 1);
    printf("the small one has %.0f ticks in %.1f s, %.0f of them late (at most 1%%)", small.ticks,
           small.seconds, small.late);
    passed &= verdict(small.ticks >= 0.99 * 30 * small.seconds && small.late <= 0.01 * small.ticks);
    printf("%d probes failed", failures);
    return verdict(failures == 0) && passed;
}
