/* Terrain, classes and remembered buildings, as a client gets them. */
#include "game.h"

GAME_SUITE(terrain);

enum {
    SWAMP = 1,
    WATER = 2,
    WIDTH = 16
};

static void open_shore(const char *moves, float x)
{
    game_open("{'map': {'rows': ['....,,,,~~~~~~..', '....,,,,~~~~~~..', '....,,,,~~~~~~..'],"
              "         'legend': {',': 'swamp', '~': 'water'}},"
              " 'terrain': {'swamp': {'ground': 0.5}, 'water': {'sea': 0.8}},"
              " 'teams': [{'name': 'blue', 'seats': 1, 'gold': 500, 'builds': ['tower', 'buoy']}],"
              " 'types': {'hero': {'moves': '%s', 'speed': 4},"
              "           'buoy': {'base': 'tower', 'moves': 'sea'}},"
              " 'units': [{'name': 'hero', 'type': 'hero', 'team': 'blue', 'at': [%g, 1.5]}],"
              " 'script': [{'time': 9, 'do': 'set_cell', 'cell': [0, 0], 'to': 'water'}]}",
              moves, x);
}

Test(terrain, is_a_layer_of_its_own_over_floor_and_void)
{
    open_shore("ground", 2.5f);
    MusterClient *blue = game_join("blue", DREADFUL);
    const uint8_t *cells = muster_cells(blue), *terrain = muster_terrain(blue);
    cr_assert(cells[5] == MUSTER_FLOOR && cells[9] == MUSTER_VOID);
    cr_assert(terrain[0] == 0 && terrain[5] == SWAMP && terrain[2 * WIDTH + 9] == WATER);
    cr_assert_str_eq(muster_terrain_name(blue, SWAMP), "swamp");
    MusterType buoy = {.size = sizeof buoy};
    MusterMoveClass sea = {.size = sizeof sea};
    cr_assert(muster_type(blue, type_named(blue, "buoy"), &buoy) &&
              muster_move_class(blue, buoy.moves, &sea));
    cr_assert(!strcmp(sea.name, "sea") && sea.speeds[WATER] == 0.8f && sea.speeds[SWAMP] == 0);
    RUN_UNTIL(muster_terrain(blue)[0] == WATER, 20);
    cr_assert_eq(muster_cells(blue)[0], MUSTER_VOID);
}

Test(terrain, the_preview_agrees_with_the_server)
{
    open_shore("ground", 15);
    MusterClient *blue = game_join("blue", PERFECT);
    static const struct {
        const char *type;
        float x;
        bool fits;
    } SITES[] = {{"tower", 9.5f, false},
                 {"buoy", 5.5f, false},
                 {"buoy", 9.5f, true},
                 {"tower", 5.5f, true},
                 {"buoy", 9.5f, false}};
    for (size_t i = 0; i < 5; i++) {
        MusterOrder build = {.kind = MUSTER_BUILD,
                             .type = type_named(blue, SITES[i].type),
                             .x = SITES[i].x,
                             .y = 0.5f};
        cr_assert_eq(muster_can_build(blue, build.type, build.x, build.y, NULL), SITES[i].fits,
                     "%zu", i);
        cr_assert_eq(refusal_of(blue, order(blue, build)) == MUSTER_ACCEPTED, SITES[i].fits, "%zu",
                     i);
    }
}

/* Steers to the right, and gives the place that was predicted before the server caught up. */
static float steer_right(double seconds)
{
    MusterClient *blue = game_join("blue", (SimnetPath){.delay_ms = 150});
    uint32_t hero = real_unit("hero").id;
    game_run(1);
    muster_steer(blue, hero, 1, 0, 0);
    game_run(seconds);
    muster_steer(blue, hero, 0, 0, 0);
    game_run(0.1);
    float predicted = shown(blue, hero).x;
    game_run(1);
    cr_assert_float_eq(real_unit("hero").position.x, predicted, 0.03);
    return predicted;
}

Test(terrain, prediction_slows_in_a_swamp)
{
    open_shore("ground", 2);
    float x = steer_right(1.5);
    cr_assert_float_eq(x, 6, 0.3);
}

Test(terrain, prediction_stops_a_ship_at_the_shore)
{
    open_shore("sea", 11);
    float x = steer_right(0.9);
    cr_assert_float_eq(x, 13.6, 0.15);
}

Test(terrain, prediction_carries_a_flier_over_water)
{
    open_shore("air", 5);
    float x = steer_right(1.5);
    cr_assert_float_eq(x, 11, 0.3);
}

Test(terrain, a_building_under_fog_is_remembered_until_it_is_seen_to_be_gone)
{
    game_open("{'fog': true, 'map': {'size': [60, 9]}, 'teams': [{'name': 'blue', 'seats': 1}, "
              "{'name': 'red'}],"
              " 'types': {'soldier': {'weapon': null, 'speed': 20}},"
              " 'units': [{'name': 'scout', 'type': 'soldier', 'team': 'blue', 'at': [45, 4]},"
              "           {'name': 'hall', 'type': 'barracks', 'team': 'red', 'at': [50.5, 4.5]}],"
              " 'script': [{'time': 5, 'do': 'damage', 'units': 'hall', 'amount': 99999}]}");
    MusterClient *blue = game_join("blue", PERFECT);
    uint32_t scout = real_unit("scout").id, hall = real_unit("hall").id;
    RUN_UNTIL(knows(blue, hall), 1);
    cr_assert_not(muster_remembered(blue, 0, NULL));
    order_move(blue, scout, 2, 4);
    game_run(8);
    MusterRemembered seen = {.size = sizeof seen};
    cr_assert(!knows(blue, hall) && muster_remembered(blue, 0, &seen));
    cr_assert(seen.id == hall && seen.team == 1 && seen.x == 50.5f && seen.hp > 0);
    order_move(blue, scout, 45, 4);
    RUN_UNTIL(!muster_remembered(blue, 0, NULL), 5);
}
