/*
 * The map on the screen, as square tiles that are painted when they come into view, at a scale that
 * suits the zoom. So the cost follows the window's size and not the map's. A coarser picture stands
 * in for a tile that there has not been time for.
 */
#pragma once

#include "draw/canvas.h"
#include "game/camera.h"
#include "scene/terrain_painter.h"

enum {
    MAX_TILES = 1024
};

typedef struct TerrainTile {
    SDL_Texture *texture;
    Rect area;
    bool stale;
    double used;
} TerrainTile;

typedef struct TerrainView {
    TerrainPainter painter; /* with the cells as they were when last compared */
    uint32_t map_revision, definitions;
    double next_comparison;
    TerrainTile tiles[MAX_TILES];
    int tile_count;
    SDL_Texture *overview;
    float overview_pixel; /* cells */
} TerrainView;

void terrain_draw(TerrainView *terrain, Canvas *canvas, const Game *game, const Camera *camera);
/* A part of the small picture of the whole map. */
void terrain_draw_overview(const TerrainView *terrain, Canvas *canvas, Rect area, Rect to);
void terrain_free(TerrainView *terrain);
