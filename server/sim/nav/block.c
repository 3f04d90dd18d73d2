#include "nav/block.h"

#include "common/integer.h"

#include <stdlib.h>

typedef ARRAY(uint16_t) HopList;

/* A child that is off the map is an empty one. */
static const Chunk *child_of(const Atlas *atlas, Plot plot, int child)
{
    static const Chunk EMPTY;
    Plot below = plot_child(plot, child);
    return atlas_contains(atlas, below) ? atlas_chunk(atlas, below) : &EMPTY;
}

static bool leads_out_of_block(Plot child, int side)
{
    int along = side & 1 ? child.y : child.x;
    int last = HEADINGS[side].x + HEADINGS[side].y > 0 ? BLOCK_SIDE - 1 : 0;
    return along % BLOCK_SIDE == last;
}

/* Sets of children's regions: each member names an earlier one, or itself if it is the first. */
static uint32_t first_of_set(uint32_t *sets, uint32_t member)
{
    while (sets[member] != member) {
        member = sets[member] = sets[sets[member]];
    }
    return member;
}

static void unite(uint32_t *sets, uint32_t a, uint32_t b)
{
    a = first_of_set(sets, a);
    b = first_of_set(sets, b);
    sets[u32_max(a, b)] = u32_min(a, b);
}

static void unite_across_portals(uint32_t *sets, const Chunk *block, const Atlas *atlas, Plot plot,
                                 int child)
{
    const Chunk *chunk = child_of(atlas, plot, child);
    Plot below = plot_child(plot, child);
    /* The first two sides are enough, since every portal has a twin. */
    for (int i = 0; i < chunk->side_start[2]; i++) {
        const Portal *portal = &chunk->portals[i];
        if (!leads_out_of_block(below, portal->side)) {
            Plot next = plot_beside(below, portal->side);
            const Portal *twin = chunk_twin(chunk, portal, atlas_chunk(atlas, next));
            unite(sets, block->child_start[child] + portal->region,
                  block->child_start[plot_child_number(next)] + twin->region);
        }
    }
}

static void number_regions(Chunk *block, const uint32_t *sets, const Atlas *atlas, Plot plot)
{
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        const Chunk *chunk = child_of(atlas, plot, child);
        for (int i = 0; i < chunk->region_count; i++) {
            uint32_t member = block->child_start[child] + (uint32_t)i, earlier = sets[member];
            if (earlier != member) {
                block->region_of[member] = block->region_of[earlier];
            } else {
                bool joins = chunk->regions[i].has_portal;
                block->region_of[member] = joins ? block->region_count++ : NO_REGION;
            }
        }
    }
}

static void add_child_bounds(Chunk *block, const Atlas *atlas, Plot plot, int child)
{
    const Chunk *chunk = child_of(atlas, plot, child);
    Point at = plot_origin(plot_child((Plot){plot.level, 0, 0}, child));
    for (int i = 0; i < chunk->region_count; i++) {
        int region = block->region_of[block->child_start[child] + i];
        if (region != NO_REGION) {
            Bounds own = chunk->regions[i].bounds;
            Bounds moved = {(uint16_t)(own.left + at.x), (uint16_t)(own.top + at.y),
                            (uint16_t)(own.right + at.x), (uint16_t)(own.bottom + at.y)};
            block->regions[region].bounds = bounds_union(block->regions[region].bounds, moved);
        }
    }
}

static void join_children(Chunk *block, const Atlas *atlas, Plot plot)
{
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        block->child_start[child + 1] =
            block->child_start[child] + child_of(atlas, plot, child)->region_count;
    }
    uint32_t count = block->child_start[BLOCK_CHILDREN];
    uint32_t *sets = memory_alloc(count, sizeof *sets);
    for (uint32_t member = 0; member < count; member++) {
        sets[member] = member;
    }
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        unite_across_portals(sets, block, atlas, plot, child);
    }
    block->region_of = memory_alloc(count, sizeof *block->region_of);
    number_regions(block, sets, atlas, plot);
    free(sets);
}

