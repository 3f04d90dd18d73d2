/* Scenes with no peer and no target, which show whether anything makes a tick spike. */
#include "run.h"

#include <inttypes.h>

enum {
    THREADS = 2,
    MILLION_SECONDS = 10,
    WALL_SECONDS = 60 /* long enough for the army to get round it */
};

/* Reports the times, and leaves the quality figures in `run`. */
static bool measure(const Bench *bench, const char *name, uint32_t rounds, uint32_t seconds,
                    Run *run, Error *err)
{
    LoadedScene loaded;
    Run runs[BENCH_MAX_ROUNDS];
    bool ran = loaded_scene_open(&loaded, name, 0, err);
    for (uint32_t round = 0; ran && round < rounds; round++) {
        report_progress("round %u of %u", round + 1, rounds);
        RunPlan plan = {.seconds = seconds, .threads = THREADS, .judge = round == 0};
        ran = run_muster(bench, &loaded, plan, &runs[round], err);
    }
    if (ran) {
        *run = run_typical(runs, rounds);
        report_ticks("Muster, 2 threads", run);
        report_phases(run);
        report_figure("cost a unit", "%.2f ns", 1e6 * run->median_ms / loaded.scene.unit_count);
    }
    loaded_scene_close(&loaded);
    return ran;
}

static bool measure_armies(const Bench *bench, const char *name, uint32_t rounds, uint32_t seconds,
                           Error *err)
{
    Run run;
    if (!measure(bench, name, rounds, seconds, &run, err)) {
        return false;
    }
    report_figure("the fight", "%" PRIu64 " hits, overlap %.2f%%", run.hits, 100 * run.overlap);
    return true;
}

static bool measure_march(const Bench *bench, const char *name, uint32_t seconds, Error *err)
{
    Run run;
    if (!measure(bench, name, bench->rounds, seconds, &run, err)) {
        return false;
    }
    report_figure("the march", "%u under way within 1 s, overlap %.2f%%, %u in a wall",
                  run.under_way, 100 * run.overlap, run.in_walls);
    return true;
}

bool bench_million(Bench *bench, Error *err)
{
    return measure_armies(bench, "million", 1, MILLION_SECONDS, err);
}

bool bench_idle(Bench *bench, Error *err)
{
    return measure_armies(bench, "idle", bench->rounds, RUN_TIMED_SECONDS, err);
}

bool bench_order(Bench *bench, Error *err)
{
    return measure_march(bench, "order", RUN_TIMED_SECONDS, err);
}

bool bench_wall(Bench *bench, Error *err)
{
    return measure_march(bench, "wall", WALL_SECONDS, err);
}
