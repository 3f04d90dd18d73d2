#include "widgets/chip.h"

#include <stdio.h>

float chip_draw(Canvas *canvas, const Game *game, Vec2 at, MusterValue status, bool visible)
{
    const char *name = game_effect(game, status.index).name;
    char text[160];
    snprintf(text, sizeof text, status.amount > 1 ? "%.128s ×%d" : "%.128s", name, status.amount);
    float width = text_width(canvas, FONT_SMALL, text) + 28;
    if (visible) {
        draw_rounded(canvas, (Rect){at.x, at.y - CHIP_HEIGHT / 2.0f, width, CHIP_HEIGHT}, 6, PANEL);
        draw_sprite(canvas, SPRITE_DISC, vec2(at.x + 11, at.y), 4, colour_for_name(name));
        draw_text(canvas, FONT_SMALL, vec2(at.x + 20, at.y), PALE, text);
    }
    return width;
}
