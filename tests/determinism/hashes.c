/*
 * muster-hashes THREADS...: runs the busy scenes, those in scenes/ and every built-in demo on each
 * number of threads, and prints two hashes for each. It fails if two numbers of threads disagree.
 */
#include "busy_scenes.h"

#include "common/flags.h"
#include "common/hash.h"
#include "common/integer.h"
#include "content/scenario.h"
#include "pool/pool.h"
#include "sim/state.h"

#include <glob.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    /* A scenario runs for this many unit-ticks, within the limits below. */
    WORK = 1800000,
    LEAST_SECONDS = 3,
    MOST_SECONDS = 60
};

typedef struct Pools {
    Pool *items[FLAG_LIST_MAX];
    size_t count;
} Pools;

typedef struct Outcome {
    uint64_t state;   /* the state's hash, once a second */
    uint64_t visible; /* every event, and the units once a second, however they are stored */
    bool saw[SIM_EVENT_KIND_COUNT];
} Outcome;

static void note_events(const SimWorld *world, Outcome *outcome)
{
    size_t count;
    const SimEvent *events = sim_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        const SimEvent *event = &events[i];
        const uint32_t fields[] = {event->tick, event->kind,  event->team,
                                   event->unit, event->other, (uint32_t)event->amount};
        outcome->visible = hash_bytes(outcome->visible, fields, sizeof fields);
        outcome->visible = hash_bytes(outcome->visible, &event->at, sizeof event->at);
        outcome->saw[event->kind] = true;
    }
}

static void note_units(const SimWorld *world, Outcome *outcome)
{
    SimUnitView unit;
    for (SimSlot slot = 1; slot < sim_slot_end(world); slot++) {
        if (sim_unit_view(world, slot, &unit)) {
            const uint32_t fields[] = {unit.id,    unit.target, (uint32_t)unit.hp, unit.team,
                                       unit.state, unit.stance, unit.dead};
            const Vec2 vectors[] = {unit.position, unit.facing};
            outcome->visible = hash_bytes(outcome->visible, fields, sizeof fields);
            outcome->visible = hash_bytes(outcome->visible, vectors, sizeof vectors);
        }
    }
}

static bool play(const SimDefs *defs, uint32_t seconds, const Executor *executor, Outcome *outcome,
                 Error *err)
{
    SimWorld *world = sim_world_create(defs, 0, err);
    if (!world) {
        return false;
    }
    *outcome = (Outcome){0};
    note_events(world, outcome);
    for (uint32_t second = 0; second < seconds; second++) {
        for (uint32_t tick = 0; tick < defs->tick_rate; tick++) {
            sim_world_tick(world, NULL, 0, executor);
            note_events(world, outcome);
        }
        note_units(world, outcome);
        outcome->state = hash_mix(outcome->state, sim_world_hash(world));
    }
    sim_world_destroy(world);
    return true;
}

static bool play_on_each(const Pools *pools, const SimDefs *defs, uint32_t seconds,
                         Outcome *outcome, Error *err)
{
    const Executor *first = pool_executor(pools->items[0]);
    if (!play(defs, seconds, first, outcome, err)) {
        return false;
    }
    for (size_t i = 1; i < pools->count; i++) {
        const Executor *executor = pool_executor(pools->items[i]);
        Outcome other;
        if (!play(defs, seconds, executor, &other, err)) {
            return false;
        }
        if (other.state != outcome->state || other.visible != outcome->visible) {
            return FAIL(err, "the results on %u and on %u threads differ", first->workers,
                        executor->workers);
        }
    }
    return true;
}

/* Prints the hash or the failure, and releases the scenario, which is NULL if it did not load. */
static bool check(const Pools *pools, const char *kind, const char *name, Scenario *scenario,
                  uint32_t seconds, SimEventKind expected, Error *err)
{
    Outcome outcome;
    bool ok = scenario && play_on_each(pools, scenario_defs(scenario), seconds, &outcome, err) &&
              (outcome.saw[expected] || FAIL(err, "no %s event", event_info(expected)->name));
    if (ok) {
        /* The empty line lets git merge changes to neighbouring scenes. */
        printf("\n%s/%s state %016" PRIx64 " visible %016" PRIx64 "\n", kind, name, outcome.state,
               outcome.visible);
    } else {
        fprintf(stderr, "%s %s: %s\n", kind, name, err->text);
    }
    if (scenario) {
        scenario_free(scenario);
    }
    return ok;
}

static bool check_scene(const Pools *pools, const BusyScene *busy)
{
    Error err;
    BenchScene scene = busy->make();
    Scenario *scenario = scenario_parse((const char *)scene.text.data, &err);
    scene_free(&scene);
    return check(pools, "busy", busy->name, scenario, busy->seconds, busy->expected, &err);
}

static uint32_t seconds_to_run(const SimDefs *defs)
{
    uint32_t units = 1;
    for (uint32_t i = 0; i < defs->placement_count; i++) {
        units += defs->placements[i].count;
    }
    return int_clamp(WORK / units / defs->tick_rate, LEAST_SECONDS, MOST_SECONDS);
}

static bool check_scenario(const Pools *pools, const char *kind, const char *path)
{
    Error err;
    Scenario *scenario = scenario_load(path, NULL, &err);
    const char *name = scenario ? scenario_name(scenario) : path;
    uint32_t seconds = scenario ? seconds_to_run(scenario_defs(scenario)) : 0;
    return check(pools, kind, name, scenario, seconds, SIM_EVENT_SPAWN, &err);
}

static bool check_all(const Pools *pools)
{
    printf("revision %d\n", SIM_REVISION);
    glob_t files;
    bool ok = glob(MUSTER_SOURCE_DIR "/tests/determinism/scenes/*.json", 0, NULL, &files) == 0;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        ok &= check_scenario(pools, "scene", files.gl_pathv[i]);
    }
    globfree(&files);
    for (size_t i = 0; i < busy_scene_count; i++) {
        ok &= check_scene(pools, &busy_scenes[i]);
    }
    for (size_t i = 0; scenario_demo_name(i); i++) {
        ok &= check_scenario(pools, "demo", scenario_demo_name(i));
    }
    return ok;
}

static bool create_pools(int argc, char **argv, Pools *pools, Error *err)
{
    if (argc < 2 || argc > FLAG_LIST_MAX) {
        return FAIL(err, "give from 1 to %d numbers of threads", FLAG_LIST_MAX - 1);
    }
    for (int i = 1; i < argc; i++) {
        int64_t threads = 0;
        Flag flag = {"threads", .integer = &threads, .least = 1, .most = POOL_MAX_THREADS};
        Pool *pool = flag_set(&flag, argv[i], err) ? pool_create((uint32_t)threads, err) : NULL;
        if (!pool) {
            return false;
        }
        pools->items[pools->count++] = pool;
    }
    return true;
}

int main(int argc, char **argv)
{
    Pools pools = {0};
    Error err;
    int status = EXIT_BAD_INPUT;
    if (create_pools(argc, argv, &pools, &err)) {
        status = check_all(&pools) ? EXIT_SUCCESS : EXIT_RUN_FAILED;
    } else {
        fprintf(stderr, "muster-hashes: %s\n", err.text);
    }
    for (size_t i = 0; i < pools.count; i++) {
        pool_destroy(pools.items[i]);
    }
    return status;
}
