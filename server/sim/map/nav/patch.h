/*
 * Where speeds differ, a route is no longer settled by the side on which it passes each wall, so
 * the chunks and the funnel do not serve. Patches do: squares of the lattice that know the least
 * time between any two of their gates. Small patches are tiles, and large ones hold four by four of
 * those.
 */
#pragma once

#include "chunk_id.h"

enum {
    PATCH_SMALL,
    PATCH_LARGE,
    PATCH_LEVELS,
    PATCH_MOST_GATES = SIDE_COUNT * TILE_SIDE * BLOCK_SIDE,
    GATES_A_WORD = 8, /* of Patch.headings */
    NO_HEADING = HEADING_COUNT
};

#define DIAGONAL_LENGTH 1.41421356f

/* A point on a patch's edge from which one step leads to its twin in the next patch. */
typedef struct Gate {
    uint8_t x, y; /* within the patch */
    uint8_t side;
} Gate;

/* For each side, a bit for each point along it that is a gate. */
typedef struct GateSet {
    uint64_t sides[SIDE_COUNT];
} GateSet;

/* Never altered once built. A cost is a time, in which a cell at the usual speed counts as one. */
typedef struct Patch {
    GateSet set;
    uint16_t side_start[SIDE_COUNT + 1]; /* gates are ordered by side, then along it */
    bool is_shared;                      /* by all like it: open throughout, and of one speed */
    float least_cost, most_cost;         /* of its open points */
    Gate *gates;
    float *costs; /* for each pair of gates; infinite if the patch has no way between them */
    uint32_t
        *headings; /* in a small one: four bits for each point and gate, the way to that gate */
} Patch;

typedef struct PatchLevel {
    int columns, rows;
    Patch **patches;
    uint8_t *stale; /* by patch, during a repair */
    ARRAY(Patch *) shared;
} PatchLevel;

typedef struct PatchMap {
    const Lattice *lattice;
    float cell_costs[UINT8_MAX + 1]; /* by true cell */
    float least_cost, most_cost;     /* of all open points */
    PatchLevel levels[PATCH_LEVELS];
} PatchMap;

/* A patch with these gates, whose costs are yet to be found. */
Patch *patch_create(int level, GateSet set);
void patch_destroy(Patch *patch);

/* Fills in a small patch's costs and headings. */
void patch_find_ways(Patch *patch, const PatchMap *map, ChunkId id);

/* From an open point to each gate of the small patch that holds it. */
void patch_costs_from(const PatchMap *map, Point point, float *costs);

static inline int patch_gate_count(const Patch *patch)
{
    return patch->side_start[SIDE_COUNT];
}

static inline bool patch_map_contains(const PatchMap *map, ChunkId id)
{
    const PatchLevel *level = &map->levels[id.level];
    return (unsigned)id.x < (unsigned)level->columns && (unsigned)id.y < (unsigned)level->rows;
}

static inline uint32_t patch_index(const PatchMap *map, ChunkId id)
{
    return (uint32_t)(id.y * map->levels[id.level].columns + id.x);
}

static inline const Patch *patch_at(const PatchMap *map, ChunkId id)
{
    return map->levels[id.level].patches[patch_index(map, id)];
}

static inline Point gate_point(ChunkId id, Gate gate)
{
    return point_add(chunk_id_origin(id), (Point){gate.x, gate.y});
}

static inline int gate_offset(Gate gate)
{
    return gate.side & 1 ? gate.x : gate.y;
}

/* The number of the gate that lies so far along a side. */
static inline int patch_gate_at(const Patch *patch, int side, int offset)
{
    uint64_t before = patch->set.sides[side] & (((uint64_t)1 << offset) - 1);
    return patch->side_start[side] + __builtin_popcountll(before);
}

/* Two patches list the gates between them in the same order. */
static inline int patch_twin(const Patch *patch, int gate, const Patch *next)
{
    int side = patch->gates[gate].side;
    return next->side_start[side_opposite(side)] + gate - patch->side_start[side];
}

/* NO_HEADING at the gate itself, and where there is no way to it. */
static inline int patch_heading(const Patch *patch, Point point, int gate)
{
    Point at = point_in_tile(point);
    int word = (gate / GATES_A_WORD * TILE_SIDE + at.y) * TILE_SIDE + at.x;
    return (int)(patch->headings[word] >> gate % GATES_A_WORD * 4 & 15);
}

static inline float point_cost(const PatchMap *map, Point point)
{
    const Grid *grid = map->lattice->grid;
    return map->cell_costs[grid->true_cells[point.y * grid->map.width + point.x]];
}

/* Half of a step is spent on each of its two points. */
static inline float step_cost(float from, float to, int heading)
{
    return (from + to) * (heading < FIRST_DIAGONAL ? 0.5f : DIAGONAL_LENGTH / 2);
}

/* Orders by a cost that is not negative, and then by the index, which is its lower half. */
static inline uint64_t cost_key(float cost, uint32_t index)
{
    uint32_t bits;
    memcpy(&bits, &cost, sizeof bits);
    return (uint64_t)bits << 32 | index;
}

/* The length of the shortest walk in eight headings. */
static inline float octile_distance(Point a, Point b)
{
    float dx = (float)abs(a.x - b.x), dy = (float)abs(a.y - b.y);
    return float_max(dx, dy) + float_min(dx, dy) * (DIAGONAL_LENGTH - 1);
}
