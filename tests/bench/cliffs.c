/* cliffs and growth: whether any ordinary scene costs much more than swap, or grows faster. */
#include "run.h"

enum {
    GROWTH_SECONDS = 10
};

/* Below this a mean is mostly the cost of an empty tick and of reading the clock. */
static const double LEAST_TELLING_MS = 0.01;

static void report_growth(Bench *bench, const Run *small, const Run *large)
{
    report_at_most(bench, "  against a tenth of the size",
                   large->mean_ms / fmax(small->mean_ms, LEAST_TELLING_MS), 13, " times");
}

static bool run_two_sizes(const Bench *bench, const char *name, uint32_t size, uint32_t seconds,
                          Run *small, Run *large, Error *err)
{
    RunPlan plan = {.seconds = seconds, .threads = 1};
    if (!run_scene(bench, name, size / 10, plan, small, err) ||
        !run_scene(bench, name, size, plan, large, err)) {
        return false;
    }
    report_ticks(name, large);
    return true;
}

bool bench_cliffs(Bench *bench, Error *err)
{
    double peer_ms;
    if (!bench_peer_swap_ms(bench, &peer_ms, err)) {
        return false;
    }
    report_figure("a peer tick", "%.3f ms", peer_ms);
    for (const NamedScene *scene = named_scenes; scene->name; scene++) {
        Run small, large;
        if (!scene->is_cliff) {
            continue;
        }
        if (!run_two_sizes(bench, scene->name, scene->usual_size, RUN_TIMED_SECONDS, &small, &large,
                           err)) {
            return false;
        }
        report_at_most(bench, "  mean, in peer ticks", large.mean_ms / peer_ms, 0.25, "");
        report_at_most(bench, "  worst, in peer ticks", large.worst_ms / peer_ms, 2, "");
        report_growth(bench, &small, &large);
    }
    return true;
}

bool bench_growth(Bench *bench, Error *err)
{
    for (const NamedScene *scene = named_scenes; scene->name; scene++) {
        Run small, large;
        if (!scene->is_cliff) {
            continue;
        }
        if (!run_two_sizes(bench, scene->name, 10 * scene->usual_size, GROWTH_SECONDS, &small,
                           &large, err)) {
            return false;
        }
        report_growth(bench, &small, &large);
    }
    return true;
}
