/* The shortest ways across a block, between every two exits of each of its regions. */
#pragma once

#include "hierarchy.h"

/* Scratch memory. Zero is ready. */
typedef struct Transit {
    uint32_t first_stop[BLOCK_CHILDREN];
    ARRAY(struct Stop) stops;
    ARRAY(struct Zone) zones;
    ARRAY(struct Lanes) reached; /* for each stop */
    ARRAY(struct Lanes) offered; /* for each stop, from beyond it */
    ARRAY(uint32_t) queue;
    ARRAY(PortalStep) hops;
} Transit;

void transit_release(Transit *transit);

/* Fills in the costs and hops of a block whose exits are listed. */
void transit_find_ways(Transit *transit, Chunk *block, const Hierarchy *hierarchy, ChunkId id);

/* Sums up the sixteen chunks below a chunk. `scratch` is only borrowed. */
Chunk *block_build(const Hierarchy *hierarchy, ChunkId id, const PortalList *portals,
                   Transit *scratch);
