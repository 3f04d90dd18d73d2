/* Cells that change: obstacles that are broken and spread, and ground that comes and goes. */
#include "work.h"

/* Where the cell's entry is or would go. */
static uint32_t damage_index(const Rules *rules, uint32_t cell)
{
    return sort_search(rules->damaged_cells.items, rules->damaged_cells.count,
                       sizeof(ObstacleDamage), UINT32_MAX, cell);
}

static bool has_entry(const Rules *rules, uint32_t index, uint32_t cell)
{
    return index < rules->damaged_cells.count && rules->damaged_cells.items[index].cell == cell;
}

static ObstacleDamage *damage_make(Rules *rules, uint32_t cell)
{
    uint32_t index = damage_index(rules, cell);
    if (!has_entry(rules, index, cell)) {
        ARRAY_RESERVE(&rules->damaged_cells, rules->damaged_cells.count + 1);
        ObstacleDamage *entry = &rules->damaged_cells.items[index];
        memmove(entry + 1, entry, (rules->damaged_cells.count++ - index) * sizeof *entry);
        *entry = (ObstacleDamage){.cell = cell};
    }
    return &rules->damaged_cells.items[index];
}

static uint32_t first_harvest(const Rules *rules, uint32_t cell)
{
    return sort_search(rules->harvests.items, rules->harvests.count, sizeof(CellHarvest),
                       UINT32_MAX, cell);
}

/* NULL if none of the var has been taken. */
static CellHarvest *harvest_find(const Rules *rules, uint32_t cell, SimVarId var)
{
    for (uint32_t i = first_harvest(rules, cell);
         i < rules->harvests.count && rules->harvests.items[i].cell == cell; i++) {
        if (rules->harvests.items[i].var == var) {
            return &rules->harvests.items[i];
        }
    }
    return NULL;
}

static void harvests_forget(Rules *rules, uint32_t cell)
{
    uint32_t first = first_harvest(rules, cell), end = first_harvest(rules, cell + 1);
    if (first < end) {
        CellHarvest *rows = rules->harvests.items;
        memmove(rows + first, rows + end, (rules->harvests.count - end) * sizeof *rows);
        rules->harvests.count -= end - first;
    }
}

static void change_cell(Rules *rules, int x, int y, Cell to)
{
    uint32_t cell = (uint32_t)(y * rules->terrain->grid.map.width + x),
             index = damage_index(rules, cell);
    if (has_entry(rules, index, cell)) {
        ObstacleDamage *entry = &rules->damaged_cells.items[index];
        memmove(entry, entry + 1, (--rules->damaged_cells.count - index) * sizeof *entry);
    }
    harvests_forget(rules, cell);
    if (rules->terrain->grid.map.cells[cell] != to) {
        terrain_change_cell(rules->terrain, x, y, to);
    }
}

SimRefusal cells_set(Rules *rules, Vec2 corner, Vec2 area, Cell cell)
{
    int left = (int)corner.x, top = (int)corner.y;
    int right = int_max((int)ceilf(corner.x + area.x), left + 1);
    int bottom = int_max((int)ceilf(corner.y + area.y), top + 1);
    if ((right - left) * (bottom - top) > SIM_MAX_BATCH) {
        return SIM_REFUSED_INVALID;
    }
    SimRefusal verdict = SIM_REFUSED_BLOCKED;
    for (int y = top; y < bottom; y++) {
        for (int x = left; x < right; x++) {
            if (cell_kind(cells_at(&rules->terrain->grid.map, x, y)) != CELL_BUILDING) {
                change_cell(rules, x, y, cell);
                verdict = SIM_ACCEPTED;
            }
        }
    }
    terrain_end_changes(rules->terrain);
    return verdict;
}

