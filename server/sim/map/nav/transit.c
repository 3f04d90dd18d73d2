/*
 * Costs spread from several of the block's exits at once, one in each lane of a vector, until none
 * improves. The ways are then read off by going downhill. Regions never meet, so a lane serves the
 * same exit number in all of them.
 */
#include "transit.h"

enum {
    LANES = 8,
    NO_STOP = INT32_MAX
};

/* Floats hold these whole numbers exactly, and every processor has a vector minimum for them. */
typedef struct Lanes {
    float costs[LANES];
} Lanes;

/* An exit of a child. */
typedef struct Stop {
    uint32_t twin; /* NO_STOP on the edge of the block */
    uint32_t zone;
    const Portal *portal;
    uint32_t target, hop; /* the last stop that a way was noted to from here, and where */
} Stop;

/* A region of a child. */
typedef struct Zone {
    const Chunk *chunk;
    int child;
    const uint32_t *costs;
    uint32_t first_stop, stop_count;
    bool queued;
} Zone;

void transit_release(Transit *transit)
{
    free(transit->stops.items);
    free(transit->zones.items);
    free(transit->reached.items);
    free(transit->offered.items);
    free(transit->queue.items);
    free(transit->hops.items);
}

static uint32_t stop_of(const Transit *transit, const Hierarchy *hierarchy, ChunkId child,
                        const Portal *portal)
{
    const Region *region = &hierarchy_chunk(hierarchy, child)->regions[portal->region];
    return transit->first_stop[chunk_id_child_number(child)] + region->first_exit + portal->exit;
}

static uint32_t stop_under(const Transit *transit, const Hierarchy *hierarchy, ChunkId id,
                           const Portal *exit)
{
    ChunkId child = chunk_id_child_at(id, exit);
    return stop_of(transit, hierarchy, child,
                   &hierarchy_chunk(hierarchy, child)->portals[exit->inner]);
}

static void add_zone(Transit *transit, const Hierarchy *hierarchy, ChunkId child,
                     const Region *region)
{
    const Chunk *chunk = hierarchy_chunk(hierarchy, child);
    Zone zone = {chunk,
                 chunk_id_child_number(child),
                 &chunk->costs[region->first_pair],
                 transit->stops.count,
                 region->exit_count,
                 false};
    for (int exit = 0; exit < region->exit_count; exit++) {
        const Portal *portal = chunk_exit(chunk, region, exit);
        Stop stop = {NO_STOP, transit->zones.count, portal, NO_STOP, 0};
        if (!chunk_id_is_at_edge_of_block(child, portal->side)) {
            ChunkId next = chunk_id_beside(child, portal->side);
            stop.twin = stop_of(transit, hierarchy, next,
                                chunk_twin(chunk, portal, hierarchy_chunk(hierarchy, next)));
        }
        ARRAY_PUSH(&transit->stops, stop);
    }
    ARRAY_PUSH(&transit->zones, zone);
}

static void list_stops(Transit *transit, const Hierarchy *hierarchy, ChunkId id)
{
    uint32_t count = 0;
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        transit->first_stop[child] = count;
        count += hierarchy_child(hierarchy, id, child)->exit_count;
    }
    ARRAY_RESERVE(&transit->reached, count);
    ARRAY_RESERVE(&transit->offered, count);
    transit->stops.count = transit->zones.count = 0;
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        const Chunk *chunk = hierarchy_child(hierarchy, id, child);
        for (int i = 0; i < chunk->region_count; i++) {
            add_zone(transit, hierarchy, chunk_id_child(id, child), &chunk->regions[i]);
        }
    }
}

static inline Lanes lanes_lower(Lanes best, Lanes from, float cost)
{
    for (int lane = 0; lane < LANES; lane++) {
        best.costs[lane] = float_min(best.costs[lane], from.costs[lane] + cost);
    }
    return best;
}

static inline bool lanes_improve(Lanes best, Lanes from, float cost)
{
    int any = 0;
    for (int lane = 0; lane < LANES; lane++) {
        any |= -(from.costs[lane] + cost < best.costs[lane]);
    }
    return any != 0;
}

static void enqueue(Transit *transit, uint32_t stop)
{
    uint32_t zone = transit->stops.items[stop].zone;
    if (!transit->zones.items[zone].queued) {
        transit->zones.items[zone].queued = true;
        ARRAY_PUSH(&transit->queue, zone);
    }
}

static void cross_zone(Transit *transit, const Zone *zone)
{
    Lanes *reached = &transit->reached.items[zone->first_stop];
    const Lanes *offered = &transit->offered.items[zone->first_stop];
    for (uint32_t from = 0; from < zone->stop_count; from++) {
        Lanes offer = offered[from];
        if (lanes_improve(reached[from], offer, 0)) {
            const uint32_t *costs = &zone->costs[from * zone->stop_count];
            for (uint32_t to = 0; to < zone->stop_count; to++) {
                reached[to] = lanes_lower(reached[to], offer, (float)costs[to]);
            }
        }
    }
}

