/* A world made from scenario text, for tests to drive and look at. A failure fails the test. */
#pragma once

#include "common/memory.h"
#include "content/scenario.h"
#include "sim/world.h"

typedef struct Scene {
    Scenario *scenario;
    SimWorld *world;
    const Executor *executor;   /* NULL unless the test sets it */
    ARRAY(SimEvent) events;     /* every one so far, from tick 0 */
    ARRAY(SimCommand) commands; /* for the next tick */
    struct Scene *next;
} Scene;

/* Single quotes stand for double ones. It lasts until the test ends, or until scene_close. */
PRINTF_LIKE(1, 2) Scene *scene_open(const char *format, ...);
/* The same from a file or a demo, as scenario_load takes them. */
Scene *scene_load(const char *path, const ScenarioOptions *options);
void scene_close(Scene *scene);

void scene_tick(Scene *scene);
void scene_run(Scene *scene, double seconds);

/* Queues a command for the next tick, from the script's all-powerful seat, to units of a name. */
void scene_command(Scene *scene, const char *name, SimCommand command);

/* The first unit of a name, which must exist. */
SimUnitView scene_unit(const Scene *scene, const char *name);

/* Every unit of a name, or all for NULL. Returns how many there are, and writes what fits. */
size_t scene_units(const Scene *scene, const char *name, SimUnitView *units, size_t capacity);

const char *scene_state(const Scene *scene, SimUnitView unit);

/* Events of a kind so far, about one unit or, for zero, any. */
size_t scene_count_events(const Scene *scene, SimEventKind kind, SimUnitId unit);
