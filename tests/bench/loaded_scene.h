/* The scenes by name, at the sizes that are benchmarked, loaded and ready to run. */
#pragma once

#include "content/scenario.h"
#include "scenes/scene.h"

#define MOVINGAI_DIR MUSTER_DATA_DIR "/movingai"
#define NO_MAP_DATA "needs the Moving AI maps in ../shared/data/movingai"
#define RANDOM_SCENE "random-" /* and its seed */

typedef struct NamedScene {
    const char *name;
    BenchScene (*make)(uint32_t size);
    uint32_t usual_size;
    bool is_cliff; /* it is to cost about as much as swap */
} NamedScene;

/* All but choke, which needs a map. It ends with a row that has no name. */
extern const NamedScene named_scenes[];

typedef struct LoadedScene {
    const char *name;
    BenchScene scene;
    Scenario *scenario;
} LoadedScene;

/* `units` is zero for the scene's usual size. A name with a dot in it is a scenario file. */
bool loaded_scene_open(LoadedScene *loaded, const char *name, uint32_t units, Error *err);
void loaded_scene_close(LoadedScene *loaded);

const CellMap *loaded_scene_map(const LoadedScene *loaded);

bool has_map_data(void);
/* A map file alone, as a scenario with no teams. */
Scenario *load_bare_map(const char *path, Error *err);
