/* The smallest chunks, whose ways are kept as fields of headings. */
#pragma once

#include "chunk.h"

Chunk *tile_build(const TileMask *open, const PortalList *portals);

/* Points are within the tile. This one must be open. */
static inline int tile_region_at(const Chunk *tile, Point point)
{
    int region = 0;
    while (!(tile->masks[region].rows[point.y] >> point.x & 1)) {
        region++;
    }
    return region;
}

/* About the length of the shortest any-angle way from a point to an exit of its region. */
uint32_t tile_cost(const Chunk *tile, Point from, const Portal *exit);

static inline int field_heading(const Field *field, Point point)
{
    const uint16_t *planes = field->planes[point.y];
    return (planes[0] >> point.x & 1) | (planes[1] >> point.x & 1) << 1 |
           (planes[2] >> point.x & 1) << 2;
}
