/* TiledTile layers: how far they reach, and the cells that they close. */
#include "tiled/internal.h"

#include "common/integer.h"

#include <stdlib.h>
#include <string.h>

enum {
    TILE_CACHE_SIZE = 16384,
    FARTHEST_TILE = 1 << 28,
    MAX_TILES = 8 * MAP_MAX_SIDE * MAP_MAX_SIDE /* in all layers together */
};

/* The rules that one tile meets. A map repeats a few tiles millions of times. */
typedef struct TileMatch {
    uint32_t gid;
    RuleSet met;
} TileMatch;

/* A rectangle of tiles: a whole layer, or one of its chunks. */
typedef struct TileBlock {
    int x, y, width, height;
} TileBlock;

static bool is_infinite(const TiledMap *map)
{
    return json_bool(json_find(map->root, "infinite"), false);
}

static int read_side(const TiledMap *map, Json *json, const char *key)
{
    const Json *side = json_get(json, key);
    return (int)json_int(side ? side : json_need(map->root, key), 1, MAP_MAX_SIDE, 1);
}

static TileBlock read_block(const TiledMap *map, Json *json)
{
    TileBlock block;
    block.x = (int)json_int(json_get(json, "x"), -FARTHEST_TILE, FARTHEST_TILE, 0);
    block.y = (int)json_int(json_get(json, "y"), -FARTHEST_TILE, FARTHEST_TILE, 0);
    block.width = read_side(map, json, "width");
    block.height = read_side(map, json, "height");
    return block;
}

/* The layer's first chunk, the layer itself if it has plain data, or NULL if it is empty. */
static Json *first_block(const TiledMap *map, const TiledLayer *layer)
{
    Json *chunks = json_find(layer->json, "chunks");
    if (layer->kind != LAYER_TILES || chunks) {
        return layer->kind == LAYER_TILES ? json_first_item(chunks) : NULL;
    }
    const Json *data = json_find(layer->json, "data");
    bool blank = !data || (data->kind == JSON_TEXT && !data->text[strspn(data->text, " \t\n")]);
    return blank && is_infinite(map) ? NULL : layer->json;
}

static Json *next_block(const TiledLayer *layer, const Json *block)
{
    return block == layer->json || json_failed(block) ? NULL : block->next;
}

static TileBlock enclose(TileBlock a, TileBlock b)
{
    int x = int_min(a.x, b.x), y = int_min(a.y, b.y);
    return (TileBlock){x, y, int_max(a.x + a.width, b.x + b.width) - x,
                       int_max(a.y + a.height, b.y + b.height) - y};
}

/* The rectangle round all blocks; of width zero if there are none. */
static TileBlock measure_blocks(const TiledMap *map)
{
    TileBlock all = {0};
    uint64_t tile_count = 0;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const TiledLayer *layer = &map->layers.items[i];
        for (Json *json = first_block(map, layer); json; json = next_block(layer, json)) {
            TileBlock block = read_block(map, json);
            all = all.width ? enclose(all, block) : block;
            tile_count += (uint64_t)(block.width * block.height) *
                          (uint64_t)(map->cells_per_tile * map->cells_per_tile);
            if (tile_count > MAX_TILES) {
                json_fail(json, "too many tiles: the limit is %d cells in all layers", MAX_TILES);
            } else if (is_infinite(map) && int_max(all.width, all.height) > MAP_MAX_SIDE) {
                json_fail(json, "this makes the map %d by %d, and the limit is %d a side",
                          all.width, all.height, MAP_MAX_SIDE);
            }
        }
    }
    return all;
}

bool tile_layers_measure(TiledMap *map)
{
    TileBlock grid = is_infinite(map) ? measure_blocks(map) : (TileBlock){0};
    if (grid.width == 0) {
        grid.width = read_side(map, map->root, "width");
        grid.height = read_side(map, map->root, "height");
        measure_blocks(map);
    }
    int scale = map->cells_per_tile;
    if (int_max(grid.width, grid.height) > MAP_MAX_SIDE / scale) {
        json_fail(map->root, "%d by %d tiles of %d cells a side is past the limit of %d cells",
                  grid.width, grid.height, scale, MAP_MAX_SIDE);
        return false;
    }
    map->origin = (TiledPoint){(double)grid.x * scale, (double)grid.y * scale};
    return loader_create_map(map->loader, grid.width * scale, grid.height * scale);
}

static RuleSet match_tile(TiledMap *map, uint32_t gid)
{
    TileMatch *match = &map->tile_cache[gid % TILE_CACHE_SIZE];
    if (match->gid != gid) {
        TiledItem tile = item_of_tile(map, gid);
        *match = (TileMatch){gid, collision_match(map, &tile)};
    }
    return match->met;
}

static void paint_tile(CellMap *grid, int left, int top, int side, Cell cell)
{
    for (int y = int_max(top, 0); y < int_min(top + side, grid->height); y++) {
        for (int x = int_max(left, 0); x < int_min(left + side, grid->width); x++) {
            grid->cells[y * grid->width + x] = cell;
        }
    }
}

static void paint_block(TiledMap *map, const TiledLayer *layer, TileBlock block,
                        const uint32_t *tiles)
{
    int side = map->cells_per_tile;
    double left = (double)block.x * side - map->origin.x + floor(layer->offset.x + 0.5);
    double top = (double)block.y * side - map->origin.y + floor(layer->offset.y + 0.5);
    if (fabs(left) > MAP_MAX_SIDE * side || fabs(top) > MAP_MAX_SIDE * side) {
        return;
    }
    for (int y = 0; y < block.height && !json_failed(map->root); y++) {
        for (int x = 0; x < block.width; x++) {
            uint32_t gid = *tiles++ & TILED_GID_MASK;
            const CollisionRule *rule =
                gid ? collision_rule(map, layer, match_tile(map, gid)) : NULL;
            if (rule) {
                paint_tile(&map->loader->defs->map, (int)left + x * side, (int)top + y * side, side,
                           rule->cell);
            }
        }
    }
}

void tile_layer_paint(TiledMap *map, const TiledLayer *layer)
{
    if (!map->tile_cache) {
        map->tile_cache =
            arena_alloc(&map->loader->reader->arena, TILE_CACHE_SIZE, sizeof(TileMatch));
    }
    for (Json *json = first_block(map, layer); json; json = next_block(layer, json)) {
        TileBlock block = read_block(map, json);
        size_t count = (size_t)block.width * (size_t)block.height;
        uint32_t *tiles = memory_resize(NULL, count, sizeof *tiles);
        if (tile_data_decode(layer->json, json, tiles, count)) {
            paint_block(map, layer, block, tiles);
        }
        free(tiles);
    }
}