static void describe_regions(Chunk *block, const Atlas *atlas, Plot plot)
{
    block->regions = memory_alloc(block->region_count, sizeof *block->regions);
    for (int i = 0; i < block->region_count; i++) {
        block->regions[i].bounds = NO_BOUNDS;
    }
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        add_child_bounds(block, atlas, plot, child);
    }
    for (int i = 0; i < chunk_portal_count(block); i++) {
        Portal *portal = &block->portals[i];
        Plot below = plot_child_at(plot, portal);
        int inner = atlas_chunk(atlas, below)->portals[portal->inner].region;
        portal->region = block->region_of[block->child_start[plot_child_number(below)] + inner];
    }
}

static const Portal *inner_portal(const Atlas *atlas, Plot plot, const Portal *portal)
{
    return &atlas_chunk(atlas, plot_child_at(plot, portal))->portals[portal->inner];
}

/* Finds the shortest ways from one portal to all that it reaches within the block. */
static void explore(Frontier *frontier, const Atlas *atlas, Plot plot, const Portal *source)
{
    frontier_begin(frontier, atlas, NULL);
    frontier_enter(frontier, plot_child_at(plot, source), inner_portal(atlas, plot, source), 0,
                   NO_NODE);
    for (uint32_t node; (node = frontier_take(frontier, UINT32_MAX)) != NO_NODE;) {
        const Visit *visit = frontier_visit(frontier, node);
        const Portal *portal = frontier_portal(frontier, node);
        if (!leads_out_of_block(visit->plot, portal->side)) {
            Plot next = plot_beside(visit->plot, portal->side);
            frontier_enter(frontier, next,
                           chunk_twin(visit->chunk, portal, atlas_chunk(atlas, next)),
                           frontier->nodes.items[node].cost + COST_OF_CELL, node);
        }
    }
}

/* Along a way that `explore` found, entrances and exits take turns. */
static void append_hops(HopList *hops, const Frontier *frontier, uint32_t last)
{
    const Node *nodes = frontier->nodes.items;
    uint32_t first = hops->count;
    for (uint32_t node = last; node != NO_NODE && nodes[node].from != NO_NODE;
         node = nodes[nodes[node].from].from) {
        const Portal *portals = frontier_visit(frontier, node)->chunk->portals;
        ARRAY_PUSH(hops, (uint16_t)(frontier_portal(frontier, node) - portals));
    }
    for (uint32_t end = hops->count; first + 1 < end; first++, end--) {
        uint16_t swapped = hops->items[first];
        hops->items[first] = hops->items[end - 1];
        hops->items[end - 1] = swapped;
    }
}

static void find_ways(Chunk *block, const Atlas *atlas, Plot plot, Frontier *frontier)
{
    HopList hops = {0};
    block->hop_start = memory_alloc(block->pair_count + 1, sizeof *block->hop_start);
    for (const Region *region = block->regions; region < block->regions + block->region_count;
         region++) {
        for (int a = 0; a < region->exit_count; a++) {
            explore(frontier, atlas, plot, chunk_exit(block, region, a));
            for (int b = 0; b < region->exit_count; b++) {
                const Portal *target = chunk_exit(block, region, b);
                uint32_t node = frontier_node_of(frontier, plot_child_at(plot, target),
                                                 inner_portal(atlas, plot, target));
                block->costs[region_pair(region, a, b)] = frontier->nodes.items[node].cost;
                append_hops(&hops, frontier, node);
                block->hop_start[region_pair(region, a, b) + 1] = hops.count;
            }
        }
    }
    block->hops = memory_resize(hops.items, hops.count, sizeof *hops.items);
}

Chunk *block_build(const Atlas *atlas, Plot plot, const PortalList *portals, Frontier *scratch)
{
    Chunk *block = chunk_create(portals);
    join_children(block, atlas, plot);
    describe_regions(block, atlas, plot);
    chunk_list_exits(block);
    find_ways(block, atlas, plot, scratch);
    return block;
}
