#include "scene/labels.h"

#include "draw/text.h"
#include "game/economy.h"
#include "game/wording.h"

#define LEAST_ZOOM 14.0f

void label_draw(Canvas *canvas, const Camera *camera, Vec2 pixel, Colour colour, const char *name)
{
    if (camera->zoom >= LEAST_ZOOM) {
        Sentence words = words_of(name);
        draw_centred(canvas, FONT_SMALL, vec2(pixel.x + 1, pixel.y + 1), BLACK, words.text);
        draw_centred(canvas, FONT_SMALL, pixel, colour, words.text);
    }
}

static void draw_plate(Canvas *canvas, const Camera *camera, Vec2 pixel, const char *name)
{
    if (camera->zoom >= LEAST_ZOOM) {
        float half = text_width(canvas, FONT_SMALL, words_of(name).text) / 2 + 2;
        draw_rounded(canvas, (Rect){pixel.x - half, pixel.y - 7, 2 * half, 15}, 4,
                     colour_fade(PANEL, 0.8f));
    }
}

void labels_draw(Canvas *canvas, const Game *game, const Camera *camera)
{
    Rect view = rect_grow(camera_view(camera), 4);
    for (uint32_t i = 0; i < game->units.count; i++) {
        const MusterUnit *unit = &game->units.items[i];
        const MusterType *type = type_of(game, unit);
        if (!type->footprint || type->flags & MUSTER_TYPE_ARMED || is_dead(unit) ||
            !rect_contains(view, place_of(unit))) {
            continue;
        }
        /* What workers construct stands side by side, so its name goes inside it. */
        bool is_constructed = game_economy(game, unit->type).build_time > 0;
        if (is_constructed || (*type->description && !type->cost_count)) {
            Vec2 at = to_screen(camera, place_of(unit));
            at.y += extent_of(type) * camera->zoom + (is_constructed ? -8.0f : 10.0f);
            if (is_constructed) {
                draw_plate(canvas, camera, at, type->name);
            }
            label_draw(canvas, camera, at, PALE, type->name);
        }
    }
}