void rules_hit_cell(Rules *rules, int x, int y, int32_t damage)
{
    const SimRules *scenario = &rules->defs->rules;
    Cell cell = cells_at(&rules->terrain->grid.map, x, y);
    if (cell_kind(cell) != CELL_OBSTACLE || cell_obstacle_type(cell) >= scenario->obstacle_count ||
        damage <= 0) {
        return;
    }
    ObstacleDamage *entry = damage_make(rules, (uint32_t)(y * rules->terrain->grid.map.width + x));
    if (damage < scenario->obstacles[cell_obstacle_type(cell)].hp - entry->damage) {
        entry->damage += damage;
    } else if (entry->damage != INT32_MAX) {
        entry->damage = INT32_MAX;
        ARRAY_PUSH(&rules->work->broken, (Broken){x, y, cell});
    }
}

static uint32_t cell_number(const Rules *rules, Vec2 at)
{
    return (uint32_t)((int)at.y * rules->terrain->grid.map.width + (int)at.x);
}

int32_t obstacle_stock(const Rules *rules, Vec2 at, SimVarId var)
{
    int32_t all = sim_value_of(
        obstacle_yields(rules->defs, cells_at_point(&rules->terrain->grid.map, at)), var);
    const CellHarvest *harvest = all ? harvest_find(rules, cell_number(rules, at), var) : NULL;
    return harvest ? int_max(all - harvest->taken, 0) : all;
}

void obstacle_take(Rules *rules, Vec2 at, SimVarId var, int32_t amount)
{
    uint32_t cell = cell_number(rules, at);
    CellHarvest *harvest = harvest_find(rules, cell, var);
    if (!harvest) {
        uint32_t index = first_harvest(rules, cell);
        ARRAY_RESERVE(&rules->harvests, rules->harvests.count + 1);
        harvest = &rules->harvests.items[index];
        memmove(harvest + 1, harvest, (rules->harvests.count++ - index) * sizeof *harvest);
        *harvest = (CellHarvest){.cell = cell, .var = var};
    }
    harvest->taken += amount;
}

static bool broke_just_now(const RulesWork *work, int x, int y)
{
    for (uint32_t i = 0; i < work->broken.count; i++) {
        if (work->broken.items[i].x == x && work->broken.items[i].y == y) {
            return true;
        }
    }
    return false;
}

static void seed_neighbours(Rules *rules, Broken parent)
{
    /* An obstacle keeps no terrain under it, so it does not grow over any. */
    static const MoveClass PLAIN_FLOOR = {.speeds = {1}};
    static const int STEPS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const SimObstacleType *type = &rules->defs->rules.obstacles[cell_obstacle_type(parent.was)];
    uint32_t cell = (uint32_t)(parent.y * rules->terrain->grid.map.width + parent.x);
    for (uint32_t i = 0; i < COUNT_OF(STEPS); i++) {
        Site site = {parent.x + STEPS[i][0], parent.y + STEPS[i][1], 1};
        if (hash_fraction(random_bits(rules->core, 4 * cell + i, RANDOM_SEED)) <
                type->seed_chance &&
            !broke_just_now(rules->work, site.x, site.y) &&
            site_check(rules, site, &PLAIN_FLOOR, SIM_NO_TEAM, UINT32_MAX) == SIM_ACCEPTED &&
            !mazing_would_seal(rules, site, SIM_NO_TEAM)) {
            terrain_set_cell(rules->terrain, site.x, site.y, cell_make(CELL_OBSTACLE, type->seed));
        }
    }
}

/* After all of a tick's hits, so that none of them lands on what has only just grown. */
void obstacles_break(Rules *rules)
{
    RulesWork *work = rules->work;
    for (uint32_t i = 0; i < work->broken.count; i++) {
        change_cell(rules, work->broken.items[i].x, work->broken.items[i].y, CELL_FLOOR);
    }
    terrain_end_changes(rules->terrain);
    for (uint32_t i = 0; i < work->broken.count; i++) {
        seed_neighbours(rules, work->broken.items[i]);
    }
    work->broken.count = 0;
}
