/* The one picture that holds every sprite and letter. It is painted at start, so there are no
 * files. */
#pragma once

#include "draw/colour.h"
#include "draw/plane.h"

enum {
    ATLAS_SIDE = 1024,
    SPRITE_LEVELS = 4,
    SPRITE_LARGEST = 96, /* pixels; each level is half the one before */
    FIRST_GLYPH = ' ',
    UNKNOWN_GLYPH = 127,
    GLYPH_COUNT = UNKNOWN_GLYPH - FIRST_GLYPH + 1
};

/* Those that point do so toward +x. Those in shades of grey take the colour they are drawn in. */
typedef enum Sprite {
    SPRITE_BLOCK,
    SPRITE_DISC,
    SPRITE_GLOW,
    SPRITE_RING,
    SPRITE_SLASH,
    SPRITE_CHEVRON,
    SPRITE_FLAG,
    SPRITE_COIN,
    SPRITE_HEART,
    SPRITE_BODY,
    SPRITE_SWORD,
    SPRITE_LANCE,
    SPRITE_BOW,
    SPRITE_BARREL,
    SPRITE_CREST,
    SPRITE_EYES,
    SPRITE_STONES,
    SPRITE_ROOF,
    SPRITE_DOME,
    SPRITE_CRATE,
    SPRITE_COUNT
} Sprite;

typedef enum FontSize {
    FONT_SMALL,
    FONT_MEDIUM,
    FONT_LARGE,
    FONT_COUNT
} FontSize;

typedef struct Glyph {
    Rect place;
    float advance;
} Glyph;

typedef struct Font {
    Glyph glyphs[GLYPH_COUNT];
    float middle; /* from the top of a glyph's place to half the height of a capital */
    float margin; /* from its left to the ink */
} Font;

typedef struct Atlas {
    Rect sprites[SPRITE_COUNT][SPRITE_LEVELS];
    Font fonts[FONT_COUNT];
    Colour *pixels; /* only while it is painted */
    Rect shelf;     /* the part of the lowest row that is taken */
} Atlas;

/* Takes a free place. */
Rect atlas_take(Atlas *atlas, int width, int height);

void atlas_paint_sprites(Atlas *atlas);
void atlas_paint_fonts(Atlas *atlas);
