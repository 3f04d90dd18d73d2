/* Scenes that are drawn once, and then played in several directions and with several seeds. */
#pragma once

#include "common/integer.h"
#include "support/units.h"

enum {
    SIDE = 64,
    VARIANTS = 4
};

#define EACH_VARIANT(variant) for (int(variant) = 0; (variant) < VARIANTS; (variant)++)

/* Begins an open map. `types` is JSON without its braces, and may be empty. */
void layout_begin(int variant, const char *types);
void fill(int x, int y, int width, int height, char letter);
void place(const char *team, const char *name, const char *type, float x, float y);
void place_group(const char *team, const char *name, const char *type, int count, int x, int y,
                 int width, int height);
/* `more` is other top-level keys. The teams are blue, which has gold, and red. */
Scene *layout_open(const char *more);

/* From the drawing's coordinates to the map's, and back. */
Vec2 turned(float x, float y);
Vec2 drawn(Vec2 point);

void send_to_point(Scene *scene, const char *name, SimCommandKind kind, float x, float y);

typedef struct Activity {
    int hitters;    /* different units of the name that hit something */
    float farthest; /* that any of them walked */
    double overlap; /* the worst, of all units, as the benchmarks count it */
} Activity;

/* Runs the scene for that long, and says what the units of a name did meanwhile. */
Activity watch(Scene *scene, const char *name, double seconds);
