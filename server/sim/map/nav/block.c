#include "transit.h"

#include "common/integer.h"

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

static void unite_across_portals(uint32_t *sets, const Chunk *block, const Hierarchy *hierarchy,
                                 ChunkId id, int child)
{
    const Chunk *chunk = hierarchy_child(hierarchy, id, child);
    ChunkId below = chunk_id_child(id, child);
    /* The first two sides are enough, since every portal has a twin. */
    for (int i = 0; i < chunk->side_start[2]; i++) {
        const Portal *portal = &chunk->portals[i];
        if (!chunk_id_is_at_edge_of_block(below, portal->side)) {
            ChunkId next = chunk_id_beside(below, portal->side);
            const Portal *twin = chunk_twin(chunk, portal, hierarchy_chunk(hierarchy, next));
            unite(sets, block->child_start[child] + portal->region,
                  block->child_start[chunk_id_child_number(next)] + twin->region);
        }
    }
}

static void number_regions(Chunk *block, const uint32_t *sets, const Hierarchy *hierarchy,
                           ChunkId id)
{
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        const Chunk *chunk = hierarchy_child(hierarchy, id, child);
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

static void add_child_bounds(Chunk *block, const Hierarchy *hierarchy, ChunkId id, int child)
{
    const Chunk *chunk = hierarchy_child(hierarchy, id, child);
    Point at = chunk_id_origin(chunk_id_child((ChunkId){id.level, 0, 0}, child));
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

static void join_children(Chunk *block, const Hierarchy *hierarchy, ChunkId id)
{
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        block->child_start[child + 1] =
            block->child_start[child] + hierarchy_child(hierarchy, id, child)->region_count;
    }
    uint32_t count = block->child_start[BLOCK_CHILDREN];
    uint32_t *sets = memory_alloc(count, sizeof *sets);
    for (uint32_t member = 0; member < count; member++) {
        sets[member] = member;
    }
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        unite_across_portals(sets, block, hierarchy, id, child);
    }
    block->region_of = memory_alloc(count, sizeof *block->region_of);
    number_regions(block, sets, hierarchy, id);
    free(sets);
}

static void describe_regions(Chunk *block, const Hierarchy *hierarchy, ChunkId id)
{
    block->regions = memory_alloc(block->region_count, sizeof *block->regions);
    for (int i = 0; i < block->region_count; i++) {
        block->regions[i].bounds = NO_BOUNDS;
    }
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        add_child_bounds(block, hierarchy, id, child);
    }
    for (int i = 0; i < chunk_portal_count(block); i++) {
        Portal *portal = &block->portals[i];
        ChunkId below = chunk_id_child_at(id, portal);
        int inner = hierarchy_chunk(hierarchy, below)->portals[portal->inner].region;
        portal->region = block->region_of[block->child_start[chunk_id_child_number(below)] + inner];
    }
}

Chunk *block_build(const Hierarchy *hierarchy, ChunkId id, const PortalList *portals,
                   Transit *scratch)
{
    Chunk *block = chunk_create(portals);
    join_children(block, hierarchy, id);
    describe_regions(block, hierarchy, id);
    chunk_list_exits(block);
    transit_find_ways(scratch, block, hierarchy, id);
    return block;
}
