/* Paints the map's cells as grass, water, rock and trees, at any scale. */
#pragma once

#include "common/cells.h"
#include "game/game.h"

enum {
    NOISE_SIDE = 64,
    PAINT_REACH = 2 /* a cell changes the picture this many cells away */
};

typedef struct TerrainPainter {
    CellMap map;
    CellMap terrain;                   /* no cells if the match has none */
    Colour grounds[CELL_MAX_TERRAINS]; /* zero for plain floor, and for water */
    uint8_t styles[CELL_MAX_OBSTACLE_TYPES];
    float noise[NOISE_SIDE][NOISE_SIDE];
} TerrainPainter;

/* Chooses a look for each terrain and type of obstacle by its name. Leaves the map alone. */
void terrain_painter_prepare(TerrainPainter *painter, const Game *game);

/* A row of pixels, each `pixel` cells wide. `start` is the middle of the first. */
void terrain_painter_paint(const TerrainPainter *painter, Vec2 start, float pixel, Colour *row,
                           int count);
