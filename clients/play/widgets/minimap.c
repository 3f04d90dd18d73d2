#include "widgets/minimap.h"

#include "common/integer.h"

void minimap_update(Minimap *minimap, const Game *game, const Camera *camera)
{
    Rect map = game_bounds(game);
    minimap->scale = MINIMAP_SIDE / float_max(map.w, map.h);
    float height = ceilf(float_min(map.h * minimap->scale, MINIMAP_SIDE));
    minimap->place = (Rect){HUD_MARGIN + 4, camera->window.y - HUD_MARGIN - 4 - height,
                            ceilf(float_min(map.w * minimap->scale, MINIMAP_SIDE)), height};
    if (camera_shows_all(camera, game)) {
        minimap->place = (Rect){0};
    }
}

Vec2 minimap_to_map(const Minimap *minimap, Vec2 pixel)
{
    return vec2_scale(vec2_sub(pixel, rect_start(minimap->place)), 1 / minimap->scale);
}

static void plot(Minimap *minimap, const Game *game, const MusterUnit *unit)
{
    const MusterType *type = type_of(game, unit);
    int side =
        (int)float_clamp(2 * extent_of(type) * minimap->scale + 0.5f, type->footprint ? 4 : 2, 12);
    side = int_max(side, type->flags & MUSTER_TYPE_STEERED ? 4 : 0);
    int left =
        (int)float_clamp(unit->x * minimap->scale - side / 2.0f + 0.5f, 0, MINIMAP_SIDE - side);
    int top =
        (int)float_clamp(unit->y * minimap->scale - side / 2.0f + 0.5f, 0, MINIMAP_SIDE - side);
    for (int y = top; y < top + side; y++) {
        for (int x = left; x < left + side; x++) {
            minimap->pixels[y][x] = game->colours[unit->team];
        }
    }
}

/* One picture costs far less to draw than a quad for every unit. */
static void draw_dots(Minimap *minimap, Canvas *canvas, const Game *game)
{
    memset(minimap->pixels, 0, sizeof minimap->pixels);
    for (uint32_t i = 0; i < game->units.count; i++) {
        if (!is_dead(&game->units.items[i])) {
            plot(minimap, game, &game->units.items[i]);
        }
    }
    if (!minimap->dots) {
        minimap->dots = canvas_new_texture(canvas, MINIMAP_SIDE + 1, MINIMAP_SIDE + 1);
    }
    SDL_UpdateTexture(minimap->dots, NULL, minimap->pixels, sizeof minimap->pixels[0]);
    Rect place = minimap->place;
    draw_texture(canvas, minimap->dots, (Rect){0, 0, place.w, place.h}, place);
}

void minimap_draw(Minimap *minimap, Canvas *canvas, const Game *game, const Camera *camera,
                  const TerrainView *terrain)
{
    Rect place = minimap->place, view = camera_cells(camera, game);
    if (place.w == 0) {
        return;
    }
    draw_rounded(canvas, rect_grow(place, 4), 6, PANEL);
    terrain_draw_overview(terrain, canvas, game_bounds(game), place);
    fog_draw(&minimap->fog, canvas, game, game_bounds(game), place);
    draw_dots(minimap, canvas, game);
    float scale = minimap->scale;
    Rect frame = {place.x + roundf(view.x * scale), place.y + roundf(view.y * scale),
                  float_max(roundf(view.w * scale), 4), float_max(roundf(view.h * scale), 4)};
    draw_frame(canvas, frame, 1, PALE);
}

void minimap_free(Minimap *minimap)
{
    fog_free(&minimap->fog);
    if (minimap->dots) {
        SDL_DestroyTexture(minimap->dots);
    }
}
