/*
 * The live cells, and for each movement class its view of them and its navigation, all kept in
 * step. Changes are for serial phases only.
 */
#pragma once

#include "core/core.h"
#include "nav/nav.h"

/* The map as one class finds it. Both are NULL for a class that no type has. */
typedef struct ClassMap {
    Grid *grid;
    Nav *nav;
} ClassMap;

typedef struct Terrain {
    const SimDefs *defs;
    Core *core;
    /* The true cells. Ask it for kinds of cell and for sight, but terrain_grid for walking. */
    Grid grid;
    ClassMap classes[CLASS_MAX_COUNT]; /* without terrain, the ground's grid is the true one */
    bool has_speeds;                   /* some class is faster or slower somewhere */
    float most_speed;                  /* of any class anywhere, but at least one */
    ARRAY(Vec2) unsettled_cells;       /* changed for some class, for cells_settle to deal with */
} Terrain;

/* Makes the classes' grids from the true cells, unless they are there. */
void terrain_make_grids(Terrain *terrain);
void terrain_rebuild(Terrain *terrain);
void terrain_release(Terrain *terrain);

/* Changes a cell and raises its event. */
void terrain_set_cell(Terrain *terrain, int x, int y, Cell cell);

/* The same for many cells, and much quicker. Ask the grids nothing until terrain_end_changes. */
void terrain_change_cell(Terrain *terrain, int x, int y, Cell cell);
void terrain_end_changes(Terrain *terrain);

typedef struct CellValue {
    int x, y;
    Cell cell;
} CellValue;

typedef ARRAY(CellValue) CellValueList;

/* Changes cells for a question, and tells nobody. The list then holds what is to be restored. */
void terrain_try_cells(Terrain *terrain, CellValueList *cells);
void terrain_restore_cells(Terrain *terrain, CellValueList *cells);

/* Brings navigation up to date with the cells. */
void terrain_repair(Terrain *terrain);

/* Makes navigation ready for units of this type. */
void terrain_prepare(Terrain *terrain, const SimType *type);

/* Floor there is whatever units of the type can enter. Walls hide nothing from those that fly. */
static inline const Grid *terrain_grid(const Terrain *terrain, SimTypeId type)
{
    return terrain->classes[terrain->defs->types[type].moves].grid;
}

static inline Nav *terrain_nav(const Terrain *terrain, SimTypeId type)
{
    return terrain->classes[terrain->defs->types[type].moves].nav;
}
