/* What the parts of the Tiled reader share. */
#pragma once

#include "formats/document.h"
#include "loader/loader.h"

enum {
    TILED_MAX_RULES = 64,
    TILED_MAX_PROPERTIES = 64,
    TILED_MAX_PIXELS = 1 << 30,
    TILED_GID_MASK = 0x0fffffff /* the bits above say how the tile is flipped */
};

typedef struct TiledPoint {
    double x, y;
} TiledPoint;

typedef ARRAY(TiledPoint) Outline;

typedef struct TiledTile {
    uint32_t id;
    Json *json;
} TiledTile;

typedef struct Tileset {
    const char *name;
    TiledPoint anchor;            /* the share of a tile left of and above an object's position */
    TiledPoint tile_size, offset; /* in pixels */
    bool keeps_aspect;
    TiledTile *tiles; /* those with something to say, in order of id */
    uint32_t tile_count;
} Tileset;

/* Anything that has a class and properties: a layer, a tile or an object. */
typedef struct TiledItem {
    /* Where to look, in order: the item itself, its template and its tile. Any may be NULL. */
    Json *own, *template, *tile;
    const Tileset *tileset; /* NULL unless it is or shows a tile */
    uint32_t tile_id;
    bool is_layer;
} TiledItem;

/* Makes cells of what meets all its conditions. Names are compared in any letter case. */
typedef struct CollisionRule {
    const Json *origin; /* NULL for a standard rule */
    const char *layer, *class_name, *property, *tileset, *name;
    int64_t tile; /* negative for any */
    bool shapes;
    Cell cell;
} CollisionRule;

/* One bit for each rule. */
typedef uint64_t RuleSet;

typedef struct TiledLayer {
    Json *json;
    const char *name;
    enum {
        LAYER_TILES,
        LAYER_OBJECTS,
        LAYER_GROUP,
        LAYER_IMAGE
    } kind;
    TiledPoint offset; /* in cells, its groups' included */
    RuleSet within;    /* the rules that may apply in it */
    RuleSet met;       /* those whose other conditions it meets for all that it holds */
} TiledLayer;

/* The objects that stand for routes, spawners and units. */
typedef struct MarkedObjects {
    bool wanted;
    JsonTail routes, spawners, units;
    Names route_ids;                 /* the routes' object ids, as text */
    ARRAY(const char *) route_names; /* one for each of those */
    ARRAY(Json *) references;        /* "route" properties that hold an id until all are known */
} MarkedObjects;

typedef struct TiledMap {
    Loader *loader;
    const SourceFile *source;
    Json *root;
    bool isometric;
    TiledPoint tile_size; /* in pixels */
    int cells_per_tile;
    bool scale_chosen; /* the scenario says how many */
    TiledPoint origin; /* of the grid, in cells from Tiled's own */
    uint64_t work;

    ARRAY(TiledLayer) layers; /* bottom first, groups included */
    CollisionRule rules[TILED_MAX_RULES];
    uint32_t rule_count;
    RuleSet rules_used;
    struct TilesetIndex *tilesets;
    struct TileMatch *tile_cache; /* the rules that recent tiles meet */
    MarkedObjects marked;
} TiledMap;

static inline TiledPoint tiled_default_anchor(const TiledMap *map)
{
    return (TiledPoint){map->isometric ? 0.5 : 0, 1};
}

/* A distance on the screen, in pixels, as one along the grid, in tiles. */
static inline TiledPoint tiled_screen_to_tiles(const TiledMap *map, TiledPoint pixels)
{
    double x = pixels.x / map->tile_size.x, y = pixels.y / map->tile_size.y;
    return map->isometric ? (TiledPoint){y + x, y - x} : (TiledPoint){x, y};
}

/* limits.c */

/* False once the map has taken too many steps. */
bool tiled_count_work(TiledMap *map, const Json *at, uint64_t steps);
/* Marks a map, tileset or template as Tiled's, and limits its sizes. False after a mistake. */
bool tiled_check_document(const Document *document);

/* items.c */

/* The member of the item or else of its template. */
Json *item_get(const TiledItem *item, const char *key);
/* "" if it has none. */
const char *item_class(const TiledItem *item);

typedef struct TiledProperty {
    const char *name;
    Json *value;    /* NULL if it has none, or is a class in XML */
    Json *members;  /* the properties of such a class */
    bool is_object; /* the value is another object's id */
} TiledProperty;

/* Its own properties, then its template's, then its tile's. Zero starts. */
typedef struct PropertyCursor {
    int holder;
    Json *next;
} PropertyCursor;

bool item_next_property(const TiledItem *item, PropertyCursor *cursor, TiledProperty *property);

/* The value as a scenario would hold it, with lists as arrays and classes as objects; or NULL. */
Json *property_as_json(const TiledProperty *property);

/* tilesets.c: tilesets and templates */

void tilesets_open(TiledMap *map);
void tilesets_close(TiledMap *map);
TiledItem item_of_tile(const TiledMap *map, uint32_t gid);
TiledItem item_of_object(TiledMap *map, Json *object);

/* collision.c */

/* The standard rules, then those of the scenario's "collision", which may be NULL. */
void collision_read_rules(TiledMap *map, Json *rules);
/* Sets `within` and `met`. `group` is NULL at the top. */
void collision_match_layer(TiledMap *map, TiledLayer *layer, const TiledLayer *group);
RuleSet collision_match(TiledMap *map, const TiledItem *item);
/* The last rule that applies to something in that layer, or NULL. */
const CollisionRule *collision_rule(TiledMap *map, const TiledLayer *layer, RuleSet met);
/* Warns of rules that found nothing, and of a map where none did. */
void collision_report_unused(const TiledMap *map);

/*
 * tile_data.c. Fills `tiles` from the "data" of `block`, which is `layer` or one of its chunks. Any
 * other count is a mistake, and no more than that is ever decompressed.
 */
bool tile_data_decode(Json *layer, Json *block, uint32_t *tiles, size_t count);

/* tile_layers.c */

/* Makes the grid and sets the origin. */
bool tile_layers_measure(TiledMap *map);
void tile_layer_paint(TiledMap *map, const TiledLayer *layer);

/* outline.c */

typedef enum OutlineKind {
    OUTLINE_POINT,
    OUTLINE_LINE,
    OUTLINE_AREA,
    OUTLINE_THIN_AREA /* a box under half a cell thick, which has been widened */
} OutlineKind;

/* An object's points, in cells of the grid. With `solid`, no box is thinner than a cell. */
OutlineKind outline_of(TiledMap *map, const TiledLayer *layer, const TiledItem *object, bool solid,
                       Outline *points);
/* The corners of the box round at least one point. */
void outline_bounds(const Outline *points, TiledPoint *low, TiledPoint *high);

/* paint.c. Each returns how many cells it set. */

/* The cells whose centres lie inside. */
uint64_t paint_area(TiledMap *map, const Json *at, const Outline *points, Cell cell);
/* The cells that it passes through. Along edges, none unless a tile has several cells. */
uint64_t paint_line(TiledMap *map, const Json *at, const Outline *points, Cell cell);

/* marked_objects.c */

/* False unless the object's class marks it as one. */
bool marked_objects_add(TiledMap *map, const TiledLayer *layer, const TiledItem *object,
                        Outline *scratch);
void marked_objects_finish(TiledMap *map);
