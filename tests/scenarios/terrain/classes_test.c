/* Who can be where: ships, buildings, recruits and creeps. */
#include "land.h"

#include "sim/state.h"

#include <stdio.h>

#define COAST "'.....~~~~~', '.....~~~~~', '.....~~~~~', '.,,..~~~~~', '.....~~~~~'"
#define MAN_AND_SHIP                                                                \
    "'units': [{'name': 'man', 'type': 'dummy', 'team': 'blue', 'at': [0.5, 0.5]}," \
    "          {'name': 'ship', 'type': 'ship', 'team': 'blue', 'at': [9.5, 0.5]}]"

Test(classes, each_stops_at_its_own_shore)
{
    Scene *scene = land_open(COAST, MAN_AND_SHIP);
    order_to(scene, "man", SIM_COMMAND_MOVE, 9.5f, 0.5f);
    order_to(scene, "ship", SIM_COMMAND_MOVE, 0.5f, 4.5f);
    RUN_WHILE(scene, 3, place_of(scene, "man").x <= 4.601f && place_of(scene, "ship").x >= 5.399f);
    cr_assert(place_of(scene, "man").x > 4 && place_of(scene, "ship").x < 6);
}

Test(classes, one_order_sends_each_to_ground_of_its_own)
{
    Scene *scene = land_open(
        COAST, "'units': [{'name': 'a', 'type': 'dummy', 'team': 'blue', 'count': 3, 'area': [0, "
               "0, 10, 1]},"
               "{'name': 'a', 'type': 'ship', 'team': 'blue', 'count': 3, 'area': [0, 0, 10, 1]}]");
    order_to(scene, "a", SIM_COMMAND_MOVE, 4.5f, 4.5f);
    scene_run(scene, 4);
    SimUnitView units[6];
    ASSERT_EQ(scene_units(scene, "a", units, 6), 6);
    for (int i = 0; i < 6; i++) {
        cr_assert_eq(units[i].position.x > 5, units[i].type == type_id(scene, "ship"));
        cr_assert_lt(vec2_distance(units[i].position, vec2(5, 4.5f)), 2.6f);
    }
}

Test(classes, a_flood_moves_walkers_ashore_and_opens_the_way_for_ships)
{
    Scene *scene = land_open(COAST, MAN_AND_SHIP);
    lay(scene, 0, 0, 5, 1, cell_make(CELL_FLOOR, WATER));
    cr_assert_eq(cell_under(scene, "man"), CELL_FLOOR);
    cr_assert_lt(seconds_to(scene, "ship", 0.5f, 0.5f), 2);
}

Test(classes, a_building_needs_its_ground_and_leaves_it_as_it_was)
{
    Scene *scene = land_open(COAST, "");
    ASSERT_EQ(build_at(scene, "hut", 7.5f, 2.5f), SIM_REFUSED_BLOCKED);
    ASSERT_EQ(build_at(scene, "dock", 1.5f, 3.5f), SIM_REFUSED_BLOCKED);
    ASSERT_EQ(build_at(scene, "dock", 7.5f, 2.5f), SIM_ACCEPTED);
    ASSERT_EQ(build_at(scene, "hut", 1.5f, 3.5f), SIM_ACCEPTED);
    ASSERT_EQ(build_at(scene, "dock", 7.5f, 2.5f), SIM_REFUSED_BLOCKED);
    save_and_load(scene);
    SimUnitView units[2];
    scene_units(scene, NULL, units, 2);
    SimUnitId ids[] = {units[0].id, units[1].id};
    scene_command(
        scene, NULL,
        (SimCommand){.kind = SIM_COMMAND_DAMAGE, .units = ids, .unit_count = 2, .value = 100000});
    scene_run(scene, 0.1);
    cr_assert_arr_eq(sim_cells(scene->world)->cells, sim_defs(scene->world)->map.cells, 50);
}

