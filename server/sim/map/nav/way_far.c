/*
 * A search that takes each part of the map in the largest chunk that is clear of both ends, so that
 * however large the map it sees only a few dozen chunks of each level.
 */
#include "way.h"

#include "common/integer.h"
#include "tile.h"

/*
 * A block's few portals can lead a way astray by part of its side. So blocks that are large for the
 * trip are opened well round an end, and the others only if they hold it. An end in a pocket needs
 * the margin too: more than a third of the side, which is as far as pockets reach.
 */
static void open_blocks_round(Way *way, Point end, int which)
{
    int trip = int_max(abs(way->goal.x - way->start.x), abs(way->goal.y - way->start.y));
    Area area = hierarchy_tile_area(way->hierarchy, end);
    for (int level = 1; level < way->hierarchy->level_count; level++) {
        hierarchy_widen_area(way->hierarchy, &area);
        bool in_pocket =
            hierarchy_chunk(way->hierarchy, area.id)->regions[area.region].exit_count == 0;
        int side = 1 << level_bits(level);
        int margin = in_pocket || trip < 3 * side ? side * 3 / 8 : 0;
        ChunkId first = chunk_id_holding(
            (Point){int_max(end.x - margin, 0), int_max(end.y - margin, 0)}, level);
        ChunkId last = chunk_id_holding((Point){end.x + margin, end.y + margin}, level);
        way->opened[level][which] =
            (ChunkRange){{first.x, first.y}, {last.x - first.x + 1, last.y - first.y + 1}};
    }
}

static bool range_holds(ChunkRange range, ChunkId id)
{
    bool across = (unsigned)(id.x - range.first.x) < (unsigned)range.count.x;
    bool down = (unsigned)(id.y - range.first.y) < (unsigned)range.count.y;
    return across & down;
}

/* The largest chunk over a point that is not opened. */
static ChunkId chunk_id_to_search(const Way *way, Point point)
{
    int chosen = 0;
    for (int level = 1; level + 1 < way->hierarchy->level_count; level++) {
        ChunkId id = chunk_id_holding(point, level);
        bool near_start = range_holds(way->opened[level][0], id);
        bool near_goal = range_holds(way->opened[level][1], id);
        chosen = (near_start | near_goal) ? chosen : level;
    }
    return chunk_id_holding(point, chosen);
}

/* NULL if the chunk has none there. */
static const Portal *portal_at(const Chunk *chunk, int side, int offset)
{
    for (int i = chunk->side_start[side]; i < chunk->side_start[side + 1]; i++) {
        if (portal_offset(&chunk->portals[i]) == offset) {
            return &chunk->portals[i];
        }
    }
    return NULL;
}

/* Steps out through a node's portal. Returns the node beyond, if that is a new best way to it. */
static uint32_t cross(Way *way, uint32_t node)
{
    Frontier *frontier = &way->frontier;
    const Visit *visit = frontier_visit(frontier, node);
    const Portal *portal = frontier->nodes.items[node].portal, *twin;
    Point beyond = point_add(point_add(chunk_id_origin(visit->id), portal_point(portal)),
                             HEADINGS[portal->side]);
    ChunkId id = chunk_id_to_search(way, beyond);
    const Chunk *next = hierarchy_chunk(way->hierarchy, id);
    if (id.level == visit->id.level) {
        twin = chunk_twin(visit->chunk, portal, next);
    } else {
        int offset = (portal->side & 1 ? beyond.x : beyond.y) & ((1 << level_bits(id.level)) - 1);
        twin = portal_at(next, side_opposite(portal->side), offset);
    }
    if (!twin || twin->dead_end) {
        return NO_NODE;
    }
    return frontier_enter(frontier, id, twin, frontier->nodes.items[node].cost + COST_OF_CELL,
                          node);
}

/* The node by which the best way found enters the goal's region. */
static uint32_t search(Way *way)
{
    Frontier *frontier = &way->frontier;
    Area goal = hierarchy_tile_area(way->hierarchy, way->goal);
    open_blocks_round(way, way->start, 0);
    open_blocks_round(way, way->goal, 1);
    frontier_begin(frontier, way->hierarchy, way->goal);
    frontier_start_at(frontier, way->start);
    uint32_t best = NO_NODE, best_cost = UINT32_MAX;
    for (uint32_t node; (node = frontier_take(frontier, best_cost)) != NO_NODE;) {
        node = cross(way, node);
        if (node == NO_NODE || !chunk_id_equal(frontier_visit(frontier, node)->id, goal.id)) {
            continue;
        }
        const Portal *portal = frontier->nodes.items[node].portal;
        if (portal->region == goal.region) {
            uint32_t cost = frontier->nodes.items[node].cost +
                            tile_cost(hierarchy_chunk(way->hierarchy, goal.id),
                                      point_in_tile(way->goal), portal);
            best = cost < best_cost ? node : best;
            best_cost = u32_min(cost, best_cost);
        }
    }
    way->work += WORK_OF_SEARCH + frontier->taken * WORK_OF_NODE;
    return best;
}

/* The node by which the way to `node` came into its region. */
static uint32_t entrance_of(const Node *nodes, uint32_t node)
{
    while (nodes[node].from != NO_NODE && nodes[nodes[node].from].visit == nodes[node].visit) {
        node = nodes[node].from;
    }
    return node;
}

bool way_through_portals(Way *way)
{
    uint32_t last = search(way);
    if (last == NO_NODE) {
        return false;
    }
    const Node *nodes = way->frontier.nodes.items;
    uint32_t last_entrance = entrance_of(nodes, last);
    way->legs.backward.count = 0;
    for (uint32_t exit = nodes[last_entrance].from; exit != NO_NODE;) {
        const Visit *visit = frontier_visit(&way->frontier, exit);
        const Node *entrance = &nodes[entrance_of(nodes, exit)];
        ARRAY_PUSH(&way->legs.backward,
                   (Leg){.id = visit->id,
                         .index = chunk_way(visit->chunk, entrance->portal, nodes[exit].portal)});
        exit = entrance->from;
    }
    funnel_begin(&way->funnel, &way->hierarchy->lattice, way->start);
    legs_walk(&way->legs, way->hierarchy, &way->funnel);
    legs_walk_last(way->hierarchy, nodes[last_entrance].portal, way->goal, &way->funnel);
    return true;
}
