/* The library's demos, each with its description and a picture of its map. */
#pragma once

#include "draw/canvas.h"

enum {
    MAX_DEMOS = 9
};

typedef struct Demo {
    const char *name;
    char description[512];
    SDL_Texture *picture; /* may be NULL */
    Vec2 size;            /* of its map */
} Demo;

/* Zero is empty. */
typedef struct DemoList {
    Demo items[MAX_DEMOS];
    int count, described;
} DemoList;

/* Lists the names at once, and then loads one demo at each call, so that no frame is long. */
void demos_update(DemoList *demos, Canvas *canvas);
void demos_free(DemoList *demos);
