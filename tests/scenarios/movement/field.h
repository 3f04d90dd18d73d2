/* Maps drawn in code, and what every movement test watches for. */
#pragma once

#include "common/integer.h"
#include "support/units.h"

#include <criterion/criterion.h>

typedef struct Field {
    int width, height;
    char cells[128][128];
} Field;

Field field_open(int width, int height);
void field_fill(Field *field, int x, int y, int width, int height, char letter);

/* A scene on the field with teams "blue" and "red". The rest gives the scenario's other keys. */
PRINTF_LIKE(2, 3) Scene *field_scene(const Field *field, const char *format, ...);

void order_queued(Scene *scene, const char *name, SimCommandKind kind, float x, float y);
/* An order of its own to each unit of the name, so that they are no group. */
void order_each(Scene *scene, const char *name, float x, float y);

/* One tick, after which no body may overlap a closed cell. */
void step(Scene *scene);

/* Steps until no unit has an order left, which must be within the time. Returns the seconds. */
double run_until_done(Scene *scene, double most_seconds);

/* Steps until nothing has moved for a second, within the time; then nothing may move again. */
void run_until_still(Scene *scene, double most_seconds);

/* From a point to the farthest unit of a name. */
float farthest_from(const Scene *scene, const char *name, float x, float y);

/* The least gap between two bodies; negative if they overlap. */
float narrowest_gap(const Scene *scene);
