/* Making units in groups, and the ones that a scenario starts with. */
#include "rules/work.h"

#include <stdlib.h>

void spawn_at_places(SimWorld *world, SimSpawn spawn)
{
    RulesWork *work = world->rules.work;
    work->squad.count = 0;
    for (uint32_t i = 0; i < work->places.count; i++) {
        spawn.at = work->places.items[i];
        SimSlot slot = unit_spawn(world, &spawn);
        if (!slot) {
            break;
        }
        ARRAY_PUSH(&work->squad, slot);
    }
}

static Spread spread_of(const SimWorld *world, const SimSpawn *spawn, Vec2 area, uint32_t count)
{
    /* An army keeps its ranks, while one unit at a time may turn up anywhere. */
    return (Spread){.corner = spawn->at,
                    .size = area,
                    .radius = world->defs->types[spawn->type].radius,
                    .count = count,
                    .scatter = count > 1 ? 0.4f : 1,
                    .dice = world_dice(world, 0, DICE_PLACE)};
}

void spawn_group(SimWorld *world, const SimSpawn *spawn, Vec2 area, uint32_t count)
{
    spread_places(&world->grid, spread_of(world, spawn, area, count), &world->rules.work->places);
    spawn_at_places(world, *spawn);
}

static bool is_point(const SimPlacement *placement)
{
    return placement->area.x == 0 && placement->area.y == 0;
}

/* Whatever has an exact place keeps it, wherever in the file it comes. */
static void reserve_points(const SimDefs *defs, Footing *taken)
{
    for (uint32_t i = 0; i < defs->placement_count; i++) {
        const SimSpawn *spawn = &defs->placements[i].spawn;
        const SimType *type = &defs->types[spawn->type];
        if (is_point(&defs->placements[i])) {
            int side = type->economy.footprint;
            footing_take(taken, side ? site_centre(site_at(spawn->at, side)) : spawn->at,
                         type->radius);
        }
    }
}

static bool place(SimWorld *world, const SimPlacement *placement, Footing *taken, Error *err)
{
    RulesWork *work = world->rules.work;
    Spread spread = spread_of(world, &placement->spawn, placement->area, placement->count);
    spread.taken = taken;
    spread_places(&world->grid, spread, &work->places);
    spawn_at_places(world, placement->spawn);
    for (uint32_t i = 0; i < work->squad.count; i++) {
        footing_take(taken, world->bodies[work->squad.items[i]].position, spread.radius);
    }
    if (work->squad.count < placement->count) {
        return FAIL(err, "no room for a %s near (%g, %g)",
                    world->defs->types[placement->spawn.type].name, spread.corner.x,
                    spread.corner.y);
    }
    return true;
}

bool rules_start(SimWorld *world, Error *err)
{
    const SimDefs *defs = world->defs;
    for (SimTeamId team = 0; team < defs->team_count; team++) {
        const SimTeamRules *rules = &defs->teams[team].rules;
        ARRAY_PUSH(&world->rules.teams, (TeamState){.lives = rules->lives, .gold = rules->gold});
    }
    for (uint32_t i = 0; i < defs->rules.spawner_count; i++) {
        ARRAY_PUSH(&world->rules.spawners, (SpawnerState){0});
    }

    Footing taken = footing_create(&world->grid.map);
    reserve_points(defs, &taken);
    bool placed = true;
    for (uint32_t i = 0; placed && i < defs->placement_count; i++) {
        placed = place(world, &defs->placements[i], &taken, err);
        if (!placed) {
            error_add_context(err, "units[%u]", i);
        }
    }
    footing_free(&taken);

    /* These grew to the size of an army, and from now on hold a squad. */
    RulesWork *work = world->rules.work;
    free(work->places.items);
    free(work->squad.items);
    work->places = (PlaceList){0};
    work->squad = (SlotList){0};
    return placed;
}
