/* Cells that change: obstacles that are broken and spread, and ground that comes and goes. */
#include "rules/work.h"

#include <string.h>

bool rules_cell_is_valid(const SimDefs *defs, Cell cell)
{
    if (cell_kind(cell) == CELL_OBSTACLE) {
        return cell_obstacle_type(cell) < u32_max(defs->rules.obstacle_count, 1);
    }
    return cell < CELL_KIND_COUNT;
}

/* Where the cell's crack is or would go. */
static uint32_t crack_index(const Rules *rules, uint32_t cell)
{
    uint32_t low = 0, high = rules->cracks.count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (rules->cracks.items[middle].cell < cell) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static bool has_crack(const Rules *rules, uint32_t index, uint32_t cell)
{
    return index < rules->cracks.count && rules->cracks.items[index].cell == cell;
}

static Crack *crack_make(Rules *rules, uint32_t cell)
{
    uint32_t index = crack_index(rules, cell);
    if (!has_crack(rules, index, cell)) {
        ARRAY_RESERVE(&rules->cracks, rules->cracks.count + 1);
        Crack *crack = &rules->cracks.items[index];
        memmove(crack + 1, crack, (rules->cracks.count++ - index) * sizeof *crack);
        *crack = (Crack){.cell = cell};
    }
    return &rules->cracks.items[index];
}

static void change_cell(SimWorld *world, int x, int y, Cell to)
{
    Rules *rules = &world->rules;
    uint32_t cell = (uint32_t)(y * world->grid.map.width + x), index = crack_index(rules, cell);
    if (has_crack(rules, index, cell)) {
        Crack *crack = &rules->cracks.items[index];
        memmove(crack, crack + 1, (--rules->cracks.count - index) * sizeof *crack);
    }
    if (world->grid.map.cells[cell] != to) {
        terrain_set_cell(world, x, y, to);
    }
}

SimRefusal cells_set(SimWorld *world, Vec2 corner, Vec2 area, Cell cell)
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
            if (cells_at(&world->grid.map, x, y) != CELL_BUILDING) {
                change_cell(world, x, y, cell);
                verdict = SIM_ACCEPTED;
            }
        }
    }
    return verdict;
}

void rules_hit_cell(SimWorld *world, int x, int y, int32_t damage)
{
    const SimRules *rules = &world->defs->rules;
    Cell cell = cells_at(&world->grid.map, x, y);
    if (cell_kind(cell) != CELL_OBSTACLE || cell_obstacle_type(cell) >= rules->obstacle_count ||
        damage <= 0) {
        return;
    }
    Crack *crack = crack_make(&world->rules, (uint32_t)(y * world->grid.map.width + x));
    if (damage < rules->obstacles[cell_obstacle_type(cell)].hp - crack->damage) {
        crack->damage += damage;
    } else if (crack->damage != INT32_MAX) {
        crack->damage = INT32_MAX;
        ARRAY_PUSH(&world->rules.work->broken, (Broken){x, y, cell});
    }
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

static void seed_neighbours(SimWorld *world, Broken parent)
{
    static const int STEPS[4][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    const SimObstacleType *type = &world->defs->rules.obstacles[cell_obstacle_type(parent.was)];
    uint32_t cell = (uint32_t)(parent.y * world->grid.map.width + parent.x);
    for (uint32_t i = 0; i < COUNT_OF(STEPS); i++) {
        Site site = {parent.x + STEPS[i][0], parent.y + STEPS[i][1], 1};
        if (hash_fraction(world_dice(world, 4 * cell + i, DICE_SEED)) < type->seed_chance &&
            !broke_just_now(world->rules.work, site.x, site.y) &&
            site_check(world, site, SIM_NO_TEAM) == SIM_ACCEPTED &&
            !mazing_would_seal(world, site, SIM_NO_TEAM)) {
            terrain_set_cell(world, site.x, site.y, cell_make(CELL_OBSTACLE, type->seed));
        }
    }
}

/* After all of a tick's hits, so that none of them lands on what has only just grown. */
void obstacles_break(SimWorld *world)
{
    RulesWork *work = world->rules.work;
    for (uint32_t i = 0; i < work->broken.count; i++) {
        change_cell(world, work->broken.items[i].x, work->broken.items[i].y, CELL_FLOOR);
    }
    for (uint32_t i = 0; i < work->broken.count; i++) {
        seed_neighbours(world, work->broken.items[i]);
    }
    work->broken.count = 0;
}
