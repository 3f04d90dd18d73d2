/* Unfolds a way through large chunks into the steps that it stands for. */
#pragma once

#include "funnel.h"
#include "hierarchy.h"

/* The crossing of one chunk. */
typedef struct Leg {
    ChunkId id;
    uint32_t index; /* as chunk_way gives it */
    const Chunk *chunk;
} Leg;

typedef ARRAY(Leg) LegList;

typedef struct Legs {
    LegList backward; /* the way to unfold, its last leg first */
    LegList lists[2]; /* scratch */
} Legs;

void legs_release(Legs *legs);

/* Walks from the funnel's start to the first point beyond the last leg. */
void legs_walk(Legs *legs, const Hierarchy *hierarchy, Funnel *funnel);

/* Walks from a portal of the goal's tile to the goal. */
void legs_walk_last(const Hierarchy *hierarchy, const Portal *entrance, Point goal, Funnel *funnel);
