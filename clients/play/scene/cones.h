/* Where units that cannot see all round them are looking. */
#pragma once

#include "draw/canvas.h"
#include "game/camera.h"

void cones_draw(Canvas *canvas, const Game *game, const Camera *camera);
