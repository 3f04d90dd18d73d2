/* A map's layers are painted onto the grid from the bottom up, hidden or not. */
#include "tiled/tiled.h"

#include "common/integer.h"
#include "tiled/internal.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LAYERS = 4096,
    MAX_CELLS_PER_TILE = 16
};

static void read_geometry(TiledMap *map)
{
    /* An oblique map is a square one that is only drawn skewed. */
    static const char *const square[] = {"orthogonal", "isometric", "oblique"};
    const Json *type = json_get(map->root, "type");
    if (strcmp(json_text(type, "map"), "map") != 0) {
        json_fail(map->root, "this is a Tiled %.40s, not a map", type->text);
    }
    const Json *orientation = json_get(map->root, "orientation");
    const char *name = json_text(orientation, "");
    if (strcmp(name, "hexagonal") == 0 || strcmp(name, "staggered") == 0) {
        json_fail(orientation, "%s maps are not supported, since their cells are not a square grid",
                  name);
    }
    json_choice(orientation, "orientation", square, COUNT_OF(square), 0);
    map->isometric = strcmp(name, "isometric") == 0;
    map->tile_size.x = json_number(json_need(map->root, "tilewidth"), 1, TILED_MAX_PIXELS, 1);
    map->tile_size.y = json_number(json_need(map->root, "tileheight"), 1, TILED_MAX_PIXELS, 1);
}

/* An offset is in pixels of the screen, whichever way the grid lies on it. */
static TiledPoint read_offset(const TiledMap *map, Json *layer, const TiledLayer *group)
{
    const double most = TILED_MAX_PIXELS;
    TiledPoint pixels = {json_number(json_get(layer, "offsetx"), -most, most, 0),
                         json_number(json_get(layer, "offsety"), -most, most, 0)};
    TiledPoint tiles = tiled_screen_to_tiles(map, pixels);
    TiledPoint outer = group ? group->offset : (TiledPoint){0, 0};
    return (TiledPoint){outer.x + tiles.x * map->cells_per_tile,
                        outer.y + tiles.y * map->cells_per_tile};
}

static void list_layers(TiledMap *map, Json *holder, const TiledLayer *group)
{
    static const char *const kinds[] = {[LAYER_TILES] = "tilelayer",
                                        [LAYER_OBJECTS] = "objectgroup",
                                        [LAYER_GROUP] = "group",
                                        [LAYER_IMAGE] = "imagelayer"};
    JSON_EACH_ITEM (json, json_get(holder, "layers")) {
        if (map->layers.count == MAX_LAYERS) {
            json_fail(json, "too many layers: the limit is %d", MAX_LAYERS);
            return;
        }
        TiledLayer layer = {.json = json, .name = json_text(json_get(json, "name"), "")};
        layer.kind = json_choice(json_need(json, "type"), "layer type", kinds, COUNT_OF(kinds), 0);
        layer.offset = read_offset(map, json, group);
        collision_match_layer(map, &layer, group);
        ARRAY_PUSH(&map->layers, layer);
        if (layer.kind == LAYER_GROUP) {
            list_layers(map, json, &layer);
        }
    }
}

/* The objects of one layer that the grid is too coarse for, in one way. */
typedef struct Misfits {
    const Json *first;
    uint32_t count;
} Misfits;

static void add_misfit(Misfits *misfits, const Json *object)
{
    misfits->first = misfits->count++ ? misfits->first : object;
}

static void paint_object(TiledMap *map, const TiledLayer *layer, const TiledItem *object,
                         Outline *points, Misfits *lost, Misfits *widened)
{
    const CollisionRule *rule = collision_rule(map, layer, collision_match(map, object));
    OutlineKind kind = rule ? outline_of(map, layer, object, true, points) : OUTLINE_POINT;
    if (kind == OUTLINE_LINE) {
        if (paint_line(map, object->own, points, rule->cell) == 0 && map->cells_per_tile == 1) {
            add_misfit(lost, object->own);
        }
    } else if (kind != OUTLINE_POINT && paint_area(map, object->own, points, rule->cell) == 0) {
        /* It slips between the cells' centres, but is still meant to block. */
        TiledPoint first = points->items[0];
        ARRAY_PUSH(points, first);
        kind = paint_line(map, object->own, points, rule->cell) ? OUTLINE_THIN_AREA : OUTLINE_AREA;
    }
    if (kind == OUTLINE_THIN_AREA && !map->scale_chosen) {
        add_misfit(widened, object->own);
    }
}

static void read_objects(TiledMap *map, const TiledLayer *layer)
{
    Outline points = {0};
    Misfits lost = {0}, widened = {0};
    Json *json = json_first_item(json_get(layer->json, "objects"));
    for (; json && !json_failed(json); json = json->next) {
        TiledItem object = item_of_object(map, json);
        if (!marked_objects_add(map, layer, &object, &points)) {
            paint_object(map, layer, &object, &points, &lost, &widened);
        }
    }
    json_warn(lost.first,
              "a line along the edges of cells closes none of them, since a wall fills a whole "
              "cell; set the map's \"cells_per_tile\" to 2 or more (this layer has %u such)",
              lost.count);
    json_warn(widened.first,
              "this is much thinner than the whole cells that it closes; raise the map's "
              "\"cells_per_tile\", or set it to 1 to accept that (this layer has %u such)",
              widened.count);
    free(points.items);
}

static void paint_layers(TiledMap *map)
{
    for (uint32_t i = 0; i < map->layers.count && !json_failed(map->root); i++) {
        const TiledLayer *layer = &map->layers.items[i];
        if (layer->kind == LAYER_TILES) {
            tile_layer_paint(map, layer);
        } else if (layer->kind == LAYER_OBJECTS) {
            read_objects(map, layer);
        }
    }
}

void tiled_read(Loader *loader, const Document *document, Json *settings)
{
    TiledMap map = {.loader = loader, .source = document->source, .root = document->root};
    if (!tiled_check_document(document)) {
        return;
    }
    read_geometry(&map);
    const Json *scale = json_get(settings, "cells_per_tile");
    map.cells_per_tile = (int)json_int(scale, 1, MAX_CELLS_PER_TILE, 1);
    map.scale_chosen = scale != NULL;
    collision_read_rules(&map, json_get(settings, "collision"));
    map.marked.wanted = json_bool(json_get(settings, "objects"), settings != NULL);
    list_layers(&map, map.root, NULL);
    if (tile_layers_measure(&map)) {
        tilesets_open(&map);
        paint_layers(&map);
        collision_report_unused(&map);
        tilesets_close(&map);
    }
    marked_objects_finish(&map);
    free(map.layers.items);
}
