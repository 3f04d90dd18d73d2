/* A small panel that says what the pointer is on. */
#pragma once

#include "draw/text.h"

/* Empty texts are left out. */
typedef struct Tooltip {
    const char *title;
    Colour colour; /* of the title */
    const char *description, *figures;
} Tooltip;

Vec2 tooltip_size(Canvas *canvas, const Tooltip *tip);
/* `corner` is its top left. It is kept within the window. */
void tooltip_draw(Canvas *canvas, const Tooltip *tip, Vec2 corner);
