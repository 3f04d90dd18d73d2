/* Keeps the grid, navigation and bodies in step when cells change. */
#include "module.h"
#include "world.h"

#include <stdlib.h>

void terrain_set_cell(SimWorld *world, int x, int y, Cell cell)
{
    Cell before = cells_at(&world->grid.map, x, y);
    if (!cells_contain(&world->grid.map, x, y) || before == cell) {
        return;
    }
    grid_set(&world->grid, x, y, cell);
    if (before == CELL_FLOOR || cell == CELL_FLOOR) {
        nav_note_change(world->nav, x, y);
        ARRAY_PUSH(&world->unsettled_cells, cell_centre(x, y));
    }
    world_raise(world, (SimEvent){.kind = SIM_EVENT_CELL,
                                  .team = SIM_NO_TEAM,
                                  .amount = cell,
                                  .at = cell_centre(x, y)});
}

static void move_out_of_walls(SimWorld *world, SimSlot slot)
{
    const Body *body = &world->bodies[slot];
    Vec2 place;
    if (body->mode != BODY_BUILT &&
        !cells_fit_body(&world->grid.map, body->position, body->radius) &&
        grid_nearest_fit(&world->grid, body->position, body->radius, &place)) {
        crowd_teleport(world, slot, place);
    }
}

void terrain_settle(SimWorld *world)
{
    if (world->unsettled_cells.count == 0) {
        return;
    }
    nav_repair(world->nav);
    travel_note_new_terrain(world);
    crowd_sort(world);
    for (uint32_t i = 0; i < world->unsettled_cells.count; i++) {
        crowd_disturb(world, world->unsettled_cells.items[i], move_out_of_walls);
    }
    world->unsettled_cells.count = 0;
}

void terrain_prepare(SimWorld *world, float radius)
{
    if (world->unsettled_cells.count > 0) {
        nav_repair(world->nav);
    }
    nav_prepare(world->nav, radius);
}

static void rebuild_terrain(SimWorld *world)
{
    if (!world->nav) {
        grid_rebuild(&world->grid);
        world->nav = nav_create(&world->grid);
    }
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life != LIFE_NONE && world->bodies[slot].mode != BODY_BUILT) {
            nav_prepare(world->nav, unit_type(world, slot)->radius);
        }
    }
}

static void release_terrain(SimWorld *world)
{
    if (world->nav) {
        nav_destroy(world->nav);
    }
    grid_release(&world->grid);
    free(world->unsettled_cells.items);
}

const SimModule terrain_module = {.rebuild = rebuild_terrain, .release = release_terrain};
