/* A short match with commands and a live reload, recorded for the tests to read. */
#pragma once

#include "support/scene.h"

enum {
    RECORDED_TICKS = 601,
    RELOAD_TICK = 451,
    WALL_TICK = 200, /* cell (0, 0) closes */
    RUNNER_ORDERS = RECORDED_TICKS / 40
};

typedef struct Recording {
    const char *path;
    SimUnitId runner;
    Vec2 places[RECORDED_TICKS + 1]; /* the runner's */
    size_t hits;
} Recording;

/* At `unrecorded_tick`, unless it is zero, the world gets a command that the recorder does not. */
const Recording *record_match(uint32_t unrecorded_tick);
