/* One size of the font. A character is rendered into the atlas when it is first drawn. */
#pragma once

#include "common/error.h"
#include "draw/atlas.h"

#include <SDL_ttf.h>

enum {
    GLYPH_SLOTS = 4096
};

typedef struct Glyph {
    uint32_t character;
    Rect place; /* in the atlas */
    float left; /* from the pen to its place; negative if it overhangs */
} Glyph;

typedef struct Font {
    TTF_Font *face;
    float scale;  /* the display's pixels to one of the canvas, in which all sizes here are */
    float middle; /* from the top of a glyph's place to half the height of a capital */
    Glyph glyphs[GLYPH_SLOTS];
} Font;

/* With no path it is DejaVu Sans, from beside the program or else from where the build found it. */
bool font_open(Font *font, const char *path, int pixels, float scale, Error *err);
float font_advance(const Font *font, uint32_t character);
const Glyph *font_glyph(Font *font, TextureAtlas *atlas, uint32_t character);
