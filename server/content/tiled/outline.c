/* An object's shape as points: first in pixels from its position, then in cells of the grid. */
#include "tiled/internal.h"

enum {
    POINTS_PER_CORNER = 16
};

/*
 * Outline are rounded to this part of a cell, so that neither the maths library's last bit nor the
 * digits that a format keeps can move an edge across a cell's centre.
 */
static const double STEPS_PER_CELL = 10000;

static double read_pixels(const Json *value)
{
    return json_number(value, -TILED_MAX_PIXELS, TILED_MAX_PIXELS, 0);
}

/* On an isometric map, Tiled measures objects along both axes in tile heights. */
static TiledPoint pixels_per_tile(const TiledMap *map)
{
    return (TiledPoint){map->isometric ? map->tile_size.y : map->tile_size.x, map->tile_size.y};
}

typedef struct TiledBox {
    TiledPoint middle, size;
} TiledBox;

static double read_length(const Json *value, double fallback)
{
    double length = json_number(value, 0, TILED_MAX_PIXELS, 0);
    return length > 0 ? length : fallback;
}

/* A tile may be a part of an image, have an image of its own, or be one of its tileset's grid. */
static double tile_length(const Json *tile, const char *key, const char *image_key, double usual)
{
    double in_xml = read_length(json_find(json_find(tile, "image"), key), usual);
    double whole = read_length(json_find(tile, image_key), in_xml);
    return fmax(read_length(json_find(tile, key), whole), 1);
}

/* Where a tile object's picture is, in pixels of the screen from its position. */
static TiledBox picture_box(const TiledMap *map, const TiledItem *object)
{
    const Tileset unknown = {.anchor = tiled_default_anchor(map), .tile_size = map->tile_size};
    const Tileset *tileset = object->tileset ? object->tileset : &unknown;
    TiledPoint tile = {tile_length(object->tile, "width", "imagewidth", tileset->tile_size.x),
                       tile_length(object->tile, "height", "imageheight", tileset->tile_size.y)};
    TiledPoint size = {read_length(item_get(object, "width"), tile.x),
                       read_length(item_get(object, "height"), tile.y)};
    TiledPoint scale = {size.x / tile.x, size.y / tile.y};
    if (tileset->keeps_aspect) {
        scale.x = scale.y = fmin(scale.x, scale.y);
    }
    return (TiledBox){{size.x * (0.5 - tileset->anchor.x) + tileset->offset.x * scale.x,
                       size.y * (0.5 - tileset->anchor.y) + tileset->offset.y * scale.y},
                      {tile.x * scale.x, tile.y * scale.y}};
}

/* An isometric picture stands upright on the screen, on a diamond as wide as it is. */
static TiledBox footprint_of(const TiledMap *map, TiledBox picture)
{
    double tile_height = map->tile_size.y, side = picture.size.x / map->tile_size.x * tile_height;
    TiledPoint on_screen = {picture.middle.x, picture.middle.y + (picture.size.y - side) / 2};
    TiledPoint tiles = tiled_screen_to_tiles(map, on_screen);
    return (TiledBox){{tiles.x * tile_height, tiles.y * tile_height}, {side, side}};
}

/* A box whose corners are quarters of an ellipse with these radii. */
static void add_box(Outline *points, TiledPoint corner, TiledPoint size, TiledPoint radii)
{
    static const TiledPoint sides[4] = {{1, 1}, {0, 1}, {0, 0}, {1, 0}};
    int steps = radii.x > 0 ? POINTS_PER_CORNER : 0;
    for (int side = 0; side < 4; side++) {
        TiledPoint centre = {corner.x + radii.x + sides[side].x * (size.x - 2 * radii.x),
                             corner.y + radii.y + sides[side].y * (size.y - 2 * radii.y)};
        for (int step = 0; step <= steps; step++) {
            double angle = (side + (double)step / POINTS_PER_CORNER) * M_PI_2;
            ARRAY_PUSH(points, (TiledPoint){centre.x + radii.x * cos(angle),
                                            centre.y + radii.y * sin(angle)});
        }
    }
}

static TiledBox box_of(const TiledMap *map, const TiledItem *object)
{
    if (item_get(object, "gid")) {
        TiledBox picture = picture_box(map, object);
        return map->isometric ? footprint_of(map, picture) : picture;
    }
    TiledPoint size = {read_length(item_get(object, "width"), 0),
                       read_length(item_get(object, "height"), 0)};
    return (TiledBox){{size.x / 2, size.y / 2}, size};
}

