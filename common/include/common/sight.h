/* Which cells can be seen from one of them. The server's fog and a client's picture both use it. */
#pragma once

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
int sight_span(float sight);

/* The most cells that such a span reaches along a row. */
static inline int sight_reach(int span)
{
    return (int)sqrtf((float)span);
}

/*
 * Adds to `seen` the cells within `span` of cell (x, y) whose centres no wall hides from its
 * centre, and the walls that face it. Both planes must hold every such cell of a map `width` wide
 * and walls->rows high.
 */
void sight_cast(const BitPlane *walls, int width, int x, int y, int span, const BitPlane *seen);
