/* muster-bot: headless players, for trying out and loading a server. */
#include "bot.h"
#include "muster_local.h"

#include "common/flags.h"
#include "common/hash.h"
#include "common/integer.h"
#include "common/secret_file.h"
#include "common/text.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_CLIENTS = 1000,
    WAIT_MS = 10
};

typedef struct BotSettings {
    FlagList address;
    double seconds;
    int64_t clients;
    const char *team, *match, *name, *trace, *token_file, *password_file;
    bool idle, spectate;
    char password[SECRET_SIZE];
} BotSettings;

static volatile sig_atomic_t interrupted;

static void interrupt(int signal_number)
{
    (void)signal_number;
    interrupted = 1;
}

static void read_settings(BotSettings *settings, int argc, char **argv)
{
    const Flag flags[] = {
        {"seconds", "S", "how long to play", .number = &settings->seconds, .least = 0.001,
         .most = 1e9},
        {"clients", "N", "how many players", .integer = &settings->clients, .least = 1,
         .most = MAX_CLIENTS},
        {"team", "NAME", "the team to join; by default the emptiest", .text = &settings->team},
        {"match", "NAME", "the match to join", .text = &settings->match},
        {"name", "NAME", "what the players are called", .text = &settings->name},
        {"idle", NULL, "give no orders, and watch the whole map", .on = &settings->idle},
        {"spectate", NULL, "take no seat", .on = &settings->spectate},
        {"trace", "FILE", "write what the first client decodes; it watches the whole map",
         .text = &settings->trace},
        {"token-file", "FILE",
         "join with these tokens, a line for each client; or set MUSTER_TOKEN",
         .text = &settings->token_file},
        {"password-file", "FILE", "the server's password; or set MUSTER_PASSWORD",
         .text = &settings->password_file},
    };
    CommandLine line = {"muster-bot HOST:PORT|local:SCENARIO --seconds S [OPTIONS]",
                        "Plays or watches a match, with no window.",
                        flags,
                        COUNT_OF(flags),
                        .least_operands = 1,
                        .most_operands = 1};
    settings->address = flags_parse_or_exit(&line, argc, argv);
    if (settings->seconds == 0) {
        fputs("muster-bot: --seconds is required\n", stderr);
        exit(EXIT_BAD_INPUT);
    }
}

static FILE *open_file(const char *path, const char *mode, Error *err)
{
    FILE *file = fopen(path, mode);
    if (!file) {
        error_set(err, "%s: %s", path, strerror(errno));
    }
    return file;
}

static bool connect_bot(const BotSettings *settings, Bot *bot, int64_t index, FILE *tokens,
                        Error *err)
{
    char token[SECRET_SIZE], name[80];
    if (tokens && !secret_next_line(tokens, settings->token_file, token, err)) {
        error_add_context(err, "the token for client %d", (int)index + 1);
        return false;
    }
    snprintf(name, sizeof name, "%.56s %d", settings->name, (int)index + 1);
    MusterOptions options = {.size = sizeof options,
                             .flags = MUSTER_RAW,
                             .address = settings->address.items[0],
                             .match = settings->match,
                             .team = settings->team,
                             .name = settings->clients > 1 ? name : settings->name,
                             .password = settings->password,
                             .token = tokens ? token : getenv("MUSTER_TOKEN"),
                             .role = settings->spectate ? MUSTER_SPECTATOR : MUSTER_PLAYER};
    *bot = (Bot){.client = muster_connect(&options),
                 .looks_around = !(index == 0 && settings->trace),
                 .dice = hash_mix(0, (uint64_t)index)};
    if (!bot->client) {
        return FAIL(err, "out of memory");
    }
    muster_local_step(bot->client, 0); /* loads a local match, so that a bad file is refused here */
    MusterStatus status = {.size = sizeof status};
    muster_status(bot->client, &status);
    return status.state != MUSTER_CLOSED || FAIL(err, "%s", status.reason_text);
}

static bool connect_bots(const BotSettings *settings, Bot *bots, Error *err)
{
    FILE *tokens = settings->token_file ? open_file(settings->token_file, "r", err) : NULL;
    bool connected = tokens || !settings->token_file;
    for (int64_t i = 0; connected && i < settings->clients; i++) {
        connected = connect_bot(settings, &bots[i], i, tokens, err);
    }
    if (tokens) {
        fclose(tokens);
    }
    return connected;
}

