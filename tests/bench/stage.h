/* The scenes by name, at the sizes that are benchmarked, loaded and ready to run. */
#pragma once

#include "content/scenario.h"
#include "scenes/scene.h"

#define MOVINGAI_DIR MUSTER_DATA_DIR "/movingai"
#define STAGE_NO_DATA "needs the Moving AI maps in ../shared/data/movingai"
#define STAGE_NAMES "swap, choke, battle, million, idle, order or wall"

typedef struct Stage {
    const char *name;
    BenchScene scene;
    Scenario *scenario;
} Stage;

/* `units` is zero for the scene's usual size. */
bool stage_open(Stage *stage, const char *name, uint32_t units, Error *err);
void stage_close(Stage *stage);

const CellMap *stage_map(const Stage *stage);

bool stage_has_data(void);
/* A map file alone, as a scenario with no teams. */
Scenario *stage_load_map(const char *path, Error *err);
