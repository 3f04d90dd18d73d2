/* Straightens a route over uneven ground, wherever that takes no longer. */
#pragma once

#include "grid/grid.h"

typedef ARRAY(Vec2) CornerList;

typedef struct Smoother {
    ARRAY(float) times;  /* of the leg that ends at each corner */
    ARRAY(bool) settled; /* for each corner: dropping it was tried, between the same neighbours */
    uint32_t work;
} Smoother;

void smoother_release(Smoother *smoother);

/* Drops and moves corners, but neither end. Returns the route's time. */
float smooth_route(Smoother *smoother, const Grid *grid, CornerList *corners, float radius);
