/* Finds standing room for a group by flooding out from its goal, so that walls are respected. */
#include "formation.h"

#include "common/sort.h"

typedef struct Reached {
    uint16_t x, y;
    uint32_t steps;
} Reached;

typedef struct RoomSearch {
    ClassMap map;
    Vec2 centre, origin; /* the goal, and a point of the lattice */
    float radius, spacing;
    uint32_t region;
    uint8_t *seen; /* a bit for each cell */
    ARRAY(Reached) queue;
    ARRAY(Vec2) spots;
    ARRAY(uint64_t) keys;
} RoomSearch;

static void reach(RoomSearch *flood, int x, int y, uint32_t steps)
{
    const CellMap *map = &flood->map.grid->map;
    int cell = y * map->width + x;
    if (cells_are_floor(map, x, y) && !(flood->seen[cell / 8] >> cell % 8 & 1)) {
        flood->seen[cell / 8] |= (uint8_t)(1 << cell % 8);
        ARRAY_PUSH(&flood->queue, (Reached){(uint16_t)x, (uint16_t)y, steps});
    }
}

static void consider(RoomSearch *flood, Vec2 spot, uint32_t steps)
{
    if (cells_fit_body(&flood->map.grid->map, spot, flood->radius) &&
        nav_region(flood->map.nav, spot, flood->radius) == flood->region) {
        /* Steps along the axes overstate a diagonal, so they count only where a wall adds more. */
        float distance = float_max(vec2_distance(spot, flood->centre), (float)steps * 0.7f - 0.7f);
        ARRAY_PUSH(&flood->keys, sort_key(distance, flood->spots.count));
        ARRAY_PUSH(&flood->spots, spot);
    }
}

static int first_line_from(float edge, float origin, float spacing)
{
    return (int)ceilf((edge - origin) / spacing);
}

static void take_spots(RoomSearch *flood, Reached cell)
{
    Vec2 origin = flood->origin;
    float spacing = flood->spacing;
    int end_x = first_line_from((float)cell.x + 1, origin.x, spacing);
    int end_y = first_line_from((float)cell.y + 1, origin.y, spacing);
    for (int j = first_line_from(cell.y, origin.y, spacing); j < end_y; j++) {
        for (int i = first_line_from(cell.x, origin.x, spacing); i < end_x; i++) {
            consider(flood, vec2_add_scaled(origin, vec2((float)i, (float)j), spacing), cell.steps);
        }
    }
}

/* The flood is a diamond, so it gathers a surplus from which the nearest make a circle. */
static void spread(RoomSearch *flood, uint32_t count)
{
    uint32_t wanted = count + count / 2 + 8;
    float most_cells = (float)wanted * flood->spacing * flood->spacing * 8 + 64;
    reach(flood, (int)flood->centre.x, (int)flood->centre.y, 0);
    for (uint32_t next = 0;
         next < flood->queue.count && flood->spots.count < wanted && (float)next < most_cells;
         next++) {
        Reached cell = flood->queue.items[next];
        take_spots(flood, cell);
        reach(flood, cell.x + 1, cell.y, cell.steps + 1);
        reach(flood, cell.x - 1, cell.y, cell.steps + 1);
        reach(flood, cell.x, cell.y + 1, cell.steps + 1);
        reach(flood, cell.x, cell.y - 1, cell.steps + 1);
    }
}

uint32_t formation_find_room(ClassMap map, Vec2 centre, float radius, float spacing, Vec2 *spots,
                             uint32_t count)
{
    /* Near walls the lattice lines up with the cells, or none of it might fit in a corridor. */
    bool open = grid_open_radius(map.grid, centre) > spacing * (0.6f * sqrtf((float)count) + 1);
    RoomSearch flood = {
        .map = map,
        .centre = centre,
        .origin = open ? centre : cell_centre((int)centre.x, (int)centre.y),
        .radius = radius,
        .spacing = spacing,
        .region = nav_region(map.nav, centre, radius),
        .seen = memory_alloc((size_t)map.grid->map.width * map.grid->map.height / 8 + 1, 1),
    };
    spread(&flood, count);

    uint32_t found = flood.keys.count;
    ARRAY_RESERVE(&flood.keys, 2 * found + 1);
    sort_keys(flood.keys.items, flood.keys.items + found, found);
    found = u32_min(found, count);
    spots[0] = centre;
    for (uint32_t i = 0; i < found; i++) {
        spots[i] = flood.spots.items[sort_key_index(flood.keys.items[i])];
    }
    free(flood.seen);
    free(flood.queue.items);
    free(flood.spots.items);
    free(flood.keys.items);
    return u32_max(found, 1);
}
