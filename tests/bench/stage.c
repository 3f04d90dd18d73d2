#include "stage.h"

#include <string.h>
#include <unistd.h>

enum {
    BATTLE_HP = 1000,
    WALL_SECONDS = 5
};

bool stage_has_data(void)
{
    return access(MOVINGAI_DIR, R_OK) == 0;
}

Scenario *stage_load_map(const char *path, Error *err)
{
    return scenario_load(path, &(ScenarioOptions){.allow_bare_map = true}, err);
}

static bool make_choke(BenchScene *scene, uint32_t units, Error *err)
{
    if (!stage_has_data()) {
        return FAIL(err, "choke " STAGE_NO_DATA);
    }
    Scenario *map = stage_load_map(MOVINGAI_DIR "/Aftershock.map", err);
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
    } else if (strcmp(name, "million") == 0) {
        *scene = scene_battle(units ? units : 1000000, BATTLE_HP);
    } else if (strcmp(name, "idle") == 0) {
        *scene = scene_idle(units ? units : 100000);
    } else if (strcmp(name, "order") == 0) {
        *scene = scene_march(units ? units : 10000);
    } else if (strcmp(name, "wall") == 0) {
        *scene = scene_wall(units ? units : 10000, WALL_SECONDS);
    } else {
        return FAIL(err, "there is no scene '%s': try " STAGE_NAMES, name);
    }
    return true;
}

bool stage_open(Stage *stage, const char *name, uint32_t units, Error *err)
{
    *stage = (Stage){.name = name};
    if (!make_scene(&stage->scene, name, units, err)) {
        return false;
    }
    stage->scenario = scenario_parse((const char *)stage->scene.text.data, err);
    if (!stage->scenario) {
        error_add_context(err, "scene %s", name);
        scene_free(&stage->scene);
    }
    return stage->scenario != NULL;
}

void stage_close(Stage *stage)
{
    if (stage->scenario) {
        scenario_free(stage->scenario);
        stage->scenario = NULL;
    }
    scene_free(&stage->scene);
}

const CellMap *stage_map(const Stage *stage)
{
    return &scenario_defs(stage->scenario)->map;
}
