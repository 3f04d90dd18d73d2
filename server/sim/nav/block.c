#include "nav/block.h"

#include "common/integer.h"

#include <stdlib.h>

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
    const Chunk *chunk = atlas_child(atlas, plot, child);
    Plot below = plot_child(plot, child);
    /* The first two sides are enough, since every portal has a twin. */
    for (int i = 0; i < chunk->side_start[2]; i++) {
        const Portal *portal = &chunk->portals[i];
        if (!plot_is_at_edge_of_block(below, portal->side)) {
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
        const Chunk *chunk = atlas_child(atlas, plot, child);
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
    const Chunk *chunk = atlas_child(atlas, plot, child);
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
            block->child_start[child] + atlas_child(atlas, plot, child)->region_count;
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

Chunk *block_build(const Atlas *atlas, Plot plot, const PortalList *portals, Transit *scratch)
{
    Chunk *block = chunk_create(portals);
    join_children(block, atlas, plot);
    describe_regions(block, atlas, plot);
    chunk_list_exits(block);
    transit_find_ways(scratch, block, atlas, plot);
    return block;
}
