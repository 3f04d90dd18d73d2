#include "draw/font.h"

#include "common/integer.h"

#include <stdio.h>

bool font_open(Font *font, const char *path, int pixels, float scale, Error *err)
{
    TTF_Font *face = NULL;
    pixels = (int)roundf((float)pixels * scale);
    if (!path) {
        char beside[4096], *folder = SDL_GetBasePath();
        snprintf(beside, sizeof beside, "%sDejaVuSans.ttf", folder ? folder : "");
        SDL_free(folder);
        face = TTF_OpenFont(beside, pixels);
        path = MUSTER_FONT;
    }
    face = face ? face : TTF_OpenFont(path, pixels);
    if (!face) {
        return FAIL(err, "cannot read the font %s: give a TrueType file with --font", path);
    }
    TTF_CloseFont(font->face);
    font->face = face;
    font->scale = scale;
    int capital_height = 0;
    TTF_SetFontHinting(font->face, TTF_HINTING_LIGHT);
    TTF_GlyphMetrics32(font->face, 'H', NULL, NULL, NULL, &capital_height, NULL);
    font->middle = roundf((float)TTF_FontAscent(font->face) - (float)capital_height / 2) / scale;
    return true;
}

float font_advance(const Font *font, uint32_t character)
{
    int advance = 0;
    TTF_GlyphMetrics32(font->face, character, NULL, NULL, NULL, NULL, &advance);
    return (float)advance / font->scale;
}

const Glyph *font_glyph(Font *font, TextureAtlas *atlas, uint32_t character)
{
    Glyph *glyph = &font->glyphs[character % GLYPH_SLOTS];
    if (glyph->character == character) {
        return glyph;
    }
    int left = 0;
    TTF_GlyphMetrics32(font->face, character, &left, NULL, NULL, NULL, NULL);
    *glyph = (Glyph){character, .left = (float)int_min(left, 0) / font->scale};
    SDL_Surface *white =
        TTF_RenderGlyph32_Blended(font->face, character, (SDL_Color){255, 255, 255, 255});
    SDL_Surface *image = SDL_ConvertSurfaceFormat(white, SDL_PIXELFORMAT_RGBA8888, 0);
    if (image) {
        glyph->place = atlas_add(atlas, image->pixels, image->w, image->h, image->pitch);
    }
    SDL_FreeSurface(image);
    SDL_FreeSurface(white);
    return glyph;
}
