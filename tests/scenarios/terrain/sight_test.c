/* The fog's answers, which are worked out on demand, against every unit's whole view. */
#include "land.h"

#include "common/hash.h"
#include "common/sight.h"
#include "sim/fog.h"

enum {
    WIDTH = 128,
    HEIGHT = 70,
    WORDS = WIDTH / 64 * HEIGHT,
    TEAMS = 3
};

static Scene *open_ruins(uint64_t seed)
{
    static char rows[(WIDTH + 3) * HEIGHT];
    strcpy(rows, plain_rows(WIDTH, HEIGHT));
    for (uint64_t i = 0; i < seed * seed * 12; i++) {
        uint64_t random = hash_mix(seed, i);
        int x = (int)(random % (WIDTH - 4)), y = (int)((random >> 16) % (HEIGHT - 4));
        for (int step = 0; step <= (int)(random >> 62); step++) {
            rows[(y + (i % 2 ? step : 0)) * (WIDTH + 3) + 1 + x + (i % 2 ? 0 : step)] = '#';
        }
    }
    return scene_open(
        "{'fog': true, 'seed': %d, 'map': {'rows': [%s]},"
        " 'teams': [{'name': 'a', 'allies': ['b']}, {'name': 'b'}, {'name': 'c'}],"
        " 'types': {'dummy': {'sight': 7, 'speed': 12}, 'scout': {'base': 'dummy', 'sight': 45},"
        "           'bird': {'base': 'dummy', 'moves': 'air', 'sight': 4.5}},"
        " 'units': [{'name': 'a', 'type': 'dummy', 'team': 'a', 'count': 40, 'area': [0, 0, 60, "
        "70]},"
        "           {'name': 'b', 'type': 'scout', 'team': 'b', 'count': 2, 'area': [0, 0, 20, "
        "70]},"
        "           {'name': 'c', 'type': 'bird', 'team': 'c', 'count': 4, 'area': [60, 0, 60, "
        "70]},"
        "           {'name': 'd', 'type': 'scout', 'team': 'c', 'count': 9, 'area': [110, 0, 18, "
        "20]}],"
        " 'script': [{'time': 0, 'do': 'move', 'units': 'a', 'to': [90, 40]},"
        "            {'time': 0, 'do': 'move', 'units': 'c', 'to': [9, 9]},"
        "            {'time': 1, 'do': 'set_cell', 'area': [30, 5, 2, 40], 'to': 'wall'},"
        "            {'time': 2, 'do': 'move', 'units': 'd', 'to': [30, 60]},"
        "            {'time': 3, 'do': 'set_cell', 'area': [10, 10, 40, 20], 'to': 'floor'},"
        "            {'time': 4, 'do': 'damage', 'units': 'b', 'amount': 999}]}",
        (int)seed, rows);
}

/* What the team's units see of the ground, and what they would if there were no walls. */
static void cast_views(const Scene *scene, SimTeamId team, const BitPlane *seen,
                       const BitPlane *near)
{
    uint64_t wall_words[WORDS] = {0}, no_words[WORDS] = {0};
    BitPlane walls = {wall_words, 0, 0, WIDTH / 64, HEIGHT},
             none = {no_words, 0, 0, WIDTH / 64, HEIGHT};
    const SimDefs *defs = sim_defs(scene->world);
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (sim_cells(scene->world)->cells[i] == CELL_WALL) {
            plane_flip(&walls, i % WIDTH, i / WIDTH);
        }
    }
    for (SimSlot slot = 1; slot < sim_slot_end(scene->world); slot++) {
        SimUnitView unit;
        if (sim_unit_view(scene->world, slot, &unit) && !unit.dead &&
            defs->teams[team].friends >> unit.team & 1) {
            const SimType *type = &defs->types[unit.type];
            int x = (int)unit.position.x, y = (int)unit.position.y;
            int span = sight_span(type->behaviour.sight);
            sight_cast(type->moves == CLASS_AIR ? &none : &walls, WIDTH, x, y, span, seen);
            sight_cast(&none, WIDTH, x, y, span, near);
        }
    }
}

static bool borders_seen_floor(const CellMap *map, const BitPlane *seen, int x, int y)
{
    bool borders = false;
    for (int i = 0; i < 9; i++) {
        int near_x = x + i % 3 - 1, near_y = y + i / 3 - 1;
        borders |= cells_are_floor(map, near_x, near_y) && plane_get(seen, near_x, near_y);
    }
    return borders;
}

/* Returns how many cells within sight the walls hide. */
static int check_team(const Scene *scene, SimTeamId team)
{
    uint64_t seen_words[WORDS] = {0}, near_words[WORDS] = {0};
    BitPlane seen = {seen_words, 0, 0, WIDTH / 64, HEIGHT},
             near = {near_words, 0, 0, WIDTH / 64, HEIGHT};
    cast_views(scene, team, &seen, &near);
    const CellMap *map = sim_cells(scene->world);
    int hidden = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        int x = i % WIDTH, y = i / WIDTH;
        bool sees = sim_team_sees_cell(scene->world, team, x, y), right = plane_get(&seen, x, y);
        if (map->cells[i] == CELL_WALL) {
            bool borders = plane_get(&near, x, y) && borders_seen_floor(map, &seen, x, y);
            right = borders || (sees && right);
        }
        Cell known;
        sim_team_cells(scene->world, team, x, y, 1, &known);
        if (sees != right || (sees && known != map->cells[i])) {
            cr_assert_fail("team %d at (%d, %d) in tick %u", team, x, y, now(scene));
        }
        hidden += plane_get(&near, x, y) && !sees;
    }
    return hidden;
}

Test(sight, a_cell_is_seen_if_it_lies_in_the_view_of_a_friend)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        Scene *scene = open_ruins(seed);
        int hidden = 0;
        for (int round = 0; round < 12; round++) {
            hidden += check_team(scene, (SimTeamId)(round % TEAMS));
            scene_tick(scene);
            hidden += check_team(scene, (SimTeamId)(round % TEAMS));
            scene_run(scene, 0.45);
        }
        cr_assert_gt(hidden, 1000);
    }
}
