#include "map/terrain.h"

void terrain_set_cell(Terrain *terrain, int x, int y, Cell cell)
{
    Cell before = cells_at(&terrain->grid.map, x, y);
    if (!cells_contain(&terrain->grid.map, x, y) || before == cell) {
        return;
    }
    grid_set(&terrain->grid, x, y, cell);
    if (before == CELL_FLOOR || cell == CELL_FLOOR) {
        nav_note_change(terrain->nav, x, y);
        ARRAY_PUSH(&terrain->unsettled_cells, cell_centre(x, y));
    }
    event_raise(terrain->core, (SimEvent){.kind = SIM_EVENT_CELL,
                                          .team = SIM_NO_TEAM,
                                          .amount = cell,
                                          .at = cell_centre(x, y)});
}

void terrain_prepare(Terrain *terrain, float radius)
{
    if (terrain->unsettled_cells.count > 0) {
        nav_repair(terrain->nav);
    }
    nav_prepare(terrain->nav, radius);
}

void terrain_rebuild(Terrain *terrain)
{
    grid_rebuild(&terrain->grid);
    terrain->nav = nav_create(&terrain->grid);
    for (SimSlot slot = 1; slot < terrain->core->slot_end; slot++) {
        const SimType *type = unit_type(terrain->core, slot);
        if (terrain->core->units[slot].life != LIFE_NONE && !type->economy.footprint) {
            nav_prepare(terrain->nav, type->radius);
        }
    }
}

void terrain_release(Terrain *terrain)
{
    nav_destroy(terrain->nav);
    grid_release(&terrain->grid);
    free(terrain->unsettled_cells.items);
}
