/* The map travels in tiles, numbered row by row, each small enough for a packet and coded alone. */
#pragma once

#include "common/bits.h"
#include "common/cells.h"

enum {
    TILE_WIDTH = 32,
    TILE_HEIGHT = 16,
    TILE_MAX_SIZE = 580 /* bytes */
};

uint32_t tile_count(const CellMap *map);
uint32_t tile_of_cell(const CellMap *map, uint32_t cell_index);

typedef struct TileArea {
    int x, y, width, height;
} TileArea;

TileArea tile_area(const CellMap *map, uint32_t tile);

/* Each ends on a whole byte. */
void tile_write(BitWriter *out, const CellMap *map, uint32_t tile);
void tile_read(BitReader *in, CellMap *map, uint32_t tile);
