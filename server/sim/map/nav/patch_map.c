#include "patch_map.h"

#include "common/integer.h"
#include "gates.h"

/* What has become of a patch since it was built. */
typedef enum Staleness {
    FRESH,
    BORDER_CHANGED, /* so its gates may have moved */
    INSIDE_CHANGED
} Staleness;

/* All that a patch's points tell, apart from the ways between them. */
typedef struct Survey {
    float least_cost, most_cost;
    bool is_open;
} Survey;

static Survey survey_small(const PatchMap *map, ChunkId id)
{
    Survey survey = {INFINITY, 0, true};
    TileMask open = lattice_tile(map->lattice, (Point){id.x, id.y});
    for (int y = 0; y < TILE_SIDE; y++) {
        survey.is_open &= open.rows[y] == TILE_ROW_FULL;
        for (unsigned bits = open.rows[y]; bits; bits &= bits - 1) {
            float cost =
                point_cost(map, point_add(chunk_id_origin(id), (Point){lowest_bit(bits), y}));
            survey.least_cost = float_min(survey.least_cost, cost);
            survey.most_cost = float_max(survey.most_cost, cost);
        }
    }
    return survey;
}

static Survey survey_large(const PatchMap *map, ChunkId id)
{
    Survey survey = {INFINITY, 0, true};
    for (int child = 0; child < BLOCK_CHILDREN; child++) {
        ChunkId below = chunk_id_child(id, child);
        const Patch *patch = patch_map_contains(map, below) ? patch_at(map, below) : NULL;
        survey.is_open &= patch && patch->is_shared;
        if (patch) {
            survey.least_cost = float_min(survey.least_cost, patch->least_cost);
            survey.most_cost = float_max(survey.most_cost, patch->most_cost);
        }
    }
    return survey;
}

static void find_large_ways(Patch *patch, const PatchMap *map, GateSearch *search, ChunkId id)
{
    int count = patch_gate_count(patch);
    for (int from = 0; from < count; from++) {
        Gate gate = patch->gates[from];
        Point point = gate_point(id, gate);
        const Patch *small = patch_at(map, chunk_id_holding(point, PATCH_SMALL));
        int inner = patch_gate_at(small, gate.side, gate_offset(gate) % TILE_SIDE);
        WayEnd start = {point, &small->costs[inner * patch_gate_count(small)]};
        gate_search_spread(search, map, start, patch, &patch->costs[from * count]);
    }
}

static bool same_gates(const GateSet *a, const GateSet *b)
{
    return memcmp(a->sides, b->sides, sizeof a->sides) == 0;
}

static Patch *build(PatchMap *map, GateSearch *search, ChunkId id, GateSet set)
{
    PatchLevel *level = &map->levels[id.level];
    Survey survey = id.level == PATCH_SMALL ? survey_small(map, id) : survey_large(map, id);
    bool plain =
        survey.is_open && survey.least_cost == survey.most_cost && gates_are_plain(&set, id.level);
    for (uint32_t i = 0; plain && i < level->shared.count; i++) {
        if (level->shared.items[i]->least_cost == survey.least_cost) {
            return level->shared.items[i];
        }
    }
    Patch *patch = patch_create(id.level, set);
    patch->least_cost = survey.least_cost;
    patch->most_cost = survey.most_cost;
    patch->is_shared = plain;
    if (id.level == PATCH_SMALL) {
        patch_find_ways(patch, map, id);
    } else {
        find_large_ways(patch, map, search, id);
    }
    if (plain) {
        ARRAY_PUSH(&level->shared, patch);
    }
    return patch;
}

static void drop(Patch *patch)
{
    patch_destroy(patch && patch->is_shared ? NULL : patch);
}

static void mark(const PatchMap *map, ChunkId id, Staleness staleness)
{
    if (patch_map_contains(map, id)) {
        uint8_t *stale = &map->levels[id.level].stale[patch_index(map, id)];
        *stale = (uint8_t)int_max(*stale, (int)staleness);
    }
}

