#include "gate_search.h"

/* A route may be slower than the best by this factor, though it seldom is by a hundredth. */
static const float GREED = 1.1f;

typedef struct GateRun {
    GateSearch *search;
    const PatchMap *map;
    Point goal;
    float cost_of_rest; /* a cell; zero to spread evenly */
} GateRun;

void gate_search_release(GateSearch *search)
{
    free(search->nodes.items);
    free(search->visits.items);
    free(search->queue.items);
    free(search->visit_of.items);
}

static PatchVisit *find_visit(const GateRun *run, ChunkId id)
{
    GateSearch *search = run->search;
    uint32_t index = search->visit_of.items[patch_index(run->map, id)];
    bool known = index < search->visits.count && chunk_id_equal(search->visits.items[index].id, id);
    return known ? &search->visits.items[index] : NULL;
}

static PatchVisit *add_visit(const GateRun *run, ChunkId id)
{
    GateSearch *search = run->search;
    const Patch *patch = patch_at(run->map, id);
    uint32_t index = search->visits.count, first = search->nodes.count;
    search->visit_of.items[patch_index(run->map, id)] = index;
    ARRAY_PUSH(&search->visits, (PatchVisit){id, patch, first, UINT64_MAX});
    search->nodes.count += (uint32_t)patch_gate_count(patch);
    ARRAY_RESERVE(&search->nodes, search->nodes.count + 1);
    for (int gate = 0; gate < patch_gate_count(patch); gate++) {
        float distance = octile_distance(gate_point(id, patch->gates[gate]), run->goal);
        search->nodes.items[first + (uint32_t)gate] =
            (GateNode){INFINITY, distance * run->cost_of_rest, NO_GATE_NODE, index};
    }
    return &search->visits.items[index];
}

static void queue_best_gate(GateSearch *search, PatchVisit *visit)
{
    const GateNode *nodes = search->nodes.items + visit->first_node;
    uint64_t best = UINT64_MAX;
    for (int gate = 0; gate < patch_gate_count(visit->patch); gate++) {
        uint64_t key =
            cost_key(nodes[gate].cost + nodes[gate].rest, visit->first_node + (uint32_t)gate);
        best = key < best ? key : best;
    }
    if (best != visit->queued && best < cost_key(INFINITY, 0)) {
        key_heap_push(&search->queue, best);
    }
    visit->queued = best;
}

static void offer_ways(GateSearch *search, const PatchVisit *visit, const float *costs,
                       float so_far, uint32_t from)
{
    GateNode *nodes = search->nodes.items + visit->first_node;
    for (int gate = 0, count = patch_gate_count(visit->patch); gate < count; gate++) {
        float cost = so_far + costs[gate];
        uint32_t better = -(uint32_t)(cost < nodes[gate].cost); /* no branch could guess it */
        nodes[gate].from ^= (nodes[gate].from ^ from) & better;
        nodes[gate].cost = float_min(cost, nodes[gate].cost);
    }
}

static void begin(const GateRun *run, int level, WayEnd start)
{
    GateSearch *search = run->search;
    const PatchLevel *small = &run->map->levels[PATCH_SMALL];
    while (search->visit_of.count < (uint32_t)(small->columns * small->rows)) {
        ARRAY_PUSH(&search->visit_of, 0);
    }
    search->nodes.count = search->visits.count = search->queue.count = 0;
    PatchVisit *visit = add_visit(run, chunk_id_holding(start.point, level));
    offer_ways(search, visit, start.costs, 0, NO_GATE_NODE);
    queue_best_gate(search, visit);
}

/* Closes and returns the most promising node, or NO_GATE_NODE if none promises less than `limit`.
 */
static uint32_t take(GateSearch *search, float limit)
{
    while (search->queue.count > 0 && search->queue.items[0] < cost_key(limit, 0)) {
        uint64_t key = key_heap_pop(&search->queue);
        GateNode *node = &search->nodes.items[(uint32_t)key];
        PatchVisit *visit = &search->visits.items[node->visit];
        if (visit->queued == key) {
            node->rest = INFINITY;
            queue_best_gate(search, visit);
            search->taken++;
            return (uint32_t)key;
        }
    }
    return NO_GATE_NODE;
}

static ChunkId patch_beyond(const GateSearch *search, uint32_t node)
{
    const PatchVisit *visit = gate_search_visit(search, node);
    return chunk_id_beside(visit->id, visit->patch->gates[node - visit->first_node].side);
}

/* Steps out by a node's gate. Returns its twin, or -1 if a better way to that is known. */
static int cross(const GateRun *run, uint32_t node, ChunkId beyond, float *cost)
{
    GateSearch *search = run->search;
    PatchVisit from = *gate_search_visit(search, node), *visit = find_visit(run, beyond);
    visit = visit ? visit : add_visit(run, beyond);
    const Patch *next = visit->patch;
    int gate = (int)(node - from.first_node), twin = patch_twin(from.patch, gate, next);
    *cost = search->nodes.items[node].cost +
            step_cost(point_cost(run->map, gate_point(from.id, from.patch->gates[gate])),
                      point_cost(run->map, gate_point(beyond, next->gates[twin])), 0);
    GateNode *entrance = &search->nodes.items[visit->first_node + (uint32_t)twin];
    if (entrance->cost <= *cost) {
        return -1;
    }
    entrance->rest = INFINITY;
    offer_ways(search, visit, &next->costs[twin * patch_gate_count(next)], *cost, node);
    queue_best_gate(search, visit);
    return twin;
}

GateWay gate_search_find(GateSearch *search, const GateQuery *query)
{
    const GateRun run = {search, query->map, query->goal.point, query->map->least_cost * GREED};
    ChunkId goal = chunk_id_holding(query->goal.point, query->level);
    begin(&run, query->level, query->start);
    GateWay way = {NO_GATE_NODE, false};
    float limit = query->limit, cost;
    for (uint32_t node, count = 0; (node = take(search, limit)) != NO_GATE_NODE; count++) {
        if (count == query->most_nodes) {
            return (GateWay){NO_GATE_NODE, true};
        }
        ChunkId beyond = patch_beyond(search, node);
        if (query->corridor && !query->corridor[patch_index(query->map, chunk_id_parent(beyond))]) {
            continue;
        }
        int twin = cross(&run, node, beyond, &cost);
        if (twin >= 0 && chunk_id_equal(beyond, goal) && cost + query->goal.costs[twin] < limit) {
            limit = cost + query->goal.costs[twin];
            way.last = node;
        }
    }
    return way;
}

void gate_search_spread(GateSearch *search, const PatchMap *map, WayEnd start, const Patch *large,
                        float *costs)
{
    const GateRun run = {search, map, start.point, 0};
    ChunkId id = chunk_id_holding(start.point, PATCH_LARGE);
    begin(&run, PATCH_SMALL, start);
    float cost;
    for (uint32_t node; (node = take(search, INFINITY)) != NO_GATE_NODE;) {
        ChunkId beyond = patch_beyond(search, node);
        if (chunk_id_equal(chunk_id_parent(beyond), id)) {
            cross(&run, node, beyond, &cost);
        }
    }
    for (int i = 0; i < patch_gate_count(large); i++) {
        Gate gate = large->gates[i];
        const PatchVisit *visit =
            find_visit(&run, chunk_id_holding(gate_point(id, gate), PATCH_SMALL));
        costs[i] = INFINITY;
        if (visit) {
            int inner = patch_gate_at(visit->patch, gate.side, gate_offset(gate) % TILE_SIDE);
            costs[i] = search->nodes.items[visit->first_node + (uint32_t)inner].cost;
        }
    }
}
