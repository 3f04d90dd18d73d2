/* Terrain and movement classes, and how they bear on a step. */
#include "client.h"

enum {
    WINDOW_SIDE = 48 /* cells round a unit that one step can touch */
};

const uint8_t *muster_terrain(const MusterClient *client)
{
    return client->terrain.cells;
}

const char *muster_terrain_name(const MusterClient *client, uint32_t terrain)
{
    return terrain < client->definitions.terrain_count ? client->definitions.terrains[terrain] : "";
}

int32_t muster_move_class(const MusterClient *client, uint32_t index, MusterMoveClass *moves)
{
    if (index >= client->definitions.class_count) {
        return 0;
    }
    const MoveClass *found = &client->definitions.classes[index];
    MusterMoveClass ours = {0, found->flies, found->name, found->speeds,
                            client->definitions.terrain_count};
    return copy_out(moves, &ours, sizeof ours);
}

Cell client_true_cell(const MusterClient *client, int x, int y)
{
    Cell cell = cells_at(&client->map, x, y);
    bool has_terrain = client->terrain.cells && cells_contain(&client->map, x, y);
    unsigned terrain = has_terrain ? cells_at(&client->terrain, x, y) % CELL_MAX_TERRAINS : 0;
    return terrain ? cell_make(cell == CELL_BUILDING ? CELL_BUILDING : CELL_FLOOR, terrain) : cell;
}

Vec2 client_walk(const MusterClient *client, const MusterType *type, Vec2 from, Vec2 step)
{
    const MoveClass *moves = &client->definitions.classes[type->moves];
    step = vec2_scale(step, class_speed(moves, client_true_cell(client, (int)from.x, (int)from.y)));
    if (type->moves == CLASS_GROUND) {
        return cells_slide_body(&client->map, from, step, type->radius);
    }
    Cell cells[WINDOW_SIDE * WINDOW_SIDE];
    int left = (int)from.x - WINDOW_SIDE / 2, top = (int)from.y - WINDOW_SIDE / 2;
    for (int i = 0; i < WINDOW_SIDE * WINDOW_SIDE; i++) {
        int x = left + i % WINDOW_SIDE, y = top + i / WINDOW_SIDE;
        cells[i] = cells_contain(&client->map, x, y)
                       ? class_view(moves, client_true_cell(client, x, y))
                       : CELL_VOID;
    }
    Vec2 corner = vec2((float)left, (float)top);
    CellMap window = {WINDOW_SIDE, WINDOW_SIDE, cells};
    return vec2_add(cells_slide_body(&window, vec2_sub(from, corner), step, type->radius), corner);
}
