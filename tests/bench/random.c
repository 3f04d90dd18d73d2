/* random: generated scenarios, ranked by what a unit costs in them. */
#include "run.h"

#include "common/memory.h"

#include <stdio.h>

enum {
    SECONDS = 10,
    UNITS = 10000,
    /* A scene that takes this long has shown what it is. */
    MOST_MS = 4000
};

typedef struct Finding {
    char name[32], picks[256];
    const char *dearest_phase;
    double small_ns, large_ns, worst_ms;
} Finding;

static bool run_at_size(const Bench *bench, Finding *finding, uint32_t units, Run *run, Error *err)
{
    LoadedScene loaded;
    RunPlan plan = {.seconds = SECONDS, .threads = 1, .most_ms = MOST_MS};
    bool ran = loaded_scene_open(&loaded, finding->name, units, err) &&
               run_muster(bench, &loaded, plan, run, err);
    if (ran) {
        snprintf(finding->picks, sizeof finding->picks, "%s",
                 scenario_defs(loaded.scenario)->description);
    }
    loaded_scene_close(&loaded);
    return ran;
}

static bool try_seed(const Bench *bench, uint32_t seed, Finding *finding, Error *err)
{
    snprintf(finding->name, sizeof finding->name, RANDOM_SCENE "%u", seed);
    report_progress("%s", finding->name);
    Run small, large;
    if (!run_at_size(bench, finding, UNITS / 10, &small, err) ||
        !run_at_size(bench, finding, UNITS, &large, err)) {
        return false;
    }
    const Phase *dearest = large.phases;
    for (uint32_t i = 0; i < large.phase_count; i++) {
        dearest = large.phases[i].mean_ms > dearest->mean_ms ? &large.phases[i] : dearest;
    }
    finding->dearest_phase = dearest->name;
    finding->small_ns = 1e6 * small.mean_ms / small.units;
    finding->large_ns = 1e6 * large.mean_ms / large.units;
    finding->worst_ms = large.worst_ms;
    return true;
}

static int dearest_first(const void *left, const void *right)
{
    double a = ((const Finding *)left)->large_ns, b = ((const Finding *)right)->large_ns;
    return (a < b) - (a > b);
}

static void report_findings(Finding *findings, uint32_t count, double peer_ms)
{
    qsort(findings, count, sizeof *findings, dearest_first);
    report_figure("a peer tick", "%.3f ms", peer_ms);
    report_figure("the middle scene", "mean %.2f peer ticks",
                  findings[count / 2].large_ns * UNITS / 1e6 / peer_ms);
    for (const Finding *finding = findings; finding < findings + count; finding++) {
        report_figure(finding->name,
                      "mean %.2f, worst %.2f peer ticks, mostly %s; a unit %.0f ns, of %d %.0f ns",
                      finding->large_ns * UNITS / 1e6 / peer_ms, finding->worst_ms / peer_ms,
                      finding->dearest_phase, finding->large_ns, UNITS / 10, finding->small_ns);
        printf("      %s\n", finding->picks);
    }
}

bool bench_random(Bench *bench, Error *err)
{
    Finding *findings = memory_alloc(bench->seed_count, sizeof *findings);
    double peer_ms;
    bool ran = bench_peer_swap_ms(bench, &peer_ms, err);
    for (uint32_t i = 0; ran && i < bench->seed_count; i++) {
        ran = try_seed(bench, bench->first_seed + i, &findings[i], err);
    }
    if (ran) {
        report_findings(findings, bench->seed_count, peer_ms);
    }
    free(findings);
    return ran;
}
