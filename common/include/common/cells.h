/* The occupancy grid's cells, and how a round body moves among them. */
#pragma once

#include "common/vec2.h"

#include <stdint.h>

enum {
    MAP_MAX_SIDE = 4096
};

/* The values are stored in saves and sent to clients. */
typedef enum CellKind {
    CELL_FLOOR = 0,
    CELL_WALL = 1,     /* the only kind that blocks sight and weapons */
    CELL_VOID = 2,     /* no ground */
    CELL_OBSTACLE = 3, /* breakable */
    CELL_BUILDING = 4, /* under a tower or another building */
    CELL_KIND_COUNT
} CellKind;

/*
 * A kind in the low three bits. Above them is an obstacle's type, or the terrain of a floor or
 * under a building. Plain floor is zero.
 */
typedef uint8_t Cell;

enum {
    CELL_MAX_OBSTACLE_TYPES = 32,
    CELL_MAX_TERRAINS = 32 /* plain floor is the first */
};

static inline Cell cell_make(CellKind kind, unsigned variant)
{
    return (Cell)(kind | variant << 3);
}

static inline CellKind cell_kind(Cell cell)
{
    return (CellKind)(cell & 7);
}

static inline unsigned cell_obstacle_type(Cell cell)
{
    return cell >> 3;
}

static inline unsigned cell_terrain(Cell cell)
{
    return cell_kind(cell) == CELL_OBSTACLE ? 0 : cell >> 3;
}

static inline Vec2 cell_centre(int x, int y)
{
    return vec2((float)x + 0.5f, (float)y + 0.5f);
}

typedef struct CellMap {
    int width, height;
    Cell *cells; /* row by row */
} CellMap;

static inline bool cells_contain(const CellMap *map, int x, int y)
{
    return (unsigned)x < (unsigned)map->width && (unsigned)y < (unsigned)map->height;
}

/* False for NaN too. */
static inline bool cells_contain_point(const CellMap *map, Vec2 point)
{
    return point.x >= 0 && point.x < (float)map->width && point.y >= 0 &&
           point.y < (float)map->height;
}

/* There is no ground outside the map. */
static inline Cell cells_at(const CellMap *map, int x, int y)
{
    return cells_contain(map, x, y) ? map->cells[y * map->width + x] : CELL_VOID;
}

static inline bool cells_are_floor(const CellMap *map, int x, int y)
{
    return cells_at(map, x, y) == CELL_FLOOR;
}

static inline Cell cells_at_point(const CellMap *map, Vec2 point)
{
    return cells_contain_point(map, point) ? cells_at(map, (int)point.x, (int)point.y) : CELL_VOID;
}

/* Whether a body there covers floor alone. Touching a wall's face is allowed. */
bool cells_fit_body(const CellMap *map, Vec2 centre, float radius);

/*
 * Where a body that fits at `from` ends up when it tries to move by `step`, sliding along whatever
 * it meets. It fits there too, and no step is long enough to cross a wall.
 */
Vec2 cells_slide_body(const CellMap *map, Vec2 from, Vec2 step, float radius);
