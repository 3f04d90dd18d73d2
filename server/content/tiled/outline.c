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
static TiledPoint pixels_per_cell(const TiledMap *map)
{
    return (TiledPoint){map->isometric ? map->tile_size.y : map->tile_size.x, map->tile_size.y};
}

/* The part of a tile object's width and height that lies before its position. */
static TiledPoint tile_anchor(const TiledMap *map, const Tileset *tileset)
{
    TiledPoint anchor = tileset ? tileset->anchor : tiled_default_anchor(map);
    /* The bottom of a diamond on the screen is the far corner of a square of the grid. */
    return map->isometric ? (TiledPoint){anchor.y + anchor.x - 0.5, anchor.y - anchor.x + 0.5}
                          : anchor;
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

static TiledPoint box_size(const TiledMap *map, const TiledItem *object)
{
    TiledPoint size = {json_number(item_get(object, "width"), 0, TILED_MAX_PIXELS, 0),
                       json_number(item_get(object, "height"), 0, TILED_MAX_PIXELS, 0)};
    if (!item_get(object, "gid")) {
        return size;
    }
    size = size.x > 0 ? size : map->tile_size;
    /* A tile stands upright on the screen, on a diamond as wide as it is. */
    double diamond = size.x / map->tile_size.x * map->tile_size.y;
    return map->isometric ? (TiledPoint){diamond, diamond} : size;
}

static OutlineKind outline_box(const TiledMap *map, const TiledItem *object, bool solid,
                               Outline *points)
{
    TiledPoint size = box_size(map, object);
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
    TiledPoint anchor =
        item_get(object, "gid") ? tile_anchor(map, object->tileset) : (TiledPoint){0, 0};
    TiledPoint middle = {size.x * (0.5 - anchor.x), size.y * (0.5 - anchor.y)};
    if (solid) {
        size = (TiledPoint){fmax(size.x, pixels_per_cell(map).x),
                            fmax(size.y, pixels_per_cell(map).y)};
    }
    TiledPoint radii = {0, 0};
    if (json_bool(item_get(object, "ellipse"), false)) {
        radii = (TiledPoint){size.x / 2, size.y / 2};
    } else if (json_bool(item_get(object, "capsule"), false)) {
        radii.x = radii.y = fmin(size.x, size.y) / 2;
    }
    add_box(points, (TiledPoint){middle.x - size.x / 2, middle.y - size.y / 2}, size, radii);
    return OUTLINE_AREA;
}

static void place_on_grid(const TiledMap *map, const TiledLayer *layer, const TiledItem *object,
                          Outline *points)
{
    TiledPoint at = {read_pixels(item_get(object, "x")), read_pixels(item_get(object, "y"))};
    TiledPoint scale = pixels_per_cell(map);
    double turn = json_number(item_get(object, "rotation"), -1e6, 1e6, 0) * M_PI / 180;
    double cosine = cos(turn), sine = sin(turn);
    for (TiledPoint *point = points->items; point < points->items + points->count; point++) {
        double x = (at.x + point->x * cosine - point->y * sine) / scale.x + layer->offset.x;
        double y = (at.y + point->x * sine + point->y * cosine) / scale.y + layer->offset.y;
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
