/*
 * Creates, joins, saves, kicks and ends as fast as it can while the server is killed at random
 * moments. After each restart, the server must agree with all that it had acknowledged.
 */
#include "checks.h"
#include "common/hash.h"

#include <signal.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    KILLS = 50,
    MATCHES = 40,
    SEATS = 4,
    LONGEST_LIFE_US = 600000,
    PATIENCE_SECONDS = 60
};

/* A request that got no answer may or may not have taken effect. */
typedef enum Belief {
    ABSENT,
    PRESENT,
    UNSURE
} Belief;

typedef struct KnownSeat {
    MusterClient *client;
    Belief belief;
    char name[16]; /* "" if it was never used */
} KnownSeat;

typedef struct KnownMatch {
    Belief belief;
    double saved_tick;
    KnownSeat seats[SEATS];
} KnownMatch;

typedef struct Ledger {
    ServerProcess *server;
    KnownMatch matches[MATCHES];
    uint64_t random;
    uint32_t players, creations, joins, saves, kicks, ends, lost;
} Ledger;

static uint32_t pick(Ledger *ledger, uint32_t count)
{
    ledger->random = hash_mix(ledger->random, 1);
    return (uint32_t)(ledger->random >> 32) % count;
}

static void count_loss(Ledger *ledger, uint32_t match, const char *what)
{
    ledger->lost++;
    printf("m%u: %s\n", match, what);
}

static void forget_seat(KnownSeat *seat)
{
    muster_close(seat->client);
    *seat = (KnownSeat){0};
}

static void forget_match(KnownMatch *match)
{
    for (int i = 0; i < SEATS; i++) {
        forget_seat(&match->seats[i]);
    }
    *match = (KnownMatch){0};
}

static void update_seat(Ledger *ledger, uint32_t match, KnownSeat *seat)
{
    MusterStatus status = client_update(seat->client);
    if (status.state == MUSTER_JOINED && seat->belief != PRESENT) {
        seat->belief = PRESENT;
        ledger->joins++;
    } else if (status.state == MUSTER_CLOSED) {
        if (seat->belief == PRESENT && ledger->matches[match].belief == PRESENT) {
            count_loss(ledger, match, status.reason_text);
        }
        forget_seat(seat);
    }
}

static void update_clients(Ledger *ledger)
{
    for (uint32_t i = 0; i < MATCHES * SEATS; i++) {
        KnownSeat *seat = &ledger->matches[i / SEATS].seats[i % SEATS];
        if (seat->client) {
            update_seat(ledger, i / SEATS, seat);
        }
    }
}

/* In the latest answer, which showed its match. NULL if it is not there. */
static const char *find_client(const ServerProcess *server, const KnownSeat *seat)
{
    char name[32];
    snprintf(name, sizeof name, "\"name\": \"%s\"", seat->name);
    const char *found = strstr(server->answer, name);
    while (found && *found != '{') {
        found--;
    }
    return found;
}

static int kick(Ledger *ledger, uint32_t match, KnownSeat *seat)
{
    const char *client = find_client(ledger->server, seat);
    if (!client || seat->belief != PRESENT) {
        return 200;
    }
    char body[32];
    snprintf(body, sizeof body, "%.*s}", (int)strcspn(client, ","), client);
    int status = server_ask_match(ledger->server, "POST", match, "/kick", body);
    muster_close(seat->client);
    seat->client = NULL;
    seat->belief = status == 200 ? ABSENT : UNSURE;
    ledger->kicks += status == 200;
    return status;
}

static int change_match(Ledger *ledger, uint32_t index)
{
    ServerProcess *server = ledger->server;
    KnownMatch *match = &ledger->matches[index];
    KnownSeat *seat = &match->seats[pick(ledger, SEATS)];
    uint32_t luck = pick(ledger, 100);
    int status = server_ask_match(server, "GET", index, "", "");
    if (status != 200) {
        return status;
    }
    if (luck < 2) {
        status = server_ask_match(server, "DELETE", index, "", "");
        forget_match(match);
        match->belief = status == 200 ? ABSENT : UNSURE;
        ledger->ends += status == 200;
    } else if (luck < 8 && seat->client) {
        status = kick(ledger, index, seat);
    } else if (luck < 50 && !seat->client) {
        snprintf(seat->name, sizeof seat->name, "p%u", ++ledger->players);
        seat->belief = UNSURE;
        seat->client = server_connect(server, index, seat->name, &status);
    } else {
        double tick = server_number(server, "tick");
        status = server_ask_match(server, "POST", index, "/save", "");
        match->saved_tick = status == 200 ? tick : match->saved_tick;
        ledger->saves += status == 200;
    }
    return status;
}

