/*
 * The life of a world, layer by layer. Besides its tables, a layer may have a function to carry
 * them over to new definitions, to check them after loading, to rebuild what is derived from them
 * (once), and to release that (safe on zeroes).
 */
#include "world.h"

#include "rows.h"

static void connect_layers(SimWorld *world, const SimDefs *defs)
{
    Core *core = &world->core;
    Terrain *terrain = &world->terrain;
    Stats *stats = &world->stats;
    Crowd *crowd = &world->crowd;
    Travel *travel = &world->travel;
    Vision *vision = &world->vision;
    Combat *combat = &world->combat;
    Orders *orders = &world->orders;
    Brains *brains = &world->brains;

    world->defs = core->defs = defs;
    *terrain = (Terrain){defs, .core = core};
    *stats = (Stats){defs, .core = core};
    *crowd = (Crowd){defs, core, terrain, .stats = stats};
    *travel = (Travel){defs, core, terrain, stats, .crowd = crowd};
    *vision = (Vision){defs, core, terrain, stats, .crowd = crowd};
    *combat = (Combat){core, terrain, stats, .crowd = crowd};
    *orders = (Orders){core, terrain, crowd, .travel = travel};
    *brains = (Brains){defs, core, terrain, stats, crowd, travel, vision, combat, .orders = orders};
    world->lifecycle = (Lifecycle){defs, core, terrain, stats, crowd, travel, .brains = brains};
    world->rules = (Rules){defs,
                           core,
                           terrain,
                           stats,
                           crowd,
                           travel,
                           vision,
                           combat,
                           orders,
                           brains,
                           .lifecycle = &world->lifecycle};
    world->commanders = (Commanders){.rules = &world->rules};
}

SimWorld *world_allocate(const SimDefs *defs, SimSlot end)
{
    SimWorld *world = memory_alloc(1, sizeof *world);
    connect_layers(world, defs);
    grid_init(&world->terrain.grid, &defs->map);
    units_extend(&world->core, end);
    const StateTable *table;
    for (size_t i = 0; (table = state_table(i)); i++) {
        if (table->shape == STATE_PER_UNIT) {
            state_make_rows(world, table, end);
        }
    }
    return world;
}

/* A unit keeps its share of its health when its type's changes. */
static void rescale_health(SimWorld *world, const SimWorld *old)
{
    for (SimSlot slot = 1; slot < world->core.slot_end; slot++) {
        Unit *unit = &world->core.units[slot];
        if (unit->life == LIFE_ALIVE) {
            unit->hp = health_rescaled(unit->hp, unit_stats(&old->stats, slot)->hp,
                                       unit_stats(&world->stats, slot)->hp);
            vars_give(&world->stats, slot);
        }
        unit_wake(&world->core, slot);
    }
}

bool world_carry_over(SimWorld *world, const SimWorld *old, Error *err)
{
    terrain_make_grids(&world->terrain);
    stats_rebuild(&world->stats);
    rescale_health(world, old);
    travel_carry_over(&world->travel, &old->travel);
    combat_carry_over(&world->combat);
    return crowd_carry_over(&world->crowd, &old->crowd, err) &&
           brains_carry_over(&world->brains, &old->brains, err) &&
           rules_carry_over(&world->rules, &old->rules, err);
}

static void rebuild(SimWorld *world)
{
    core_rebuild(&world->core);
    terrain_rebuild(&world->terrain);
    stats_rebuild(&world->stats);
    crowd_rebuild(&world->crowd);
    crowd_sort(&world->crowd);
    travel_rebuild(&world->travel);
    vision_rebuild(&world->vision);
    brains_rebuild(&world->brains);
    rules_rebuild(&world->rules);
}

bool world_check_and_rebuild(SimWorld *world, Error *err)
{
    bool sound = core_check(&world->core, err) && stats_check(&world->stats, err) &&
                 crowd_check(&world->crowd, err) && travel_check(&world->travel, err) &&
                 vision_check(&world->vision, err) && combat_check(&world->combat, err) &&
                 orders_check(&world->orders, err) && brains_check(&world->brains, err) &&
                 rules_check(&world->rules, err);
    if (sound) {
        rebuild(world);
    }
    return sound;
}

/* Growing step by step would leave the smaller blocks behind as holes in the heap. */
static void reserve_for_placements(Core *core)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < core->defs->placement_count; i++) {
        count = u32_min(count + core->defs->placements[i].count, SIM_MAX_UNITS);
    }
    units_reserve(core, count + 1);
    ARRAY_RESERVE(&core->events, count);
}

SimWorld *sim_world_create(const SimDefs *defs, uint64_t id_secret, Error *err)
{
    SimWorld *world = world_allocate(defs, 1);
    world->core.id_secret = id_secret;
    reserve_for_placements(&world->core);
    rebuild(world);
    if (!rules_start(&world->rules, err)) {
        sim_world_destroy(world);
        return NULL;
    }
    cells_settle(&world->lifecycle);
    crowd_sort(&world->crowd);
    vision_update(&world->vision);
    return world;
}

void sim_world_prepare(SimWorld *world)
{
    ARRAY_CLEAR(&world->core.events);
    crowd_prepare(&world->crowd);
}

void sim_world_destroy(SimWorld *world)
{
    if (!world) {
        return;
    }
    const StateTable *table;
    for (size_t i = 0; (table = state_table(i)); i++) {
        if (table->shape == STATE_LIST) {
            free(state_rows(world, table).bytes);
        }
    }
    commanders_release(&world->commanders);
    rules_release(&world->rules);
    brains_release(&world->brains);
    free(world->combat.deaths.items);
    vision_release(&world->vision);
    travel_release(&world->travel);
    crowd_release(&world->crowd);
    stats_release(&world->stats);
    terrain_release(&world->terrain);
    core_release(&world->core);
    free(world);
}