static void leave_zone(Transit *transit, const Zone *zone)
{
    const Lanes *reached = transit->reached.items;
    for (uint32_t stop = zone->first_stop; stop < zone->first_stop + zone->stop_count; stop++) {
        uint32_t twin = transit->stops.items[stop].twin;
        if (twin != NO_STOP && lanes_improve(reached[twin], reached[stop], COST_OF_CELL)) {
            Lanes *offer = &transit->offered.items[twin];
            *offer = lanes_lower(*offer, reached[stop], COST_OF_CELL);
            enqueue(transit, twin);
        }
    }
}

/* Spreads from the exits that are numbered from `first`. */
static void spread(Transit *transit, const Chunk *block, const Hierarchy *hierarchy, ChunkId id,
                   int first)
{
    for (uint32_t stop = 0; stop < transit->stops.count; stop++) {
        for (int lane = 0; lane < LANES; lane++) {
            transit->reached.items[stop].costs[lane] = INFINITY;
        }
        transit->offered.items[stop] = transit->reached.items[stop];
    }
    transit->queue.count = 0;
    for (int i = 0; i < block->exit_count; i++) {
        const Portal *exit = &block->portals[block->exits[i]];
        if (exit->exit >= first && exit->exit < first + LANES) {
            uint32_t stop = stop_under(transit, hierarchy, id, exit);
            transit->offered.items[stop].costs[exit->exit - first] = 0;
            enqueue(transit, stop);
        }
    }
    for (uint32_t i = 0; i < transit->queue.count; i++) {
        Zone *zone = &transit->zones.items[transit->queue.items[i]];
        zone->queued = false;
        cross_zone(transit, zone);
        leave_zone(transit, zone);
    }
}

/* The stop by which the shortest way to a lane's source leaves the zone of `stop`. */
static uint32_t onward_stop(const Transit *transit, uint32_t stop, int lane)
{
    const Zone *zone = &transit->zones.items[transit->stops.items[stop].zone];
    const uint32_t *costs = &zone->costs[stop - zone->first_stop];
    const Lanes *offered = &transit->offered.items[zone->first_stop];
    float wanted = transit->reached.items[stop].costs[lane];
    uint32_t onward = 0;
    while (offered[onward].costs[lane] + (float)costs[onward * zone->stop_count] > wanted) {
        onward++;
    }
    return zone->first_stop + onward;
}

static void add_hops(Transit *transit, uint32_t from, uint32_t target, int lane)
{
    while (from != NO_STOP && transit->stops.items[from].target != target) {
        Stop *stop = &transit->stops.items[from];
        const Stop *onward = &transit->stops.items[onward_stop(transit, from, lane)];
        const Zone *zone = &transit->zones.items[stop->zone];
        stop->target = target;
        stop->hop = transit->hops.count;
        ARRAY_PUSH(&transit->hops,
                   (PortalStep){.index = chunk_way(zone->chunk, stop->portal, onward->portal),
                                .child = (unsigned)zone->child,
                                .is_last = onward->twin == NO_STOP});
        from = onward->twin;
    }
    if (from != NO_STOP) {
        ARRAY_PUSH(&transit->hops,
                   (PortalStep){.index = transit->stops.items[from].hop, .is_jump = true});
    }
}

static void note_ways_to(Transit *transit, Chunk *block, const Hierarchy *hierarchy, ChunkId id,
                         const Portal *exit)
{
    const Region *region = &block->regions[exit->region];
    uint32_t target = stop_under(transit, hierarchy, id, exit);
    int lane = exit->exit % LANES;
    for (int from = 0; from < region->exit_count; from++) {
        uint32_t stop = stop_under(transit, hierarchy, id, chunk_exit(block, region, from));
        uint32_t pair = region_pair(region, from, exit->exit);
        block->costs[pair] = (uint32_t)transit->reached.items[stop].costs[lane];
        block->hop_start[pair] = transit->hops.count;
        add_hops(transit, stop, target, lane);
    }
}

void transit_find_ways(Transit *transit, Chunk *block, const Hierarchy *hierarchy, ChunkId id)
{
    transit->hops.count = 0;
    block->hop_start = memory_alloc(block->pair_count, sizeof *block->hop_start);
    if (block->exit_count > 0) {
        list_stops(transit, hierarchy, id);
    }
    for (int first = 0; first < chunk_most_exits(block); first += LANES) {
        spread(transit, block, hierarchy, id, first);
        for (int i = 0; i < block->exit_count; i++) {
            const Portal *exit = &block->portals[block->exits[i]];
            if (exit->exit >= first && exit->exit < first + LANES) {
                note_ways_to(transit, block, hierarchy, id, exit);
            }
        }
    }
    block->hops = memory_alloc(transit->hops.count, sizeof *block->hops);
    if (transit->hops.count > 0) {
        memcpy(block->hops, transit->hops.items, transit->hops.count * sizeof *block->hops);
    }
}
