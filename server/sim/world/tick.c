/* A tick, as its phases. Parallel ones read frozen state and write only their own unit's result. */
#include "world.h"

static void end_phase(const SimWorld *world, const char *name)
{
    if (world->phase_ended) {
        world->phase_ended(world->phase_context, name);
    }
}

static void begin_tick(SimWorld *world, const Executor *executor)
{
    if (world->core.tick++ == 0) {
        /* No later tick is likely to raise an event for every unit, as the first spawns did. */
        ARRAY_CLEAR(&world->core.events);
    }
    world->core.events.count = 0;
    world->terrain.grid.changed.count = 0;
    world->core.executor = executor;
    stats_sweep(&world->stats);
}

/* Whatever the rules or the fighting changed, the next phase finds the world in order. */
static void settle(SimWorld *world)
{
    cells_settle(&world->lifecycle);
    crowd_sort(&world->crowd);
}

void sim_world_tick(SimWorld *world, const SimCommand *commands, size_t count,
                    const Executor *executor)
{
    begin_tick(world, executor);
    rules_begin_tick(&world->rules, commands, count);
    commanders_run(&world->commanders);
    settle(world);
    end_phase(world, "commands");

    combat_land_shots(&world->combat);
    end_phase(world, "shots");
    brains_think(&world->brains);
    end_phase(world, "think");
    travel_plan_routes(&world->travel);
    end_phase(world, "routes");
    crowd_move(&world->crowd);
    end_phase(world, "move");
    rules_resolve_intents(&world->rules);
    end_phase(world, "combat");

    rules_end_tick(&world->rules);
    settle(world);
    commanders_note_deaths(&world->commanders);
    end_phase(world, "sort");
    vision_update(&world->vision);
    end_phase(world, "vision");
    world->core.executor = NULL;
}

void sim_world_watch_phases(SimWorld *world, SimPhaseHook *ended, void *context)
{
    world->phase_ended = ended;
    world->phase_context = context;
}
