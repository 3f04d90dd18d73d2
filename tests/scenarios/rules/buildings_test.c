#include "support/player.h"

#define TEAMS "'teams': [{'name': 'blue', 'seats': 2, 'lives': 20, 'gold': 400}, {'name': 'red'}], "
#define HARMLESS "'tower': {'weapon': null}"
#define TWO_EXITS                                                                                  \
    "'map': {'rows': ['...............', '..............#', '##.#########.##', '..............#'," \
    "'...............']}, " TEAMS
#define MAZERS \
    "'type': 'creep', 'team': 'red', 'against': 'blue', 'at': [7.5, 0.5], 'goal': [7.5, 4.5]"

static Cell cell(const Scene *scene, int x, int y)
{
    return cells_at(sim_cells(scene->world), x, y);
}

static Scene *open_yard(void)
{
    return scene_open(
        "{'map': {'rows': ['..........#_o', '.............', '.............', '.............',"
        "'.............', '.............']}, " TEAMS "'types': {" HARMLESS ","
        "'hall': {'base': 'tower', 'footprint': 2, 'cost': 100, 'refund': 80},"
        "'palace': {'base': 'tower', 'cost': 401}, 'rock': {'base': 'tower', 'cost': 0}},"
        "'routes': {'lane': [[0.5, 5.5], [12.5, 5.5]], 'beat': [[0.5, 3.5], [12.5, 3.5]]},"
        "'units': [{'name': 'walker', 'type': 'dummy', 'team': 'blue', 'at': [1.2, 1.5], 'route': "
        "'beat'}],"
        "'spawners': [{'type': 'creep', 'team': 'red', 'route': 'lane', 'start': 99}]}");
}

Test(building, costs_gold_and_closes_its_cells_until_it_is_sold)
{
    Scene *scene = open_yard();
    expect_accepted(build(scene, "hall", 5.2f, 1.9f));
    cr_assert_eq(team_view(scene, BLUE).gold, 300);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_CELL), "4 4 4 4");
    cr_assert(cell(scene, 4, 1) == CELL_BUILDING && cell(scene, 5, 2) == CELL_BUILDING);
    expect_refusal(build(scene, "tower", 5.5f, 2.5f), SIM_REFUSED_BLOCKED);
    save_and_load(scene);
    expect_accepted(sell_at(scene, 5, 2));
    cr_assert_eq(team_view(scene, BLUE).gold, 380);
    cr_assert(cell(scene, 4, 1) == CELL_FLOOR && cell(scene, 5, 2) == CELL_FLOOR);
    cr_assert_eq(team_view(scene, BLUE).alive, 1);
}

Test(building, frees_its_cells_when_it_dies)
{
    Scene *scene =
        scene_open("{'map': {'size': [9, 9]}, " TEAMS
                   "'units': [{'name': 'it', 'type': 'tower', 'team': 'blue', 'at': [4.2, 4.9]}],"
                   "'script': [{'time': 1, 'do': 'damage', 'units': 'it', 'amount': 9999}]}");
    cr_assert_eq(cell(scene, 4, 4), CELL_BUILDING);
    cr_assert(vec2_equal(scene_unit(scene, "it").position, vec2(4.5f, 4.5f)));
    scene_run(scene, 1);
    cr_assert_eq(cell(scene, 4, 4), CELL_FLOOR);
    expect_accepted(build(scene, "tower", 4.5f, 4.5f));
    scene_run(scene, 1);
    cr_assert_eq(cell(scene, 4, 4), CELL_BUILDING,
                 "the old one's removal leaves the new one alone");
}

