#include "support/units.h"

#include "sim/state.h"

#include <string.h>

SimTypeId type_id(const Scene *scene, const char *name)
{
    const SimDefs *defs = sim_defs(scene->world);
    SimTypeId id = 0;
    while (id < defs->type_count && strcmp(defs->types[id].name, name) != 0) {
        id++;
    }
    cr_assert_lt(id, defs->type_count, "no type is named %s", name);
    return id;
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
    cr_assert_fail("unit %u has too few %s events", unit, event_info(kind)->name);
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
    command.type = type_id(scene, type);
    scene_command(scene, name, command);
}

void save_and_load(Scene *scene)
{
    ByteWriter saved = {0};
    Error err;
    sim_world_save(scene->world, &saved);
    ByteReader reader = reader_over(saved.data, saved.size);
    SimWorld *loaded = sim_world_load(sim_defs(scene->world), &reader, &err);
    cr_assert_not_null(loaded, "%s", err.text);
    writer_free(&saved);
    sim_world_destroy(scene->world);
    scene->world = loaded;
}
