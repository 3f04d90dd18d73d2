/* What it costs to watch a crowd: the real server, ENet and library over a simulated connection. */
#include "bench.h"
#include "loaded_scene.h"

#include "common/memory.h"
#include "testbed/testbed.h"

#include <stdlib.h>

enum {
    UNITS = 2000,
    SECONDS = 20,
    SNAPSHOT_RATE = 15,
    HISTORY = 128, /* ticks */
    STEP_MS = 2
};

/* Where every unit really was lately, to hold the client's copy against. */
typedef struct Truth {
    SimUnitView units[HISTORY][UNITS + 1]; /* by tick and slot */
    uint32_t tick;
} Truth;

typedef struct Quality {
    double position_error, facing_error;
    uint64_t fresh, looks; /* units */
} Quality;

static void remember(Truth *truth, const SimWorld *world)
{
    truth->tick = sim_tick(world);
    for (SimSlot slot = 1; slot <= UNITS; slot++) {
        sim_unit_view(world, slot, &truth->units[truth->tick % HISTORY][slot]);
    }
}

static void judge(Quality *quality, const Truth *truth, const Testbed *testbed, uint32_t tick)
{
    static MusterUnit units[UNITS];
    uint32_t count = muster_units(testbed->clients[0], units, UNITS, sizeof *units);
    quality->looks += UNITS;
    for (const MusterUnit *unit = units; unit < units + count; unit++) {
        uint32_t when = truth->tick - unit->as_of < HISTORY ? unit->as_of : tick;
        const SimUnitView *real =
            &truth->units[when % HISTORY][sim_unit_slot(testbed_world(testbed), unit->id)];
        double off = fmaxf(fabsf(unit->x - real->position.x), fabsf(unit->y - real->position.y));
        double turn = remainder(unit->facing - atan2f(real->facing.y, real->facing.x), 2 * M_PI);
        quality->position_error = fmax(quality->position_error, off);
        quality->facing_error = fmax(quality->facing_error, fabs(turn) * 180 / M_PI);
        quality->fresh += unit->as_of == tick;
    }
}

static bool watch(Testbed *testbed, Quality *quality, Error *err)
{
    Truth *truth = memory_alloc(1, sizeof *truth);
    uint32_t end = SECONDS * sim_defs(testbed_world(testbed))->tick_rate, judged = 0;
    uint64_t deadline = simnet_now_ms() + 2000 * SECONDS;
    while (truth->tick < end && simnet_now_ms() < deadline) {
        testbed_step(testbed, STEP_MS);
        if (sim_tick(testbed_world(testbed)) != truth->tick) {
            remember(truth, testbed_world(testbed));
        }
        MusterMatch match = {.size = sizeof match};
        if (muster_match(testbed->clients[0], &match) && match.tick != judged) {
            judge(quality, truth, testbed, judged = match.tick);
        }
    }
    bool finished = truth->tick >= end;
    free(truth);
    return finished || FAIL(err, "the client did not get to watch the match");
}

static void report(Bench *bench, const Quality *quality)
{
    const SimnetMachine *machine = simnet_machine(0);
    double updates = (double)UNITS * SECONDS * SNAPSHOT_RATE;
    report_at_most(bench, "UDP bytes a unit a snapshot, both ways",
                   (double)(machine->received.bytes + machine->sent.bytes) / updates, 0.9, "");
    report_at_most(bench, "worst position error on an axis", quality->position_error, 1.0 / 16,
                   " cells");
    report_figure("worst facing error", "%.1f degrees", quality->facing_error);
    report_figure("units up to date in a snapshot", "%.1f%%",
                  100.0 * (double)quality->fresh / (double)quality->looks);
    report_figure("to the client", "%.1f kB/s in datagrams of at most %u bytes",
                  (double)machine->received.bytes / SECONDS / 1000, machine->received.largest);
    report_figure("from the client", "%.2f kB/s", (double)machine->sent.bytes / SECONDS / 1000);
}

bool bench_wire(Bench *bench, Error *err)
{
    LoadedScene loaded;
    if (!loaded_scene_open(&loaded, "swap", UNITS, err)) {
        return false;
    }
    Testbed testbed;
    Quality quality = {0};
    bool done = testbed_open(&testbed, loaded.scenario, NULL, err);
    loaded.scenario = NULL;
    if (done) {
        testbed_connect(&testbed, (MusterOptions){.flags = MUSTER_RAW},
                        (SimnetPath){.loss = 0.02, .delay_ms = 50});
        done = watch(&testbed, &quality, err);
    }
    if (done) {
        report(bench, &quality);
    }
    testbed_close(&testbed);
    loaded_scene_close(&loaded);
    return done;
}
