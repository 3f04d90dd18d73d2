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
    ARRAY_PUSH(&rules->work->ways, way);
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

/* For creeps yet to come and for the living ones that the viewer sees. */
static void list_ways(Rules *rules, SimTeamId viewer)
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

static bool is_open(const CreepWay *way)
{
    return nav_way_is_open(way->nav, way->from, way->goal, way->radius);
}

static void drop_closed_ways(RulesWork *work)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < work->ways.count; i++) {
        if (is_open(&work->ways.items[i])) {
            work->ways.items[kept++] = work->ways.items[i];
        }
    }
    work->ways.count = kept;
}

static bool site_closes_a_way(Rules *rules, Site site)
{
    CellValueList cells = {0};
    for (int i = 0; i < site.side * site.side; i++) {
        int x = site.x + i % site.side, y = site.y + i / site.side;
        unsigned terrain = cell_terrain(cells_at(&rules->terrain->grid.map, x, y));
        ARRAY_PUSH(&cells, (CellValue){x, y, cell_make(CELL_BUILDING, terrain)});
    }
    terrain_try_cells(rules->terrain, &cells);
    bool closes = false;
    for (uint32_t i = 0; i < rules->work->ways.count && !closes; i++) {
        closes = !is_open(&rules->work->ways.items[i]);
    }
    terrain_restore_cells(rules->terrain, &cells);
    free(cells.items);
    return closes;
}

/* It is judged on the map as the viewer knows it, or a refusal would tell what fog hides. */
bool mazing_would_seal(Rules *rules, Site site, SimTeamId viewer)
{
    cells_settle(rules->lifecycle);
    list_ways(rules, viewer);
    if (rules->work->ways.count == 0) {
        return false;
    }
    CellValueList mistakes = {0};
    team_list_mistakes(rules->vision, viewer, &mistakes);
    terrain_try_cells(rules->terrain, &mistakes);
    drop_closed_ways(rules->work);
    bool sealed = rules->work->ways.count > 0 && site_closes_a_way(rules, site);
    terrain_restore_cells(rules->terrain, &mistakes);
    free(mistakes.items);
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
