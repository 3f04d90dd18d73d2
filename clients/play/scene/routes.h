#pragma once

#include "draw/canvas.h"
#include "game/camera.h"

/* The creeps' lanes as roads, and other routes as dashes. */
void routes_draw(Canvas *canvas, const Game *game, const Camera *camera);
