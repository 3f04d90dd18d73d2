#include "draw/text.h"

#include "common/text.h"

#include <stdarg.h>
#include <stdio.h>

/* A control character is a space, and a byte that is not UTF-8 is U+FFFD. */
static uint32_t next_character(const char **text)
{
    const unsigned char *bytes = (const unsigned char *)*text;
    size_t length = utf8_character_length(*text);
    uint32_t character = length > 1 ? bytes[0] & 0x7fu >> length : length ? bytes[0] : 0xfffd;
    for (size_t i = 1; i < length; i++) {
        character = character << 6 | (bytes[i] & 0x3f);
    }
    *text += length ? length : 1;
    return character < ' ' ? ' ' : character;
}

static float draw_span(Canvas *canvas, Font *font, Vec2 at, float width, Colour colour,
                       const char *text, const char *end)
{
    /* On the display's own pixels, or it would blur. */
    float scale = font->scale;
    float x = roundf(at.x * scale) / scale, top = roundf(at.y * scale) / scale - font->middle;
    while (text < end) {
        uint32_t character = next_character(&text);
        float advance = font_advance(font, character);
        if (x + advance > at.x + width) {
            break;
        }
        const Glyph *glyph = font_glyph(font, &canvas->atlas, character);
        Rect place = glyph->place;
        draw_part(canvas, place, (Rect){x + glyph->left, top, place.w / scale, place.h / scale},
                  colour);
        x += advance;
    }
    return x;
}

float draw_clipped(Canvas *canvas, FontSize size, Vec2 at, float width, Colour colour,
                   const char *text)
{
    return draw_span(canvas, &canvas->fonts[size], at, width, colour, text, text + strlen(text));
}

float draw_text(Canvas *canvas, FontSize size, Vec2 at, Colour colour, const char *text)
{
    return draw_clipped(canvas, size, at, INFINITY, colour, text);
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
        width += font_advance(&canvas->fonts[size], next_character(&text));
    }
    return width;
}

void draw_centred(Canvas *canvas, FontSize size, Vec2 centre, Colour colour, const char *text)
{
    centre.x -= text_width(canvas, size, text) / 2;
    draw_text(canvas, size, centre, colour, text);
}

/* After the last space that fits, or within a word that is too long for any line. */
static const char *line_end(const Font *font, const char *text, float width)
{
    const char *after_space = NULL;
    while (*text) {
        bool is_space = *text == ' ';
        width -= font_advance(font, next_character(&text));
        after_space = is_space ? text : after_space;
        if (width < 0) {
            return after_space ? after_space : text;
        }
    }
    return text;
}

float draw_paragraph(Canvas *canvas, Vec2 at, float width, Colour colour, const char *text)
{
    Font *font = &canvas->fonts[FONT_SMALL];
    float height = 0;
    while (*text) {
        const char *end = line_end(font, text, width);
        if (colour) {
            draw_span(canvas, font, vec2(at.x, at.y + height), INFINITY, colour, text, end);
        }
        height += LINE_HEIGHT;
        text = end;
    }
    return height;
}
