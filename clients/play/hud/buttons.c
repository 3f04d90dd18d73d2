#include "hud/parts.h"
#include "scene/units.h"
#include "widgets/tooltip.h"

#include "common/text.h"

#include <ctype.h>
#include <stdio.h>

/* A disc with its initial, which shows the seconds left while it cools down. */
static void draw_ability_icon(Canvas *canvas, const Button *button, Vec2 centre)
{
    Colour colour = colour_for_name(button->label);
    draw_sprite(canvas, SPRITE_DISC, centre, 15,
                colour_light(colour, button->dimmed ? -0.72f : -0.3f));
    draw_circle(canvas, centre, 15, 1.5f, colour_fade(colour, button->dimmed ? 0.4f : 1));
    char text[16];
    if (button->wait > 0) {
        snprintf(text, sizeof text, "%.0f", ceilf(button->wait));
        Rect place = button->place;
        draw_gauge(canvas, (Rect){place.x + 6, place.y + place.h - 4, place.w - 12, 2},
                   1 - button->wait / button->cooldown, colour);
    } else {
        snprintf(text, sizeof text, "%.*s", (int)utf8_character_length(button->label),
                 button->label);
        text[0] = (char)toupper((unsigned char)text[0]);
    }
    draw_centred(canvas, FONT_SMALL, centre, button->dimmed ? MUTED : WHITE, text);
}

/* Rather than waiting for a requirement or a cooldown. */
static bool is_too_dear(const Game *game, const Button *button)
{
    MusterLack lack = {.size = sizeof lack};
    if (!makes_unit(button) || !muster_lack(game->client, button->value, &lack)) {
        return button->wait <= 0;
    }
    return lack.refusal == MUSTER_REFUSED_NO_GOLD || lack.refusal == MUSTER_REFUSED_CANNOT_PAY ||
           lack.refusal == MUSTER_REFUSED_NO_SUPPLY;
}

static void draw_choice(const Play *play, const Button *button)
{
    Canvas *canvas = play->canvas;
    Rect place = button->place;
    const char *key = key_name(button->key);
    float left = place.x + TALL_BUTTON_HEIGHT;
    Vec2 icon = vec2(place.x + place.h / 2, place.y + place.h / 2);
    if (makes_unit(button)) {
        units_draw_portrait(canvas, &play->game, &play->game.types.items[button->value], icon, 14,
                            play->game.colours[(uint8_t)play->game.match.team]);
    } else {
        draw_ability_icon(canvas, button, icon);
    }
    draw_text(canvas, FONT_SMALL, vec2(left, place.y + 13), button->dimmed ? MUTED : PALE,
              words_of(button->label).text);
    price_draw(canvas, &play->game, vec2(left, place.y + 31), &button->price,
               !button->dimmed                    ? GOLD
               : is_too_dear(&play->game, button) ? BAD
                                                  : MUTED);
    float key_x = place.x + place.w - BUTTON_PADDING - text_width(canvas, FONT_SMALL, key) + 2;
    draw_text(canvas, FONT_SMALL, vec2(key_x, place.y + 13), GOLD, key);
}

static void draw_command(const Play *play, const Button *button)
{
    Canvas *canvas = play->canvas;
    Vec2 at = vec2(button->place.x + BUTTON_PADDING + 2, rect_centre(button->place).y);
    at.x = draw_text(canvas, FONT_SMALL, at, GOLD, key_name(button->key)) + BUTTON_PADDING - 2;
    at.x = draw_text(canvas, FONT_SMALL, at, PALE, button->label) + BUTTON_PADDING;
    price_draw(canvas, &play->game, at, &button->price, GOLD);
}

/* Above the topmost row. */
static void draw_description(const Play *play, const Button *button)
{
    const Game *game = &play->game;
    Sentence title = sentence("%s", words_of(button->label).text), figures = {""}, both;
    const char *description = button->tip;
    if (makes_unit(button)) {
        const MusterType *type = &game->types.items[button->value];
        both = sentence("%s%s%s", describe_lack(game, button->value).text,
                        button->dimmed ? ". " : "", type->description);
        description = both.text;
        figures = describe_stats(game, type);
    } else if (button->kind == MUSTER_CAST) {
        MusterAbility ability = game_ability(game, button->value);
        figures = describe_limits(game, &ability);
    } else if (!button->tip) {
        return;
    }
    Tooltip tip = {title.text, GOLD, description, figures.text};
    float top = play->panel.buttons[play->panel.count - 1].place.y;
    tooltip_draw(play->canvas, &tip,
                 vec2(button->place.x, top - tooltip_size(play->canvas, &tip).y - 6));
}

void buttons_draw(const Play *play)
{
    const CommandPanel *panel = &play->panel;
    const Button *pointed = panel_button_at(panel, play->input.pointer);
    for (const Button *button = panel->buttons; button < panel->buttons + panel->count; button++) {
        Colour colour = button->lit ? 0x2c5c8ff5u : PANEL;
        draw_rounded(play->canvas, button->place, 6,
                     colour_light(colour, button == pointed ? 0.14f : 0.03f));
        if (is_tall(button)) {
            draw_choice(play, button);
        } else {
            draw_command(play, button);
        }
    }
    if (pointed) {
        draw_description(play, pointed);
    }
}
