/* swap and choke: the two scenes that Muster and DetourCrowd both run, on one thread. */
#include "run.h"

/* A shared host changes speed, so the peer is measured again after this long. */
static const double PEER_TICK_KEPT_MS = 60000;

typedef struct Crossing {
    const char *name;
    uint32_t seconds; /* by which 99% must have arrived */
    double least_ratio, most_overlap_percent;
} Crossing;

typedef struct Outcome {
    Run peer, muster;
    uint32_t units;
} Outcome;

/* Both sides move the same way in every round, so only the first is judged. */
static bool take_turns(const Bench *bench, const Crossing *crossing, const LoadedScene *loaded,
                       PeerMesh *mesh, Outcome *outcome, Error *err)
{
    Run peer[BENCH_MAX_ROUNDS], muster[BENCH_MAX_ROUNDS];
    for (uint32_t round = 0; round < bench->rounds; round++) {
        RunPlan whole = {.seconds = crossing->seconds, .threads = 1, .judge = round == 0};
        RunPlan brief = {.seconds = RUN_TIMED_SECONDS, .judge = round == 0};
        report_progress("round %u of %u: DetourCrowd", round + 1, bench->rounds);
        if (!run_peer(bench, loaded, mesh, brief, &peer[round], err)) {
            return false;
        }
        report_progress("round %u of %u: Muster", round + 1, bench->rounds);
        if (!run_muster(bench, loaded, whole, &muster[round], err)) {
            return false;
        }
    }
    outcome->peer = run_typical(peer, bench->rounds);
    outcome->muster = run_typical(muster, bench->rounds);
    outcome->units = loaded->scene.unit_count;
    return true;
}

static void report_crossing(Bench *bench, const Crossing *crossing, const Outcome *outcome)
{
    const Run *peer = &outcome->peer, *muster = &outcome->muster;
    report_figure("DetourCrowd", "mean %.3f ms, median %.3f ms, overlap %.2f%% in %u s",
                  peer->mean_ms, peer->median_ms, 100 * peer->overlap, peer->seconds);
    report_ticks("Muster", muster);
    report_phases(muster);
    report_at_least(bench, "faster than DetourCrowd", peer->mean_ms / muster->mean_ms,
                    crossing->least_ratio, " times");
    report_at_least(bench, "arrived", 100 * muster->arrived, 99, "%");
    report_at_most(bench, "overlap", 100 * muster->overlap, crossing->most_overlap_percent, "%");
}

static bool race(Bench *bench, const Crossing *crossing, Outcome *outcome, Error *err)
{
    LoadedScene loaded;
    if (!loaded_scene_open(&loaded, crossing->name, 0, err)) {
        return false;
    }
    report_progress("building the peer's mesh");
    PeerMesh *mesh = peer_mesh_create(loaded_scene_map(&loaded), err);
    bool ran = mesh && take_turns(bench, crossing, &loaded, mesh, outcome, err);
    peer_mesh_destroy(mesh);
    loaded_scene_close(&loaded);
    if (ran) {
        report_crossing(bench, crossing, outcome);
    }
    return ran;
}

static void keep_peer_tick(Bench *bench, double median)
{
    bench->peer_ms = median;
    bench->peer_measured_at = bench_now_ms(bench);
}

bool bench_swap(Bench *bench, Error *err)
{
    const Crossing swap = {"swap", .seconds = 50, .least_ratio = 20, .most_overlap_percent = 5};
    Outcome outcome;
    if (!race(bench, &swap, &outcome, err)) {
        return false;
    }
    keep_peer_tick(bench, outcome.peer.median_ms);
    return true;
}

bool bench_choke(Bench *bench, Error *err)
{
    if (!has_map_data()) {
        report_skip(bench, NO_MAP_DATA);
        return true;
    }
    const Crossing choke = {"choke", .seconds = 150, .least_ratio = 35, .most_overlap_percent = 10};
    Outcome outcome;
    if (!race(bench, &choke, &outcome, err)) {
        return false;
    }
    const Run *muster = &outcome.muster;
    report_at_most(bench, "units in a wall", muster->in_walls, 0, "");
    report_at_most(bench, "units not under way within 1 s", outcome.units - muster->under_way, 0,
                   "");
    report_at_most(bench, "worst tick, against the peer's median", muster->worst_ms,
                   outcome.peer.median_ms, " ms");
    return true;
}

bool bench_peer_swap_ms(Bench *bench, double *median, Error *err)
{
    if (bench->peer_ms > 0 && bench_now_ms(bench) < bench->peer_measured_at + PEER_TICK_KEPT_MS) {
        *median = bench->peer_ms;
        return true;
    }
    report_progress("DetourCrowd on swap");
    LoadedScene loaded;
    if (!loaded_scene_open(&loaded, "swap", 0, err)) {
        return false;
    }
    if (!bench->swap_mesh) {
        bench->swap_mesh = peer_mesh_create(loaded_scene_map(&loaded), err);
    }
    Run run = {0};
    RunPlan plan = {.seconds = RUN_TIMED_SECONDS};
    bool ran = bench->swap_mesh && run_peer(bench, &loaded, bench->swap_mesh, plan, &run, err);
    loaded_scene_close(&loaded);
    *median = run.median_ms;
    keep_peer_tick(bench, run.median_ms);
    return ran;
}
