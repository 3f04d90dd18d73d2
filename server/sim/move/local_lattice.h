/* The nodes round one unit, with the bodies that are in its way drawn on them. */
#pragma once

#include "move/travel.h"

enum {
    LOCAL_SIDE = 256, /* in nodes, with the unit in the middle */
    LOCAL_TILE = 16,
    LOCAL_TILES = LOCAL_SIDE / LOCAL_TILE,
    WORK_OF_A_TILE = 100
};

/* Which standing bodies close the way. Each includes those before it. */
typedef enum Obstacles {
    OBSTACLES_FIRM,    /* enemies, and friends that fight or hold */
    OBSTACLES_WAITING, /* friends that queue */
    OBSTACLES_IDLE     /* friends that would step aside */
} Obstacles;

typedef struct LocalQuery {
    SimSlot slot;
    Approach goal;
    Obstacles obstacles;
    uint32_t region; /* unless zero, any place in this region of the map will do for the goal */
    uint32_t most_nodes;
    bool avoids_jams; /* on a coarser lattice, and so further */
    bool settles;     /* for the nearest free place, if the goal cannot be had */
} LocalQuery;

typedef enum NodeState {
    NODE_UNSEEN,
    NODE_OPEN,
    NODE_CLOSED
} NodeState;

typedef struct LocalNode {
    float cost;
    uint8_t state;   /* NodeState */
    uint8_t from;    /* the direction of the step that led to it */
    uint8_t walkers; /* near it, that would hold the unit up */
} LocalNode;

typedef struct LocalTile {
    LocalNode nodes[LOCAL_TILE][LOCAL_TILE];
    uint8_t blocked[LOCAL_TILE][LOCAL_TILE];
} LocalTile;

/* Zero is empty. */
typedef struct LocalLattice {
    const Travel *travel;
    const Body *body;
    const Grid *grid;
    LocalQuery query;
    Vec2 origin;
    float spacing;
    uint32_t work;
    int tile_x, tile_y;   /* the first node of the tile being filled */
    uint32_t bodies_seen; /* while filling it */
    LocalTile *filled[LOCAL_TILES][LOCAL_TILES];
    ARRAY(LocalTile *) tiles; /* as many as any search has needed */
    uint32_t tiles_used;
} LocalLattice;

/* Between the nodes of the lattice. */
static inline float local_spacing(const Body *body)
{
    return body->radius < 0.3f ? 0.25f : 0.5f;
}

/* Centres it on the query's unit, with nothing drawn yet. */
void local_lattice_begin(LocalLattice *lattice, const Travel *travel, LocalQuery query);
void local_lattice_release(LocalLattice *lattice);

LocalTile *local_fill_tile(LocalLattice *lattice, int left, int top);

static inline Vec2 local_place(const LocalLattice *lattice, int x, int y)
{
    return vec2_add_scaled(lattice->origin, vec2((float)x, (float)y), lattice->spacing);
}

/* Its tile must have been filled. */
static inline LocalNode *local_node(const LocalLattice *lattice, unsigned x, unsigned y)
{
    return &lattice->filled[y / LOCAL_TILE][x / LOCAL_TILE]->nodes[y % LOCAL_TILE][x % LOCAL_TILE];
}

static inline bool local_contains(int x, int y)
{
    return x >= 0 && y >= 0 && x < LOCAL_SIDE && y < LOCAL_SIDE;
}

/* NULL off the lattice, and where a body is in the way. */
static inline LocalNode *local_free_node(LocalLattice *lattice, int x, int y)
{
    if (!local_contains(x, y)) {
        return NULL;
    }
    int across = x % LOCAL_TILE, down = y % LOCAL_TILE;
    LocalTile *tile = lattice->filled[y / LOCAL_TILE][x / LOCAL_TILE];
    tile = tile ? tile : local_fill_tile(lattice, x - across, y - down);
    return tile->blocked[down][across] ? NULL : &tile->nodes[down][across];
}

/* Whether the unit, put at the place, would overlap an obstacle. */
bool is_obstructed(const Travel *travel, SimSlot slot, Vec2 place, Obstacles obstacles);
