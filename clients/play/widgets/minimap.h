#pragma once

#include "scene/fog.h"
#include "scene/terrain.h"

enum {
    MINIMAP_SIDE = 190,
    HUD_MARGIN = 10
};

typedef struct Minimap {
    Rect place;  /* empty while the window shows the whole map */
    float scale; /* pixels a cell */
    FogLayer fog;
    SDL_Texture *dots;
    Colour pixels[MINIMAP_SIDE + 1][MINIMAP_SIDE + 1];
} Minimap;

void minimap_update(Minimap *minimap, const Game *game, const Camera *camera);
void minimap_draw(Minimap *minimap, Canvas *canvas, const Game *game, const Camera *camera,
                  const TerrainView *terrain);
Vec2 minimap_to_map(const Minimap *minimap, Vec2 pixel);
void minimap_free(Minimap *minimap);
