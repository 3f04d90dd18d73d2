/* What a test asks of a scene's units and does to them, by their names. */
#pragma once

#include "support/scene.h"

#include <criterion/criterion.h>

SimTypeId type_id(const Scene *scene, const char *name);
SimUnitId id_of(const Scene *scene, const char *name);
Vec2 place_of(const Scene *scene, const char *name);
float distance_between(const Scene *scene, const char *a, const char *b);
const char *state_of(const Scene *scene, const char *name);
bool is_in(const Scene *scene, const char *name, const char *state);
int32_t hp_of(const Scene *scene, const char *name);
size_t count_of(const Scene *scene, const char *name);
uint32_t now(const Scene *scene);

/* The tick of a unit's nth event of a kind, from zero. The test fails if there is none. */
uint32_t event_tick(const Scene *scene, SimEventKind kind, SimUnitId unit, size_t nth);

void run_to_tick(Scene *scene, uint32_t tick);

/* Replaces the scene's world with a copy that has been through a save. */
void save_and_load(Scene *scene);

/* These take effect in the next tick. */
void order_to(Scene *scene, const char *name, SimCommandKind kind, float x, float y);
void order_at(Scene *scene, const char *name, SimCommandKind kind, const char *target);
void order_plain(Scene *scene, const char *name, SimCommandKind kind, int32_t value);
void set_cell(Scene *scene, int x, int y, Cell cell);
void spawn_at(Scene *scene, const char *name, const char *type, SimTeamId team, float x, float y);

/* Ticks until the condition holds, and fails the test if it does not within that many seconds. */
#define RUN_UNTIL(scene, seconds, condition)                                      \
    for (uint32_t deadline = now(scene) + (uint32_t)((seconds)*30); !(condition); \
         scene_tick(scene)) {                                                     \
        cr_assert_lt(now(scene), deadline, "still not so: %s", #condition);       \
    }

/* Ticks for that many seconds, and fails the test after any tick that breaks the condition. */
#define RUN_WHILE(scene, seconds, condition)                                                  \
    for (uint32_t deadline = now(scene) + (uint32_t)((seconds)*30); now(scene) < deadline;) { \
        scene_tick(scene);                                                                    \
        if (!(condition)) {                                                                   \
            cr_assert_fail("at tick %u, not so: %s", now(scene), #condition);                 \
        }                                                                                     \
    }

#define ASSERT_STATE(scene, name, state) cr_assert_str_eq(state_of(scene, name), state)
#define ASSERT_TARGET(scene, name, other) \
    cr_assert_eq(scene_unit(scene, name).target, id_of(scene, other))
#define ASSERT_NEAR(actual, expected, tolerance)                                               \
    cr_assert(fabs((double)(actual) - (expected)) <= (tolerance), "%s is %g, not %g", #actual, \
              (double)(actual), (double)(expected))
#define ASSERT_EQ(actual, expected) ASSERT_NEAR(actual, expected, 0)
