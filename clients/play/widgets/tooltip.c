#include "widgets/tooltip.h"

enum {
    MOST_WIDTH = 320,
    PADDING = 10,
    PARTS = 3
};

/* Returns the size of the text, and draws it only if `visible`. */
static Vec2 lay_out(Canvas *canvas, const Tooltip *tip, Vec2 at, bool visible)
{
    const char *texts[PARTS] = {tip->title, tip->description, tip->figures};
    const Colour colours[PARTS] = {tip->colour, PALE, MUTED};
    Vec2 size = {0};
    for (int i = 0; i < PARTS; i++) {
        const char *text = texts[i] ? texts[i] : "";
        float width = float_min(text_width(canvas, FONT_SMALL, text) + 1, MOST_WIDTH);
        size.x = float_max(size.x, width);
        size.y += draw_paragraph(canvas, vec2(at.x, at.y + size.y), width, visible ? colours[i] : 0,
                                 text);
    }
    return size;
}

Vec2 tooltip_size(Canvas *canvas, const Tooltip *tip)
{
    return vec2_add(lay_out(canvas, tip, vec2(0, 0), false), vec2(2 * PADDING, PADDING));
}

void tooltip_draw(Canvas *canvas, const Tooltip *tip, Vec2 corner)
{
    Vec2 size = tooltip_size(canvas, tip);
    Rect room = {0, 0, canvas->size.x - size.x - 4, canvas->size.y - size.y - 4};
    corner = rect_nearest(room, corner);
    draw_rounded(canvas, (Rect){corner.x, corner.y, size.x, size.y}, 6, PANEL);
    lay_out(canvas, tip, vec2(corner.x + PADDING, corner.y + (PADDING + LINE_HEIGHT) / 2.0f), true);
}