Test(building, each_wrong_place_is_refused_with_its_reason_and_costs_nothing)
{
    Scene *scene = open_yard();
    expect_refusal(build(scene, "tower", 10.5f, 0.5f), SIM_REFUSED_BLOCKED);
    expect_refusal(build(scene, "tower", 11.5f, 0.5f), SIM_REFUSED_BLOCKED);
    expect_refusal(build(scene, "tower", 12.5f, 0.5f), SIM_REFUSED_BLOCKED);
    expect_refusal(build(scene, "hall", 13, 2), SIM_REFUSED_BLOCKED);
    expect_refusal(build(scene, "tower", -1e30f, 2), SIM_REFUSED_BLOCKED);
    expect_refusal(build(scene, "tower", 0.5f, 1.5f), SIM_REFUSED_BLOCKED);
    expect_refusal(build(scene, "tower", 6.5f, 5.5f), SIM_REFUSED_ON_ROUTE);
    expect_refusal(build(scene, "hall", 6, 5), SIM_REFUSED_ON_ROUTE);
    expect_refusal(build(scene, "palace", 6.5f, 2.5f), SIM_REFUSED_NO_GOLD);
    expect_refusal(build(scene, "rock", 6.5f, 2.5f), SIM_REFUSED_FORBIDDEN);
    cr_assert_eq(team_view(scene, BLUE).gold, 400);
    expect_accepted(build(scene, "tower", 6.5f, 4.5f));
    expect_accepted(build(scene, "tower", 6.5f, 3.5f));
}

Test(building, belongs_to_its_builder_where_the_team_says_so)
{
    Scene *scene = scene_open("{'map': {'size': [9, 9]}, 'teams': [{'name': 'blue', 'seats': 2,"
                              "'gold': 99, 'own_buildings': true}]}");
    expect_accepted(build(scene, "tower", 4.5f, 4.5f));
    SimCommand sell = from_blue(SIM_COMMAND_SELL);
    sell.seat = 2;
    expect_refusal(send_to(scene, NULL, sell), SIM_REFUSED_NO_UNITS);
    expect_accepted(sell_at(scene, 4.5f, 4.5f));
}

Test(mazing, the_last_way_cannot_be_closed)
{
    Scene *scene = scene_open("{" TWO_EXITS "'types': {" HARMLESS "},"
                              "'spawners': [{" MAZERS ", 'start': 1, 'count': 3}]}");
    expect_accepted(build(scene, "tower", 2.5f, 2.5f));
    size_t changes = scene_count_events(scene, SIM_EVENT_CELL, 0);
    expect_refusal(build(scene, "tower", 12.5f, 2.5f), SIM_REFUSED_SEALS_WAY);
    expect_refusal(build(scene, "tower", 7.5f, 4.5f), SIM_REFUSED_SEALS_WAY);
    expect_refusal(build(scene, "tower", 7.5f, 0.5f), SIM_REFUSED_SEALS_WAY);
    cr_assert_eq(scene_count_events(scene, SIM_EVENT_CELL, 0), changes);
    scene_run(scene, 15);
    cr_assert_eq(team_view(scene, BLUE).lives, 17);
    expect_accepted(build(scene, "tower", 12.5f, 2.5f));
}

Test(mazing, a_living_creep_cannot_be_walled_in)
{
    Scene *scene = scene_open("{" TWO_EXITS "'types': {" HARMLESS ", 'creep': {'speed': 0.01}},"
                              "'units': [{" MAZERS "}]}");
    expect_accepted(build(scene, "tower", 5.5f, 0.5f));
    expect_accepted(build(scene, "tower", 5.5f, 1.5f));
    expect_accepted(build(scene, "tower", 9.5f, 0.5f));
    expect_refusal(build(scene, "tower", 10.5f, 1.5f), SIM_REFUSED_SEALS_WAY);
}

Test(mazing, the_way_must_stay_wide_enough_for_a_boss_to_come)
{
    Scene *scene = scene_open(
        "{'map': {'rows': ['.....#.....', '...........', '...........', '...........', "
        "'.....#.....']}," TEAMS
        "'types': {'boss': {'base': 'creep', 'radius': 0.9}}, 'script': [{'time': 60,"
        "'do': 'spawn', 'type': 'boss', 'team': 'red', 'at': [1.5, 2.5], 'goal': [10.5, 2.5]}]}");
    expect_refusal(build(scene, "tower", 5.5f, 2.5f), SIM_REFUSED_SEALS_WAY);
    expect_accepted(build(scene, "tower", 5.5f, 1.5f));
    expect_refusal(build(scene, "tower", 5.5f, 3.5f), SIM_REFUSED_SEALS_WAY);
}