static OutlineKind outline_box(const TiledMap *map, const TiledItem *object, bool solid,
                               Outline *points)
{
    TiledBox box = box_of(map, object);
    TiledPoint size = box.size, middle = box.middle;
    if (size.x + size.y == 0 || item_get(object, "text") ||
        json_bool(item_get(object, "point"), false)) {
        ARRAY_PUSH(points, (TiledPoint){0, 0});
        return OUTLINE_POINT;
    }
    if (size.x == 0 || size.y == 0) {
        ARRAY_PUSH(points, (TiledPoint){0, 0});
        ARRAY_PUSH(points, size);
        return OUTLINE_LINE;
    }
    TiledPoint cell = {pixels_per_tile(map).x / map->cells_per_tile,
                       pixels_per_tile(map).y / map->cells_per_tile};
    bool thin = solid && (2 * size.x < cell.x || 2 * size.y < cell.y);
    if (solid) {
        size = (TiledPoint){fmax(size.x, cell.x), fmax(size.y, cell.y)};
    }
    TiledPoint radii = {0, 0};
    if (json_bool(item_get(object, "ellipse"), false)) {
        radii = (TiledPoint){size.x / 2, size.y / 2};
    } else if (json_bool(item_get(object, "capsule"), false)) {
        radii.x = radii.y = fmin(size.x, size.y) / 2;
    }
    add_box(points, (TiledPoint){middle.x - size.x / 2, middle.y - size.y / 2}, size, radii);
    return thin ? OUTLINE_THIN_AREA : OUTLINE_AREA;
}

/* An object turns on the screen, and not in the grid. */
static void place_on_grid(const TiledMap *map, const TiledLayer *layer, const TiledItem *object,
                          Outline *points)
{
    TiledPoint per_tile = pixels_per_tile(map);
    TiledPoint at = {read_pixels(item_get(object, "x")) / per_tile.x,
                     read_pixels(item_get(object, "y")) / per_tile.y};
    double turn = json_number(item_get(object, "rotation"), -1e6, 1e6, 0) * M_PI / 180;
    double cosine = cos(turn), sine = sin(turn), aspect = map->tile_size.x / map->tile_size.y;
    for (TiledPoint *point = points->items; point < points->items + points->count; point++) {
        TiledPoint screen = *point;
        if (map->isometric) {
            screen = (TiledPoint){(point->x - point->y) / 2 * aspect, (point->x + point->y) / 2};
        }
        TiledPoint tiles =
            tiled_screen_to_tiles(map, (TiledPoint){screen.x * cosine - screen.y * sine,
                                                    screen.x * sine + screen.y * cosine});
        double x = (at.x + tiles.x) * map->cells_per_tile + layer->offset.x;
        double y = (at.y + tiles.y) * map->cells_per_tile + layer->offset.y;
        *point = (TiledPoint){round(x * STEPS_PER_CELL) / STEPS_PER_CELL - map->origin.x,
                              round(y * STEPS_PER_CELL) / STEPS_PER_CELL - map->origin.y};
    }
}

OutlineKind outline_of(TiledMap *map, const TiledLayer *layer, const TiledItem *object, bool solid,
                       Outline *points)
{
    Json *polygon = item_get(object, "polygon");
    Json *corners = polygon ? polygon : item_get(object, "polyline");
    points->count = 0;
    JSON_EACH_ITEM (corner, corners) {
        TiledPoint point = {read_pixels(json_need(corner, "x")),
                            read_pixels(json_need(corner, "y"))};
        ARRAY_PUSH(points, point);
    }
    OutlineKind kind = polygon ? OUTLINE_AREA : OUTLINE_LINE;
    if (points->count == 0) {
        kind = outline_box(map, object, solid, points);
    }
    place_on_grid(map, layer, object, points);
    tiled_count_work(map, object->own, (uint64_t)points->count * 8);
    return kind;
}

void outline_bounds(const Outline *points, TiledPoint *low, TiledPoint *high)
{
    *low = *high = points->items[0];
    for (const TiledPoint *point = points->items; point < points->items + points->count; point++) {
        *low = (TiledPoint){fmin(low->x, point->x), fmin(low->y, point->y)};
        *high = (TiledPoint){fmax(high->x, point->x), fmax(high->y, point->y)};
    }
}
