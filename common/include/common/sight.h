/* Which cells can be seen from one of them. The server's fog and a client's picture both use it. */
#pragma once

#include "common/cells.h"

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A bit for each cell of a rectangle. The caller owns the words, columns * rows of them. */
typedef struct BitPlane {
    uint64_t *words; /* column by column, so that a small square is two runs of memory */
    int left, top;
    int columns, rows; /* a column is 64 cells wide */
} BitPlane;

static inline uint64_t *plane_word(const BitPlane *plane, int x, int y)
{
    return &plane->words[(size_t)((x - plane->left) >> 6) * (size_t)plane->rows + (y - plane->top)];
}

static inline bool plane_get(const BitPlane *plane, int x, int y)
{
    return *plane_word(plane, x, y) >> ((x - plane->left) & 63) & 1;
}

static inline void plane_flip(const BitPlane *plane, int x, int y)
{
    *plane_word(plane, x, y) ^= (uint64_t)1 << ((x - plane->left) & 63);
}

/* The squared distance between cells' centres that a sight spans. */
static inline int sight_span(float sight)
{
    float reach = float_clamp(sight, 0, 2 * MAP_MAX_SIDE) + 0.5f;
    return (int)(reach * reach);
}

/* The most cells that such a span reaches along a row. */
static inline int sight_reach(int span)
{
    return (int)sqrtf((float)span);
}

/* The cells from (left, top) to (right, bottom), both included. */
typedef struct SightBox {
    int left, top, right, bottom;
} SightBox;

/* Told of a run of cells in a row, both ends included. Returns true to stop. */
typedef bool SightVisitor(void *context, int y, int first, int last);

/*
 * Visits the cells that sight_cast would add, as far as they lie in a box that holds (x, y). True
 * if the visitor stopped it. Of two cells that are not walls, each sees the other or neither does.
 */
bool sight_search(const BitPlane *walls, SightBox box, int x, int y, int span, SightVisitor *visit,
                  void *context);

/* A quicker test, which is true only if two cells see each other and no wall is near the line. */
bool sight_is_clear(const BitPlane *walls, int x, int y, int to_x, int to_y);

/*
 * Adds to `seen` the cells within `span` of cell (x, y) whose centres no wall hides from its
 * centre, and the walls that face it. Both planes must hold every such cell of a map `width` wide
 * and walls->rows high.
 */
void sight_cast(const BitPlane *walls, int width, int x, int y, int span, const BitPlane *seen);
