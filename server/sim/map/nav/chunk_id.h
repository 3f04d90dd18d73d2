/* Where chunks lie, and how the levels nest. */
#pragma once

#include "chunk.h"

/* Where a chunk lies: its level, and its column and row there. */
typedef struct ChunkId {
    int level, x, y;
} ChunkId;

/* A region in its place. */
typedef struct Area {
    ChunkId id;
    int region;
} Area;

static inline int level_bits(int level)
{
    return TILE_BITS + level * BLOCK_BITS;
}

static inline ChunkId chunk_id_holding(Point point, int level)
{
    return (ChunkId){level, point.x >> level_bits(level), point.y >> level_bits(level)};
}

static inline Point chunk_id_origin(ChunkId id)
{
    return (Point){id.x << level_bits(id.level), id.y << level_bits(id.level)};
}

static inline ChunkId chunk_id_beside(ChunkId id, int side)
{
    return (ChunkId){id.level, id.x + HEADINGS[side].x, id.y + HEADINGS[side].y};
}

static inline ChunkId chunk_id_parent(ChunkId id)
{
    return (ChunkId){id.level + 1, id.x >> BLOCK_BITS, id.y >> BLOCK_BITS};
}

/* Children are numbered row by row. */
static inline ChunkId chunk_id_child(ChunkId id, int child)
{
    return (ChunkId){id.level - 1, id.x * BLOCK_SIDE + child % BLOCK_SIDE,
                     id.y * BLOCK_SIDE + child / BLOCK_SIDE};
}

static inline int chunk_id_child_number(ChunkId id)
{
    return (id.y & (BLOCK_SIDE - 1)) * BLOCK_SIDE + (id.x & (BLOCK_SIDE - 1));
}

/* The child of a block that holds one of its portals. */
static inline ChunkId chunk_id_child_at(ChunkId id, const Portal *portal)
{
    return chunk_id_holding(point_add(chunk_id_origin(id), portal_point(portal)), id.level - 1);
}

/* Whether a side of a chunk is part of that side of its parent. */
static inline bool chunk_id_is_at_edge_of_block(ChunkId id, int side)
{
    return (side & 1 ? id.y : id.x) % BLOCK_SIDE == (side_is_far(side) ? BLOCK_SIDE - 1 : 0);
}

static inline bool chunk_id_equal(ChunkId a, ChunkId b)
{
    return a.level == b.level && a.x == b.x && a.y == b.y;
}

static inline bool area_equal(Area a, Area b)
{
    return chunk_id_equal(a.id, b.id) && a.region == b.region;
}

static inline Point point_in_tile(Point point)
{
    return (Point){point.x & (TILE_SIDE - 1), point.y & (TILE_SIDE - 1)};
}
