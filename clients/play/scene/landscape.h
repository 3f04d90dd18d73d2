/* Paints the map's cells as grass, water, rock and trees, at any scale. */
#pragma once

#include "common/cells.h"
#include "game.h"

enum {
    NOISE_SIDE = 64,
    LANDSCAPE_REACH = 2 /* a cell changes the picture this many cells away */
};

typedef struct Landscape {
    CellMap map;
    uint8_t styles[CELL_MAX_OBSTACLE_TYPES];
    float noise[NOISE_SIDE][NOISE_SIDE];
} Landscape;

/* Chooses a look for each type of obstacle by its name. Leaves the map alone. */
void landscape_prepare(Landscape *landscape, const Game *game);

/* A row of pixels, each `pixel` cells wide. `start` is the middle of the first. */
void landscape_paint(const Landscape *landscape, Vec2 start, float pixel, Colour *row, int count);
