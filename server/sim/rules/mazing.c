/* Keeps a way open for creeps that find their own, and keeps players from stalling them. */
#include "rules/work.h"
#include "sim/fog.h"

enum {
    MOST_SAMPLES = 16 /* along each side of a spawning area */
};

/* A body stops short of a goal in a corner by up to this many radii. */
static const float GOAL_SLACK = 1.5f;

bool creep_is_mazing(const SimDefs *defs, SimTypeId type, SimRouteId route)
{
    return route && defs->routes[route].point_count == 1 &&
           sim_behaviour_is_creep(&defs->types[type].behaviour);
}

bool way_is_open(const Grid *grid, Nav *nav, Vec2 from, Vec2 goal, float radius)
{
    Vec2 start, finish;
    if (!cells_are_floor(&grid->map, (int)from.x, (int)from.y) ||
        !cells_are_floor(&grid->map, (int)goal.x, (int)goal.y) ||
        !grid_nearest_fit(grid, from, radius, &start) ||
        !grid_nearest_fit(grid, goal, radius, &finish) ||
        vec2_distance(finish, goal) > GOAL_SLACK * radius) {
        return false;
    }
    nav_prepare(nav, radius);
    return nav_region(nav, start, radius) == nav_region(nav, finish, radius);
}

static void add_way(SimWorld *world, Vec2 from, SimTypeId type, SimRouteId route)
{
    const SimDefs *defs = world->defs;
    if (!creep_is_mazing(defs, type, route)) {
        return;
    }
    Way way = {from, defs->routes[route].points[0], defs->types[type].radius};
    if (way_is_open(&world->grid, world->nav, way.from, way.goal, way.radius)) {
        ARRAY_PUSH(&world->rules.work->ways, way);
    }
}

/* Creeps may appear anywhere in an area. */
static void add_ways(SimWorld *world, SimSpawn spawn, Vec2 area)
{
    if (!creep_is_mazing(world->defs, spawn.type, spawn.route)) {
        return;
    }
    int columns = int_clamp((int)area.x, 1, MOST_SAMPLES),
        rows = int_clamp((int)area.y, 1, MOST_SAMPLES);
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            Vec2 part = cell_centre(x, y);
            Vec2 offset = vec2(part.x * area.x / (float)columns, part.y * area.y / (float)rows);
            add_way(world, vec2_add(spawn.at, offset), spawn.type, spawn.route);
        }
    }
}

/* Those that are open now, for creeps yet to come and for the living ones that the viewer sees. */
static void list_open_ways(SimWorld *world, SimTeamId viewer)
{
    const SimRules *rules = &world->defs->rules;
    world->rules.work->ways.count = 0;
    for (uint32_t i = 0; i < rules->spawner_count; i++) {
        /* A spent spawner stands in for those of its creeps that are hidden. */
        if (!spawner_is_spent(world, i) || world->defs->fog) {
            add_ways(world, rules->spawners[i].spawn, rules->spawners[i].area);
        }
    }
    for (uint32_t i = world->rules.work->next_step; i < rules->step_count; i++) {
        const SimCommand *command = &rules->steps[i].command;
        if (command->kind == SIM_COMMAND_SPAWN) {
            add_ways(world, sim_command_spawn(command), command->area);
        }
    }
    for (uint32_t i = 0; i < world->rules.mazers.count; i++) {
        SimSlot slot = unit_if_alive(world, world->rules.mazers.items[i].ref);
        if (slot && sim_team_sees_unit(world, viewer, slot)) {
            const Unit *unit = &world->units[slot];
            add_way(world, world->bodies[slot].position, unit->type, unit->route);
        }
    }
}

/* Changes the grid and navigation alone: no event is raised, and nobody is moved or told. */
static void pretend(SimWorld *world, Site site, Cell cell)
{
    uint32_t changes = world->grid.changed.count;
    for (int y = site.y; y < site.y + site.side; y++) {
        for (int x = site.x; x < site.x + site.side; x++) {
            grid_set(&world->grid, x, y, cell);
            nav_note_change(world->nav, x, y);
        }
    }
    nav_repair(world->nav);
    world->grid.changed.count = changes;
}

bool mazing_would_seal(SimWorld *world, Site site, SimTeamId viewer)
{
    RulesWork *work = world->rules.work;
    terrain_settle(world);
    list_open_ways(world, viewer);
    if (work->ways.count == 0) {
        return false;
    }
    pretend(world, site, CELL_BUILDING);
    bool sealed = false;
    for (uint32_t i = 0; i < work->ways.count && !sealed; i++) {
        const Way *way = &work->ways.items[i];
        sealed = !way_is_open(&world->grid, world->nav, way->from, way->goal, way->radius);
    }
    pretend(world, site, CELL_FLOOR);
    return sealed;
}

bool mazing_allow_sale(SimWorld *world, SimTeamId seller)
{
    Mazer *mazers = world->rules.mazers.items;
    for (uint32_t i = 0; i < world->rules.mazers.count; i++) {
        SimSlot slot = unit_if_alive(world, mazers[i].ref);
        if (slot && mazers[i].sales >= world->defs->rules.mazing.max_sales &&
            sim_team_sees_unit(world, seller, slot)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < world->rules.mazers.count; i++) {
        mazers[i].sales++;
    }
    return true;
}

void mazing_forget_gone(SimWorld *world)
{
    Mazer *mazers = world->rules.mazers.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->rules.mazers.count; i++) {
        if (unit_if_alive(world, mazers[i].ref)) {
            mazers[kept++] = mazers[i];
        }
    }
    world->rules.mazers.count = kept;
}
