#include "chunk.h"

#include "common/integer.h"

Chunk *chunk_create(const PortalList *portals)
{
    Chunk *chunk = memory_alloc(1, sizeof *chunk);
    chunk->portals = memory_alloc(portals->count, sizeof *chunk->portals);
    for (uint32_t i = 0; i < portals->count; i++) {
        chunk->portals[i] = portals->items[i];
        for (int side = portals->items[i].side; side < SIDE_COUNT; side++) {
            chunk->side_start[side + 1]++;
        }
    }
    return chunk;
}

void chunk_destroy(Chunk *chunk)
{
    if (!chunk) {
        return;
    }
    free(chunk->portals);
    free(chunk->regions);
    free(chunk->exits);
    free(chunk->costs);
    free(chunk->masks);
    free(chunk->fields);
    free(chunk->region_of);
    free(chunk->hop_start);
    free(chunk->hops);
    free(chunk);
}

void chunk_list_exits(Chunk *chunk)
{
    for (int i = 0; i < chunk_portal_count(chunk); i++) {
        Portal *portal = &chunk->portals[i];
        Region *region = &chunk->regions[portal->region];
        region->has_portal = true;
        portal->exit = portal->dead_end ? 0 : region->exit_count++;
    }
    for (int i = 0; i < chunk->region_count; i++) {
        Region *region = &chunk->regions[i];
        region->first_exit = chunk->exit_count;
        region->first_pair = chunk->pair_count;
        chunk->exit_count += region->exit_count;
        chunk->pair_count += (uint32_t)region->exit_count * region->exit_count;
    }
    chunk->exits = memory_alloc(chunk->exit_count, sizeof *chunk->exits);
    chunk->costs = memory_alloc(chunk->pair_count, sizeof *chunk->costs);
    for (int i = 0; i < chunk_portal_count(chunk); i++) {
        const Portal *portal = &chunk->portals[i];
        if (!portal->dead_end) {
            chunk->exits[chunk->regions[portal->region].first_exit + portal->exit] = (uint16_t)i;
        }
    }
}

int chunk_most_exits(const Chunk *chunk)
{
    int most = 0;
    for (int i = 0; i < chunk->region_count; i++) {
        most = int_max(most, chunk->regions[i].exit_count);
    }
    return most;
}

bool chunk_has_portals(const Chunk *chunk, const PortalList *portals)
{
    bool same = (uint32_t)chunk_portal_count(chunk) == portals->count;
    for (uint32_t i = 0; same && i < portals->count; i++) {
        const Portal *a = &chunk->portals[i], *b = &portals->items[i];
        same = a->x == b->x && a->y == b->y && a->side == b->side && a->width == b->width &&
               a->dead_end == b->dead_end;
    }
    return same;
}

Bounds bounds_union(Bounds a, Bounds b)
{
    return (Bounds){(uint16_t)int_min(a.left, b.left), (uint16_t)int_min(a.top, b.top),
                    (uint16_t)int_max(a.right, b.right), (uint16_t)int_max(a.bottom, b.bottom)};
}
