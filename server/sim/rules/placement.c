/* Making units in groups, and the ones that a scenario starts with. */
#include "work.h"

SimSlot rules_spawn(Rules *rules, const SimSpawn *spawn)
{
    SimSlot slot = unit_spawn(rules->lifecycle, spawn);
    if (!slot) {
        return 0;
    }
    rules->work->crowd_moved = true;
    rules_count(rules, slot, 1);
    if (creep_is_mazing(rules->defs, spawn->type, spawn->route)) {
        ARRAY_PUSH(&rules->mazing_creeps, (MazingCreep){.ref = rules->core->units[slot].ref});
    }
    if (rules->defs->language.statuses.count) {
        uint32_t first_thought = rules->core->wake[slot]; /* which a change of stats would hasten */
        statuses_give(rules, slot, unit_type(rules->core, slot)->statuses);
        statuses_give(rules, slot, spawn->extras ? spawn->extras->statuses : (SimIdList){0});
        statuses_changed(rules, slot);
        rules->core->wake[slot] = first_thought;
    }
    hooks_raise_about(rules, SIM_ON_SPAWN, slot);
    return slot;
}

SimSlot rules_spawn_site(Rules *rules, const SimSpawn *spawn)
{
    SimSlot slot = unit_spawn(rules->lifecycle, spawn);
    if (slot) {
        rules->work->crowd_moved = true;
        rules->stats->work_left[slot] = site_work(unit_type(rules->core, slot));
        rules_count(rules, slot, 1);
        statuses_changed(rules, slot);
    }
    return slot;
}

void rules_finish_site(Rules *rules, SimSlot slot)
{
    Stats *stats = rules->stats;
    const SimType *type = unit_type(rules->core, slot);
    rules_count(rules, slot, -1);
    stats->work_left[slot] = 0;
    rules_count(rules, slot, 1);
    for (SimVarId var = 0; var < rules->defs->language.declared_vars; var++) {
        unit_add_load(stats, slot, var, -unit_load(stats, slot, var));
    }
    stats->bearers[slot].born_at = rules->core->tick;
    stats->due[slot] = 0;
    statuses_give(rules, slot, type->statuses);
    statuses_changed(rules, slot);

    SimEvent event = unit_event(rules->crowd, SIM_EVENT_FINISH, slot);
    event.index = rules->core->units[slot].type;
    event_raise(rules->core, event);
    hooks_raise_about(rules, SIM_ON_SPAWN, slot);
}

void spawn_at_places(Rules *rules, SimSpawn spawn)
{
    RulesWork *work = rules->work;
    work->squad.count = 0;
    for (uint32_t i = 0; i < work->places.count; i++) {
        spawn.at = work->places.items[i];
        SimSlot slot = rules_spawn(rules, &spawn);
        if (!slot) {
            break;
        }
        ARRAY_PUSH(&work->squad, slot);
    }
}

static Spread spread_of(const Rules *rules, const SimSpawn *spawn, Vec2 area, uint32_t count)
{
    /* An army keeps its ranks, while one unit at a time may turn up anywhere. */
    return (Spread){.corner = spawn->at,
                    .size = area,
                    .radius = rules->defs->types[spawn->type].radius,
                    .count = count,
                    .scatter = count > 1 ? 0.4f : 1,
                    .random = random_bits(rules->core, 0, RANDOM_PLACE)};
}

void places_over_area(Rules *rules, const SimSpawn *spawn, Vec2 area, uint32_t count)
{
    spread_places(terrain_grid(rules->terrain, spawn->type), spread_of(rules, spawn, area, count),
                  &rules->work->places);
}

static bool is_point(const SimPlacement *placement)
{
    return placement->area.x == 0 && placement->area.y == 0;
}

/* Whatever has an exact place keeps it, wherever in the file it comes. */
static void reserve_points(const SimDefs *defs, TakenGround *taken)
{
    for (uint32_t i = 0; i < defs->placement_count; i++) {
        const SimSpawn *spawn = &defs->placements[i].spawn;
        const SimType *type = &defs->types[spawn->type];
        if (is_point(&defs->placements[i])) {
            int side = type->economy.footprint;
            taken_ground_add(taken, side ? site_centre(site_at(spawn->at, side)) : spawn->at,
                             type->radius);
        }
    }
}

static bool place(Rules *rules, const SimPlacement *placement, TakenGround *taken, Error *err)
{
    RulesWork *work = rules->work;
    Spread spread = spread_of(rules, &placement->spawn, placement->area, placement->count);
    spread.taken = taken;
    spread_places(terrain_grid(rules->terrain, placement->spawn.type), spread, &work->places);
    spawn_at_places(rules, placement->spawn);
    for (uint32_t i = 0; i < work->squad.count; i++) {
        taken_ground_add(taken, rules->crowd->bodies[work->squad.items[i]].position, spread.radius);
    }
    if (work->squad.count < placement->count) {
        return FAIL(err, "no room for a %s near (%g, %g)",
                    rules->defs->types[placement->spawn.type].name, spread.corner.x,
                    spread.corner.y);
    }
    return true;
}

bool units_place(Rules *rules, Error *err)
{
    const SimDefs *defs = rules->defs;
    TakenGround taken = taken_ground_create(&rules->terrain->grid.map);
    reserve_points(defs, &taken);
    bool placed = true;
    for (uint32_t i = 0; placed && i < defs->placement_count; i++) {
        placed = place(rules, &defs->placements[i], &taken, err);
        if (!placed) {
            error_add_context(err, "units[%u]", i);
        }
    }
    free(taken.bits);

    /* These grew to the size of an army, and from now on hold a squad. */
    ARRAY_CLEAR(&rules->work->places);
    ARRAY_CLEAR(&rules->work->squad);
    return placed;
}