/* Returns the status of its last request. */
static int act(Ledger *ledger)
{
    uint32_t index = pick(ledger, MATCHES);
    KnownMatch *match = &ledger->matches[index];
    if (match->belief == PRESENT) {
        return change_match(ledger, index);
    }
    int status = server_create_match(ledger->server, index, "small.json");
    match->belief = status == 201 ? PRESENT : status == 0 ? UNSURE : match->belief;
    ledger->creations += status == 201;
    return status;
}

static void audit_match(Ledger *ledger, uint32_t index)
{
    KnownMatch *match = &ledger->matches[index];
    Belief truth = server_ask_match(ledger->server, "GET", index, "", "") == 200 ? PRESENT : ABSENT;
    if (match->belief != UNSURE && match->belief != truth) {
        count_loss(ledger, index, truth == PRESENT ? "it was ended, and is back" : "it is gone");
    }
    match->belief = truth;
    if (truth == PRESENT && server_number(ledger->server, "tick") < match->saved_tick) {
        count_loss(ledger, index, "it is older than its last save");
    }
    for (const KnownSeat *seat = match->seats; seat < match->seats + SEATS; seat++) {
        if (seat->name[0] && seat->belief != UNSURE &&
            (seat->belief == PRESENT) != (find_client(ledger->server, seat) != NULL)) {
            count_loss(ledger, index,
                       seat->belief == PRESENT ? "a seat is gone" : "a kicked player is back");
        }
    }
}

/* Another process does it, so that it can come in the middle of a request. */
static void act_until_killed(Ledger *ledger)
{
    uint32_t life_us = pick(ledger, LONGEST_LIFE_US);
    pid_t killer = fork();
    if (killer == 0) {
        usleep(life_us);
        _exit(kill(ledger->server->id, SIGKILL));
    }
    while (killer > 0 && act(ledger) != 0) {
        update_clients(ledger);
    }
    waitpid(killer, NULL, 0);
    waitpid(ledger->server->id, NULL, 0);
    update_clients(ledger);
}

static uint32_t count_away(Ledger *ledger, uint32_t *seated)
{
    uint32_t away = *seated = 0;
    for (uint32_t index = 0; index < MATCHES; index++) {
        const KnownSeat *seats = ledger->matches[index].seats;
        server_ask_match(ledger->server, "GET", index, "", "");
        for (const KnownSeat *seat = seats; seat < seats + SEATS; seat++) {
            const char *client = seat->belief == PRESENT ? find_client(ledger->server, seat) : NULL;
            *seated += seat->belief == PRESENT;
            away += seat->belief == PRESENT &&
                    !(client &&
                      strstr(client, "\"connected\": ") == strstr(client, "\"connected\": true"));
        }
    }
    return away;
}

bool check_kills(ServerProcess *server, double seconds, Error *err)
{
    (void)seconds;
    Ledger ledger = {.server = server, .random = (uint64_t)getpid()};
    for (int round = 0; round <= KILLS; round++) {
        if (!server_start(server, (const char *[]){"--save-every", "0.2", "--hold", "600", NULL}, 0,
                          err)) {
            return false;
        }
        server_add_scenario(server, "small.json", SMALL_SCENARIO);
        for (uint32_t index = 0; index < MATCHES; index++) {
            audit_match(&ledger, index);
        }
        if (round < KILLS) {
            act_until_killed(&ledger);
        }
    }
    uint32_t seated = 0, away = 1;
    for (double until = muster_now() + PATIENCE_SECONDS; away > 0 && muster_now() < until;
         usleep(50000)) {
        update_clients(&ledger);
        away = count_away(&ledger, &seated);
    }
    for (uint32_t index = 0; index < MATCHES; index++) {
        forget_match(&ledger.matches[index]);
    }
    printf("over %d kills it acknowledged %u matches, %u seats, %u saves, %u kicks and %u ends, "
           "and lost %u",
           KILLS, ledger.creations, ledger.joins, ledger.saves, ledger.kicks, ledger.ends,
           ledger.lost);
    bool passed =
        verdict(ledger.lost == 0 && ledger.creations > 0 && ledger.joins > 0 && ledger.saves > 0);
    printf("%u of the %u who still had seats are back in them", seated - away, seated);
    return verdict(away == 0) && passed;
}
