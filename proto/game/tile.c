#include "proto/tile.h"

#include "common/integer.h"
#include "proto/column.h"

typedef struct TileCells {
    Cell *corner;
    int width, height;
} TileCells;

static uint32_t tiles_across(const CellMap *map)
{
    return (uint32_t)(map->width + TILE_WIDTH - 1) / TILE_WIDTH;
}

uint32_t tile_count(const CellMap *map)
{
    return tiles_across(map) * ((uint32_t)(map->height + TILE_HEIGHT - 1) / TILE_HEIGHT);
}

uint32_t tile_of_cell(const CellMap *map, uint32_t cell_index)
{
    uint32_t x = cell_index % (uint32_t)map->width, y = cell_index / (uint32_t)map->width;
    return y / TILE_HEIGHT * tiles_across(map) + x / TILE_WIDTH;
}

TileArea tile_area(const CellMap *map, uint32_t tile)
{
    int x = (int)(tile % tiles_across(map)) * TILE_WIDTH;
    int y = (int)(tile / tiles_across(map)) * TILE_HEIGHT;
    return (TileArea){x, y, int_min(TILE_WIDTH, map->width - x),
                      int_min(TILE_HEIGHT, map->height - y)};
}

static TileCells tile_at(const CellMap *map, uint32_t tile)
{
    TileArea area = tile_area(map, tile);
    return (TileCells){map->cells + area.y * map->width + area.x, area.width, area.height};
}

/* Edges are expected to run straight on. Beyond the tile is floor. */
static Cell expected_cell(const Cell *cell, int x, int y, int stride)
{
    Cell left = x ? cell[-1] : 0;
    Cell above = y ? cell[-stride] : 0;
    Cell above_left = x && y ? cell[-stride - 1] : 0;
    return left == above_left ? above : left;
}

void tile_write(BitWriter *out, const CellMap *map, uint32_t tile)
{
    uint32_t residuals[COLUMN_MAX], count = 0;
    TileCells area = tile_at(map, tile);
    for (int y = 0; y < area.height; y++) {
        const Cell *row = area.corner + y * map->width;
        for (int x = 0; x < area.width; x++) {
            residuals[count++] = row[x] ^ expected_cell(row + x, x, y, map->width);
        }
    }
    column_write(out, residuals, count);
    bit_writer_finish(out);
}

void tile_read(BitReader *in, CellMap *map, uint32_t tile)
{
    uint32_t residuals[COLUMN_MAX];
    TileCells area = tile_at(map, tile);
    column_read(in, residuals, (uint32_t)(area.width * area.height));
    bit_reader_align(in);
    for (int y = 0; y < area.height && !in->failed; y++) {
        Cell *row = area.corner + y * map->width;
        for (int x = 0; x < area.width; x++) {
            row[x] =
                (Cell)(residuals[y * area.width + x] ^ expected_cell(row + x, x, y, map->width));
        }
    }
}
