/* Adds up a line's time cell by cell, by the share of its length that lies in each. */
#include "grid/grid.h"

/* The lines between cells that a walk crosses along one axis. */
typedef struct Crossings {
    float next, spacing; /* as shares of the walk */
    int left, step;      /* how many more, and what each adds to a cell's index */
} Crossings;

static Crossings crossings_between(float from, float to, int stride)
{
    int first = (int)from, count = abs((int)to - first);
    if (count == 0) {
        return (Crossings){.next = INFINITY};
    }
    float spacing = 1 / fabsf(to - from);
    float to_edge = to > from ? (float)(first + 1) - from : from - (float)first;
    return (Crossings){to_edge * spacing, spacing, count, to > from ? stride : -stride};
}

static inline float cross(Crossings *axis, const Cell **cell)
{
    float share = axis->next;
    axis->next = --axis->left > 0 ? share + axis->spacing : INFINITY;
    *cell += axis->step;
    return share;
}

float grid_walk_time(const Grid *grid, Vec2 from, Vec2 to)
{
    float length = vec2_distance(from, to);
    if (!grid->moves) {
        return length;
    }
    Crossings across = crossings_between(from.x, to.x, 1);
    Crossings down = crossings_between(from.y, to.y, grid->map.width);
    const Cell *cell = &grid->true_cells[(int)from.y * grid->map.width + (int)from.x];
    float time = 0, done = 0;
    Cell ground = *cell;
    for (int left = across.left + down.left; left > 0; left--) {
        float share = across.next < down.next ? cross(&across, &cell) : cross(&down, &cell);
        if (*cell != ground) {
            time += (share - done) / class_speed(grid->moves, ground);
            done = share;
            ground = *cell;
        }
    }
    return (time + (1 - done) / class_speed(grid->moves, ground)) * length;
}
