#include "loaded_scene.h"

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

static bool make_scene(BenchScene *scene, const char *name, uint32_t units, Error *err)
{
    if (strcmp(name, "choke") == 0) {
        return make_choke(scene, units ? units : 10000, err);
    }
    if (strcmp(name, "swap") == 0) {
        *scene = scene_swap(units ? units : 10000);
    } else if (strcmp(name, "battle") == 0) {
        *scene = scene_battle(units ? units : 100000, BATTLE_HP);
    } else if (strcmp(name, "effects") == 0) {
        *scene = scene_effects(units ? units : 100000, BATTLE_HP);
    } else if (strcmp(name, "million") == 0) {
        *scene = scene_battle(units ? units : 1000000, BATTLE_HP);
    } else if (strcmp(name, "idle") == 0) {
        *scene = scene_idle(units ? units : 100000);
    } else if (strcmp(name, "order") == 0) {
        *scene = scene_march(units ? units : 10000);
    } else if (strcmp(name, "wall") == 0) {
        *scene = scene_wall(units ? units : 10000, WALL_SECONDS);
    } else {
        return FAIL(err, "there is no scene '%s': try " SCENE_NAMES, name);
    }
    return true;
}

bool loaded_scene_open(LoadedScene *loaded, const char *name, uint32_t units, Error *err)
{
    *loaded = (LoadedScene){.name = name};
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
