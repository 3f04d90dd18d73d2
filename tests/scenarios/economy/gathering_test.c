#include "village.h"

#include <stdio.h>

static Scene *open_with(const char *units)
{
    return village_open(0, 0, "", "", units);
}

Test(gathering, a_worker_empties_a_mine_and_delivers_its_last_load)
{
    Scene *scene = open_with(HALL PEON MINE);
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_GATHER, "mine"));
    RUN_UNTIL(scene, 5, is_in(scene, "peon", "gather"));
    RUN_UNTIL(scene, 1.1, is_in(scene, "peon", "deliver"));
    cr_assert(load_of(scene, "peon", "gold") == 10 && gold_of(scene) == 0);
    RUN_UNTIL(scene, 55, is_in(scene, "peon", "idle"));
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_DELIVER), "10 10 10 10 10 10 10 10 10 5");
    cr_assert(gold_of(scene) == 95 && count_of(scene, "mine") == 0);
    cr_assert(cells_are_floor(sim_cells(scene->world), 18, 10));
    cr_assert_eq(scene_count_events(scene, SIM_EVENT_DEATH, 0), 0);
}

Test(gathering, workers_move_on_to_the_next_mine)
{
    Scene *scene = open_with(HALL MINE UNIT(
        "other", "mine", "nature", 30,
        3) "{'name': 'peon', 'type': 'peon', 'team': 'blue', 'count': 7, 'at': [9, 10]}");
    expect_accepted(gather_cell(scene, "peon", 17.5f, 9.5f));
    RUN_UNTIL(scene, 60, gold_of(scene) == 190);
    RUN_WHILE(scene, 3, gold_of(scene) == 190);
    ASSERT_STATE(scene, "peon", "idle");
}

Test(gathering, a_wood_is_felled_from_its_edge_and_opens_the_map)
{
    Scene *scene = open_with(
        HALL UNIT("scout", "dummy", "blue", 9,
                  2) "{'name': 'peon', 'type': 'peon', 'team': 'blue', 'count': 3, 'at': [9, 10]}");
    for (int i = 0; i < 3 * 20; i++) {
        plant(scene, 14 + i % 3, i / 3);
    }
    scene_tick(scene);
    expect_accepted(gather_cell(scene, "peon", 16.5f, 10.5f));
    RUN_UNTIL(scene, 15, !has_tree(scene, 14, 10));
    cr_assert(has_tree(scene, 16, 10));
    RUN_UNTIL(scene, 300, wood_of(scene) == 60 * 12);
    order_to(scene, "scout", SIM_COMMAND_MOVE, 30, 2);
    RUN_UNTIL(scene, 6, place_of(scene, "scout").x > 29);
}

Test(gathering, workers_follow_a_row_of_trees_between_walls)
{
    Scene *scene = open_with(
        HALL "{'name': 'peon', 'type': 'peon', 'team': 'blue', 'count': 8, 'at': [9, 10]}");
    for (int x = 14; x <= 20; x++) {
        set_cell(scene, x, 9, CELL_WALL);
        set_cell(scene, x, 10, x < 20 ? cell_make(CELL_OBSTACLE, 1) : CELL_WALL);
        set_cell(scene, x, 11, CELL_WALL);
    }
    scene_tick(scene);
    expect_accepted(gather_cell(scene, "peon", 14.5f, 10.5f));
    while (has_tree(scene, 19, 10)) {
        SimUnitView peons[8];
        scene_run(scene, 0.5);
        for (size_t i = scene_units(scene, "peon", peons, 8); i-- > 0 && has_tree(scene, 19, 10);) {
            cr_assert_str_neq(scene_state(scene, peons[i]), "idle");
        }
        cr_assert_lt(now(scene), 600);
    }
}

Test(gathering, it_takes_the_depot_that_is_nearest_on_foot)
{
    Scene *scene =
        open_with(UNIT("near", "mill", "blue", 20, 4) UNIT("far", "mill", "blue", 31, 10)
                      UNIT("theirs", "mill", "red", 23, 13) UNIT("peon", "peon", "blue", 20, 9));
    for (int x = 3; x < 40; x++) {
        set_cell(scene, x, 7, CELL_WALL);
    }
    plant(scene, 20, 10);
    scene_tick(scene);
    expect_accepted(gather_cell(scene, "peon", 20.5f, 10.5f));
    RUN_UNTIL(scene, 5, wood_of(scene) > 0);
    cr_assert_lt(distance_between(scene, "peon", "far"), 2.5);
    kill_unit(scene, "far");
    RUN_UNTIL(scene, 25, wood_of(scene) > 5);
    cr_assert_lt(distance_between(scene, "peon", "near"), 2.5);
}

