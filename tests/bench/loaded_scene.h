/* The scenes by name, at the sizes that are benchmarked, loaded and ready to run. */
#pragma once

#include "content/scenario.h"
#include "scenes/scene.h"

#define MOVINGAI_DIR MUSTER_DATA_DIR "/movingai"
#define NO_MAP_DATA "needs the Moving AI maps in ../shared/data/movingai"
#define SCENE_NAMES "swap, choke, battle, effects, million, idle, order or wall"

typedef struct LoadedScene {
    const char *name;
    BenchScene scene;
    Scenario *scenario;
} LoadedScene;

/* `units` is zero for the scene's usual size. */
bool loaded_scene_open(LoadedScene *loaded, const char *name, uint32_t units, Error *err);
void loaded_scene_close(LoadedScene *loaded);

const CellMap *loaded_scene_map(const LoadedScene *loaded);

bool has_map_data(void);
/* A map file alone, as a scenario with no teams. */
Scenario *load_bare_map(const char *path, Error *err);
