/*
 * A search that takes each part of the map in the largest chunk that is well clear of both ends, so
 * that however large the map it sees only a few dozen chunks of each level.
 */
#include "nav/way.h"

#include "common/integer.h"
#include "nav/tile.h"

/* The margin must exceed a third of the chunk, which is how far pockets reach: see border.c. */
static bool is_near(Plot plot, Point point)
{
    int side = 1 << level_bits(plot.level), margin = side * 3 / 8;
    Point origin = plot_origin(plot);
    return u32_max((uint32_t)(point.x - origin.x + margin),
                   (uint32_t)(point.y - origin.y + margin)) < (uint32_t)(side + 2 * margin);
}

static Plot plot_to_search(const Way *way, Point point)
{
    Plot plot = plot_holding(point, 0);
    while (plot.level + 1 < way->atlas->level_count && !is_near(plot_parent(plot), way->start) &&
           !is_near(plot_parent(plot), way->goal)) {
        plot = plot_parent(plot);
    }
    return plot;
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
    const Portal *portal = frontier_portal(frontier, node), *twin;
    Point beyond = point_add(point_add(plot_origin(visit->plot), portal_point(portal)),
                             HEADINGS[portal->side]);
    Plot plot = plot_to_search(way, beyond);
    const Chunk *next = atlas_chunk(way->atlas, plot);
    if (plot.level == visit->plot.level) {
        twin = chunk_twin(visit->chunk, portal, next);
    } else {
        int offset = (portal->side & 1 ? beyond.x : beyond.y) & ((1 << level_bits(plot.level)) - 1);
        twin = portal_at(next, side_opposite(portal->side), offset);
    }
    if (!twin || twin->dead_end) {
        return NO_NODE;
    }
    return frontier_enter(frontier, plot, twin, frontier->nodes.items[node].cost + COST_OF_CELL,
                          node);
}

/* The node by which the best way found enters the goal's region. */
static uint32_t search(Way *way)
{
    Frontier *frontier = &way->frontier;
    Area goal = atlas_tile_area(way->atlas, way->goal);
    frontier_begin(frontier, way->atlas, &way->goal);
    frontier_start_at(frontier, way->start);
    uint32_t best = NO_NODE, best_cost = UINT32_MAX;
    for (uint32_t node; (node = frontier_take(frontier, best_cost)) != NO_NODE;) {
        node = cross(way, node);
        if (node == NO_NODE || !plot_equal(frontier_visit(frontier, node)->plot, goal.plot)) {
            continue;
        }
        const Portal *portal = frontier_portal(frontier, node);
        if (portal->region == goal.region) {
            uint32_t cost =
                frontier->nodes.items[node].cost +
                tile_cost(atlas_chunk(way->atlas, goal.plot), point_in_tile(way->goal), portal);
            best = cost < best_cost ? node : best;
            best_cost = u32_min(cost, best_cost);
        }
    }
    way->work += frontier->work * 5;
    return best;
}

static void walk_tile(Way *way, Plot plot, Point from, const Portal *exit)
{
    const Field *field = &atlas_chunk(way->atlas, plot)->fields[exit->exit];
    Point origin = plot_origin(plot), end = portal_point(exit);
    funnel_step(&way->funnel, point_add(origin, from));
    while (!point_equal(from, end)) {
        from = point_add(from, HEADINGS[field_heading(field, from)]);
        funnel_step(&way->funnel, point_add(origin, from));
    }
}

/* Fields lead to portals, so the last stretch is walked from the goal and noted backward. */
static void walk_to_goal(Way *way, Plot plot, const Portal *entrance)
{
    const Field *field = &atlas_chunk(way->atlas, plot)->fields[entrance->exit];
    Point points[TILE_SIDE * TILE_SIDE];
    int count = 0;
    points[0] = point_in_tile(way->goal);
    for (; !point_equal(points[count], portal_point(entrance)); count++) {
        points[count + 1] = point_add(points[count], HEADINGS[field_heading(field, points[count])]);
    }
    for (; count >= 0; count--) {
        funnel_step(&way->funnel, point_add(plot_origin(plot), points[count]));
    }
}

static void walk_chunk(Way *way, Plot plot, const Portal *entrance, const Portal *exit)
{
    if (plot.level == 0) {
        walk_tile(way, plot, portal_point(entrance), exit);
        return;
    }
    const Chunk *block = atlas_chunk(way->atlas, plot);
    uint32_t pair = region_pair(&block->regions[exit->region], entrance->exit, exit->exit);
    Plot below = plot_child_at(plot, entrance);
    const Chunk *child = atlas_chunk(way->atlas, below);
    const Portal *in = &child->portals[entrance->inner];
    for (uint32_t hop = block->hop_start[pair]; hop < block->hop_start[pair + 1]; hop++) {
        const Portal *out = &child->portals[block->hops[hop]];
        walk_chunk(way, below, in, out);
        below = plot_beside(below, out->side);
        const Chunk *next = atlas_chunk(way->atlas, below);
        in = chunk_twin(child, out, next);
        child = next;
    }
}

bool way_through_portals(Way *way)
{
    const Frontier *frontier = &way->frontier;
    uint32_t last = search(way);
    if (last == NO_NODE) {
        return false;
    }
    way->trail.count = 0;
    for (uint32_t node = last; node != NO_NODE; node = frontier->nodes.items[node].from) {
        ARRAY_PUSH(&way->trail, node);
    }
    const uint32_t *node = &way->trail.items[way->trail.count - 1];
    funnel_begin(&way->funnel, &way->atlas->lattice, way->start);
    walk_tile(way, plot_holding(way->start, 0), point_in_tile(way->start),
              frontier_portal(frontier, *node));
    for (; node > way->trail.items; node--) {
        const Visit *visit = frontier_visit(frontier, node[0]);
        if (visit == frontier_visit(frontier, node[-1])) {
            walk_chunk(way, visit->plot, frontier_portal(frontier, node[0]),
                       frontier_portal(frontier, node[-1]));
        }
    }
    walk_to_goal(way, plot_holding(way->goal, 0), frontier_portal(frontier, last));
    return true;
}
