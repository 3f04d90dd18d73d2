/* A layer's tile numbers, in each of Tiled's encodings. */
#pragma once

#include "content/json.h"

/*
 * Fills `tiles` from the "data" of `piece`, which is `layer` or one of its chunks. Any other count
 * is a mistake, and no more than that is ever decompressed.
 */
bool tile_data_decode(Json *layer, Json *piece, uint32_t *tiles, size_t count);
