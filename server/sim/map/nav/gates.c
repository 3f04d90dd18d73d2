/*
 * Of the places where a border can be crossed, the quickest becomes a gate and stands for all that
 * are a short detour from it; then the quickest of the rest, and so on. A road thus always has a
 * gate.
 */
#include "gates.h"

enum {
    MOST_CROSSINGS = TILE_SIDE * BLOCK_SIDE
};

/* How far along the border a gate serves, in cells of the crossing's own speed. */
static const float REACH[PATCH_LEVELS] = {4.1f, 12};

/* What that gives on a border of one speed. */
static const uint64_t PLAIN_GATES[PATCH_LEVELS] = {0x1010, 0x0010001000100010};

/* One side of a patch. Places along it are bits. */
typedef struct Border {
    const PatchMap *map;
    ChunkId id;
    int side;
    uint64_t crossings;
    float costs[MOST_CROSSINGS];     /* of the two points of each */
    uint64_t served[MOST_CROSSINGS]; /* by a gate at each */
} Border;

static uint64_t bit(int place)
{
    return (uint64_t)1 << place;
}

static Point point_along(const Border *border, int place)
{
    int across = side_is_far(border->side) ? (1 << level_bits(border->id.level)) - 1 : 0;
    return point_add(chunk_id_origin(border->id),
                     border->side & 1 ? (Point){place, across} : (Point){across, place});
}

static void list_crossings(Border *border)
{
    const PatchMap *map = border->map;
    for (int place = 0; place < 1 << level_bits(border->id.level); place++) {
        Point near = point_along(border, place), far = point_add(near, HEADINGS[border->side]);
        if (!lattice_is_open(map->lattice, near) || !lattice_is_open(map->lattice, far) ||
            (border->id.level == PATCH_LARGE &&
             !(patch_at(map, chunk_id_holding(near, PATCH_SMALL))->set.sides[border->side] &
               bit(place % TILE_SIDE)))) {
            continue;
        }
        border->crossings |= bit(place);
        border->costs[place] = point_cost(map, near) + point_cost(map, far);
    }
}

static void note_detour(Border *border, int a, int b, float cost)
{
    float reach = REACH[border->id.level];
    border->served[a] |= cost <= reach * border->costs[b] ? bit(b) : 0;
    border->served[b] |= cost <= reach * border->costs[a] ? bit(a) : 0;
}

/* From one crossing to those after it: along the border, and back on its far side. */
static void note_detours_along(Border *border, int first)
{
    float cost = 0;
    for (int last = first + 1;
         border->crossings & bit(last) && last - first < 2 * (int)REACH[PATCH_SMALL]; last++) {
        cost += step_cost(border->costs[last - 1], border->costs[last], 0);
        note_detour(border, first, last, cost);
    }
}

/* There and back through the two small patches that hold both crossings. */
static float detour_within(const Border *border, int first, int last)
{
    ChunkId id = chunk_id_holding(point_along(border, first), PATCH_SMALL);
    const Patch *near = patch_at(border->map, id),
                *far = patch_at(border->map, chunk_id_beside(id, border->side));
    int a = patch_gate_at(near, border->side, first % TILE_SIDE),
        b = patch_gate_at(near, border->side, last % TILE_SIDE);
    return near->costs[a * patch_gate_count(near) + b] +
           far->costs[patch_twin(near, a, far) * patch_gate_count(far) + patch_twin(near, b, far)];
}

static void note_detours(Border *border)
{
    for (uint64_t left = border->crossings; left; left &= left - 1) {
        int first = lowest_bit(left);
        border->served[first] |= bit(first);
        if (border->id.level == PATCH_SMALL) {
            note_detours_along(border, first);
            continue;
        }
        for (uint64_t later = left & (left - 1);
             later && lowest_bit(later) / TILE_SIDE == first / TILE_SIDE; later &= later - 1) {
            note_detour(border, first, lowest_bit(later),
                        detour_within(border, first, lowest_bit(later)));
        }
    }
}

/* Of the quickest, the one that serves the most; and of those, the nearest to the middle of them.
 */
static int best_gate(const Border *border, uint64_t places)
{
    float least = INFINITY;
    for (uint64_t left = places; left; left &= left - 1) {
        least = float_min(least, border->costs[lowest_bit(left)]);
    }
    int best = 0, best_merit = 0;
    for (uint64_t left = places; left; left &= left - 1) {
        int place = lowest_bit(left);
        if (border->costs[place] == least) {
            uint64_t served = border->served[place] & places;
            int merit = __builtin_popcountll(served) * MOST_CROSSINGS -
                        abs(lowest_bit(served) + highest_bit(served) - 2 * place);
            best = merit > best_merit ? place : best;
            best_merit = merit > best_merit ? merit : best_merit;
        }
    }
    return best;
}

GateSet gates_choose(const PatchMap *map, ChunkId id)
{
    GateSet set = {0};
    for (int side = 0; side < SIDE_COUNT; side++) {
        Border border = {.map = map, .id = id, .side = side};
        list_crossings(&border);
        note_detours(&border);
        for (uint64_t left = border.crossings; left;) {
            int gate = best_gate(&border, left);
            set.sides[side] |= bit(gate);
            left &= ~border.served[gate];
        }
    }
    return set;
}

bool gates_are_plain(const GateSet *set, int level)
{
    uint64_t side = PLAIN_GATES[level];
    return set->sides[0] == side && set->sides[1] == side && set->sides[2] == side &&
           set->sides[3] == side;
}
