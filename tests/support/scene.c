#include "support/scene.h"

#include "sim/brains.h"

#include <criterion/criterion.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Keeps open scenes reachable, so that only what the simulation loses counts as a leak. */
static Scene *open_scenes;

static void keep_events(Scene *scene)
{
    size_t count;
    const SimEvent *events = sim_events(scene->world, &count);
    for (size_t i = 0; i < count; i++) {
        ARRAY_PUSH(&scene->events, events[i]);
    }
}

static Scene *start(Scenario *scenario)
{
    Error err;
    Scene *scene = memory_alloc(1, sizeof *scene);
    scene->next = open_scenes;
    open_scenes = scene;
    scene->scenario = scenario;
    scene->world = sim_world_create(scenario_defs(scenario), 0, &err);
    cr_assert_not_null(scene->world, "%s", err.text);
    keep_events(scene);
    return scene;
}

Scene *scene_open(const char *format, ...)
{
    char *text;
    va_list args;
    va_start(args, format);
    int length = vasprintf(&text, format, args);
    va_end(args);
    cr_assert_geq(length, 0);
    for (char *quote = text; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }

    Error err;
    Scenario *scenario = scenario_parse(text, &err);
    free(text);
    cr_assert_not_null(scenario, "%s", err.text);
    return start(scenario);
}

Scene *scene_load(const char *path, const ScenarioOptions *options)
{
    Error err;
    Scenario *scenario = scenario_load(path, options, &err);
    cr_assert_not_null(scenario, "%s", err.text);
    return start(scenario);
}

void scene_close(Scene *scene)
{
    Scene **link = &open_scenes;
    while (*link != scene) {
        link = &(*link)->next;
    }
    *link = scene->next;
    sim_world_destroy(scene->world);
    scenario_free(scene->scenario);
    free(scene->events.items);
    free(scene->commands.items);
    free(scene);
}

void scene_tick(Scene *scene)
{
    sim_world_tick(scene->world, scene->commands.items, scene->commands.count, scene->executor);
    scene->commands.count = 0;
    keep_events(scene);
}

void scene_run(Scene *scene, double seconds)
{
    for (long left = lround(seconds * sim_defs(scene->world)->tick_rate); left > 0; left--) {
        scene_tick(scene);
    }
}

static SimNameId name_id(const Scene *scene, const char *name)
{
    const SimDefs *defs = sim_defs(scene->world);
    for (SimNameId id = 1; id < defs->name_count; id++) {
        if (strcmp(defs->names[id], name) == 0) {
            return id;
        }
    }
    cr_assert_fail("no unit is named %s", name);
    return 0;
}

void scene_command(Scene *scene, const char *name, SimCommand command)
{
    command.team = SIM_NO_TEAM;
    command.name = name ? name_id(scene, name) : 0;
    ARRAY_PUSH(&scene->commands, command);
}

size_t scene_units(const Scene *scene, const char *name, SimUnitView *units, size_t capacity)
{
    SimNameId wanted = name ? name_id(scene, name) : 0;
    size_t count = 0;
    for (SimSlot slot = 1; slot < sim_slot_end(scene->world); slot++) {
        SimUnitView view;
        if (sim_unit_view(scene->world, slot, &view) && (!name || view.name == wanted)) {
            if (count < capacity) {
                units[count] = view;
            }
            count++;
        }
    }
    return count;
}

SimUnitView scene_unit(const Scene *scene, const char *name)
{
    SimUnitView view = {0};
    if (scene_units(scene, name, &view, 1) == 0) {
        cr_assert_fail("%s is gone at tick %u", name, sim_tick(scene->world));
    }
    return view;
}

const char *scene_state(const Scene *scene, SimUnitView unit)
{
    return sim_state_name(&sim_defs(scene->world)->types[unit.type], unit.state);
}

size_t scene_count_events(const Scene *scene, SimEventKind kind, SimUnitId unit)
{
    size_t count = 0;
    for (uint32_t i = 0; i < scene->events.count; i++) {
        const SimEvent *event = &scene->events.items[i];
        count += event->kind == kind && (!unit || event->unit == unit);
    }
    return count;
}
