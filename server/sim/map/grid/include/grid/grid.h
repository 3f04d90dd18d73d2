/* The live cells, and the questions of geometry that are asked of them. */
#pragma once

#include "common/memory.h"
#include "common/move_class.h"

enum {
    GRID_MAX_CLEARANCE = 15
};

typedef struct Grid {
    CellMap map; /* saved; the rest is derived */
    /* For each cell, a chess king's steps to the nearest closed cell or off the map, capped. */
    uint8_t *clearance;
    ARRAY(uint32_t) changed;    /* indices of the cells set in this tick, in order */
    ARRAY(uint32_t) unrepaired; /* those that opened or closed since grid_repair */

    /* In a class's view of a map with terrain. Otherwise NULL, and the speed is 1 everywhere. */
    const MoveClass *moves;
    const Cell *true_cells;
    float least_speed, most_speed; /* of the terrains that it can enter */
} Grid;

/* Takes a copy of the cells. Call grid_rebuild before asking anything. */
void grid_init(Grid *grid, const CellMap *map);
/* The same for a class's view of the cells. It keeps pointers to both. */
void grid_init_view(Grid *grid, const CellMap *map, const MoveClass *moves);
void grid_rebuild(Grid *grid);
void grid_release(Grid *grid);

/* Sets a cell of the map, and notes it in `changed`. Ask nothing until grid_repair. */
void grid_set(Grid *grid, int x, int y, Cell cell);
void grid_repair(Grid *grid);

/* Whether the speed can differ from place to place. */
static inline bool grid_is_uneven(const Grid *grid)
{
    return grid->least_speed < grid->most_speed;
}

/* The factor on the speed of a body at a point on the map. */
static inline float grid_speed_at(const Grid *grid, Vec2 point)
{
    return grid->moves
               ? class_speed(grid->moves,
                             grid->true_cells[(int)point.y * grid->map.width + (int)point.x])
               : 1;
}

static inline const uint8_t *grid_clearance_at(const Grid *grid, Vec2 point)
{
    return &grid->clearance[(int)point.y * grid->map.width + (int)point.x];
}

/* No closed cell is nearer than this to a point on the map. It is -1 inside a closed cell. */
static inline float grid_open_radius(const Grid *grid, Vec2 point)
{
    return (float)*grid_clearance_at(grid, point) - 1;
}

/* The narrowest gap, in cells, that a body passes. */
static inline int grid_body_span(float radius)
{
    int whole = (int)(2 * radius);
    return whole + ((float)whole < 2 * radius);
}

/* The middle of any gap of that span lies this far past a whole number. */
static inline float grid_lattice_offset(int span)
{
    return span % 2 ? 0.5f : 0;
}

/* The same answer as cells_fit_body, but at once in the open. */
bool grid_fits(const Grid *grid, Vec2 centre, float radius);

/* Whether a body can walk straight between two points on the map without overlapping anything. */
bool grid_can_walk(const Grid *grid, Vec2 from, Vec2 to, float radius);

/* The time that a straight walk between two points on the map takes, in cells at a speed of one. */
float grid_walk_time(const Grid *grid, Vec2 from, Vec2 to);

/* Whether no wall lies between two points on the map. The same from either end. */
bool grid_can_see(const Grid *grid, Vec2 from, Vec2 to);

/* The nearest place to any finite point where a body fits, be it the point. False if none. */
bool grid_nearest_fit(const Grid *grid, Vec2 point, float radius, Vec2 *place);

/* Slides a body from a place where it fits towards a point, by at most half a cell on each axis. */
Vec2 grid_edge_towards(const Grid *grid, Vec2 place, Vec2 point, float radius);

/* Any finite point, brought near enough along its own direction that distances keep their sense. */
Vec2 grid_pull_near(Vec2 point);

/* As grid_can_see, but at once in the open, for two points that are `distance` apart. */
static inline bool grid_in_view(const Grid *grid, Vec2 from, Vec2 to, float distance)
{
    return grid_open_radius(grid, from) > distance || grid_can_see(grid, from, to);
}
