/* Small scenes in which much happens, with enough units that each phase is split among workers. */
#pragma once

#include "scenes/scene.h"
#include "sim/event.h"

typedef struct BusyScene {
    const char *name;
    BenchScene (*make)(void);
    uint32_t seconds;
    SimEventKind expected; /* without one of these, the scene is not testing what it is for */
} BusyScene;

extern const BusyScene busy_scenes[];
extern const size_t busy_scene_count;