static void take_events(Bot *bot, BotTrace *trace)
{
    for (MusterEvent event = {.size = sizeof event}; muster_next_event(bot->client, &event);) {
        bot->refusals += event.kind == MUSTER_EVENT_REFUSED;
        if (trace) {
            trace_add_event(trace, bot, &event);
        }
    }
}

/* `deadline` bounds the time spent on a backlog, if tracing cannot keep up. */
static void update_bot(Bot *bot, BotTrace *trace, bool idle, double deadline)
{
    while (muster_now() < deadline && muster_update(bot->client, muster_now())) {
        take_events(bot, trace);
        if (trace) {
            trace_write_line(trace, bot);
        }
    }
    take_events(bot, trace);
    MusterStatus status = {.size = sizeof status};
    muster_status(bot->client, &status);
    bot->joined |= status.state == MUSTER_JOINED;
    bot->closed = status.state == MUSTER_CLOSED;
    if (status.state == MUSTER_JOINED && !idle) {
        bot_play(bot, muster_now());
    }
}

static void run(const BotSettings *settings, Bot *bots, BotTrace *trace)
{
    double deadline = muster_now() + settings->seconds;
    for (Bot *open = bots; open && !interrupted && muster_now() < deadline;) {
        muster_wait(open->client, WAIT_MS);
        open = NULL;
        for (int64_t i = 0; i < settings->clients; i++) {
            update_bot(&bots[i], i == 0 ? trace : NULL, settings->idle, deadline);
            open = open || bots[i].closed ? open : &bots[i];
        }
    }
    if (trace) {
        trace_write_line(trace, bots);
    }
}

static void complain(const char *text)
{
    ByteWriter plain = {0};
    write_plain_text(&plain, text);
    fprintf(stderr, "muster-bot: %.*s\n", (int)plain.size, plain.data ? (char *)plain.data : "");
    writer_free(&plain);
}

/* A match that ends, or a server that is stopped, is no failure of the bot's. */
static bool has_failed(const Bot *bot, const MusterStatus *status)
{
    return !bot->joined || (status->state != MUSTER_JOINED && *status->reason_name &&
                            strcmp(status->reason_name, "match_over") != 0 &&
                            strcmp(status->reason_name, "shutdown") != 0);
}

static int report(const BotSettings *settings, const Bot *bots, double seconds)
{
    uint64_t bytes = 0;
    uint32_t joined = 0, failed = 0, orders = 0, refusals = 0;
    for (int64_t i = 0; i < settings->clients; i++) {
        MusterStatus status = {.size = sizeof status};
        muster_status(bots[i].client, &status);
        if (has_failed(&bots[i], &status) && failed++ == 0) {
            Error err;
            error_set(&err, "%s",
                      *status.reason_text ? status.reason_text : "the server has not answered");
            error_add_context(&err, "client %d at %s", (int)i + 1, settings->address.items[0]);
            complain(err.text);
        }
        joined += bots[i].joined;
        orders += bots[i].orders;
        refusals += bots[i].refusals;
        bytes += status.bytes_received;
    }
    printf("%u of %d joined, %u failed; %u orders, %u refused; %.1f kB/s to each\n", joined,
           (int)settings->clients, failed, orders, refusals,
           (double)bytes / 1000 / seconds / u32_max(joined, 1));
    return failed ? EXIT_RUN_FAILED : 0;
}

static int play(BotSettings *settings, Bot *bots)
{
    Error err;
    BotTrace trace = {0};
    if (!secret_load(settings->password_file, "MUSTER_PASSWORD", settings->password, &err) ||
        !connect_bots(settings, bots, &err) ||
        (settings->trace && !(trace.file = open_file(settings->trace, "w", &err)))) {
        complain(err.text);
        return EXIT_BAD_INPUT;
    }
    signal(SIGINT, interrupt);
    signal(SIGTERM, interrupt);
    double started = muster_now();
    run(settings, bots, trace.file ? &trace : NULL);
    int status = report(settings, bots, muster_now() - started);
    if (trace.file && !trace_close(&trace)) {
        error_set(&err, "%s: the trace could not be written", settings->trace);
        complain(err.text);
        return EXIT_RUN_FAILED;
    }
    return status;
}

int main(int argc, char **argv)
{
    BotSettings settings = {.clients = 1, .name = "bot"};
    read_settings(&settings, argc, argv);
    Bot *bots = memory_alloc((size_t)settings.clients, sizeof *bots);
    int status = play(&settings, bots);
    for (int64_t i = 0; i < settings.clients; i++) {
        muster_close(bots[i].client);
        free(bots[i].units.items);
        free(bots[i].selection.items);
    }
    free(bots);
    return status;
}
