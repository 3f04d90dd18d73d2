/* Keeps a way open for creeps that find their own, and keeps players from stalling them. */
#include "work.h"

enum {
    MOST_SAMPLES = 16 /* along each side of a spawning area */
};

static void add_way(Rules *rules, Vec2 from, SimTypeId type, SimRouteId route)
{
    const SimDefs *defs = rules->defs;
    if (!creep_is_mazing(defs, type, route) || sim_class_of(defs, type)->flies) {
        return;
    }
    CreepWay way = {from, defs->routes[route].points[0], defs->types[type].radius,
                    terrain_nav(rules->terrain, type)};
    if (nav_way_is_open(way.nav, way.from, way.goal, way.radius)) {
        ARRAY_PUSH(&rules->work->ways, way);
    }
}

/* Creeps may appear anywhere in an area. */
static void add_ways(Rules *rules, SimSpawn spawn, Vec2 area)
{
    if (!creep_is_mazing(rules->defs, spawn.type, spawn.route)) {
        return;
    }
    int columns = int_clamp((int)area.x, 1, MOST_SAMPLES),
        rows = int_clamp((int)area.y, 1, MOST_SAMPLES);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            Vec2 part = cell_centre(x, y);
            Vec2 offset = vec2(part.x * area.x / (float)columns, part.y * area.y / (float)rows);
            add_way(rules, vec2_add(spawn.at, offset), spawn.type, spawn.route);
        }
    }
}

/* Those that are open now, for creeps yet to come and for the living ones that the viewer sees. */
static void list_open_ways(Rules *rules, SimTeamId viewer)
{
    const SimRules *scenario = &rules->defs->rules;
    rules->work->ways.count = 0;
    for (uint32_t i = 0; i < scenario->spawner_count; i++) {
        /* A spent spawner stands in for those of its creeps that are hidden. */
        if (!spawner_is_spent(rules, i) || rules->defs->fog) {
            add_ways(rules, scenario->spawners[i].spawn, scenario->spawners[i].area);
        }
    }
    for (uint32_t i = rules->work->next_step; i < scenario->step_count; i++) {
        const SimCommand *command = &scenario->steps[i].step.command;
        if (command->kind == SIM_COMMAND_SPAWN) {
            add_ways(rules, sim_command_spawn(command), command->area);
        }
    }
    for (uint32_t i = 0; i < rules->mazing_creeps.count; i++) {
        SimSlot slot = unit_if_alive(rules->core, rules->mazing_creeps.items[i].ref);
        if (slot && team_sees_unit(rules->vision, viewer, slot)) {
            const Unit *unit = &rules->core->units[slot];
            add_way(rules, rules->crowd->bodies[slot].position, unit->type, unit->route);
        }
    }
}

/* Changes the grid and navigation alone: no event is raised, and nobody is moved or told. */
static void set_cells_silently(Rules *rules, Site site, CellKind kind)
{
    for (int y = site.y; y < site.y + site.side; y++) {
        for (int x = site.x; x < site.x + site.side; x++) {
            unsigned terrain = cell_terrain(cells_at(&rules->terrain->grid.map, x, y));
            terrain_try_cell(rules->terrain, x, y, cell_make(kind, terrain));
        }
    }
}

bool mazing_would_seal(Rules *rules, Site site, SimTeamId viewer)
{
    RulesWork *work = rules->work;
    cells_settle(rules->lifecycle);
    list_open_ways(rules, viewer);
    if (work->ways.count == 0) {
        return false;
    }
    set_cells_silently(rules, site, CELL_BUILDING);
    bool sealed = false;
    for (uint32_t i = 0; i < work->ways.count && !sealed; i++) {
        const CreepWay *way = &work->ways.items[i];
        sealed = !nav_way_is_open(way->nav, way->from, way->goal, way->radius);
    }
    set_cells_silently(rules, site, CELL_FLOOR);
    terrain_repair(rules->terrain);
    return sealed;
}

bool mazing_allow_sale(Rules *rules, SimTeamId seller)
{
    MazingCreep *mazing_creeps = rules->mazing_creeps.items;
    for (uint32_t i = 0; i < rules->mazing_creeps.count; i++) {
        SimSlot slot = unit_if_alive(rules->core, mazing_creeps[i].ref);
        if (slot && mazing_creeps[i].sales >= rules->defs->rules.mazing.max_sales &&
            team_sees_unit(rules->vision, seller, slot)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < rules->mazing_creeps.count; i++) {
        mazing_creeps[i].sales++;
    }
    return true;
}

void mazing_forget_gone(Rules *rules)
{
    MazingCreep *mazing_creeps = rules->mazing_creeps.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rules->mazing_creeps.count; i++) {
        if (unit_if_alive(rules->core, mazing_creeps[i].ref)) {
            mazing_creeps[kept++] = mazing_creeps[i];
        }
    }
    rules->mazing_creeps.count = kept;
}
