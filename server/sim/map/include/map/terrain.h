/* The live cells with their navigation, kept in step. Changes are for serial phases only. */
#pragma once

#include "core/core.h"
#include "nav/nav.h"

typedef struct Terrain {
    Core *core;
    Grid grid;
    Nav *nav;
    ARRAY(Vec2) unsettled_cells; /* opened or closed, for cells_settle to deal with */
} Terrain;

void terrain_rebuild(Terrain *terrain);
void terrain_release(Terrain *terrain);

/* Changes a cell and raises its event. */
void terrain_set_cell(Terrain *terrain, int x, int y, Cell cell);

/* Makes navigation ready for bodies of this radius. */
void terrain_prepare(Terrain *terrain, float radius);
