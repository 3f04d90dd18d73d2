#include "map/terrain.h"

/* True if it makes a difference to the class. */
static bool change_view(Terrain *terrain, uint32_t moves, int x, int y, Cell before)
{
    const MoveClass *rules = &terrain->defs->classes[moves];
    ClassMap *map = &terrain->classes[moves];
    Cell cell = cells_at(&terrain->grid.map, x, y), view = class_view(rules, cell);
    if (map->grid != &terrain->grid) {
        grid_set(map->grid, x, y, view);
        map->grid->changed.count = 0;
    }
    bool differs = (view == CELL_FLOOR) != (class_view(rules, before) == CELL_FLOOR) ||
                   class_speed(rules, cell) != class_speed(rules, before);
    if (differs) {
        nav_note_change(map->nav, x, y);
    }
    return differs;
}

/* True if it makes a difference to any class. */
static bool change_cell(Terrain *terrain, int x, int y, Cell cell)
{
    Cell before = cells_at(&terrain->grid.map, x, y);
    grid_set(&terrain->grid, x, y, cell);
    bool differs = false;
    for (uint32_t moves = 0; moves < terrain->defs->class_count; moves++) {
        differs |= terrain->classes[moves].grid && change_view(terrain, moves, x, y, before);
    }
    return differs;
}

void terrain_change_cell(Terrain *terrain, int x, int y, Cell cell)
{
    if (!cells_contain(&terrain->grid.map, x, y) || cells_at(&terrain->grid.map, x, y) == cell) {
        return;
    }
    if (change_cell(terrain, x, y, cell)) {
        ARRAY_PUSH(&terrain->unsettled_cells, cell_centre(x, y));
    }
    event_raise(terrain->core, (SimEvent){.kind = SIM_EVENT_CELL,
                                          .team = SIM_NO_TEAM,
                                          .amount = cell,
                                          .at = cell_centre(x, y)});
}

void terrain_end_changes(Terrain *terrain)
{
    grid_repair(&terrain->grid);
    for (uint32_t moves = 0; moves < terrain->defs->class_count; moves++) {
        if (terrain->classes[moves].grid) {
            grid_repair(terrain->classes[moves].grid);
        }
    }
}

void terrain_set_cell(Terrain *terrain, int x, int y, Cell cell)
{
    terrain_change_cell(terrain, x, y, cell);
    terrain_end_changes(terrain);
}

static void swap_cell(Terrain *terrain, CellValue *value)
{
    Cell before = cells_at(&terrain->grid.map, value->x, value->y);
    change_cell(terrain, value->x, value->y, value->cell);
    terrain->grid.changed.count--;
    value->cell = before;
}

void terrain_try_cells(Terrain *terrain, CellValueList *cells)
{
    for (uint32_t i = 0; i < cells->count; i++) {
        swap_cell(terrain, &cells->items[i]);
    }
    terrain_end_changes(terrain);
}

void terrain_restore_cells(Terrain *terrain, CellValueList *cells)
{
    for (uint32_t i = cells->count; i-- > 0;) {
        swap_cell(terrain, &cells->items[i]);
    }
    terrain_end_changes(terrain);
    terrain_repair(terrain);
}

void terrain_repair(Terrain *terrain)
{
    for (uint32_t moves = 0; moves < terrain->defs->class_count; moves++) {
        if (terrain->classes[moves].nav) {
            nav_repair(terrain->classes[moves].nav);
        }
    }
}

void terrain_prepare(Terrain *terrain, const SimType *type)
{
    if (terrain->unsettled_cells.count > 0) {
        terrain_repair(terrain);
    }
    nav_prepare(terrain->classes[type->moves].nav, type->radius);
}

static void add_class(Terrain *terrain, uint32_t moves)
{
    ClassMap *map = &terrain->classes[moves];
    if (map->grid) {
        return;
    }
    map->grid = &terrain->grid;
    if (moves != CLASS_GROUND || terrain->defs->terrain_count > 1) {
        map->grid = memory_alloc(1, sizeof *map->grid);
        grid_init_view(map->grid, &terrain->grid.map, &terrain->defs->classes[moves]);
        grid_rebuild(map->grid);
        terrain->has_speeds |= map->grid->moves != NULL;
    }
    terrain->most_speed = float_max(terrain->most_speed, map->grid->most_speed);
    map->nav = nav_create(map->grid);
}

void terrain_make_grids(Terrain *terrain)
{
    if (terrain->classes[CLASS_GROUND].grid) {
        return;
    }
    grid_rebuild(&terrain->grid);
    add_class(terrain, CLASS_GROUND);
    for (uint32_t type = 0; type < terrain->defs->type_count; type++) {
        add_class(terrain, terrain->defs->types[type].moves);
    }
}

void terrain_rebuild(Terrain *terrain)
{
    terrain_make_grids(terrain);
    for (SimSlot slot = 1; slot < terrain->core->slot_end; slot++) {
        const SimType *type = unit_type(terrain->core, slot);
        if (terrain->core->units[slot].life != LIFE_NONE && !type->economy.footprint) {
            terrain_prepare(terrain, type);
        }
    }
}

void terrain_release(Terrain *terrain)
{
    for (ClassMap *map = terrain->classes; map < terrain->classes + CLASS_MAX_COUNT; map++) {
        nav_destroy(map->nav);
        if (map->grid && map->grid != &terrain->grid) {
            grid_release(map->grid);
            free(map->grid);
        }
    }
    grid_release(&terrain->grid);
    free(terrain->unsettled_cells.items);
}
