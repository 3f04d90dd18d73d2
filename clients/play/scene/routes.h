#pragma once

#include "camera.h"
#include "draw/canvas.h"

/* The creeps' lanes as roads, and other routes as dashes. */
void routes_draw(Canvas *canvas, const Game *game, const Camera *camera);