Test(gathering, without_a_depot_it_waits_with_its_load)
{
    Scene *scene = village_open(100, 0, "", "", PEON MINE UNIT("mason", "peon", "blue", 9, 4));
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_GATHER, "mine"));
    expect_accepted(construct(scene, "mason", "hall", 12.5f, 4.5f));
    RUN_WHILE(scene, 6, gold_of(scene) == 0);
    cr_assert_eq(load_of(scene, "peon", "gold"), 10);
    RUN_UNTIL(scene, 4, gold_of(scene) == 10);
}

Test(gathering, a_load_is_kept_through_other_orders)
{
    Scene *scene = open_with(HALL PEON MINE);
    plant(scene, 16, 14);
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_GATHER, "mine"));
    RUN_UNTIL(scene, 5, load_of(scene, "peon", "gold") == 10);
    expect_accepted(gather_cell(scene, "peon", 16.5f, 14.5f));
    RUN_UNTIL(scene, 6, wood_of(scene) == 5);
    cr_assert_eq(gold_of(scene), 10);

    RUN_UNTIL(scene, 5, load_of(scene, "peon", "wood") == 5);
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_GATHER, "hall"));
    RUN_UNTIL(scene, 5, is_in(scene, "peon", "idle"));
    cr_assert_eq(wood_of(scene), 10);
    expect_refusal(work_on(scene, "peon", SIM_COMMAND_GATHER, "hall"), SIM_REFUSED_UNABLE);
}

Test(gathering, a_queued_order_follows_the_next_delivery)
{
    Scene *scene = open_with(HALL PEON MINE);
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_GATHER, "mine"));
    SimCommand move = from_blue(SIM_COMMAND_MOVE);
    move.point = vec2(30, 3);
    move.queue = true;
    expect_accepted(command_all(scene, "peon", move));
    RUN_UNTIL(scene, 15, place_of(scene, "peon").x > 29);
    cr_assert_eq(gold_of(scene), 10);
}

Test(gathering, a_full_store_loses_nothing)
{
    Scene *scene = scene_open(
        "{'map': {'size': [20, 8]}, 'vars': {'gold': {'max': 14}},"
        " 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'nature', 'neutral': true}],"
        " 'types': {'hut': {'brain': 'building', 'footprint': 1, 'depot': ['gold']},"
        "           'sheep': {'base': 'dummy', 'yields': 30}},"
        " 'units': [" UNIT("hut", "hut", "blue", 2, 4) UNIT("peon", "worker", "blue", 4, 4)
            UNIT("sheep", "sheep", "nature", 9, 4) "]}");
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_GATHER, "sheep"));
    scene_run(scene, 20);
    cr_assert(gold_of(scene) == 14 && load_of(scene, "peon", "gold") == 6);
    SimCommand spend = sim_command(SIM_COMMAND_GOLD);
    spend.subject_team = BLUE;
    spend.value = -14;
    expect_accepted(send_command(scene, spend));
    RUN_UNTIL(scene, 2, gold_of(scene) == 6);
}

Test(gathering, a_stun_stops_the_work)
{
    Scene *scene = open_with(HALL PEON MINE);
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_GATHER, "mine"));
    RUN_UNTIL(scene, 5, is_in(scene, "peon", "gather"));
    SimCommand stun = sim_command(SIM_COMMAND_APPLY);
    stun.index = 1;
    scene_command(scene, "peon", stun);
    RUN_WHILE(scene, 2.5, load_of(scene, "peon", "gold") == 0);
    RUN_UNTIL(scene, 1, load_of(scene, "peon", "gold") == 10);
}

Test(gathering, every_way_of_moving_can_gather)
{
    static const char *const KINDS[] = {"'hop': 'shortest'",  "'moves': 'air'",
                                        "'radius': 1.1",      "'radius': 0.1",
                                        "'brain': 'soldier'", "'brain': 'guard'"};
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        char type[128];
        snprintf(type, sizeof type, "'odd': {'base': 'peon', %s}", KINDS[i]);
        Scene *scene = village_open(0, 0, "", type, HALL MINE UNIT("odd", "odd", "blue", 10, 10));
        plant(scene, 14, 15);
        expect_accepted(work_on(scene, "odd", SIM_COMMAND_GATHER, "mine"));
        scene_run(scene, 20);
        expect_accepted(gather_cell(scene, "odd", 14.5f, 15.5f));
        scene_run(scene, 25);
        cr_expect(gold_of(scene) >= 30 && wood_of(scene) == 12, "%s: %d gold, %d wood", KINDS[i],
                  gold_of(scene), wood_of(scene));
    }
}

