/* The cells under a building. The server's checks and a client's preview both use these. */
#pragma once

#include "common/move_class.h"

typedef struct Site {
    int x, y; /* the top left cell */
    int side;
} Site;

/* The square of cells whose centre is nearest to a finite point. It may lie off the map. */
Site site_at(Vec2 point, int side);
Vec2 site_centre(Site site);

/* One of the 4 * side cells that share an edge with it. */
Site site_neighbour(Site site, int index);

bool site_is_floor(const CellMap *map, Site site);

/* Whether a building of that class could stand on every cell. */
bool site_suits(const CellMap *map, Site site, const MoveClass *moves);

/* Whether a round body overlaps it by more than a touch. */
bool site_meets_body(Site site, Vec2 centre, float radius);

/* Whether a line through these points runs through it or along its edge. */
bool site_meets_route(Site site, const Vec2 *points, uint32_t count);
