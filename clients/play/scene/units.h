/* A unit's look follows from what its type can do, so any scenario can be played without art. */
#pragma once

#include "game/selection.h"
#include "scene/effects.h"

/* Returns how many were in view. */
uint32_t units_draw(Canvas *canvas, const Game *game, const Camera *camera, const Effects *effects,
                    const UnitSelection *selection);

/* One of that type, about `reach` pixels to each side, for a button or a preview. */
void units_draw_portrait(Canvas *canvas, const Game *game, const MusterType *type, Vec2 centre,
                         float reach, Colour colour);
