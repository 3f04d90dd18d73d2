#pragma once

#include "draw/canvas.h"
#include "game/camera.h"

/* Names the buildings that have a description but no weapon or cost, since those look alike. */
void labels_draw(Canvas *canvas, const Game *game, const Camera *camera);

/* Small text on the map, with a shadow. It is left out when the camera is far. */
void label_draw(Canvas *canvas, const Camera *camera, Vec2 pixel, Colour colour, const char *name);
