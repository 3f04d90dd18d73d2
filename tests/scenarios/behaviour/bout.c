#include "bout.h"

static const char *or_nothing(const char *text)
{
    return text ? text : "";
}

Scene *bout_open(Bout bout)
{
    return scene_open("{'seed':%u,'map':{'%s':[%s]},"
                      "'teams':[{'name':'blue','seats':1,'lives':20,'gold':100},{'name':'red'}],"
                      "'types':{" BOUT_TYPES "%s},'routes':{%s},'units':[%s],'script':[%s],%s}",
                      bout.seed, bout.rows ? "rows" : "size", bout.rows ? bout.rows : "60,40",
                      or_nothing(bout.types), or_nothing(bout.routes), or_nothing(bout.units),
                      or_nothing(bout.script), or_nothing(bout.more));
}

SimUnitId id_of(const Scene *scene, const char *name)
{
    return scene_unit(scene, name).id;
}

Vec2 place_of(const Scene *scene, const char *name)
{
    return scene_unit(scene, name).position;
}

float distance_between(const Scene *scene, const char *a, const char *b)
{
    return vec2_distance(place_of(scene, a), place_of(scene, b));
}

const char *state_of(const Scene *scene, const char *name)
{
    return scene_state(scene, scene_unit(scene, name));
}

bool is_in(const Scene *scene, const char *name, const char *state)
{
    return strcmp(state_of(scene, name), state) == 0;
}

int32_t hp_of(const Scene *scene, const char *name)
{
    return scene_unit(scene, name).hp;
}

size_t count_of(const Scene *scene, const char *name)
{
    return scene_units(scene, name, NULL, 0);
}

uint32_t now(const Scene *scene)
{
    return sim_tick(scene->world);
}

uint32_t event_tick(const Scene *scene, SimEventKind kind, SimUnitId unit, size_t nth)
{
    for (uint32_t i = 0; i < scene->events.count; i++) {
        const SimEvent *event = &scene->events.items[i];
        if (event->kind == kind && event->unit == unit && nth-- == 0) {
            return event->tick;
        }
    }
    cr_assert_fail("unit %u has too few %s events", unit, sim_event_name(kind));
    return 0;
}

void run_to_tick(Scene *scene, uint32_t tick)
{
    while (now(scene) < tick) {
        scene_tick(scene);
    }
}

void order_to(Scene *scene, const char *name, SimCommandKind kind, float x, float y)
{
    scene_command(scene, name, (SimCommand){.kind = kind, .point = vec2(x, y)});
}

void order_at(Scene *scene, const char *name, SimCommandKind kind, const char *target)
{
    scene_command(scene, name, (SimCommand){.kind = kind, .target = id_of(scene, target)});
}

void order_plain(Scene *scene, const char *name, SimCommandKind kind, int32_t value)
{
    scene_command(scene, name, (SimCommand){.kind = kind, .value = value});
}

void set_cell(Scene *scene, int x, int y, Cell cell)
{
    SimCommand command = {.kind = SIM_COMMAND_SET_CELL, .point = cell_centre(x, y), .value = cell};
    scene_command(scene, NULL, command);
}

void spawn_at(Scene *scene, const char *name, const char *type, SimTeamId team, float x, float y)
{
    SimCommand command = {
        .kind = SIM_COMMAND_SPAWN, .point = vec2(x, y), .subject_team = team, .value = 1};
    const SimDefs *defs = sim_defs(scene->world);
    while (strcmp(defs->types[command.type].name, type) != 0) {
        cr_assert_lt(++command.type, defs->type_count, "there is no type %s", type);
    }
    scene_command(scene, name, command);
}
