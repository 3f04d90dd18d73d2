/* The battle of 100,000 soldiers, and the same with effects, fog, no orders or ten times as many.
 */
#include "run.h"

#include <inttypes.h>

enum {
    SMALL_BATTLE_UNITS = 10000,
    MEMORY_SECONDS = 12 /* by when the lines have met */
};

static const RunPlan ONE_THREAD = {.seconds = RUN_TIMED_SECONDS, .threads = 1};
static const RunPlan TWO_THREADS = {.seconds = RUN_TIMED_SECONDS, .threads = 2};

static void report_run(const char *label, const Run *run)
{
    report_ticks(label, run);
    report_phases(run);
}

static bool report_memory(Bench *bench, const char *name, Error *err)
{
    double bytes;
    if (!run_bytes_a_unit(name, MEMORY_SECONDS, &bytes, err)) {
        return false;
    }
    report_at_most(bench, "peak resident memory a unit", bytes, 400, " bytes");
    return true;
}

bool bench_battle(Bench *bench, Error *err)
{
    RunPlan judged = ONE_THREAD;
    judged.judge = true;
    Run small, one, two;
    double peer_ms;
    if (!bench_peer_swap_ms(bench, &peer_ms, err) ||
        !run_scene(bench, "battle", SMALL_BATTLE_UNITS, ONE_THREAD, &small, err) ||
        !run_scene(bench, "battle", 0, judged, &one, err) ||
        !run_scene(bench, "battle", 0, TWO_THREADS, &two, err)) {
        return false;
    }
    report_figure("a peer tick", "%.3f ms", peer_ms);
    report_run("1 thread", &one);
    report_run("2 threads", &two);
    report_figure("the fight", "%" PRIu64 " hits, %" PRIu64 " deaths", one.hits, one.deaths);
    report_at_most(bench, "overlap", 100 * one.overlap, 15, "%");
    report_at_most(bench, "against a tenth of the units", one.mean_ms / small.mean_ms, 13,
                   " times");
    if (bench->cpu_time) {
        report_skip(bench, "the targets for two threads need the wall clock");
    } else {
        report_at_most(bench, "mean, 2 threads, in peer ticks", two.mean_ms / peer_ms, 1, "");
        report_at_least(bench, "faster than 1 thread", one.mean_ms / two.mean_ms, 1.6, " times");
    }
    return report_memory(bench, "battle", err);
}

static bool compare_with_battle(Bench *bench, const char *name, double most, Error *err)
{
    Run plain, variant;
    if (!run_scene(bench, "battle", 0, ONE_THREAD, &plain, err) ||
        !run_scene(bench, name, 0, ONE_THREAD, &variant, err)) {
        return false;
    }
    report_ticks("the plain battle, 1 thread", &plain);
    report_run("this one, 1 thread", &variant);
    report_at_most(bench, "cost against the plain battle", variant.mean_ms / plain.mean_ms, most,
                   " times");
    return true;
}

bool bench_effects(Bench *bench, Error *err)
{
    return compare_with_battle(bench, "effects", 2, err);
}

bool bench_fog(Bench *bench, Error *err)
{
    return compare_with_battle(bench, "fog", 1.5, err);
}

bool bench_idle(Bench *bench, Error *err)
{
    Run run;
    if (!run_scene(bench, "idle", 0, TWO_THREADS, &run, err)) {
        return false;
    }
    report_run("2 threads", &run);
    return true;
}

bool bench_million(Bench *bench, Error *err)
{
    Run tenth, run;
    double peer_ms;
    if (!bench_peer_swap_ms(bench, &peer_ms, err) ||
        !run_scene(bench, "battle", 0, TWO_THREADS, &tenth, err) ||
        !run_scene(bench, "million", 0, TWO_THREADS, &run, err)) {
        return false;
    }
    report_figure("a peer tick", "%.3f ms", peer_ms);
    report_run("2 threads", &run);
    report_figure("the fight", "%" PRIu64 " hits", run.hits);
    report_at_most(bench, "against a tenth of the units", run.mean_ms / tenth.mean_ms, 13,
                   " times");
    if (bench->cpu_time) {
        report_skip(bench, "the targets for two threads need the wall clock");
    } else {
        report_at_most(bench, "mean, in peer ticks", run.mean_ms / peer_ms, 2, "");
        report_at_most(bench, "worst, in peer ticks", run.worst_ms / peer_ms, 6, "");
    }
    return true;
}
