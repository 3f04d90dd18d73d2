/* All that is known of the map for bodies of one span: the lattice, and the chunks over it. */
#pragma once

#include "nav/plot.h"
#include "nav/tile.h"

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

/* The region of a tile that holds an open point. */
static inline Area atlas_tile_area(const Atlas *atlas, Point point)
{
    Plot plot = plot_holding(point, 0);
    return (Area){plot, tile_region_at(atlas_chunk(atlas, plot), point_in_tile(point))};
}

/* Moves to the region of the level above that holds an area. False if there is none. */
static inline bool atlas_widen_area(const Atlas *atlas, Area *area)
{
    Plot parent = plot_parent(area->plot);
    if (parent.level == atlas->level_count) {
        return false;
    }
    const Chunk *block = atlas_chunk(atlas, parent);
    int region = block->region_of[block->child_start[plot_child_number(area->plot)] + area->region];
    if (region == NO_REGION) {
        return false;
    }
    *area = (Area){parent, region};
    return true;
}

/* The region that holds all that can be reached from an open point. */
static inline Area atlas_whole_area(const Atlas *atlas, Point point)
{
    Area area = atlas_tile_area(atlas, point);
    while (atlas_widen_area(atlas, &area)) {
    }
    return area;
}

/* A child that is off the map is an empty chunk. */
static inline const Chunk *atlas_child(const Atlas *atlas, Plot plot, int child)
{
    static const Chunk EMPTY;
    Plot below = plot_child(plot, child);
    return atlas_contains(atlas, below) ? atlas_chunk(atlas, below) : &EMPTY;
}
