/* Where chunks lie, and how the levels nest. */
#pragma once

#include "nav/chunk.h"

/* Where a chunk lies: its level, and its column and row there. */
typedef struct Plot {
    int level, x, y;
} Plot;

/* A region in its place. */
typedef struct Area {
    Plot plot;
    int region;
} Area;

static inline int level_bits(int level)
{
    return TILE_BITS + level * BLOCK_BITS;
}

static inline Plot plot_holding(Point point, int level)
{
    return (Plot){level, point.x >> level_bits(level), point.y >> level_bits(level)};
}

static inline Point plot_origin(Plot plot)
{
    return (Point){plot.x << level_bits(plot.level), plot.y << level_bits(plot.level)};
}

static inline Plot plot_beside(Plot plot, int side)
{
    return (Plot){plot.level, plot.x + HEADINGS[side].x, plot.y + HEADINGS[side].y};
}

static inline Plot plot_parent(Plot plot)
{
    return (Plot){plot.level + 1, plot.x >> BLOCK_BITS, plot.y >> BLOCK_BITS};
}

/* Children are numbered row by row. */
static inline Plot plot_child(Plot plot, int child)
{
    return (Plot){plot.level - 1, plot.x * BLOCK_SIDE + child % BLOCK_SIDE,
                  plot.y * BLOCK_SIDE + child / BLOCK_SIDE};
}

static inline int plot_child_number(Plot plot)
{
    return (plot.y & (BLOCK_SIDE - 1)) * BLOCK_SIDE + (plot.x & (BLOCK_SIDE - 1));
}

/* The child of a block that holds one of its portals. */
static inline Plot plot_child_at(Plot plot, const Portal *portal)
{
    return plot_holding(point_add(plot_origin(plot), portal_point(portal)), plot.level - 1);
}

/* Whether a side of a chunk is part of that side of its parent. */
static inline bool plot_is_at_edge_of_block(Plot plot, int side)
{
    return (side & 1 ? plot.y : plot.x) % BLOCK_SIDE == (side_is_far(side) ? BLOCK_SIDE - 1 : 0);
}

static inline bool plot_equal(Plot a, Plot b)
{
    return a.level == b.level && a.x == b.x && a.y == b.y;
}

static inline bool area_equal(Area a, Area b)
{
    return plot_equal(a.plot, b.plot) && a.region == b.region;
}

static inline Point point_in_tile(Point point)
{
    return (Point){point.x & (TILE_SIDE - 1), point.y & (TILE_SIDE - 1)};
}
