/* The ways within a small patch, found for eight gates at once by sweeping it to and fro. */
#include "patch.h"

#include "common/integer.h"

enum {
    STRIDE = TILE_SIDE + 2, /* with a closed point at each end of a row */
    PADDED_POINTS = STRIDE * STRIDE,
    FIRST_POINT = STRIDE + 1,
    LAST_POINT = PADDED_POINTS - STRIDE - 2
};

typedef struct Sweeps {
    float points[PADDED_POINTS];               /* their costs; infinite if closed */
    float steps[PADDED_POINTS][HEADING_COUNT]; /* infinite if a wall is in the way */
    float costs[PADDED_POINTS][GATES_A_WORD];  /* to each gate */
} Sweeps;

Patch *patch_create(int level, GateSet set)
{
    Patch *patch = memory_alloc(1, sizeof *patch);
    patch->set = set;
    for (int side = 0; side < SIDE_COUNT; side++) {
        patch->side_start[side + 1] =
            (uint16_t)(patch->side_start[side] + __builtin_popcountll(set.sides[side]));
    }
    size_t count = (size_t)patch_gate_count(patch);
    Gate *gate = patch->gates = memory_alloc(count, sizeof *gate);
    patch->costs = memory_alloc(count * count, sizeof *patch->costs);
    for (uint8_t side = 0; side < (uint8_t)SIDE_COUNT; side++) {
        uint8_t across = side_is_far(side) ? (uint8_t)((1 << level_bits(level)) - 1) : 0;
        for (uint64_t bits = set.sides[side]; bits; bits &= bits - 1) {
            uint8_t along = (uint8_t)lowest_bit(bits);
            *gate++ = side & 1 ? (Gate){along, across, side} : (Gate){across, along, side};
        }
    }
    return patch;
}

void patch_destroy(Patch *patch)
{
    if (patch) {
        free(patch->gates);
        free(patch->costs);
        free(patch->headings);
        free(patch);
    }
}

static int padded(int x, int y)
{
    return FIRST_POINT + y * STRIDE + x;
}

static int offset_of(int heading)
{
    return HEADINGS[heading].y * STRIDE + HEADINGS[heading].x;
}

static void weigh_steps(Sweeps *sweeps, const PatchMap *map, ChunkId id)
{
    float *points = sweeps->points;
    TileMask open = lattice_tile(map->lattice, (Point){id.x, id.y});
    for (int at = 0; at < PADDED_POINTS; at++) {
        points[at] = INFINITY;
    }
    for (int y = 0; y < TILE_SIDE; y++) {
        for (unsigned bits = open.rows[y]; bits; bits &= bits - 1) {
            Point at = {lowest_bit(bits), y};
            points[padded(at.x, y)] = point_cost(map, point_add(chunk_id_origin(id), at));
        }
    }
    for (int at = FIRST_POINT; at <= LAST_POINT; at++) {
        for (int heading = 0; heading < HEADING_COUNT; heading++) {
            Point step = HEADINGS[heading];
            bool clear = points[at + step.x] + points[at + step.y * STRIDE] < INFINITY;
            sweeps->steps[at][heading] =
                clear ? step_cost(points[at], points[at + offset_of(heading)], heading) : INFINITY;
        }
    }
}

/* Lets each point take the way of a neighbour that the sweep has passed. True if any did. */
static inline bool sweep(Sweeps *sweeps, int first, int last, const int behind[4])
{
    int changed[GATES_A_WORD] = {0}, direction = first < last ? 1 : -1;
    for (int at = first; at != last + direction; at += direction) {
        if (sweeps->points[at] == INFINITY) {
            continue;
        }
        float *own = sweeps->costs[at];
        const float *steps = sweeps->steps[at];
#pragma GCC unroll 1
        for (int gate = 0; gate < GATES_A_WORD; gate++) {
            float least = own[gate];
            for (int i = 0; i < 4; i++) {
                least = float_min(least, sweeps->costs[at + offset_of(behind[i])][gate] +
                                             steps[behind[i]]);
            }
            changed[gate] |= least < own[gate];
            own[gate] = least;
        }
    }
    return memcmp(changed, (int[GATES_A_WORD]){0}, sizeof changed) != 0;
}

