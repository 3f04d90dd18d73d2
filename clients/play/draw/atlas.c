#include "draw/atlas.h"

#include <assert.h>

Rect atlas_take(Atlas *atlas, int width, int height)
{
    Rect *shelf = &atlas->shelf;
    if (shelf->w + width > ATLAS_SIDE) {
        *shelf = (Rect){.y = shelf->y + shelf->h};
    }
    Rect place = {shelf->w, shelf->y, width, height};
    assert(place.y + place.h <= ATLAS_SIDE);
    shelf->w += width + 1;
    shelf->h = float_max(shelf->h, height + 1);
    return place;
}
