/* A way of moving, such as ground, sea or air: which cells it enters, and how fast. */
#pragma once

#include "common/cells.h"

enum {
    CLASS_GROUND,
    CLASS_AIR,
    CLASS_MAX_COUNT = 8
};

#define CLASS_LEAST_SPEED 0.05
#define CLASS_MOST_SPEED 10.0

typedef struct MoveClass {
    const char *name;
    float speeds[CELL_MAX_TERRAINS]; /* a factor for each terrain; zero if it cannot enter */
    bool flies;                      /* over every cell */
} MoveClass;

/* Whether it is floor, of a terrain that the class can enter. Buildings need such cells. */
static inline bool class_stands_on(const MoveClass *moves, Cell cell)
{
    return cell_kind(cell) == CELL_FLOOR && moves->speeds[cell_terrain(cell)] > 0;
}

/* The cell as the class finds it: plain floor if it can enter, and no ground for other terrain. */
static inline Cell class_view(const MoveClass *moves, Cell cell)
{
    if (moves->flies || class_stands_on(moves, cell)) {
        return CELL_FLOOR;
    }
    return cell_kind(cell) == CELL_FLOOR      ? CELL_VOID
           : cell_kind(cell) == CELL_BUILDING ? CELL_BUILDING
                                              : cell;
}

/* The factor on the speed of a body whose centre is in the cell. Never zero. */
static inline float class_speed(const MoveClass *moves, Cell cell)
{
    float speed = moves->speeds[cell_terrain(cell)];
    return speed > 0 ? speed : 1;
}
