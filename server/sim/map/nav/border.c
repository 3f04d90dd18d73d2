/*
 * Where portals stand. Each choice is made alike from both sides of a border, so they pair up.
 *
 * A tile has a portal in every opening. A block keeps only enough of its children's portals that
 * each of the others has one a short walk away on both sides, so a large chunk has about as many as
 * a small one. Rough ground would still crowd its border with portals into pockets: regions of a
 * child that lead nowhere else. Those are marked as dead ends, which searches pass by. A route that
 * ends in a pocket is not lost, because near its ends a search uses the smaller chunks.
 */
#include "hierarchy.h"

#include <limits.h>

enum {
    TILE_PORTAL_SPACING = 8,
    /* The longest walk to a kept portal and back on the far side, in quarters of a child. */
    DETOUR_QUARTERS = 5,
    /* On one side of the largest child: every second point. */
    MAX_SIDE_PORTALS = MAP_MAX_SIDE / BLOCK_SIDE / 2
};

static Portal portal_on_side(int level, int side, int offset, int width)
{
    int across = side_is_far(side) ? (1 << level_bits(level)) - 1 : 0;
    return (Portal){.x = (uint16_t)(side & 1 ? offset : across),
                    .y = (uint16_t)(side & 1 ? across : offset),
                    .width = (uint16_t)width,
                    .side = (uint8_t)side};
}

static unsigned tile_edge(const Lattice *lattice, ChunkId id, int side)
{
    TileMask mask = lattice_tile(lattice, (Point){id.x, id.y});
    Portal first = portal_on_side(0, side, 0, 0);
    if (side & 1) {
        return mask.rows[first.y];
    }
    unsigned edge = 0;
    for (int y = 0; y < TILE_SIDE; y++) {
        edge |= (mask.rows[y] >> first.x & 1u) << y;
    }
    return edge;
}

static void add_tile_side(const Lattice *lattice, ChunkId id, int side, PortalList *portals)
{
    unsigned open = tile_edge(lattice, id, side) &
                    tile_edge(lattice, chunk_id_beside(id, side), side_opposite(side));
    while (open) {
        int start = lowest_bit(open), width = lowest_bit(~(open >> start));
        int count = (width + TILE_PORTAL_SPACING - 1) / TILE_PORTAL_SPACING;
        for (int i = 0; i < count; i++) {
            int offset = start + (2 * i + 1) * width / (2 * count);
            ARRAY_PUSH(portals, portal_on_side(0, side, offset, width));
        }
        open &= ~0u << (start + width);
    }
}

/* The portals between two children on either side of a block's border. */
typedef struct Seam {
    const Chunk *chunks[2];
    const Portal *portals[2];
    int count;
    int length; /* in points */
} Seam;

typedef enum Choice {
    UNDECIDED,
    DROPPED,
    KEPT,
    KEPT_AS_DEAD_END
} Choice;

static bool join_same_regions(const Seam *seam, int a, int b)
{
    return seam->portals[0][a].region == seam->portals[0][b].region &&
           seam->portals[1][a].region == seam->portals[1][b].region;
}

/* Whether every exit of the region on one side of a portal leads to the region on its other. */
static bool borders_pocket(const Seam *seam, int portal)
{
    int parallel = 0;
    for (int i = 0; i < seam->count; i++) {
        parallel += !seam->portals[0][i].dead_end && join_same_regions(seam, portal, i);
    }
    return seam->chunks[0]->regions[seam->portals[0][portal].region].exit_count == parallel ||
           seam->chunks[1]->regions[seam->portals[1][portal].region].exit_count == parallel;
}

static bool is_short_detour(const Seam *seam, int from, int to)
{
    uint32_t cost = 0;
    for (int half = 0; half < 2; half++) {
        const Chunk *chunk = seam->chunks[half];
        const Portal *a = &seam->portals[half][from], *b = &seam->portals[half][to];
        cost += chunk->costs[region_pair(&chunk->regions[a->region], a->exit, b->exit)];
    }
    return cost <= (uint32_t)(seam->length * COST_OF_CELL * DETOUR_QUARTERS / 4);
}

/* The undecided portal that stands best for the rest: live, central and wide. Or -1. */
static int best_undecided(const Seam *seam, const uint8_t *choices)
{
    int best = -1, best_merit = INT_MIN;
    for (int i = 0; i < seam->count; i++) {
        const Portal *portal = &seam->portals[0][i];
        int merit = portal->width - abs(2 * portal_offset(portal) + 1 - seam->length) -
                    (portal->dead_end ? MAP_MAX_SIDE : 0);
        if (choices[i] == UNDECIDED && merit > best_merit) {
            best = i;
            best_merit = merit;
        }
    }
    return best;
}

static void choose_portals(const Seam *seam, uint8_t *choices)
{
    for (int kept; (kept = best_undecided(seam, choices)) >= 0;) {
        bool dead_end = seam->portals[0][kept].dead_end || borders_pocket(seam, kept);
        for (int i = 0; i < seam->count; i++) {
            if (choices[i] == UNDECIDED && join_same_regions(seam, kept, i) &&
                (dead_end || seam->portals[0][i].dead_end || is_short_detour(seam, kept, i))) {
                choices[i] = DROPPED;
            }
        }
        choices[kept] = dead_end ? KEPT_AS_DEAD_END : KEPT;
    }
}

static void add_seam(const Hierarchy *hierarchy, ChunkId child, int side, int start,
                     PortalList *portals)
{
    ChunkId beyond = chunk_id_beside(child, side);
    if (!hierarchy_contains(hierarchy, child) || !hierarchy_contains(hierarchy, beyond)) {
        return;
    }
    const Chunk *near = hierarchy_chunk(hierarchy, child),
                *far = hierarchy_chunk(hierarchy, beyond);
    int first = near->side_start[side];
    Seam seam = {{near, far},
                 {&near->portals[first], &far->portals[far->side_start[side_opposite(side)]]},
                 near->side_start[side + 1] - first,
                 1 << level_bits(child.level)};
    uint8_t choices[MAX_SIDE_PORTALS] = {UNDECIDED};
    choose_portals(&seam, choices);
    for (int i = 0; i < seam.count; i++) {
        if (choices[i] != DROPPED) {
            const Portal *inner = &seam.portals[0][i];
            Portal portal =
                portal_on_side(child.level + 1, side, start + portal_offset(inner), inner->width);
            portal.inner = (uint16_t)(first + i);
            portal.dead_end = choices[i] == KEPT_AS_DEAD_END;
            ARRAY_PUSH(portals, portal);
        }
    }
}

static void add_block_side(const Hierarchy *hierarchy, ChunkId id, int side, PortalList *portals)
{
    for (int i = 0; i < BLOCK_SIDE; i++) {
        int start = i << level_bits(id.level - 1);
        Portal corner = portal_on_side(id.level, side, start, 0);
        add_seam(hierarchy, chunk_id_child_at(id, &corner), side, start, portals);
    }
}

void border_find_portals(const Hierarchy *hierarchy, ChunkId id, PortalList *portals)
{
    portals->count = 0;
    for (int side = 0; side < SIDE_COUNT; side++) {
        if (id.level == 0) {
            add_tile_side(&hierarchy->lattice, id, side, portals);
        } else {
            add_block_side(hierarchy, id, side, portals);
        }
    }
}
