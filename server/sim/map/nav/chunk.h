/*
 * A square of the lattice, summed up for a search that only passes through it. The smallest chunk
 * is a tile; every larger one is a block of four by four chunks of the level below. A chunk is
 * never altered once built, and does not know where it lies, so all open ground shares one a level.
 */
#pragma once

#include "wavefront.h"

enum {
    BLOCK_BITS = 2,
    BLOCK_SIDE = 1 << BLOCK_BITS,
    BLOCK_CHILDREN = BLOCK_SIDE * BLOCK_SIDE,
    SIDE_COUNT = 4, /* numbered as the straight headings are */
    COST_OF_CELL = 16,
    NO_REGION = UINT16_MAX
};

/* A point on a chunk's edge from which one step leads to its twin in the next chunk. */
typedef struct Portal {
    uint16_t x, y;  /* within the chunk */
    uint16_t width; /* of the opening that it stands for */
    uint16_t inner; /* in a block: its number in the child that holds it */
    uint8_t side;
    bool dead_end; /* it joins regions, but no route goes through it: see border.c */
    uint16_t region;
    uint16_t exit; /* its number among the region's exits, unless it is a dead end */
} Portal;

typedef ARRAY(Portal) PortalList;

/* Both ends included. */
typedef struct Bounds {
    uint16_t left, top, right, bottom;
} Bounds;

/* Points that are connected without leaving the chunk. */
typedef struct Region {
    Bounds bounds;
    bool has_portal;
    uint16_t exit_count; /* the portals that are not dead ends */
    uint16_t first_exit; /* in the chunk's `exits` */
    uint32_t first_pair; /* of its table with a row and a column for each exit */
} Region;

/* For each point of a tile, the heading of the shortest way out by one exit of its region. */
typedef struct Field {
    uint16_t planes[TILE_SIDE][HEADING_BITS];
} Field;

/* One child's part of a way across a block. The next part follows it in the block's `hops`. */
typedef struct PortalStep {
    unsigned index : 26; /* of the child's field, or of its first hop */
    unsigned child : 4;
    unsigned is_last : 1;
    unsigned is_jump : 1; /* no part at all: the way has joined another, and goes on at `index` */
} PortalStep;

typedef struct Chunk {
    uint16_t side_start[SIDE_COUNT + 1]; /* portals are ordered by side, then along it */
    uint16_t region_count, exit_count;
    uint32_t pair_count;
    Portal *portals;
    Region *regions;
    uint16_t *exits; /* portal numbers, region by region */
    uint32_t *costs; /* for each pair of exits */

    /* A tile has these. */
    TileMask *masks; /* for each region */
    Field *fields;   /* the nth serves the nth exit of every region */

    /* A block has these. Its regions leave out those that a child encloses. */
    uint16_t *region_of; /* for each child's regions in turn */
    uint32_t child_start[BLOCK_CHILDREN + 1];
    uint32_t *hop_start; /* for each pair of exits */
    PortalStep *hops;
} Chunk;

/* A chunk with these portals, whose regions are yet to be found. */
Chunk *chunk_create(const PortalList *portals);
void chunk_destroy(Chunk *chunk);

/* Numbers the exits and makes room for the costs, once every portal has its region. */
void chunk_list_exits(Chunk *chunk);

/* In any one region. */
int chunk_most_exits(const Chunk *chunk);

/* Whether a chunk's portals stand where these do. */
bool chunk_has_portals(const Chunk *chunk, const PortalList *portals);

Bounds bounds_union(Bounds a, Bounds b);

static const Bounds NO_BOUNDS = {UINT16_MAX, UINT16_MAX, 0, 0};

static inline int side_opposite(int side)
{
    return side ^ 2;
}

/* Whether it is the right or the bottom. */
static inline bool side_is_far(int side)
{
    return side < 2;
}

static inline int chunk_portal_count(const Chunk *chunk)
{
    return chunk->side_start[SIDE_COUNT];
}

static inline Point portal_point(const Portal *portal)
{
    return (Point){portal->x, portal->y};
}

/* How far along its side a portal lies. */
static inline int portal_offset(const Portal *portal)
{
    return portal->side & 1 ? portal->x : portal->y;
}

static inline const Portal *chunk_exit(const Chunk *chunk, const Region *region, int exit)
{
    return &chunk->portals[chunk->exits[region->first_exit + exit]];
}

static inline uint32_t region_pair(const Region *region, int from_exit, int to_exit)
{
    return region->first_pair + (uint32_t)(from_exit * region->exit_count + to_exit);
}

/* Where the way between two exits of a region is kept: a tile's field, or a block's first hop. */
static inline uint32_t chunk_way(const Chunk *chunk, const Portal *from, const Portal *to)
{
    const Region *region = &chunk->regions[to->region];
    return chunk->hop_start ? chunk->hop_start[region_pair(region, from->exit, to->exit)]
                            : to->exit;
}

/* Two chunks of one level list the portals between them in the same order. */
static inline const Portal *chunk_twin(const Chunk *chunk, const Portal *portal, const Chunk *next)
{
    int along = (int)(portal - chunk->portals) - chunk->side_start[portal->side];
    return &next->portals[next->side_start[side_opposite(portal->side)] + along];
}
