/* All that is known of the map for bodies of one span: the lattice, and the chunks over it. */
#pragma once

#include "chunk_id.h"
#include "tile.h"

enum {
    MAX_LEVELS = 5
};

typedef struct Level {
    int columns, rows;
    uint32_t first_index; /* chunks are numbered through all the levels */
    Chunk *open;          /* shared by every stretch of open ground, once there is one */
} Level;

typedef struct Hierarchy {
    Lattice lattice;
    int level_count; /* the last is one chunk over the whole map */
    Level levels[MAX_LEVELS];
    uint32_t chunk_count;
    Chunk **chunks;
} Hierarchy;

static inline bool hierarchy_contains(const Hierarchy *hierarchy, ChunkId id)
{
    const Level *level = &hierarchy->levels[id.level];
    return id.x >= 0 && id.x < level->columns && id.y >= 0 && id.y < level->rows;
}

/* These two take a chunk on the map. */
static inline uint32_t hierarchy_index(const Hierarchy *hierarchy, ChunkId id)
{
    const Level *level = &hierarchy->levels[id.level];
    return level->first_index + (uint32_t)(id.y * level->columns + id.x);
}

static inline const Chunk *hierarchy_chunk(const Hierarchy *hierarchy, ChunkId id)
{
    return hierarchy->chunks[hierarchy_index(hierarchy, id)];
}

/* The region of a tile that holds an open point. */
static inline Area hierarchy_tile_area(const Hierarchy *hierarchy, Point point)
{
    ChunkId id = chunk_id_holding(point, 0);
    return (Area){id, tile_region_at(hierarchy_chunk(hierarchy, id), point_in_tile(point))};
}

/* Moves to the region of the level above that holds an area. False if there is none. */
static inline bool hierarchy_widen_area(const Hierarchy *hierarchy, Area *area)
{
    ChunkId parent = chunk_id_parent(area->id);
    if (parent.level == hierarchy->level_count) {
        return false;
    }
    const Chunk *block = hierarchy_chunk(hierarchy, parent);
    int region =
        block->region_of[block->child_start[chunk_id_child_number(area->id)] + area->region];
    if (region == NO_REGION) {
        return false;
    }
    *area = (Area){parent, region};
    return true;
}

/* The region that holds all that can be reached from an open point. */
static inline Area hierarchy_whole_area(const Hierarchy *hierarchy, Point point)
{
    Area area = hierarchy_tile_area(hierarchy, point);
    while (hierarchy_widen_area(hierarchy, &area)) {
    }
    return area;
}

/* A child that is off the map is an empty chunk. */
static inline const Chunk *hierarchy_child(const Hierarchy *hierarchy, ChunkId id, int child)
{
    static const Chunk EMPTY;
    ChunkId below = chunk_id_child(id, child);
    return hierarchy_contains(hierarchy, below) ? hierarchy_chunk(hierarchy, below) : &EMPTY;
}

/* Replaces the list with the portals that a chunk should have, given the level below it. */
void border_find_portals(const Hierarchy *hierarchy, ChunkId id, PortalList *portals);

/* The point of an area that is nearest to a place, which may be off the map. */
Point nearest_point_in(const Hierarchy *hierarchy, Area area, Vec2 place);
