#include "world.h"

#include "module.h"

#include <stdlib.h>
#include <string.h>

const SimModule *const sim_modules[] = {
    &units_module, &terrain_module, &crowd_module, &travel_module, &orders_module,
    &brain_module, &combat_module,  &rules_module, &vision_module,
};
const size_t sim_module_count = COUNT_OF(sim_modules);

SimWorld *world_allocate(const SimDefs *defs)
{
    SimWorld *world = memory_alloc(1, sizeof *world);
    world->defs = defs;
    grid_init(&world->grid, &defs->map);
    units_extend(world, 1);
    return world;
}

void world_rebuild(SimWorld *world)
{
    for (size_t i = 0; i < sim_module_count; i++) {
        if (sim_modules[i]->rebuild) {
            sim_modules[i]->rebuild(world);
        }
    }
}

/* Growing step by step would leave the smaller blocks behind as holes in the heap. */
static void reserve_for_placements(SimWorld *world)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < world->defs->placement_count; i++) {
        count = u32_min(count + world->defs->placements[i].count, SIM_MAX_UNITS);
    }
    units_reserve(world, count + 1);
    ARRAY_RESERVE(&world->events, count);
}

SimWorld *sim_world_create(const SimDefs *defs, uint64_t id_secret, Error *err)
{
    SimWorld *world = world_allocate(defs);
    world->roster.id_secret = id_secret;
    reserve_for_placements(world);
    world_rebuild(world);
    if (!rules_start(world, err)) {
        sim_world_destroy(world);
        return NULL;
    }
    terrain_settle(world);
    crowd_sort(world);
    vision_update(world);
    return world;
}

static void release_module(SimWorld *world, const SimModule *module)
{
    if (module->release) {
        module->release(world);
    }
    for (size_t i = 0; i < module->table_count; i++) {
        if (module->tables[i].shape != STATE_SINGLE) {
            /* A list starts with the pointer to its rows, too. */
            void *rows;
            memcpy(&rows, (char *)world + module->tables[i].offset, sizeof rows);
            free(rows);
        }
    }
}

void sim_world_destroy(SimWorld *world)
{
    if (!world) {
        return;
    }
    for (size_t i = sim_module_count; i-- > 0;) {
        release_module(world, sim_modules[i]);
    }
    free(world->events.items);
    free(world);
}

const SimDefs *sim_defs(const SimWorld *world)
{
    return world->defs;
}

uint32_t sim_tick(const SimWorld *world)
{
    return world->tick;
}

const CellMap *sim_cells(const SimWorld *world)
{
    return &world->grid.map;
}

const SimEvent *sim_events(const SimWorld *world, size_t *count)
{
    *count = world->events.count;
    return world->events.items;
}

SimEvent world_unit_event(const SimWorld *world, SimEventKind kind, SimSlot slot)
{
    return (SimEvent){
        .tick = world->tick,
        .kind = (uint8_t)kind,
        .team = world->units[slot].team,
        .unit = unit_id(world, world->units[slot].ref),
        .at = world->bodies[slot].position,
    };
}
