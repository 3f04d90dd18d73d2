#pragma once

#include "draw/canvas.h"

/* Text is placed by the left end of its middle line. These return the x at which it ends. */
float draw_text(Canvas *canvas, FontSize size, Vec2 at, Colour colour, const char *text);
/* Leaves out what is beyond `width`. */
float draw_clipped(Canvas *canvas, FontSize size, Vec2 at, float width, Colour colour,
                   const char *text);
PRINTF_LIKE(5, 6)
float draw_textf(Canvas *canvas, FontSize size, Vec2 at, Colour colour, const char *format, ...);
void draw_centred(Canvas *canvas, FontSize size, Vec2 centre, Colour colour, const char *text);
float text_width(const Canvas *canvas, FontSize size, const char *text);

enum {
    LINE_HEIGHT = 20
};

/* Small text, broken into lines. Returns their height; a colour of zero only measures. */
float draw_paragraph(Canvas *canvas, Vec2 at, float width, Colour colour, const char *text);
