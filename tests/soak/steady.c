/* Keeps a real server busy with bots that come and go, and judges its memory and its ticks. */
#include "checks.h"
#include "visitor.h"

#include <math.h>
#include <stdlib.h>
#include <unistd.h>

#define MIB (1024.0 * 1024.0)
#define LATE_SHARE_MAX 0.001
#define GROWTH_SHARE_MAX 0.05
#define PRESENT_SHARE_MIN 0.75 /* of the bots; with fewer, the server had an easy time */

enum {
    MATCHES = 50,
    BOTS = 200,
    SAMPLES = 40,
    FRAME_US = 20000
};

typedef struct Sample {
    double memory, players, matches, ticks, late, cpu_seconds;
    double matches_ended, joins, rejoins, commands, saves;
} Sample;

static bool take_sample(ServerProcess *server, Sample *sample)
{
    if (server_ask(server, "GET", "/metrics", "") != 200) {
        return false;
    }
    double skipped = server_metric(server, "muster_ticks_skipped_total");
    *sample =
        (Sample){.memory = server_metric(server, "process_resident_memory_bytes") / MIB,
                 .players = server_metric(server, "muster_players"),
                 .matches = server_metric(server, "muster_matches"),
                 .ticks = server_metric(server, "muster_tick_duration_seconds_count") + skipped,
                 .late = server_metric(server, "muster_tick_overruns_total") + skipped,
                 .cpu_seconds = server_metric(server, "process_cpu_seconds_total"),
                 .matches_ended = server_metric(server, "muster_matches_ended_total"),
                 .joins = server_metric(server, "muster_joins_total"),
                 .rejoins = server_metric(server, "muster_rejoins_total"),
                 .commands = server_metric(server, "muster_commands_total"),
                 .saves = server_metric(server, "muster_saves_total")};
    return true;
}

/* Memory is a mean over the interval: one reading would follow the rhythm of the matches. */
static bool play_until(ServerProcess *server, double end, Visitor *visitors, VisitCounts *counts,
                       Sample *sample)
{
    double memory = 0, readings = 0;
    do {
        for (double next = fmin(muster_now() + 1, end); muster_now() < next; usleep(FRAME_US)) {
            for (uint32_t i = 0; i < BOTS; i++) {
                visitor_update(&visitors[i], server, counts, muster_now());
            }
        }
        if (!take_sample(server, sample)) {
            return false;
        }
        memory += sample->memory;
        readings++;
    } while (muster_now() < end);
    sample->memory = memory / readings;
    return true;
}

/* False if the server stops answering. */
static bool run(ServerProcess *server, double seconds, Sample samples[SAMPLES], VisitCounts *counts)
{
    static Visitor visitors[BOTS];
    double start = muster_now();
    for (uint32_t i = 0; i < BOTS; i++) {
        visitors[i] = visitor_make(i, i % MATCHES, start);
    }
    puts("seconds     MiB  matches  players    ticks    late");
    bool answers = true;
    for (int taken = 0; answers && taken < SAMPLES; taken++) {
        Sample *sample = &samples[taken];
        answers =
            play_until(server, start + seconds * (taken + 1) / SAMPLES, visitors, counts, sample);
        printf("%7.0f %7.1f %8.0f %8.0f %8.0f %7.0f\n", muster_now() - start, sample->memory,
               sample->matches, sample->players, sample->ticks, sample->late);
        fflush(stdout);
    }
    for (uint32_t i = 0; i < BOTS; i++) {
        visitor_free(&visitors[i]);
    }
    return answers;
}

static Sample mean_of_quarter(const Sample samples[SAMPLES], int quarter)
{
    Sample mean = {0};
    for (int i = quarter * SAMPLES / 4; i < (quarter + 1) * SAMPLES / 4; i++) {
        mean.memory += samples[i].memory * 4 / SAMPLES;
        mean.players += samples[i].players * 4 / SAMPLES;
    }
    return mean;
}

/* The first quarter is for the heap to reach its working size. */
static bool judge(const Sample samples[SAMPLES], const VisitCounts *counts, double seconds)
{
    Sample early = mean_of_quarter(samples, 1), lately = mean_of_quarter(samples, 3);
    const Sample *last = &samples[SAMPLES - 1];
    printf("\n%.0f matches ended, %.0f saves, %.0f commands; the server used %.0f%% of a core\n",
           last->matches_ended, last->saves, last->commands, 100 * last->cpu_seconds / seconds);
    printf("%.0f joins, %u leaves, %u drops, %.0f rejoins, %u gone for good\n", last->joins,
           counts->leaves, counts->drops, last->rejoins, counts->vanishings);

    printf("%.0f players connected in the last quarter, %u faults", lately.players, counts->faults);
    bool passed = verdict(lately.players >= PRESENT_SHARE_MIN * BOTS && counts->faults == 0 &&
                          last->commands > 0);
    printf("memory %.1f MiB in the second quarter and %.1f in the last (at most %g%% more)",
           early.memory, lately.memory, 100 * GROWTH_SHARE_MAX);
    passed &= verdict(lately.memory <= early.memory * (1 + GROWTH_SHARE_MAX));
    printf("%.4f%% of ticks late (under %g%%)", 100 * last->late / last->ticks,
           100 * LATE_SHARE_MAX);
    return verdict(last->late < LATE_SHARE_MAX * last->ticks) && passed;
}

static void copy_scenario(const ServerProcess *server, const char *name)
{
    char path[512], text[4096] = "";
    snprintf(path, sizeof path, MUSTER_SOURCE_DIR "/tests/soak/%s", name);
    FILE *file = fopen(path, "re");
    if (file) {
        text[fread(text, 1, sizeof text - 1, file)] = '\0';
        fclose(file);
    }
    server_add_scenario(server, name, text);
}

bool check_steady(ServerProcess *server, double seconds, Error *err)
{
    const char *const options[] = {"--timeout",    "2",  "--hold", "3", "--linger", "1",
                                   "--save-every", "20", NULL};
    if (!server_start(server, options, 0, err)) {
        return false;
    }
    copy_scenario(server, "siege.json");
    copy_scenario(server, "skirmish.json");
    Sample samples[SAMPLES] = {0};
    VisitCounts counts = {0};
    return run(server, seconds, samples, &counts) && judge(samples, &counts, seconds);
}
