/* Tile layers: how far they reach, and the cells that they close. */
#include "tiled/reading.h"

#include "common/integer.h"
#include "map/map.h"
#include "tiled/tile_data.h"

#include <stdlib.h>
#include <string.h>

enum {
    VERDICT_COUNT = 16384,
    FARTHEST_TILE = 1 << 28,
    MAX_TILES = 8 * MAP_MAX_SIDE * MAP_MAX_SIDE /* in all layers together */
};

/* The rules that one tile meets. A map repeats a few tiles millions of times. */
typedef struct Verdict {
    uint32_t gid;
    RuleSet met;
} Verdict;

/* A rectangle of tiles: a whole layer, or one of its chunks. */
typedef struct Piece {
    int x, y, width, height;
} Piece;

static bool is_infinite(const TiledMap *map)
{
    return json_bool(json_find(map->root, "infinite"), false);
}

static int read_side(const TiledMap *map, Json *json, const char *key)
{
    const Json *side = json_get(json, key);
    return (int)json_int(side ? side : json_need(map->root, key), 1, MAP_MAX_SIDE, 1);
}

static Piece read_piece(const TiledMap *map, Json *json)
{
    Piece piece;
    piece.x = (int)json_int(json_get(json, "x"), -FARTHEST_TILE, FARTHEST_TILE, 0);
    piece.y = (int)json_int(json_get(json, "y"), -FARTHEST_TILE, FARTHEST_TILE, 0);
    piece.width = read_side(map, json, "width");
    piece.height = read_side(map, json, "height");
    return piece;
}

/* The layer's first chunk, the layer itself if it has plain data, or NULL if it is empty. */
static Json *first_piece(const TiledMap *map, const Layer *layer)
{
    Json *chunks = json_find(layer->json, "chunks");
    if (layer->kind != LAYER_TILES || chunks) {
        return layer->kind == LAYER_TILES ? json_first_item(chunks) : NULL;
    }
    const Json *data = json_find(layer->json, "data");
    bool blank = !data || (data->kind == JSON_TEXT && !data->text[strspn(data->text, " \t\n")]);
    return blank && is_infinite(map) ? NULL : layer->json;
}

static Json *next_piece(const Layer *layer, const Json *piece)
{
    return piece == layer->json || json_failed(piece) ? NULL : piece->next;
}

static Piece enclose(Piece a, Piece b)
{
    int x = int_min(a.x, b.x), y = int_min(a.y, b.y);
    return (Piece){x, y, int_max(a.x + a.width, b.x + b.width) - x,
                   int_max(a.y + a.height, b.y + b.height) - y};
}

/* The rectangle round all pieces; of width zero if there are none. */
static Piece survey(const TiledMap *map)
{
    Piece all = {0};
    uint64_t tile_count = 0;
    for (uint32_t i = 0; i < map->layers.count; i++) {
        const Layer *layer = &map->layers.items[i];
        for (Json *json = first_piece(map, layer); json; json = next_piece(layer, json)) {
            Piece piece = read_piece(map, json);
            all = all.width ? enclose(all, piece) : piece;
            tile_count += (uint64_t)(piece.width * piece.height);
            if (tile_count > MAX_TILES) {
                json_fail(json, "too many tiles: the limit is %d in all layers", MAX_TILES);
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
    Piece grid = is_infinite(map) ? survey(map) : (Piece){0};
    if (grid.width == 0) {
        grid.width = read_side(map, map->root, "width");
        grid.height = read_side(map, map->root, "height");
        survey(map);
    }
    map->origin = (Point){grid.x, grid.y};
    return map_create(map->loader, grid.width, grid.height);
}

static RuleSet judge_tile(TiledMap *map, uint32_t gid)
{
    Verdict *verdict = &map->verdicts[gid % VERDICT_COUNT];
    if (verdict->gid != gid) {
        Thing tile = library_tile(map, gid);
        *verdict = (Verdict){gid, collision_judge(map, &tile)};
    }
    return verdict->met;
}

static void paint_piece(TiledMap *map, const Layer *layer, Piece piece, const uint32_t *tiles)
{
    CellMap *grid = &map->loader->defs->map;
    double left = piece.x - map->origin.x + floor(layer->offset.x + 0.5);
    double top = piece.y - map->origin.y + floor(layer->offset.y + 0.5);
    if (fabs(left) > MAP_MAX_SIDE || fabs(top) > MAP_MAX_SIDE) {
        return;
    }
    for (int y = (int)top; y < (int)top + piece.height && !json_failed(map->root); y++) {
        for (int x = (int)left; x < (int)left + piece.width; x++) {
            uint32_t gid = *tiles++ & TILED_GID_MASK;
            const Rule *rule = gid ? collision_rule(map, layer, judge_tile(map, gid)) : NULL;
            if (rule && cells_contain(grid, x, y)) {
                grid->cells[y * grid->width + x] = rule->cell;
            }
        }
    }
}

void tile_layer_paint(TiledMap *map, const Layer *layer)
{
    if (!map->verdicts) {
        map->verdicts = arena_alloc(&map->loader->reader->arena, VERDICT_COUNT, sizeof(Verdict));
    }
    for (Json *json = first_piece(map, layer); json; json = next_piece(layer, json)) {
        Piece piece = read_piece(map, json);
        size_t count = (size_t)piece.width * (size_t)piece.height;
        uint32_t *tiles = memory_resize(NULL, count, sizeof *tiles);
        if (tile_data_decode(layer->json, json, tiles, count)) {
            paint_piece(map, layer, piece, tiles);
        }
        free(tiles);
    }
}