Test(classes, a_yard_on_land_launches_its_ships_into_the_water)
{
    Scene *scene = land_open(
        COAST, "'units': [{'name': 'yard', 'type': 'hut', 'team': 'blue', 'at': [4.5, 2.5]}]");
    scene_command(
        scene, "yard",
        (SimCommand){.kind = SIM_COMMAND_TRAIN, .type = type_id(scene, "ship"), .value = 1});
    scene_run(scene, 1);
    SimUnitView units[2];
    ASSERT_EQ(scene_units(scene, NULL, units, 2), 2);
    cr_assert(units[1].position.x >= 5.399f &&
              vec2_distance(units[1].position, units[0].position) < 2);
}

Test(classes, a_way_is_kept_open_for_each_creeps_own_class)
{
    Scene *scene = land_open("'.....', '~~~~~', '.....'",
                             "'spawners': [{'type': 'fish', 'team': 'red', 'at': [0.5, 1.5], "
                             "'goal': [4.5, 1.5], 'start': 100, 'count': 1},"
                             "             {'type': 'bat', 'team': 'red', 'at': [0.5, 0.5], "
                             "'goal': [4.5, 0.5], 'start': 100, 'count': 1}]");
    ASSERT_EQ(build_at(scene, "dock", 2.5f, 1.5f), SIM_REFUSED_SEALS_WAY);
    cr_assert_eq(cells_at(sim_cells(scene->world), 2, 1), cell_make(CELL_FLOOR, WATER));
    ASSERT_EQ(build_at(scene, "hut", 2.5f, 0.5f), SIM_ACCEPTED);
    ASSERT_EQ(build_at(scene, "hut", 2.5f, 2.5f), SIM_ACCEPTED);
}

static Scenario *parse(const char *text, Error *err)
{
    char *json = memory_copy_text(text);
    for (char *quote = json; (quote = strchr(quote, '\''));) {
        *quote = '"';
    }
    Scenario *scenario = scenario_parse(json, err);
    free(json);
    return scenario;
}

static void expect_mistake(const char *text, const char *words)
{
    Error err;
    cr_assert_null(parse(text, &err), "no mistake about %s", words);
    cr_assert(strstr(err.text, words), "%s", err.text);
}

static void expect_mistake_with(const char *keys, const char *words)
{
    char text[1024];
    snprintf(text, sizeof text, "{'map': {'size': [4, 4]}, 'teams': [{'name': 'a'}], %s}", keys);
    expect_mistake(text, words);
}

Test(mistakes, name_the_terrain_or_the_class)
{
    expect_mistake_with("'types': {'t': {'moves': 'sae'}}, 'terrain': {'water': {'sea': 1}}",
                        "\"sae\"");
    expect_mistake_with("'terrain': {'wall': {'ground': 1}}", "\"wall\" is a kind of cell already");
    expect_mistake_with("'terrain': {'floor': {'ground': 2}}",
                        "\"floor\" is a kind of cell already");
    expect_mistake_with("'terrain': {'tree': {}}, 'obstacles': {'tree': {}}",
                        "\"tree\" is an obstacle type already");
    expect_mistake_with("'terrain': {'mud': {'ground': 0}}", "0.05");
    expect_mistake_with("'terrain': {'mud': 0.5}", "terrain.mud");
    expect_mistake_with(
        "'terrain': {'x': {'a': 1, 'b': 1, 'c': 1, 'd': 1, 'e': 1, 'f': 1, 'g': 1}}",
        "the limit is 8");
    expect_mistake(
        land_text(COAST,
                  "'script': [{'time': 1, 'do': 'set_cell', 'cell': [0, 0], 'to': 'swomp'}]"),
        "\"swomp\"");
}

