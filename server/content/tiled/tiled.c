/* A map's layers are painted onto the grid from the bottom up, hidden or not. */
#include "tiled/tiled.h"

#include "common/integer.h"
#include "tiled/reading.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_LAYERS = 4096,
    MAX_KEYS = 64,
    MAX_NAME = 1024,
    MAX_WORK = 1 << 27
};

bool tiled_spend(TiledMap *map, const Json *at, uint64_t steps)
{
    map->work += steps;
    if (map->work > MAX_WORK) {
        json_fail(at,
                  "too intricate: the map's shapes and properties are past the limit of %d steps",
                  MAX_WORK);
    }
    return !json_failed(at);
}

/* One template is searched and compared again for each object that uses it, so it must be small. */
static void limit_sizes(const Json *value)
{
    const Json *name = json_find(value, "name");
    if (json_is(name, JSON_TEXT) && strlen(name->text) > MAX_NAME) {
        json_fail(name, "this name is too long: the limit is %d bytes", MAX_NAME);
    }
    if (value->kind == JSON_OBJECT && value->count > MAX_KEYS) {
        /* Old files have tables by tile id or property name, which are only ever walked. */
        bool table = value->key && (strstr(value->key, "propert") || !strcmp(value->key, "tiles"));
        json_fail(table ? NULL : value, "too many keys: the limit is %d", MAX_KEYS);
    }
    for (const Json *child = value->count ? value->first : NULL; child; child = child->next) {
        limit_sizes(child);
    }
}

bool tiled_adopt(const Document *document)
{
    document->file->foreign = true;
    if (document->root) {
        limit_sizes(document->root);
    }
    return !document->file->reader->failed;
}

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
static Point read_offset(const TiledMap *map, Json *layer, const Layer *group)
{
    const double most = TILED_MAX_PIXELS;
    double x = json_number(json_get(layer, "offsetx"), -most, most, 0) / map->tile_size.x;
    double y = json_number(json_get(layer, "offsety"), -most, most, 0) / map->tile_size.y;
    Point offset = map->isometric ? (Point){y + x, y - x} : (Point){x, y};
    return group ? (Point){offset.x + group->offset.x, offset.y + group->offset.y} : offset;
}

static void list_layers(TiledMap *map, Json *holder, const Layer *group)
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
        Layer layer = {.json = json, .name = json_text(json_get(json, "name"), "")};
        layer.kind = json_choice(json_need(json, "type"), "layer type", kinds, COUNT_OF(kinds), 0);
        layer.offset = read_offset(map, json, group);
        collision_judge_layer(map, &layer, group);
        ARRAY_PUSH(&map->layers, layer);
        if (layer.kind == LAYER_GROUP) {
            list_layers(map, json, &layer);
        }
    }
}

/* False for a line that closes nothing, since it lies between cells. */
static bool paint_object(TiledMap *map, const Layer *layer, const Thing *object, Points *points)
{
    const Rule *rule = collision_rule(map, layer, collision_judge(map, object));
    OutlineKind kind = rule ? outline_of(map, layer, object, true, points) : OUTLINE_POINT;
    if (kind == OUTLINE_AREA && paint_area(map, object->own, points, rule->cell) == 0) {
        /* It slips between the cells' centres, but is still meant to block. */
        Point first = points->items[0];
        ARRAY_PUSH(points, first);
        paint_line(map, object->own, points, rule->cell);
    }
    return kind != OUTLINE_LINE || paint_line(map, object->own, points, rule->cell) > 0;
}

static void read_objects(TiledMap *map, const Layer *layer)
{
    Points points = {0};
    const Json *first_lost = NULL;
    uint32_t lost_count = 0;
    Json *json = json_first_item(json_get(layer->json, "objects"));
    for (; json && !json_failed(json); json = json->next) {
        Thing object = library_object(map, json);
        if (!entries_take(map, layer, &object, &points) &&
            !paint_object(map, layer, &object, &points) && lost_count++ == 0) {
            first_lost = json;
        }
    }
    json_warn(first_lost,
              "a line along the edges of cells closes none of them, since a wall fills a whole "
              "cell (this layer has %u such)",
              lost_count);
    free(points.items);
}

static void paint_layers(TiledMap *map)
{
    for (uint32_t i = 0; i < map->layers.count && !json_failed(map->root); i++) {
        const Layer *layer = &map->layers.items[i];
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
    if (!tiled_adopt(document)) {
        return;
    }
    read_geometry(&map);
    collision_read_rules(&map, json_get(settings, "collision"));
    if (json_bool(json_get(settings, "objects"), settings != NULL)) {
        entries_open(&map);
    }
    list_layers(&map, map.root, NULL);
    if (tile_layers_measure(&map)) {
        library_open(&map);
        paint_layers(&map);
        collision_review(&map);
        library_close(&map);
    }
    entries_close(&map);
    free(map.layers.items);
}
