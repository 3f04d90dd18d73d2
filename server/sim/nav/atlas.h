/* All that is known of the map for bodies of one span: the lattice, and the chunks over it. */
#pragma once

#include "nav/chunk.h"

enum {
    MAX_LEVELS = 5
};

typedef struct Level {
    int columns, rows;
    uint32_t first_index; /* chunks are numbered through all the levels */
    Chunk *open;          /* shared by every stretch of open ground, once there is one */
} Level;

typedef struct Atlas {
    Lattice lattice;
    int level_count; /* the last is one chunk over the whole map */
    Level levels[MAX_LEVELS];
    uint32_t chunk_count;
    Chunk **chunks;
} Atlas;

/* Where a chunk lies: its level, and its column and row there. */
typedef struct Plot {
    int level, x, y;
} Plot;

/* A region in its place. */
typedef struct Area {
    Plot plot;
    int region;
} Area;

/* The region of a tile that holds an open point. */
Area atlas_tile_area(const Atlas *atlas, Point point);

/* The region that holds all that can be reached from an area. */
Area atlas_whole_area(const Atlas *atlas, Area area);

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

static inline bool atlas_contains(const Atlas *atlas, Plot plot)
{
    const Level *level = &atlas->levels[plot.level];
    return plot.x >= 0 && plot.x < level->columns && plot.y >= 0 && plot.y < level->rows;
}

/* These two take a plot on the map. */
static inline uint32_t atlas_index(const Atlas *atlas, Plot plot)
{
    const Level *level = &atlas->levels[plot.level];
    return level->first_index + (uint32_t)(plot.y * level->columns + plot.x);
}

static inline const Chunk *atlas_chunk(const Atlas *atlas, Plot plot)
{
    return atlas->chunks[atlas_index(atlas, plot)];
}