static void expect_warning(const char *terrain, const char *words)
{
    char text[256];
    snprintf(text, sizeof text,
             "{'map': {'size': [4, 4]}, 'teams': [{'name': 'a'}], 'terrain': {%s}}", terrain);
    Error err;
    Scenario *scenario = parse(text, &err);
    cr_assert(scenario, "%s", err.text);
    size_t count;
    const char *const *warnings = scenario_warnings(scenario, &count);
    cr_assert_eq(count, words != NULL, "%s", terrain);
    cr_assert(!words || strstr(warnings[0], words), "%s", warnings[0]);
    scenario_free(scenario);
}

Test(mistakes, a_class_that_looks_like_a_slip_gets_a_warning)
{
    expect_warning("'mud': {'gruond': 0.5}", "\"gruond\"; did you mean \"ground\"?");
    expect_warning("'mud': {'Ground': 1}", "\"Ground\"; did you mean \"ground\"?");
    expect_warning("'mud': {'land': 0.5}", "\"land\", so only fliers can enter \"mud\"");
    expect_warning("'water': {'sea': 1}, 'ford': {'ground': 0.5, 'sea': 0.5}", NULL);
}

Test(mistakes, name_the_unit_that_cannot_be_there)
{
    expect_mistake(land_text(COAST, "'units': [{'type': 'ship', 'team': 'blue', 'at': [1, 1]}]"),
                   "(1, 1) is floor, which \"ship\" cannot enter: it moves by sea");
    expect_mistake(
        land_text(COAST, "'units': [{'type': 'dummy', 'team': 'blue', 'area': [5, 0, 5, 5]}]"),
        "no cell here that \"dummy\" can enter");
    expect_mistake(land_text("'.~.'", "'routes': {'r': [[0.5, 0.5], [2.5, 0.5]]}, 'units': "
                                      "[{'type': 'creep', 'team': 'red', 'route': 'r'}]"),
                   "\"creep\" cannot enter");
    expect_mistake(
        land_text(
            "'.~.'",
            "'units': [{'type': 'creep', 'team': 'red', 'at': [0.5, 0.5], 'goal': [2.5, 0.5]}]"),
        "has no way to its goal");
}

#define EDITABLE(terrain, moves)                                                            \
    "{'terrain': {" terrain                                                                 \
    "}, 'map': {'rows': ['..,,~~'], 'legend': {',': 'swamp', '~': 'water'}},"               \
    "'teams': [{'name': 'blue'}], 'types': {'t': {'base': 'dummy', 'moves': '" moves "'}}," \
    "'units': [{'name': 'a', 'type': 't', 'team': 'blue', 'area': [2, 0, 4, 1]}]}"

/* Where the unit is after the edit, or a negative number if that is refused. */
static float place_after_edit(const char *text, Error *err)
{
    Scene *scene = scene_open(EDITABLE("'swamp': {'ground': 0.5}, 'water': {'sea': 1}", "ground"));
    Scenario *edited = parse(text, err);
    cr_assert(edited, "%s", err->text);
    SimWorld *world = sim_world_redefine(scene->world, scenario_defs(edited), err);
    SimUnitView view = {.position.x = -1};
    if (world) {
        sim_world_tick(world, NULL, 0, NULL);
        sim_unit_view(world, 1, &view);
    }
    sim_world_destroy(world);
    scenario_free(edited);
    return view.position.x;
}

Test(live_edits, move_a_unit_to_where_it_can_now_be)
{
    Error err;
    ASSERT_NEAR(
        place_after_edit(EDITABLE("'swamp': {'ground': 0.5}, 'water': {'sea': 1}", "sea"), &err),
        4.4, 0.01);
    float ashore =
        place_after_edit(EDITABLE("'swamp': {}, 'water': {'ground': 1}", "ground"), &err);
    ASSERT_NEAR(fabsf(ashore - 3), 1.4, 0.01);
    cr_assert_lt(
        place_after_edit(EDITABLE("'water': {'sea': 1}, 'swamp': {'ground': 0.5}", "ground"), &err),
        0);
    cr_assert(strstr(err.text, "the terrains' names or order cannot change"), "%s", err.text);
}
