/* What the parts of the Tiled reader share. */
#pragma once

#include "document.h"
#include "loader.h"

enum {
    TILED_MAX_RULES = 64,
    TILED_MAX_PIXELS = 1 << 30,
    TILED_GID_MASK = 0x0fffffff /* the bits above say how the tile is flipped */
};

typedef struct Point {
    double x, y;
} Point;

typedef ARRAY(Point) Points;

typedef struct Tile {
    uint32_t id;
    Json *json;
} Tile;

typedef struct Tileset {
    const char *name;
    Point anchor; /* the part of a tile's picture that is left of and above an object's position */
    Tile *tiles;  /* those with something to say, in order of id */
    uint32_t tile_count;
} Tileset;

/* Anything that has a class and properties: a layer, a tile or an object. */
typedef struct Thing {
    /* Where to look, in order: the thing itself, its template and its tile. Any may be NULL. */
    Json *own, *template, *tile;
    const Tileset *tileset; /* NULL unless it is or shows a tile */
    uint32_t tile_id;
} Thing;

/* Makes cells of what meets all its conditions. Names are compared in any letter case. */
typedef struct Rule {
    const Json *origin; /* NULL for a standard rule */
    const char *layer, *class_name, *property, *tileset;
    int64_t tile; /* negative for any */
    bool shapes;
    Cell cell;
} Rule;

/* One bit for each rule. */
typedef uint64_t RuleSet;

typedef struct Layer {
    Json *json;
    const char *name;
    enum {
        LAYER_TILES,
        LAYER_OBJECTS,
        LAYER_GROUP,
        LAYER_IMAGE
    } kind;
    Point offset;   /* in cells, its groups' included */
    RuleSet within; /* the rules that may apply in it */
    RuleSet met;    /* those whose other conditions it meets for all that it holds */
} Layer;

typedef struct TiledMap {
    Loader *loader;
    const Source *source;
    Json *root;
    bool isometric;
    Point tile_size; /* in pixels */
    Point origin;    /* of the grid, in Tiled's own tile coordinates */
    uint64_t work;

    ARRAY(Layer) layers; /* bottom first, groups included */
    Rule rules[TILED_MAX_RULES];
    uint32_t rule_count;
    RuleSet rules_used;
    struct Library *library;
    struct Verdict *verdicts; /* on the tiles met lately */
    struct Entries *entries;  /* NULL if marked objects are not wanted */
} TiledMap;

/* Counts steps against the limit, so that a small file cannot ask for hours. False if it is past.
 */
bool tiled_spend(TiledMap *map, const Json *at, uint64_t steps);

static inline Point tiled_usual_anchor(const TiledMap *map)
{
    return (Point){map->isometric ? 0.5 : 0, 1};
}

/* Readies a parsed map, tileset or template for reading. False after a mistake. */
bool tiled_adopt(const Document *document);

/* things.c */

/* The member of the thing or else of its template. */
Json *thing_get(const Thing *thing, const char *key);
/* "" if it has none. */
const char *thing_class(const Thing *thing);

typedef struct Property {
    const char *name;
    Json *value;    /* NULL if it has none */
    bool is_object; /* the value is another object's id */
} Property;

/* Its own properties, then its template's, then its tile's. Zero starts. */
typedef struct PropertyWalk {
    int holder;
    Json *next;
} PropertyWalk;

bool thing_next_property(const Thing *thing, PropertyWalk *walk, Property *property);

/* library.c: tilesets and templates */

void library_open(TiledMap *map);
void library_close(TiledMap *map);
Thing library_tile(const TiledMap *map, uint32_t gid);
Thing library_object(TiledMap *map, Json *object);

/* collision.c */

/* The standard rules, then those of the scenario's "collision", which may be NULL. */
void collision_read_rules(TiledMap *map, Json *rules);
/* Sets `within` and `met`. `group` is NULL at the top. */
void collision_judge_layer(TiledMap *map, Layer *layer, const Layer *group);
RuleSet collision_judge(TiledMap *map, const Thing *thing);
/* The last rule that applies to something in that layer, or NULL. */
const Rule *collision_rule(TiledMap *map, const Layer *layer, RuleSet met);
/* Warns of rules that found nothing, and of a map where none did. */
void collision_review(const TiledMap *map);

/* tile_layers.c */

/* Makes the grid and sets the origin. */
bool tile_layers_measure(TiledMap *map);
void tile_layer_paint(TiledMap *map, const Layer *layer);

/* outline.c */

typedef enum OutlineKind {
    OUTLINE_POINT,
    OUTLINE_LINE,
    OUTLINE_AREA
} OutlineKind;

/* An object's points, in cells of the grid. With `solid`, no box is thinner than a cell. */
OutlineKind outline_of(TiledMap *map, const Layer *layer, const Thing *object, bool solid,
                       Points *points);
/* The corners of the box round at least one point. */
void outline_bounds(const Points *points, Point *low, Point *high);

/* paint.c. Each returns how many cells it set. */

/* The cells whose centres lie inside. */
uint64_t paint_area(TiledMap *map, const Json *at, const Points *points, Cell cell);
/* The cells that it passes through, but not those whose edges it merely follows. */
uint64_t paint_line(TiledMap *map, const Json *at, const Points *points, Cell cell);

/* entries.c: objects that stand for routes, spawners and units */

void entries_open(TiledMap *map);
/* False unless the object's class marks it as one. */
bool entries_take(TiledMap *map, const Layer *layer, const Thing *object, Points *scratch);
void entries_close(TiledMap *map);
