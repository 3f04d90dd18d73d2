#include "scene/terrain.h"

#include "common/integer.h"

#include <stdlib.h>

enum {
    TILE_SIDE = 128,
    TEXTURE_SIDE = TILE_SIDE + 2, /* with a rim, so that scaling leaves no seam */
    OVERVIEW_SIDE = 512,
    FINEST_DETAIL = 64, /* pixels a cell */
    LEAST_TILES_A_FRAME = 8
};

#define PAINTING_SECONDS 0.006 /* of each frame */

void terrain_free(TerrainView *terrain)
{
    for (int i = 0; i < terrain->tile_count; i++) {
        SDL_DestroyTexture(terrain->tiles[i].texture);
    }
    if (terrain->overview) {
        SDL_DestroyTexture(terrain->overview);
    }
    free(terrain->painter.map.cells);
    free(terrain->painter.terrain.cells);
    memset(terrain, 0, sizeof *terrain);
}

static void paint_overview(TerrainView *terrain, int first_row, int last_row)
{
    float pixel = terrain->overview_pixel;
    int top = int_max(0, (int)((first_row - PAINT_REACH) / pixel));
    int height = int_min(OVERVIEW_SIDE, (int)((last_row + PAINT_REACH + 1) / pixel) + 1) - top;
    Colour *pixels = memory_alloc((size_t)height * OVERVIEW_SIDE, sizeof *pixels);
    for (int y = 0; y < height; y++) {
        terrain_painter_paint(&terrain->painter, vec2(pixel / 2, (top + y + 0.5f) * pixel), pixel,
                              &pixels[y * OVERVIEW_SIDE], OVERVIEW_SIDE);
    }
    SDL_UpdateTexture(terrain->overview, &(SDL_Rect){0, top, OVERVIEW_SIDE, height}, pixels,
                      OVERVIEW_SIDE * sizeof *pixels);
    free(pixels);
}

static CellMap copy_layer(const uint8_t *cells, int width, int height)
{
    size_t count = (size_t)width * (size_t)height;
    return (CellMap){width, height, cells ? memcpy(memory_alloc(count, 1), cells, count) : NULL};
}

static void start_over(TerrainView *terrain, Canvas *canvas, const Game *game)
{
    terrain_free(terrain);
    int width = (int)game->match.width, height = (int)game->match.height;
    terrain->painter.map = copy_layer(muster_cells(game->client), width, height);
    terrain->painter.terrain = copy_layer(muster_terrain(game->client), width, height);
    terrain_painter_prepare(&terrain->painter, game);
    terrain->definitions = game->match.definitions;
    terrain->overview = canvas_new_texture(canvas, OVERVIEW_SIDE, OVERVIEW_SIDE);
    terrain->overview_pixel = float_max((float)int_max(width, height) / OVERVIEW_SIDE, 0.25f);
    paint_overview(terrain, 0, height - 1);
}

static void spoil_tiles(TerrainView *terrain, Rect changed)
{
    changed = rect_grow(changed, PAINT_REACH);
    for (TerrainTile *tile = terrain->tiles; tile < terrain->tiles + terrain->tile_count; tile++) {
        Vec2 nearest = rect_nearest(changed, rect_centre(tile->area));
        tile->stale |= rect_contains(tile->area, nearest);
    }
}

/* Copies a row, and says whether it had changed. */
static bool update_row(TerrainView *terrain, const CellMap *map, const Cell *cells, int y)
{
    const Cell *fresh = &cells[y * map->width];
    Cell *known = &map->cells[y * map->width];
    if (memcmp(known, fresh, (size_t)map->width) == 0) {
        return false;
    }
    int left = 0, right = map->width;
    while (known[left] == fresh[left]) {
        left++;
    }
    while (known[right - 1] == fresh[right - 1]) {
        right--;
    }
    memcpy(known, fresh, (size_t)map->width);
    spoil_tiles(terrain, (Rect){left, y, right - left, 1});
    return true;
}

static void follow_layer(TerrainView *terrain, const CellMap *map, const Cell *cells)
{
    for (int y = 0; cells && y < map->height; y++) {
        int first = y;
        while (y < map->height && update_row(terrain, map, cells, y)) {
            y++;
        }
        if (y > first) {
            paint_overview(terrain, first, y - 1);
        }
    }
}

static void follow_changes(TerrainView *terrain, const Game *game)
{
    const CellMap *map = &terrain->painter.map;
    follow_layer(terrain, map, muster_cells(game->client));
    follow_layer(terrain, &terrain->painter.terrain, muster_terrain(game->client));
    terrain->map_revision = game->match.map_revision;
    /* The largest map is compared five times a second. */
    terrain->next_comparison = game->now + 0.2 * map->width * map->height / (4096.0 * 4096);
}

