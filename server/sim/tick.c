/* A tick, as its phases. Parallel ones read frozen state and write only their own unit's result. */
#include "world.h"

static void run_phase(SimWorld *world, void (*phase)(SimWorld *), const char *name)
{
    phase(world);
    if (world->phase_ended) {
        world->phase_ended(world->phase_context, name);
    }
}

static void begin_tick(SimWorld *world, const Executor *executor)
{
    if (world->tick++ == 0) {
        /* No later tick is likely to raise an event for every unit, as the first spawns did. */
        ARRAY_CLEAR(&world->events);
    }
    world->events.count = 0;
    world->grid.changed.count = 0;
    world->executor = executor;
}

/* Whatever the rules or the fighting changed, the next phase finds the world in order. */
static void tidy(SimWorld *world)
{
    terrain_settle(world);
    crowd_sort(world);
}

void sim_world_tick(SimWorld *world, const SimCommand *commands, size_t count,
                    const Executor *executor)
{
    begin_tick(world, executor);
    rules_begin_tick(world, commands, count);
    run_phase(world, tidy, "commands");

    run_phase(world, brains_think, "think");
    run_phase(world, travel_plan_routes, "routes");
    run_phase(world, crowd_move, "move");
    run_phase(world, combat_resolve, "combat");

    rules_end_tick(world);
    run_phase(world, tidy, "sort");
    run_phase(world, vision_update, "vision");
    world->executor = NULL;
}

void sim_world_watch_phases(SimWorld *world, SimPhaseHook *ended, void *context)
{
    world->phase_ended = ended;
    world->phase_context = context;
}
