/* The one texture that holds every sprite and glyph, so that they are drawn in one batch. */
#pragma once

#include "draw/colour.h"
#include "draw/geometry.h"

#include <SDL.h>

enum {
    ATLAS_SIDE = 1024,
    SPRITE_LEVELS = 4,
    SPRITE_LARGEST = 96 /* pixels; each level is half the one before */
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
    SPRITE_PICK,
    SPRITE_EYES,
    SPRITE_STONES,
    SPRITE_ROOF,
    SPRITE_DOME,
    SPRITE_CRATE,
    SPRITE_COUNT
} Sprite;

typedef struct TextureAtlas {
    SDL_Texture *texture;
    Rect sprites[SPRITE_COUNT][SPRITE_LEVELS];
    Rect last_row; /* the part of it that is taken */
    bool is_full;
} TextureAtlas;

/* Returns the picture's place, which is empty if there is no room. `pitch` is in bytes. */
Rect atlas_add(TextureAtlas *atlas, const Colour *pixels, int width, int height, int pitch);