Test(gathering, what_cannot_be_gathered_is_refused)
{
    Scene *scene = open_with(HALL PEON MINE UNIT("guard", "soldier", "blue", 9, 3)
                                 UNIT("miner", "worker", "blue", 9, 15));
    plant(scene, 14, 15);
    expect_refusal(gather_cell(scene, "peon", 30, 3), SIM_REFUSED_NO_TARGET);
    expect_refusal(gather_cell(scene, "peon", -9, 1e9f), SIM_REFUSED_NO_TARGET);
    expect_refusal(gather_cell(scene, "miner", 14.5f, 15.5f), SIM_REFUSED_UNABLE);
    expect_refusal(work_on(scene, "guard", SIM_COMMAND_GATHER, "mine"), SIM_REFUSED_UNABLE);
    expect_refusal(work_on(scene, "peon", SIM_COMMAND_GATHER, "guard"), SIM_REFUSED_UNABLE);
}

Test(gathering, a_rally_point_on_a_source_sets_recruits_to_work_even_once_it_is_gone)
{
    Scene *scene = village_open(20, 0, "", "", HALL);
    plant(scene, 12, 10);
    plant(scene, 12, 14);
    SimCommand rally = from_blue(SIM_COMMAND_RALLY);
    rally.point = vec2(12.5f, 10.5f);
    expect_accepted(command_all(scene, "hall", rally));
    expect_accepted(train_at(scene, id_of(scene, "hall"), "peon"));
    RUN_UNTIL(scene, 30, wood_of(scene) == 24);
    plant(scene, 13, 11);
    expect_accepted(train_at(scene, id_of(scene, "hall"), "peon"));
    RUN_UNTIL(scene, 15, wood_of(scene) == 36);
}

Test(gathering, under_fog_a_worker_knows_only_what_its_team_does)
{
    Scene *scene = village_open(0, 0, "'fog': true,", "",
                                HALL PEON UNIT("mine", "mine", "nature", 30, 10)
                                    UNIT("scout", "dummy", "blue", 28, 14));
    kill_unit(scene, "scout");
    scene_run(scene, 1);
    SimCommand gather = from_blue(SIM_COMMAND_GATHER);
    gather.target = id_of(scene, "mine");
    kill_unit(scene, "mine");
    scene_run(scene, 1);
    expect_accepted(command_all(scene, "peon", gather));
    RUN_UNTIL(scene, 4, place_of(scene, "peon").x > 18);
    RUN_UNTIL(scene, 2, is_in(scene, "peon", "idle"));
}

static int32_t delivered_by(int workers, const char *gap)
{
    Scene *scene = scene_open(
        "{'map': {'size': [40, 20]}, 'teams': [{'name': 'blue'}, {'name': 'nature', 'neutral': "
        "true}],"
        " 'types': {'hall': {'brain': 'building', 'footprint': 3, 'depot': ['gold']},"
        "           'mine': {'brain': 'building', 'footprint': 1, 'yields': 1000000}},"
        " 'units': [" HALL UNIT(
            "mine", "mine", "nature", 24.5,
            10.5) "   {'name': 'peon', 'type': 'worker', 'team': 'blue', 'count': %d, 'area': [8, "
                  "6, 6, 8]}],"
                  " 'script': [%s {'time': 0, 'do': 'gather', 'units': 'peon', 'target': 'mine'}]}",
        workers, gap);
    scene_run(scene, 120);
    return gold_of(scene);
}

Test(gathering, forty_on_one_line_deliver_nearly_forty_times_what_one_does)
{
    static const char *const GAPS[] = {
        "", "{'time': 0, 'do': 'set_cell', 'area': [15, 0, 6, 4], 'to': 'wall'},"
            "{'time': 0, 'do': 'set_cell', 'area': [15, 5, 6, 15], 'to': 'wall'},"};
    for (size_t i = 0; i < COUNT_OF(GAPS); i++) {
        int32_t one = delivered_by(1, GAPS[i]), forty = delivered_by(40, GAPS[i]);
        cr_log_info("one: %d, forty: %d", one, forty);
        cr_expect(one >= 100 && forty >= 0.9 * 40 * one, "one: %d, forty: %d", one, forty);
    }
}

Test(gathering, workers_that_stop_take_up_room_again)
{
    Scene *scene = open_with(
        HALL MINE "{'name': 'peon', 'type': 'peon', 'team': 'blue', 'count': 8, 'at': [9, 10]}");
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_GATHER, "mine"));
    scene_run(scene, 2.2);
    expect_accepted(command_all(scene, "peon", from_blue(SIM_COMMAND_STOP)));
    scene_run(scene, 3);
    SimUnitView peons[8];
    scene_units(scene, "peon", peons, 8);
    for (int i = 0; i < 8 * 8; i++) {
        cr_assert(i / 8 == i % 8 ||
                  vec2_distance(peons[i / 8].position, peons[i % 8].position) > 0.7f);
    }
}
