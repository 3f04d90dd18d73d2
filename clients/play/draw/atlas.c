#include "draw/atlas.h"

Rect atlas_add(TextureAtlas *atlas, const Colour *pixels, int width, int height, int pitch)
{
    Rect *row = &atlas->last_row;
    if (row->w + width > ATLAS_SIDE) {
        *row = (Rect){.y = row->y + row->h};
    }
    SDL_Rect place = {(int)row->w, (int)row->y, width, height};
    if (place.y + height > ATLAS_SIDE) {
        atlas->is_full = true;
        return (Rect){0};
    }
    SDL_UpdateTexture(atlas->texture, &place, pixels, pitch);
    row->w += width + 1;
    row->h = float_max(row->h, height + 1);
    return (Rect){place.x, place.y, width, height};
}
