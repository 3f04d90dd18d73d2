#include "recording.h"

#include "sim/state.h"
#include "store/recorder.h"
#include "support/files.h"

#include <criterion/criterion.h>

static Scene *open_yard(const char *types)
{
    return scene_open(
        "{'fog': true, 'map': {'size': [60, 30]}, 'teams': [{'name': 'a'}, {'name': 'b'}],"
        " 'types': {%s, 'post': {'base': 'dummy', 'hp': 100000}}, 'units': ["
        "  {'name': 'runner', 'type': 'runner', 'team': 'a', 'at': [5, 5]},"
        "  {'type': 'soldier', 'team': 'a', 'count': 3, 'area': [44, 24, 3, 3]},"
        "  {'type': 'post', 'team': 'b', 'at': [50, 25]}]}",
        types);
}

static size_t commands_for(uint32_t tick, const SimUnitId *runner, SimCommand *commands)
{
    size_t count = 0;
    if (tick % 40 == 0) {
        SimCommand move = sim_command(SIM_COMMAND_MOVE);
        move.units = runner;
        move.unit_count = 1;
        move.point = vec2(tick % 80 ? 25 : 2, (float)(tick % 13) + 2);
        commands[count++] = move;
    }
    if (tick == WALL_TICK) {
        commands[count] = sim_command(SIM_COMMAND_SET_CELL);
        commands[count++].value = CELL_WALL;
    }
    return count;
}

static Scene *reload(Scene *old, Recorder *recorder)
{
    Error err;
    Scene *scene = open_yard("'new': {'base': 'dummy'}, 'runner': {'base': 'dummy', 'speed': 9}");
    sim_world_destroy(scene->world);
    scene->world = sim_world_redefine(old->world, scenario_defs(scene->scenario), &err);
    cr_assert(scene->world && recorder_reload(recorder, scene->scenario, scene->world, &err), "%s",
              err.text);
    scene_close(old);
    return scene;
}

static size_t count_hits(const SimWorld *world)
{
    size_t count, hits = 0;
    const SimEvent *events = sim_events(world, &count);
    for (size_t i = 0; i < count; i++) {
        hits += events[i].kind == SIM_EVENT_HIT;
    }
    return hits;
}

const Recording *record_match(uint32_t unrecorded_tick)
{
    static Recording recording;
    Error err;
    Scene *scene = open_yard("'runner': {'base': 'dummy'}");
    sim_world_destroy(scene->world);
    scene->world = sim_world_create(scenario_defs(scene->scenario), 0x5ec7e7, &err);

    recording = (Recording){temp_path("yard.replay"), scene_unit(scene, "runner").id, {{5, 5}}, 0};
    Recorder *recorder = recorder_create(recording.path, scene->scenario, scene->world, &err);
    cr_assert(recorder, "%s", err.text);
    for (uint32_t tick = 1; tick <= RECORDED_TICKS; tick++) {
        SimCommand commands[2];
        size_t count = commands_for(tick, &recording.runner, commands);
        sim_world_tick(scene->world, commands, count, NULL);
        if (!recorder_tick(recorder, scene->world, commands, tick == unrecorded_tick ? 0 : count,
                           &err)) {
            cr_assert_fail("%s", err.text);
        }
        recording.places[tick] = scene_unit(scene, "runner").position;
        recording.hits += count_hits(scene->world);
        scene = tick == RELOAD_TICK ? reload(scene, recorder) : scene;
    }
    cr_assert(recorder_close(recorder, scene->world, &err), "%s", err.text);
    return &recording;
}
