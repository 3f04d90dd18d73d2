/*
 * A best-first search over portals. Entering a region offers a way to all of its exits at once, so
 * the queue holds each region's best exit alone, and stays short.
 */
#pragma once

#include "common/key_heap.h"
#include "hierarchy.h"

enum {
    NO_NODE = INT32_MAX
};

/* One exit of one visited region. */
typedef struct Node {
    uint32_t cost;     /* of the best way found to it */
    uint32_t estimate; /* of the rest; huge once the node is closed */
    uint32_t from;     /* the node before it on that way */
    uint32_t visit;
    const Portal *portal;
} Node;

typedef struct Visit {
    ChunkId id;
    const Chunk *chunk;
    const Region *region;
    uint32_t first_node;
    uint32_t next_in_chunk;
    uint64_t queued; /* the one entry in the queue that still counts */
} Visit;

typedef struct Frontier {
    const Hierarchy *hierarchy;
    Point goal;
    uint32_t taken; /* nodes so far */
    ARRAY(Node) nodes;
    ARRAY(Visit) visits;
    KeyHeap queue;               /* of (cost + estimate, node) */
    ARRAY(uint32_t) first_visit; /* for each chunk; left over from old searches unless it agrees */
} Frontier;

void frontier_begin(Frontier *frontier, const Hierarchy *hierarchy, Point goal);
void frontier_release(Frontier *frontier);

/* Offers the ways from a point of a tile to the exits of its region. */
void frontier_start_at(Frontier *frontier, Point point);

/* Comes into a chunk by a live portal. Returns its node, or NO_NODE if a better way is known. */
uint32_t frontier_enter(Frontier *frontier, ChunkId id, const Portal *portal, uint32_t cost,
                        uint32_t from);

/* Closes and returns the most promising node, or NO_NODE if none promises less than `limit`. */
uint32_t frontier_take(Frontier *frontier, uint32_t limit);

static inline const Visit *frontier_visit(const Frontier *frontier, uint32_t node)
{
    return &frontier->visits.items[frontier->nodes.items[node].visit];
}
