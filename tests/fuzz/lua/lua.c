/* The input is a script. Whatever it does, a match and its saved copy must go on alike. */
#include "fuzz.h"

#include "content/scenario.h"
#include "sim/state.h"
#include "sim/world.h"

#include <stdlib.h>
#include <string.h>

static const char SCENARIO[] =
    "{\"map\": {\"size\": [16, 16]}, \"lua\": \"a.lua\","
    " \"teams\": [{\"name\": \"blue\", \"seats\": 1, \"gold\": 500}, {\"name\": \"red\"}],"
    " \"vars\": {\"score\": {\"of\": \"match\"}, \"xp\": {\"of\": \"seat\"}},"
    " \"statuses\": {\"slow\": {\"duration\": 1}},"
    " \"abilities\": {\"zap\": {\"target\": \"point\", \"steps\": []}},"
    " \"units\": [{\"name\": \"a\", \"type\": \"soldier\", \"team\": \"blue\", \"at\": [3, 3]},"
    "             {\"name\": \"b\", \"type\": \"barracks\", \"team\": \"red\", \"at\": [9, 9]}],"
    " \"on\": [{\"event\": \"every\", \"interval\": 0, \"units\": {\"name\": \"a\"},"
    "           \"steps\": [{\"do\": \"call\", \"function\": \"f\"}]}]}";

static SimWorld *saved_copy(const SimWorld *world)
{
    Error err;
    ByteWriter save = {0};
    sim_world_save(world, &save);
    SimWorld *copy =
        sim_world_load(sim_defs(world), &(ByteReader){save.data, save.size, false}, &err);
    writer_free(&save);
    return copy;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const ScenarioFile files[] = {{"a.json", SCENARIO, strlen(SCENARIO)}, {"a.lua", data, size}};
    Error err = {""};
    Scenario *scenario =
        scenario_load("a.json", &(ScenarioOptions){.files = files, .file_count = 2}, &err);
    if (!scenario) {
        if (!err.text[0] || strchr(err.text, '\n')) {
            abort();
        }
        return 0;
    }
    SimWorld *world = sim_world_create(scenario_defs(scenario), 0, &err);
    for (int tick = 0; tick < 3; tick++) {
        SimWorld *copy = saved_copy(world);
        if (!copy) {
            abort();
        }
        sim_world_tick(world, NULL, 0, NULL);
        sim_world_tick(copy, NULL, 0, NULL);
        if (sim_world_hash(world) != sim_world_hash(copy)) {
            abort();
        }
        sim_world_destroy(copy);
    }
    sim_world_destroy(world);
    scenario_free(scenario);
    return 0;
}