static void refresh(PatchMap *map, GateSearch *search, ChunkId id)
{
    PatchLevel *level = &map->levels[id.level];
    uint32_t index = patch_index(map, id);
    GateSet set = gates_choose(map, id);
    if (level->stale[index] == BORDER_CHANGED && same_gates(&set, &level->patches[index]->set)) {
        return;
    }
    drop(level->patches[index]);
    level->patches[index] = build(map, search, id, set);
    if (id.level == PATCH_SMALL) {
        mark(map, chunk_id_parent(id), INSIDE_CHANGED);
        for (int side = 0; side < SIDE_COUNT; side++) {
            mark(map, chunk_id_parent(chunk_id_beside(id, side)), BORDER_CHANGED);
        }
    }
}

static void refresh_stale(PatchMap *map, GateSearch *search)
{
    for (int at = 0; at < PATCH_LEVELS; at++) {
        const PatchLevel *level = &map->levels[at];
        for (int i = 0; i < level->columns * level->rows; i++) {
            if (level->stale[i] != FRESH) {
                refresh(map, search, (ChunkId){at, i % level->columns, i / level->columns});
                level->stale[i] = FRESH;
            }
        }
    }
    const PatchLevel *large = &map->levels[PATCH_LARGE];
    map->least_cost = INFINITY;
    map->most_cost = 0;
    for (int i = 0; i < large->columns * large->rows; i++) {
        map->least_cost = float_min(map->least_cost, large->patches[i]->least_cost);
        map->most_cost = float_max(map->most_cost, large->patches[i]->most_cost);
    }
}

PatchMap *patch_map_create(const Lattice *lattice, GateSearch *search)
{
    PatchMap *map = memory_alloc(1, sizeof *map);
    const Grid *grid = lattice->grid;
    map->lattice = lattice;
    for (int cell = 0; cell <= UINT8_MAX; cell++) {
        map->cell_costs[cell] = 1 / class_speed(grid->moves, (Cell)cell);
    }
    for (int at = 0; at < PATCH_LEVELS; at++) {
        ChunkId last = chunk_id_holding((Point){grid->map.width - 1, grid->map.height - 1}, at);
        size_t count = (size_t)(last.x + 1) * (size_t)(last.y + 1);
        map->levels[at] =
            (PatchLevel){.columns = last.x + 1,
                         .rows = last.y + 1,
                         .patches = memory_alloc(count, sizeof(Patch *)),
                         .stale = memset(memory_alloc(count, 1), INSIDE_CHANGED, count)};
    }
    refresh_stale(map, search);
    return map;
}

void patch_map_destroy(PatchMap *map)
{
    if (!map) {
        return;
    }
    for (PatchLevel *level = map->levels; level < map->levels + PATCH_LEVELS; level++) {
        for (int i = 0; i < level->columns * level->rows; i++) {
            drop(level->patches[i]);
        }
        for (uint32_t i = 0; i < level->shared.count; i++) {
            patch_destroy(level->shared.items[i]);
        }
        free(level->patches);
        free(level->stale);
        free(level->shared.items);
    }
    free(map);
}

static void mark_round(const PatchMap *map, Point cell, int reach, Staleness staleness)
{
    ChunkId first = chunk_id_holding(
        (Point){int_max(cell.x - reach, 0), int_max(cell.y - reach, 0)}, PATCH_SMALL);
    ChunkId last = chunk_id_holding((Point){cell.x + reach, cell.y + reach}, PATCH_SMALL);
    for (int y = first.y; y <= last.y; y++) {
        for (int x = first.x; x <= last.x; x++) {
            mark(map, (ChunkId){PATCH_SMALL, x, y}, staleness);
        }
    }
}

void patch_map_repair(PatchMap *map, GateSearch *search, const Point *cells, uint32_t count)
{
    int reach = map->lattice->span / 2;
    for (const Point *cell = cells; cell < cells + count; cell++) {
        mark_round(map, *cell, reach, INSIDE_CHANGED);
        mark_round(map, *cell, reach + 1, BORDER_CHANGED);
    }
    refresh_stale(map, search);
}
