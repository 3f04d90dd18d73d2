/* battle: 100,000 fighting soldiers against the time that DetourCrowd takes to walk 10,000. */
#include "run.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

enum {
    SMALL_BATTLE_UNITS = 10000,
    /* A host changes speed from second to second, so both sizes are watched for about as long. */
    SMALL_RUNS = 9
};

/* Each tick does the same work in every round, so its quickest is the least disturbed by others. */
typedef struct Quickest {
    double two_threads[RUN_TIMED_TICKS], one_thread[RUN_TIMED_TICKS], small[RUN_TIMED_TICKS];
} Quickest;

typedef struct Rounds {
    double peer_ms[BENCH_MAX_ROUNDS];
    Run two_threads[BENCH_MAX_ROUNDS], one_thread[BENCH_MAX_ROUNDS], small[BENCH_MAX_ROUNDS];
    Quickest quickest;
} Rounds;

static bool run_small(const Bench *bench, const LoadedScene *small, double *quickest_ms, Run *run,
                      Error *err)
{
    RunPlan plan = {.seconds = RUN_TIMED_SECONDS, .threads = 1, .quickest_ms = quickest_ms};
    Run runs[SMALL_RUNS];
    for (int i = 0; i < SMALL_RUNS; i++) {
        if (!run_muster(bench, small, plan, &runs[i], err)) {
            return false;
        }
    }
    *run = run_typical(runs, SMALL_RUNS);
    return true;
}

static bool play_round(Bench *bench, const LoadedScene *large, const LoadedScene *small,
                       uint32_t round, Rounds *rounds, Error *err)
{
    Quickest *quickest = &rounds->quickest;
    RunPlan two = {
        .seconds = RUN_TIMED_SECONDS, .threads = 2, .quickest_ms = quickest->two_threads};
    RunPlan one = {.seconds = RUN_TIMED_SECONDS,
                   .threads = 1,
                   .judge = round == 0,
                   .quickest_ms = quickest->one_thread};
    report_progress("round %u of %u: DetourCrowd on swap", round + 1, bench->rounds);
    if (!bench_peer_swap_ms(bench, &rounds->peer_ms[round], err)) {
        return false;
    }
    report_progress("round %u of %u: Muster", round + 1, bench->rounds);
    return run_muster(bench, large, two, &rounds->two_threads[round], err) &&
           run_muster(bench, large, one, &rounds->one_thread[round], err) &&
           run_small(bench, small, quickest->small, &rounds->small[round], err);
}

/* For telling the program's unevenness from the machine's. The targets are not judged by it. */
static void report_quickest(Quickest *quickest, uint32_t units)
{
    double median = bench_quantile(quickest->two_threads, RUN_TIMED_TICKS, 0.5);
    double p99 = bench_quantile(quickest->two_threads, RUN_TIMED_TICKS, 0.99);
    double large = bench_quantile(quickest->one_thread, RUN_TIMED_TICKS, 0.5) / units;
    double small = bench_quantile(quickest->small, RUN_TIMED_TICKS, 0.5) / SMALL_BATTLE_UNITS;
    report_figure("by each tick's quickest round", "p99 %.2f medians, growth %.2f times",
                  p99 / median, large / small);
}

static void report_rounds(Bench *bench, Rounds *rounds, uint32_t units)
{
    double peer_ms = bench_quantile(rounds->peer_ms, bench->rounds, 0.5);
    Run two = run_typical(rounds->two_threads, bench->rounds);
    Run one = run_typical(rounds->one_thread, bench->rounds);
    Run small = run_typical(rounds->small, bench->rounds);
    double large_ns = 1e6 * one.median_ms / units;
    double small_ns = 1e6 * small.median_ms / SMALL_BATTLE_UNITS;

    report_figure("DetourCrowd on swap", "median %.3f ms", peer_ms);
    report_ticks("Muster, 1 thread", &one);
    report_phases(&one);
    report_ticks("Muster, 2 threads", &two);
    report_phases(&two);
    report_figure("the fight", "%" PRIu64 " hits, %" PRIu64 " deaths, overlap %.2f%%", one.hits,
                  one.deaths, 100 * one.overlap);
    report_figure("cost a unit, 1 thread", "%.1f ns at %d, %.1f ns at %u", small_ns,
                  SMALL_BATTLE_UNITS, large_ns, units);
    report_quickest(&rounds->quickest, units);
    report_at_most(bench, "growth of that cost", large_ns / small_ns, 1.3, " times");
    if (bench->cpu_time) {
        report_skip(bench, "the targets for two threads need the wall clock");
        return;
    }
    report_at_least(bench, "faster than DetourCrowd's swap", peer_ms / two.median_ms, 1, " times");
    report_at_most(bench, "p99", two.p99_ms / two.median_ms, 2.5, " medians");
    report_at_least(bench, "faster than 1 thread", one.median_ms / two.median_ms, 1.6, " times");
}

/* All of a fresh process is counted: program, libraries, scenario, map and world. */
static bool report_memory(Bench *bench, uint32_t units, Error *err)
{
    report_progress("measuring memory in a new process");
    char command[128];
    snprintf(command, sizeof command, "/proc/%d/exe --resident battle --threads 2", (int)getpid());
    FILE *child = popen(command, "r");
    if (!child) {
        return FAIL(err, "cannot start `%s`", command);
    }
    uint64_t bytes = 0;
    int fields = fscanf(child, "%" SCNu64, &bytes);
    if (pclose(child) != 0 || fields != 1 || bytes == 0) {
        return FAIL(err, "`%s` gave no figure", command);
    }
    report_at_most(bench, "peak resident memory a unit", (double)bytes / units, 400, " bytes");
    return true;
}

bool bench_battle(Bench *bench, Error *err)
{
    LoadedScene large = {0}, small = {0};
    Rounds rounds = {0};
    bool ran = loaded_scene_open(&large, "battle", 0, err) &&
               loaded_scene_open(&small, "battle", SMALL_BATTLE_UNITS, err);
    for (uint32_t round = 0; ran && round < bench->rounds; round++) {
        ran = play_round(bench, &large, &small, round, &rounds, err);
    }
    if (ran) {
        report_rounds(bench, &rounds, large.scene.unit_count);
        ran = report_memory(bench, large.scene.unit_count, err);
    }
    loaded_scene_close(&small);
    loaded_scene_close(&large);
    return ran;
}
