/* effects: what statuses and hooks on every hit add to the battle. */
#include "run.h"

bool bench_effects(Bench *bench, Error *err)
{
    LoadedScene plain = {0}, effects = {0};
    Run plain_runs[BENCH_MAX_ROUNDS], effects_runs[BENCH_MAX_ROUNDS];
    RunPlan plan = {.seconds = RUN_TIMED_SECONDS, .threads = 1};
    bool ran = loaded_scene_open(&plain, "battle", 0, err) &&
               loaded_scene_open(&effects, "effects", 0, err);
    for (uint32_t round = 0; ran && round < bench->rounds; round++) {
        report_progress("round %u of %u", round + 1, bench->rounds);
        ran = run_muster(bench, &plain, plan, &plain_runs[round], err) &&
              run_muster(bench, &effects, plan, &effects_runs[round], err);
    }
    if (ran) {
        Run without = run_typical(plain_runs, bench->rounds),
            with = run_typical(effects_runs, bench->rounds);
        report_ticks("battle, 1 thread", &without);
        report_ticks("effects, 1 thread", &with);
        report_phases(&with);
        report_at_most(bench, "cost against the battle", with.median_ms / without.median_ms, 2,
                       " times");
    }
    loaded_scene_close(&effects);
    loaded_scene_close(&plain);
    return ran;
}