static void find_costs(Sweeps *sweeps, const Gate *gates, int count)
{
    static const int LEFT_AND_ABOVE[4] = {3, 6, 7, 2}, RIGHT_AND_BELOW[4] = {1, 4, 5, 0};
    for (int at = 0; at < PADDED_POINTS; at++) {
        for (int gate = 0; gate < GATES_A_WORD; gate++) {
            sweeps->costs[at][gate] = INFINITY;
        }
    }
    for (int gate = 0; gate < count; gate++) {
        sweeps->costs[padded(gates[gate].x, gates[gate].y)][gate] = 0;
    }
    sweep(sweeps, FIRST_POINT, LAST_POINT, LEFT_AND_ABOVE);
    while (sweep(sweeps, LAST_POINT, FIRST_POINT, RIGHT_AND_BELOW) &&
           sweep(sweeps, FIRST_POINT, LAST_POINT, LEFT_AND_ABOVE)) {
    }
}

static uint32_t headings_at(const Sweeps *sweeps, int at)
{
    uint32_t headings[GATES_A_WORD], word = 0;
#pragma GCC unroll 1
    for (int gate = 0; gate < GATES_A_WORD; gate++) {
        float own = sweeps->costs[at][gate];
        uint32_t chosen = NO_HEADING;
        for (int heading = HEADING_COUNT - 1; heading >= 0; heading--) {
            float cost = sweeps->costs[at + offset_of(heading)][gate] + sweeps->steps[at][heading];
            chosen = ((cost <= own) & (own < INFINITY)) ? (uint32_t)heading : chosen;
        }
        headings[gate] = chosen;
    }
    for (int gate = 0; gate < GATES_A_WORD; gate++) {
        word |= headings[gate] << 4 * gate;
    }
    return word;
}

void patch_find_ways(Patch *patch, const PatchMap *map, ChunkId id)
{
    int count = patch_gate_count(patch), words = (count + GATES_A_WORD - 1) / GATES_A_WORD;
    uint32_t *word = patch->headings =
        memory_alloc((size_t)words * TILE_SIDE * TILE_SIDE, sizeof *word);
    Sweeps sweeps;
    weigh_steps(&sweeps, map, id);
    for (int first = 0; first < count; first += GATES_A_WORD) {
        int taken = int_min(GATES_A_WORD, count - first);
        find_costs(&sweeps, patch->gates + first, taken);
        for (int at = 0; at < TILE_SIDE * TILE_SIDE; at++) {
            *word++ = headings_at(&sweeps, padded(at % TILE_SIDE, at / TILE_SIDE));
        }
        for (int from = 0; from < count; from++) {
            memcpy(&patch->costs[from * count + first],
                   sweeps.costs[padded(patch->gates[from].x, patch->gates[from].y)],
                   (size_t)taken * sizeof(float));
        }
    }
}

void patch_costs_from(const PatchMap *map, Point point, float *costs)
{
    ChunkId id = chunk_id_holding(point, PATCH_SMALL);
    const Patch *patch = patch_at(map, id);
    for (int gate = 0; gate < patch_gate_count(patch); gate++) {
        Point at = point;
        float sum = 0, here = point_cost(map, at);
        for (int heading; (heading = patch_heading(patch, at, gate)) != NO_HEADING;) {
            at = point_add(at, HEADINGS[heading]);
            float next = point_cost(map, at);
            sum += step_cost(here, next, heading);
            here = next;
        }
        costs[gate] = point_equal(at, gate_point(id, patch->gates[gate])) ? sum : INFINITY;
    }
}