Test(mazing, closing_two_exits_in_turn_cannot_stall_a_wave)
{
    Scene *scene = scene_open("{" TWO_EXITS "'types': {'tower': {'weapon': null, 'refund': 50}},"
                              "'spawners': [{" MAZERS ", 'count': 1}],"
                              "'endings': [{'when': 'waves_survived'}]}");
    float closed = 2.5f;
    int swaps = 0;
    expect_accepted(build(scene, "tower", closed, 2.5f));
    for (; swaps < 20; swaps++) {
        scene_run(scene, 1.5);
        SimRefusal refusal = sell_at(scene, closed, 2.5f);
        if (refusal) {
            expect_refusal(refusal, SIM_REFUSED_JUGGLING);
            break;
        }
        closed = 15 - closed;
        expect_accepted(build(scene, "tower", closed, 2.5f));
    }
    cr_assert_eq(swaps, 3);
    run_to_the_end(scene, 20);
    cr_assert_eq(team_view(scene, BLUE).lives, 19);
}

Test(mazing, by_a_setting_creeps_attack_what_seals_the_way)
{
    Scene *scene =
        scene_open("{" TWO_EXITS "'mazing': {'sealing': 'attack'}, 'types': {" HARMLESS ","
                   "'creep': {'weapon': {'range': 1.5, 'damage': 50}}}, 'spawners': [{" MAZERS
                   ", 'start': 1, 'count': 1}]}");
    expect_accepted(build(scene, "tower", 2.5f, 2.5f));
    expect_accepted(build(scene, "tower", 12.5f, 2.5f));
    scene_run(scene, 30);
    cr_assert_eq(team_view(scene, BLUE).losses, 1);
    cr_assert_eq(team_view(scene, BLUE).lives, 19);
}

#define BOSS "'types': {'boss': {'base': 'creep', 'radius': 1}}, "
#define NARROW_GATE                                                                 \
    "'map': {'rows': ['.....#.....', '.....#.....', '...........', '.....#.....', " \
    "'.....#.....']}," TEAMS BOSS

Test(mazing, a_boss_too_wide_for_any_way_is_a_mistake)
{
    expect_mistake("{" NARROW_GATE
                   "'spawners': [{'type': 'boss', 'team': 'red', 'at': [2, 2], 'goal': [9, 2]}]}",
                   "spawners[0].goal: \"boss\" is too wide, at radius 1, for any way to its goal");
    expect_mistake("{" NARROW_GATE "'routes': {'r': [[2, 2.5], [9, 2.5]]},"
                   "'units': [{'type': 'boss', 'team': 'red', 'route': 'r'}]}",
                   "units[0].route: \"boss\" is too wide");
    expect_mistake("{" NARROW_GATE "'units': [{'type': 'tower', 'team': 'blue', 'at': [5.5, 2.5]},"
                   "{'type': 'creep', 'team': 'red', 'at': [2, 2], 'goal': [9, 2]}]}",
                   "\"creep\" has no way to its goal");
}

Test(mazing, a_way_that_the_script_may_open_is_only_a_warning)
{
    expect_warning(scene_open("{" NARROW_GATE
                              "'spawners': [{'type': 'boss', 'team': 'red', 'at': [2, 2],"
                              "'goal': [9, 2]}], 'script': [{'time': 5, 'do': 'set_cell',"
                              "'area': [5, 0, 1, 5], 'to': 'floor'}]}"),
                   "too wide");
}

Test(routes, a_creeps_may_not_cross_a_wall_but_a_guards_may)
{
#define THROUGH_THE_WALL \
    "{" NARROW_GATE "'routes': {'r': [[0, 2.5], [1.5, 0.5], [9.5, 0.5]]}, 'spawners': "
    expect_mistake(THROUGH_THE_WALL "[{'type': 'creep', 'team': 'red', 'route': 'r'}]}",
                   "route \"r\" runs through a wall, an obstacle or a gap in the ground between "
                   "(1.5, 0.5) and (9.5, 0.5)");
    Scene *scene =
        scene_open(THROUGH_THE_WALL "[{'type': 'knight', 'team': 'red', 'route': 'r'}]}");
    cr_assert_eq(sim_defs(scene->world)->rules.lane_count, 0);
}
