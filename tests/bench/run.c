#include "run.h"

#include "common/integer.h"
#include "common/memory.h"
#include "pool/pool.h"
#include "scenes/quality.h"

#include <stdlib.h>
#include <string.h>

/* Muster or the peer. */
typedef struct Side {
    void *self;
    const CellMap *map;
    double (*tick)(void *self); /* returns the milliseconds taken */
    uint32_t (*positions)(void *self, Vec2 *positions);
} Side;

static void judge(const Side *side, const BenchScene *scene, const Vec2 *starts, uint32_t second,
                  Run *run)
{
    Vec2 *positions = memory_alloc(scene->unit_count, sizeof *positions);
    uint32_t count = side->positions(side->self, positions);
    run->overlap = fmax(run->overlap, quality_overlap(side->map, positions, count));
    run->in_walls = u32_max(run->in_walls, quality_in_walls(side->map, positions, count));
    if (second == 1) {
        run->under_way = quality_under_way(positions, starts, count);
    }
    if (scene->goals) {
        run->arrived = quality_arrived(positions, scene->goals, count);
    }
    run->seconds = second;
    free(positions);
}

static uint32_t timed_ticks(RunPlan plan)
{
    return u32_min(plan.seconds, RUN_TIMED_SECONDS) * SCENE_TICK_RATE;
}

static void play(const Side *side, const BenchScene *scene, RunPlan plan, Run *run)
{
    Vec2 *starts = NULL;
    if (plan.judge) {
        starts = memory_alloc(scene->unit_count, sizeof *starts);
        side->positions(side->self, starts);
    }
    uint32_t ticks = plan.seconds * SCENE_TICK_RATE;
    double *times = memory_alloc(ticks, sizeof *times);
    double total = 0;
    uint32_t tick = 0;
    while (tick < ticks && (plan.most_ms == 0 || total < plan.most_ms)) {
        double taken = times[tick++] = side->tick(side->self);
        total += taken;
        if (taken > run->worst_ms) {
            run->worst_ms = taken;
            run->worst_tick = tick;
        }
        if (plan.judge && tick % SCENE_TICK_RATE == 0) {
            judge(side, scene, starts, tick / SCENE_TICK_RATE, run);
            ticks = plan.until_arrived > 0 && run->arrived >= plan.until_arrived ? tick : ticks;
        }
    }
    uint32_t timed = u32_min(timed_ticks(plan), tick);
    for (uint32_t i = 0; i < timed; i++) {
        run->mean_ms += times[i] / timed;
    }
    run->median_ms = bench_quantile(times, timed, 0.5);
    run->units = scene->unit_count;
    free(times);
    free(starts);
}

typedef struct MusterSide {
    const Bench *bench;
    SimWorld *world;
    const Executor *executor;
    Run *run;
    uint32_t timed_ticks;
    double phase_began;
} MusterSide;

static Phase *find_phase(Run *run, const char *name)
{
    for (uint32_t i = 0; i < run->phase_count; i++) {
        if (strcmp(run->phases[i].name, name) == 0) {
            return &run->phases[i];
        }
    }
    if (run->phase_count < RUN_MAX_PHASES) {
        run->phases[run->phase_count++].name = name;
    }
    return &run->phases[run->phase_count - 1];
}

static void phase_ended(void *context, const char *name)
{
    MusterSide *side = context;
    double now = bench_now_ms(side->bench);
    if (sim_tick(side->world) <= side->timed_ticks) {
        Phase *phase = find_phase(side->run, name);
        phase->mean_ms += (now - side->phase_began) / side->timed_ticks;
        phase->worst_ms = fmax(phase->worst_ms, now - side->phase_began);
    }
    side->phase_began = now;
}

static double muster_tick(void *self)
{
    MusterSide *side = self;
    double began = side->phase_began = bench_now_ms(side->bench);
    sim_world_tick(side->world, NULL, 0, side->executor);
    double taken = bench_now_ms(side->bench) - began;

    size_t count;
    const SimEvent *events = sim_events(side->world, &count);
    for (size_t i = 0; i < count; i++) {
        side->run->hits += events[i].kind == SIM_EVENT_HIT;
        side->run->deaths += events[i].kind == SIM_EVENT_DEATH;
    }
    return taken;
}

static uint32_t muster_positions(void *self, Vec2 *positions)
{
    return quality_positions(((MusterSide *)self)->world, positions);
}

bool run_muster(const Bench *bench, const LoadedScene *loaded, RunPlan plan, Run *run, Error *err)
{
    *run = (Run){0};
    Pool *pool = pool_create(plan.threads, err);
    if (!pool) {
        return false;
    }
    SimWorld *world = sim_world_create(scenario_defs(loaded->scenario), 0, err);
    if (world) {
        MusterSide side = {bench, world, pool_executor(pool), run, timed_ticks(plan), 0};
        sim_world_prepare(world); /* as a server does */
        sim_world_watch_phases(world, phase_ended, &side);
        play(&(Side){&side, sim_cells(world), muster_tick, muster_positions}, &loaded->scene, plan,
             run);
        sim_world_destroy(world);
    }
    pool_destroy(pool);
    return world != NULL;
}

bool run_scene(const Bench *bench, const char *name, uint32_t units, RunPlan plan, Run *run,
               Error *err)
{
    LoadedScene loaded;
    Run runs[BENCH_MAX_ROUNDS];
    bool ran = loaded_scene_open(&loaded, name, units, err);
    for (uint32_t round = 0; ran && round < bench->rounds; round++) {
        report_progress("round %u of %u: %s", round + 1, bench->rounds, name);
        ran = run_muster(bench, &loaded, plan, &runs[round], err);
        plan.judge = false; /* every round moves in the same way */
    }
    if (ran) {
        *run = run_typical(runs, bench->rounds);
    }
    loaded_scene_close(&loaded);
    return ran;
}

typedef struct PeerSide {
    const Bench *bench;
    PeerCrowd *crowd;
    uint32_t count;
} PeerSide;

static double peer_tick(void *self)
{
    PeerSide *side = self;
    double began = bench_now_ms(side->bench);
    peer_crowd_tick(side->crowd, 1.0f / SCENE_TICK_RATE);
    return bench_now_ms(side->bench) - began;
}

static uint32_t peer_positions(void *self, Vec2 *positions)
{
    PeerSide *side = self;
    peer_crowd_positions(side->crowd, positions);
    return side->count;
}

bool run_peer(const Bench *bench, const LoadedScene *loaded, PeerMesh *mesh, RunPlan plan, Run *run,
              Error *err)
{
    *run = (Run){0};
    const BenchScene *scene = &loaded->scene;
    PeerCrowd *crowd = peer_crowd_create(mesh, scene->starts, scene->goals, scene->unit_count, err);
    if (!crowd) {
        return false;
    }
    PeerSide side = {bench, crowd, scene->unit_count};
    play(&(Side){&side, loaded_scene_map(loaded), peer_tick, peer_positions}, scene, plan, run);
    peer_crowd_destroy(crowd);
    return true;
}
