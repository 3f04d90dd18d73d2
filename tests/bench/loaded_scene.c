#include "loaded_scene.h"

#include "scenes/cliffs.h"
#include "scenes/random.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum {
    BATTLE_HP = 1000,
    WALL_SECONDS = 5
};

bool has_map_data(void)
{
    return access(MOVINGAI_DIR, R_OK) == 0;
}

Scenario *load_bare_map(const char *path, Error *err)
{
    return scenario_load(path, &(ScenarioOptions){.allow_bare_map = true}, err);
}

static bool make_choke(BenchScene *scene, uint32_t units, Error *err)
{
    if (!has_map_data()) {
        return FAIL(err, "choke " NO_MAP_DATA);
    }
    Scenario *map = load_bare_map(MOVINGAI_DIR "/Aftershock.map", err);
    if (!map) {
        return false;
    }
    *scene = scene_choke(&scenario_defs(map)->map, units);
    scenario_free(map);
    return true;
}

static BenchScene make_battle(uint32_t units)
{
    return scene_battle(units, BATTLE_HP);
}

static BenchScene make_effects(uint32_t units)
{
    return scene_effects(units, BATTLE_HP);
}

static BenchScene make_fog(uint32_t units)
{
    return scene_under_fog(make_battle(units));
}

static BenchScene make_wall(uint32_t units)
{
    return scene_wall(units, WALL_SECONDS);
}

const NamedScene named_scenes[] = {
    {"swap", scene_swap, 10000, false},
    {"battle", make_battle, 100000, false},
    {"effects", make_effects, 100000, false},
    {"fog", make_fog, 100000, false},
    {"million", make_battle, 1000000, false},
    {"idle", scene_idle, 100000, false},
    {"order", scene_march, 10000, true},
    {"wall", make_wall, 10000, true},
    {"horde", scene_horde, 10000, true},
    {"far-sight", scene_far_sight, 10000, true},
    {"river", scene_river, 4000, true},
    {"hunt", scene_hunt, 10000, true},
    {"heaps", scene_heaps, 10000, true},
    {"many-cells", scene_many_cells, 65025, true},
    {"herds", scene_herds, 10000, true},
    {"volleys", scene_volleys, 10000, true},
    {"lanes", scene_lanes, 10000, true},
    {"hoppers", scene_hoppers, 10000, true},
    {0},
};

static bool make_scene(BenchScene *scene, const char *name, uint32_t units, Error *err)
{
    if (strcmp(name, "choke") == 0) {
        return make_choke(scene, units ? units : 10000, err);
    }
    unsigned seed;
    char extra;
    if (sscanf(name, RANDOM_SCENE "%u%c", &seed, &extra) == 1) {
        *scene = scene_random(seed, units ? units : 10000);
        return true;
    }
    for (const NamedScene *named = named_scenes; named->name; named++) {
        if (strcmp(name, named->name) == 0) {
            *scene = named->make(units ? units : named->usual_size);
            return true;
        }
    }
    return FAIL(err, "there is no scene '%s': --help lists them", name);
}

static bool open_file(LoadedScene *loaded, Error *err)
{
    loaded->scenario = scenario_load(loaded->name, NULL, err);
    const SimDefs *defs = loaded->scenario ? scenario_defs(loaded->scenario) : NULL;
    for (uint32_t i = 0; defs && i < defs->placement_count; i++) {
        loaded->scene.unit_count += defs->placements[i].count;
    }
    return defs != NULL;
}

bool loaded_scene_open(LoadedScene *loaded, const char *name, uint32_t units, Error *err)
{
    *loaded = (LoadedScene){.name = name};
    if (strchr(name, '.')) {
        return open_file(loaded, err);
    }
    if (!make_scene(&loaded->scene, name, units, err)) {
        return false;
    }
    loaded->scenario = scenario_parse((const char *)loaded->scene.text.data, err);
    if (!loaded->scenario) {
        error_add_context(err, "scene %s", name);
        scene_free(&loaded->scene);
    }
    return loaded->scenario != NULL;
}

void loaded_scene_close(LoadedScene *loaded)
{
    if (loaded->scenario) {
        scenario_free(loaded->scenario);
        loaded->scenario = NULL;
    }
    scene_free(&loaded->scene);
}

const CellMap *loaded_scene_map(const LoadedScene *loaded)
{
    return &scenario_defs(loaded->scenario)->map;
}
