/* A status, as its colour, name and stacks on a small panel. */
#pragma once

#include "draw/text.h"
#include "game/rules.h"

enum {
    CHIP_HEIGHT = 22
};

/* `at` is the left end of its middle line. Returns its width, also when not `visible`. */
float chip_draw(Canvas *canvas, const Game *game, Vec2 at, MusterValue status, bool visible);
