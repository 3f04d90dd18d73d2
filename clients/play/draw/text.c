#include "draw/canvas.h"

#include "common/text.h"

#include <stdarg.h>
#include <stdio.h>

/* The letters from U+00C0 to U+00FF without their accents. */
static const char UNACCENTED[] = "AAAAAAACEEEEIIIIDNOOOOOxOUUUUYPsaaaaaaaceeeeiiiidnooooo/ouuuuypy";

static const Glyph *next_glyph(const Font *font, const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t length = utf8_character_length(*text);
    int letter = length == 1 ? bytes[0] : UNKNOWN_GLYPH;
    if (length == 2 && bytes[0] == 0xc3) {
        letter = (unsigned char)UNACCENTED[bytes[1] - 0x80];
    }
    *text += length ? length : 1;
    return &font->glyphs[letter < FIRST_GLYPH ? 0 : letter - FIRST_GLYPH];
}

static float draw_span(Canvas *canvas, const Font *font, Vec2 at, Colour colour, const char *text,
                       const char *end)
{
    float x = roundf(at.x), top = roundf(at.y) - font->middle;
    while (text < end) {
        const Glyph *glyph = next_glyph(font, &text);
        Rect place = glyph->place;
        draw_part(canvas, place, (Rect){x - font->margin, top, place.w, place.h}, colour);
        x += glyph->advance;
    }
    return x;
}

float draw_text(Canvas *canvas, FontSize size, Vec2 at, Colour colour, const char *text)
{
    return draw_span(canvas, &canvas->atlas.fonts[size], at, colour, text, text + strlen(text));
}

float draw_textf(Canvas *canvas, FontSize size, Vec2 at, Colour colour, const char *format, ...)
{
    char text[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    return draw_text(canvas, size, at, colour, text);
}

float text_width(const Canvas *canvas, FontSize size, const char *text)
{
    float width = 0;
    while (*text) {
        width += next_glyph(&canvas->atlas.fonts[size], &text)->advance;
    }
    return width;
}

void draw_centred(Canvas *canvas, FontSize size, Vec2 centre, Colour colour, const char *text)
{
    centre.x -= text_width(canvas, size, text) / 2 - canvas->atlas.fonts[size].margin / 2;
    draw_text(canvas, size, centre, colour, text);
}

/* After the last space that fits, or within a word that is too long for any line. */
static const char *line_end(const Font *font, const char *text, float width)
{
    const char *after_space = NULL;
    while (*text) {
        bool is_space = *text == ' ';
        width -= next_glyph(font, &text)->advance;
        after_space = is_space ? text : after_space;
        if (width < 0) {
            return after_space ? after_space : text;
        }
    }
    return text;
}

float draw_paragraph(Canvas *canvas, Vec2 at, float width, Colour colour, const char *text)
{
    const Font *font = &canvas->atlas.fonts[FONT_SMALL];
    float height = 0;
    while (*text) {
        const char *end = line_end(font, text, width);
        if (colour) {
            draw_span(canvas, font, vec2(at.x, at.y + height), colour, text, end);
        }
        height += LINE_HEIGHT;
        text = end;
    }
    return height;
}
