/*
 * A view is made of a unit's row, its body and its mind. The first two are compared with copies, so
 * no code that changes them has to say so. A mind changes only by thinking, or is then woken.
 */
#include "sim/watch.h"

#include "world.h"

enum {
    RUNS_A_TASK = 256
};

typedef struct RunCopy {
    Body bodies[SIM_WATCH_RUN];
    Unit units[SIM_WATCH_RUN];
    uint8_t thoughts[SIM_WATCH_RUN];
    bool was_busy;
} RunCopy;

struct SimWatch {
    ARRAY(SimWatchedRun) runs;
    ARRAY(RunCopy) copies;
    const SimWorld *world; /* during an update */
};

SimWatch *sim_watch_create(void)
{
    return memory_alloc(1, sizeof(SimWatch));
}

void sim_watch_destroy(SimWatch *watch)
{
    if (watch) {
        free(watch->runs.items);
        free(watch->copies.items);
        free(watch);
    }
}

/* A unit faces its target, which may move. One that is due may have been changed from outside. */
static bool any_is_busy(const SimWorld *world, SimSlot first, uint32_t count)
{
    uint32_t busy = 0;
    for (SimSlot slot = first; slot < first + count; slot++) {
        busy |= world->brains.targets[slot] | (world->core.wake[slot] <= world->core.tick);
    }
    return busy;
}

/* True if it differed. */
static bool update_copy(void *copy, const void *rows, size_t size)
{
    if (memcmp(copy, rows, size) == 0) {
        return false;
    }
    memcpy(copy, rows, size);
    return true;
}

static bool has_changed(const SimWorld *world, RunCopy *copy, SimSlot first, uint32_t count)
{
    bool was_busy = copy->was_busy;
    copy->was_busy = any_is_busy(world, first, count);
    if (copy->was_busy) {
        return true;
    }
    /* The copies are left to go out of date while it is busy. */
    bool changed = update_copy(copy->bodies, &world->crowd.bodies[first], count * sizeof(Body));
    changed |= update_copy(copy->units, &world->core.units[first], count * sizeof(Unit));
    changed |= update_copy(copy->thoughts, &world->core.thoughts[first], count);
    return changed || was_busy;
}

static SimTeamMask teams_near_run(const SimWorld *world, SimSlot first, uint32_t count)
{
    SimTeamMask teams = world->defs->fog ? 0 : UINT32_MAX;
    for (SimSlot slot = first; slot < first + count && teams != UINT32_MAX; slot++) {
        if (world->core.units[slot].life != LIFE_NONE) {
            teams |= teams_near_unit(&world->vision, slot);
        }
    }
    return teams;
}

static void update_runs(void *argument, uint32_t task, uint32_t worker)
{
    (void)worker;
    SimWatch *watch = argument;
    const SimWorld *world = watch->world;
    uint32_t end = u32_min((task + 1) * RUNS_A_TASK, watch->runs.count);
    for (uint32_t run = task * RUNS_A_TASK; run < end; run++) {
        SimSlot first = run * SIM_WATCH_RUN;
        uint32_t count = u32_min(SIM_WATCH_RUN, world->core.slot_end - first);
        watch->runs.items[run] =
            (SimWatchedRun){teams_near_run(world, first, count),
                            has_changed(world, &watch->copies.items[run], first, count)};
    }
}

void sim_watch_update(SimWatch *watch, const SimWorld *world, const Executor *executor)
{
    uint32_t count = (world->core.slot_end + SIM_WATCH_RUN - 1) / SIM_WATCH_RUN;
    ARRAY_RESERVE(&watch->copies, count);
    while (watch->runs.count < count) {
        ARRAY_PUSH(&watch->runs, (SimWatchedRun){0});
        ARRAY_PUSH(&watch->copies, (RunCopy){.was_busy = true});
    }
    watch->world = world;
    executor_run(executor, update_runs, watch, (count + RUNS_A_TASK - 1) / RUNS_A_TASK);
    watch->world = NULL;
}

const SimWatchedRun *sim_watch_runs(const SimWatch *watch)
{
    return watch->runs.items;
}