static TerrainTile *find_tile(TerrainView *terrain, Vec2 point, float side)
{
    for (TerrainTile *tile = terrain->tiles; tile < terrain->tiles + terrain->tile_count; tile++) {
        if (tile->area.w == side && rect_contains(tile->area, point)) {
            return tile;
        }
    }
    return NULL;
}

static TerrainTile *take_tile(TerrainView *terrain, Canvas *canvas, Rect area)
{
    TerrainTile *tile = terrain->tiles;
    if (terrain->tile_count < MAX_TILES) {
        tile += terrain->tile_count++;
        tile->texture = canvas_new_texture(canvas, TEXTURE_SIDE, TEXTURE_SIDE);
        SDL_SetTextureBlendMode(tile->texture, SDL_BLENDMODE_NONE);
    } else {
        for (TerrainTile *other = tile; other < terrain->tiles + MAX_TILES; other++) {
            tile = other->used < tile->used ? other : tile;
        }
    }
    tile->area = area;
    return tile;
}

static void paint_tile(const TerrainView *terrain, TerrainTile *tile)
{
    Colour pixels[TEXTURE_SIDE][TEXTURE_SIDE];
    float pixel = tile->area.w / TILE_SIDE;
    for (int y = 0; y < TEXTURE_SIDE; y++) {
        Vec2 start = vec2(tile->area.x - pixel / 2, tile->area.y + (y - 0.5f) * pixel);
        terrain_painter_paint(&terrain->painter, start, pixel, pixels[y], TEXTURE_SIDE);
    }
    SDL_UpdateTexture(tile->texture, NULL, pixels, sizeof pixels[0]);
    tile->stale = false;
}

void terrain_draw_overview(const TerrainView *terrain, Canvas *canvas, Rect area, Rect to)
{
    float scale = 1 / terrain->overview_pixel;
    Rect from = {area.x * scale, area.y * scale, area.w * scale, area.h * scale};
    draw_texture(canvas, terrain->overview, from, to);
}

/* With the tile of that area, or else the finest picture that holds it. */
static void draw_area(TerrainView *terrain, Canvas *canvas, const Game *game, const Camera *camera,
                      Rect area)
{
    TerrainTile *tile = NULL;
    for (int coarser = 1; !tile && coarser <= 8; coarser *= 2) {
        tile = find_tile(terrain, rect_start(area), area.w * coarser);
    }
    area = rect_between(rect_start(area), rect_nearest(game_bounds(game), rect_end(area)));
    Vec2 start = to_screen(camera, rect_start(area)), end = to_screen(camera, rect_end(area));
    Rect to =
        rect_between(vec2(roundf(start.x), roundf(start.y)), vec2(roundf(end.x), roundf(end.y)));
    if (!tile) {
        terrain_draw_overview(terrain, canvas, area, to);
        return;
    }
    float scale = TILE_SIDE / tile->area.w;
    Rect from = {1 + (area.x - tile->area.x) * scale, 1 + (area.y - tile->area.y) * scale,
                 area.w * scale, area.h * scale};
    draw_texture(canvas, tile->texture, from, to);
    tile->used = game->now;
}

/* In cells. A large window takes coarser tiles, so that those in view fit the cache. */
static float tile_side(const Camera *camera)
{
    float side = (float)TILE_SIDE / FINEST_DETAIL;
    float least_pixels = sqrtf(camera->window.x * camera->window.y / (MAX_TILES * 0.6f));
    while (side * camera->zoom < float_max(0.65f * TILE_SIDE, least_pixels)) {
        side *= 2;
    }
    return side;
}

void terrain_draw(TerrainView *terrain, Canvas *canvas, const Game *game, const Camera *camera)
{
    if (terrain->definitions != game->match.definitions ||
        !terrain->painter.terrain.cells != !muster_terrain(game->client) ||
        terrain->painter.map.width != (int)game->match.width ||
        terrain->painter.map.height != (int)game->match.height) {
        start_over(terrain, canvas, game);
    } else if (terrain->map_revision != game->match.map_revision &&
               game->now >= terrain->next_comparison) {
        follow_changes(terrain, game);
    }
    Rect view = camera_cells(camera, game);
    float side = tile_side(camera);
    double deadline = muster_now() + PAINTING_SECONDS;
    int painted = 0;
    for (int y = (int)(view.y / side); y * side < view.y + view.h; y++) {
        for (int x = (int)(view.x / side); x * side < view.x + view.w; x++) {
            Rect area = {x * side, y * side, side, side};
            TerrainTile *tile = find_tile(terrain, rect_start(area), side);
            if ((!tile || tile->stale) &&
                (painted++ < LEAST_TILES_A_FRAME || muster_now() < deadline)) {
                paint_tile(terrain, tile ? tile : take_tile(terrain, canvas, area));
            }
            draw_area(terrain, canvas, game, camera, area);
        }
    }
}
