#include "frontier.h"

#include "tile.h"

/* Past each of these distances a cell counts for GREED more, which narrows the search. */
static const float NEAR = 16, FAR = 512, GREED = 0.12f;

/* Above any real cost, and their sum still fits. */
static const uint32_t UNREACHED = 1u << 30, CLOSED = 1u << 30;

void frontier_begin(Frontier *frontier, const Hierarchy *hierarchy, Point goal)
{
    frontier->hierarchy = hierarchy;
    frontier->goal = goal;
    frontier->taken = frontier->nodes.count = frontier->visits.count = frontier->queue.count = 0;
    if (frontier->first_visit.count < hierarchy->chunk_count) {
        ARRAY_RESERVE(&frontier->first_visit, hierarchy->chunk_count);
        frontier->first_visit.count = hierarchy->chunk_count;
        memset(frontier->first_visit.items, 0, hierarchy->chunk_count * sizeof(uint32_t));
    }
}

void frontier_release(Frontier *frontier)
{
    free(frontier->nodes.items);
    free(frontier->visits.items);
    free(frontier->queue.items);
    free(frontier->first_visit.items);
}

static uint32_t estimate_from(const Frontier *frontier, Point point)
{
    int dx = frontier->goal.x - point.x, dy = frontier->goal.y - point.y;
    float distance = sqrtf((float)(dx * dx + dy * dy));
    float greed = float_max(distance - NEAR, 0) * GREED + float_max(distance - FAR, 0) * GREED;
    return (uint32_t)(int)((distance + greed) * COST_OF_CELL);
}

static Visit *add_visit(Frontier *frontier, ChunkId id, const Chunk *chunk, const Region *region)
{
    uint32_t index = frontier->visits.count, first = frontier->nodes.count;
    ARRAY_PUSH(&frontier->visits, (Visit){id, chunk, region, first, NO_NODE, UINT64_MAX});
    ARRAY_RESERVE(&frontier->nodes, first + region->exit_count);
    frontier->nodes.count += region->exit_count;
    Point origin = chunk_id_origin(id);
    for (int exit = 0; exit < region->exit_count; exit++) {
        const Portal *portal = chunk_exit(chunk, region, exit);
        uint32_t estimate = estimate_from(frontier, point_add(origin, portal_point(portal)));
        frontier->nodes.items[first + exit] = (Node){UNREACHED, estimate, NO_NODE, index, portal};
    }
    return &frontier->visits.items[index];
}

static Visit *visit_region(Frontier *frontier, ChunkId id, int number)
{
    uint32_t index = hierarchy_index(frontier->hierarchy, id);
    const Chunk *chunk = frontier->hierarchy->chunks[index];
    const Region *region = &chunk->regions[number];
    Visit *visits = frontier->visits.items;
    uint32_t first = frontier->first_visit.items[index];
    if (first >= frontier->visits.count || !chunk_id_equal(visits[first].id, id)) {
        first = NO_NODE;
    }
    for (uint32_t i = first; i != NO_NODE; i = visits[i].next_in_chunk) {
        if (visits[i].region == region) {
            return &visits[i];
        }
    }
    frontier->first_visit.items[index] = frontier->visits.count;
    Visit *visit = add_visit(frontier, id, chunk, region);
    visit->next_in_chunk = first;
    return visit;
}

static uint64_t best_entry(const Frontier *frontier, const Visit *visit)
{
    const Node *nodes = frontier->nodes.items;
    uint64_t best = UINT64_MAX;
    for (uint32_t i = visit->first_node; i < visit->first_node + visit->region->exit_count; i++) {
        uint64_t entry = (uint64_t)(nodes[i].cost + nodes[i].estimate) << 32 | i;
        best = entry < best ? entry : best;
    }
    return best >> 32 < CLOSED ? best : UINT64_MAX;
}

static void requeue(Frontier *frontier, Visit *visit)
{
    uint64_t best = best_entry(frontier, visit);
    if (best != visit->queued && best != UINT64_MAX) {
        key_heap_push(&frontier->queue, best);
    }
    visit->queued = best;
}

void frontier_start_at(Frontier *frontier, Point point)
{
    Area area = hierarchy_tile_area(frontier->hierarchy, point);
    Visit *visit = visit_region(frontier, area.id, area.region);
    for (int exit = 0; exit < visit->region->exit_count; exit++) {
        frontier->nodes.items[visit->first_node + exit].cost = tile_cost(
            visit->chunk, point_in_tile(point), chunk_exit(visit->chunk, visit->region, exit));
    }
    requeue(frontier, visit);
}

uint32_t frontier_enter(Frontier *frontier, ChunkId id, const Portal *portal, uint32_t cost,
                        uint32_t from)
{
    Visit *visit = visit_region(frontier, id, portal->region);
    Node *nodes = &frontier->nodes.items[visit->first_node];
    uint32_t entrance = visit->first_node + portal->exit;
    if (nodes[portal->exit].cost <= cost) {
        return NO_NODE;
    }
    nodes[portal->exit].cost = cost;
    nodes[portal->exit].estimate = CLOSED;
    nodes[portal->exit].from = from;
    const uint32_t *costs = &visit->chunk->costs[region_pair(visit->region, portal->exit, 0)];
    for (int exit = 0; exit < visit->region->exit_count; exit++) {
        uint32_t offered = cost + costs[exit], keep = -(uint32_t)(offered >= nodes[exit].cost);
        nodes[exit].from = (nodes[exit].from & keep) | (entrance & ~keep);
        nodes[exit].cost = (nodes[exit].cost & keep) | (offered & ~keep);
    }
    requeue(frontier, visit);
    return entrance;
}

uint32_t frontier_take(Frontier *frontier, uint32_t limit)
{
    while (frontier->queue.count > 0 && frontier->queue.items[0] >> 32 < limit) {
        uint64_t entry = frontier->queue.items[0];
        Node *node = &frontier->nodes.items[(uint32_t)entry];
        Visit *visit = &frontier->visits.items[node->visit];
        if (entry != visit->queued) {
            key_heap_pop(&frontier->queue);
            continue;
        }
        node->estimate = CLOSED;
        visit->queued = best_entry(frontier, visit);
        if (visit->queued == UINT64_MAX) {
            key_heap_pop(&frontier->queue);
        } else {
            key_heap_replace_first(&frontier->queue, visit->queued);
        }
        frontier->taken++;
        return (uint32_t)entry;
    }
    return NO_NODE;
}
