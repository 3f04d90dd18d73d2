#pragma once

#include "draw/canvas.h"
#include "game/camera.h"

/* Unarmed buildings look alike, so it names those that are constructed, or described and free. */
void labels_draw(Canvas *canvas, const Game *game, const Camera *camera);

/* Small text on the map, with a shadow. It is left out when the camera is far. */
void label_draw(Canvas *canvas, const Camera *camera, Vec2 pixel, Colour colour, const char *name);
