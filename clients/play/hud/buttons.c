#include "hud/parts.h"
#include "scene/units.h"

static void draw_price(Canvas *canvas, Vec2 at, const Button *button)
{
    draw_sprite(canvas, SPRITE_COIN, vec2(at.x + 5, at.y + 0.5f), 6, WHITE);
    draw_textf(canvas, FONT_SMALL, vec2(at.x + 15, at.y), button->dimmed ? BAD : GOLD, "%lld",
               (long long)button->gold);
}

static void draw_choice(const Play *play, const Button *button)
{
    Canvas *canvas = play->canvas;
    Rect place = button->place;
    const char *key = key_name(button->key);
    float left = place.x + TALL_BUTTON_HEIGHT;
    units_draw_portrait(canvas, &play->game.types.items[button->value],
                        vec2(place.x + place.h / 2, place.y + place.h / 2), 14,
                        play->game.colours[(uint8_t)play->game.match.team]);
    draw_text(canvas, FONT_SMALL, vec2(left, place.y + 13), button->dimmed ? MUTED : PALE,
              button->label);
    draw_price(canvas, vec2(left, place.y + 31), button);
    float key_x = place.x + place.w - BUTTON_PADDING - text_width(canvas, FONT_SMALL, key) + 2;
    draw_text(canvas, FONT_SMALL, vec2(key_x, place.y + 13), GOLD, key);
}

static void draw_command(Canvas *canvas, const Button *button)
{
    Vec2 at = vec2(button->place.x + BUTTON_PADDING + 2, rect_centre(button->place).y);
    at.x = draw_text(canvas, FONT_SMALL, at, GOLD, key_name(button->key)) + BUTTON_PADDING - 2;
    at.x = draw_text(canvas, FONT_SMALL, at, PALE, button->label) + BUTTON_PADDING;
    if (button->gold) {
        draw_price(canvas, at, button);
    }
}

void buttons_draw(const Play *play)
{
    const CommandPanel *panel = &play->panel;
    const Button *pointed = panel_button_at(panel, play->input.pointer);
    for (const Button *button = panel->buttons; button < panel->buttons + panel->count; button++) {
        Colour colour = button->lit ? 0x2c5c8ff5u : PANEL;
        draw_rounded(play->canvas, button->place, 6,
                     colour_light(colour, button == pointed ? 0.14f : 0.03f));
        if (makes_unit(button)) {
            draw_choice(play, button);
        } else {
            draw_command(play->canvas, button);
        }
    }
}
