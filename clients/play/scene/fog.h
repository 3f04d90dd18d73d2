#pragma once

#include "draw/canvas.h"
#include "game/game.h"

enum {
    FOG_SAMPLES = 256
};

/* The fog over one part of the map, sampled coarsely if that is large. */
typedef struct FogLayer {
    SDL_Texture *texture;
    uint8_t darkness[FOG_SAMPLES + 2][FOG_SAMPLES + 2];
    Colour pixels[FOG_SAMPLES][FOG_SAMPLES];
} FogLayer;

/* `area` is whole cells of the map. Draws nothing in a match without fog. */
void fog_draw(FogLayer *layer, Canvas *canvas, const Game *game, Rect area, Rect to);
void fog_free(FogLayer *layer);
