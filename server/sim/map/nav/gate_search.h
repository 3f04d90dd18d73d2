/* A* over the gates of one level of patches. The queue holds only each patch's best gate. */
#pragma once

#include "common/key_heap.h"
#include "patch.h"

enum {
    NO_GATE_NODE = INT32_MAX
};

typedef struct GateNode {
    float cost;    /* of the best way found to it */
    float rest;    /* an estimate; infinite once the node is closed */
    uint32_t from; /* the gate by which that way left the patch before */
    uint32_t visit;
} GateNode;

typedef struct PatchVisit {
    ChunkId id;
    const Patch *patch;
    uint32_t first_node;
    uint64_t queued; /* the one entry in the queue that still counts */
} PatchVisit;

typedef struct GateSearch {
    ARRAY(GateNode) nodes;
    ARRAY(PatchVisit) visits;
    KeyHeap queue;
    ARRAY(uint32_t) visit_of; /* by patch; left over from old searches unless it agrees */
    uint32_t taken;           /* nodes, over all searches since the caller cleared it */
} GateSearch;

/* One end of a way: a point, and the costs between it and the gates of the patch that holds it. */
typedef struct WayEnd {
    Point point;
    const float *costs;
} WayEnd;

typedef struct GateQuery {
    const PatchMap *map;
    int level;
    WayEnd start, goal;
    float limit;             /* only a way that costs less is of use */
    uint32_t most_nodes;     /* after which it gives up */
    const uint8_t *corridor; /* by large patch, whether it may be entered; NULL for all */
} GateQuery;

typedef struct GateWay {
    uint32_t last; /* the node by which it steps into the goal's patch, or NO_GATE_NODE */
    bool gave_up;
} GateWay;

void gate_search_release(GateSearch *search);

/* It leaves the start's patch at least once. */
GateWay gate_search_find(GateSearch *search, const GateQuery *query);

/* From a point, given its costs in its small patch, to each gate of a large one that holds it. */
void gate_search_spread(GateSearch *search, const PatchMap *map, WayEnd start, const Patch *large,
                        float *costs);

static inline const PatchVisit *gate_search_visit(const GateSearch *search, uint32_t node)
{
    return &search->visits.items[search->nodes.items[node].visit];
}
