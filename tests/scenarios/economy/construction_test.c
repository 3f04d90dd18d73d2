#include "village.h"

#define FARM UNIT("farm", "farm", "blue", 12, 10)

static uint32_t ticks_to_build(const char *units)
{
    Scene *scene = village_open(50, 25, "", "", units);
    expect_accepted(construct(scene, "peon", "farm", 12, 10));
    SimUnitView site = last_of(scene, "farm");
    cr_assert(gold_of(scene) == 10 && wood_of(scene) == 5 && site.hp < 30);
    cr_assert_eq(cell_kind(cells_at(sim_cells(scene->world), 12, 10)), CELL_BUILDING);
    RUN_UNTIL(scene, 10, !is_site(scene, site.id));
    cr_assert(last_of(scene, "farm").hp == 200 && gold_of(scene) == 10);
    uint32_t finished = event_tick(scene, SIM_EVENT_FINISH, site.id, 0) - 1; /* the order's tick */
    RUN_UNTIL(scene, 0.6,
              is_in(scene, "peon", "idle")); /* one on its way notices at its next look */
    return finished;
}

Test(construction, takes_its_build_time_from_one_worker_and_half_from_two)
{
    ASSERT_EQ(ticks_to_build(UNIT("peon", "peon", "blue", 10.5, 10)), 120);
    ASSERT_EQ(ticks_to_build(UNIT("peon", "peon", "blue", 10.5, 10)
                                 UNIT("peon", "peon", "blue", 13.5, 10)),
              60);
    ASSERT_NEAR(ticks_to_build(UNIT("peon", "peon", "blue", 0.5, 10)), 120 + 60, 3);
    ASSERT_NEAR(ticks_to_build(UNIT("peon", "peon", "blue", 12, 10)), 120, 3);
}

Test(construction, a_crowd_of_builders_finishes_and_goes_idle)
{
    cr_assert_lt(ticks_to_build("{'name': 'peon', 'type': 'peon', 'team': 'blue', 'count': 30,"
                                " 'area': [2, 6, 6, 8]}"),
                 60);
}

Test(construction, it_needs_a_worker_that_builds_it_and_free_ground)
{
    Scene *scene = village_open(500, 500, "", "",
                                PEON UNIT("miner", "worker", "blue", 3, 3)
                                    UNIT("spy", "dummy", "red", 20, 10));
    expect_refusal(build(scene, "farm", 12, 10), SIM_REFUSED_NEEDS_BUILDER);
    expect_refusal(construct(scene, "miner", "farm", 12, 10), SIM_REFUSED_NEEDS_BUILDER);
    expect_refusal(construct(scene, "spy", "farm", 12, 10), SIM_REFUSED_NEEDS_BUILDER);
    expect_refusal(construct(scene, "peon", "farm", 20, 10), SIM_REFUSED_BLOCKED);
    cr_assert_eq(gold_of(scene), 500);
    expect_accepted(construct(scene, "peon", "tower", 30, 3));
    cr_assert_not(is_site(scene, last_of(scene, "tower").id));
}

Test(construction, a_site_does_nothing_until_it_is_finished)
{
    Scene *scene = village_open(
        0, 0, "'fog': true,",
        "'keep': {'base': 'tower', 'cost': 0, 'build_time': 5, 'sight': 30, 'income': 1,"
        "         'provides': {'food': 3}, 'trains': ['dummy'], 'statuses': ['sharp'],"
        "         'on': [{'event': 'spawn', 'steps': [{'do': 'add', 'var': 'wood', 'amount': "
        "100}]},"
        "                {'event': 'every', 'interval': 1,"
        "                 'steps': [{'do': 'add', 'var': 'wood', 'amount': 1}]}]},"
        "'mason': {'base': 'worker', 'builds': ['keep']}",
        UNIT("mason", "mason", "blue", 9, 10) UNIT("spy", "dummy", "red", 13, 10));
    expect_accepted(construct(scene, "mason", "keep", 10.5f, 10.5f));
    SimUnitId keep = last_of(scene, "keep").id;
    expect_refusal(train_at(scene, keep, "dummy"), SIM_REFUSED_UNABLE);
    RUN_WHILE(scene, 4.5,
              hp_of(scene, "spy") == 100 && gold_of(scene) + wood_of(scene) + food_of(scene) == 0 &&
                  !sim_team_sees_cell(scene->world, BLUE, 30, 10));
    RUN_UNTIL(scene, 1, !is_site(scene, keep));
    cr_assert(wood_of(scene) == 100 && food_of(scene) == 3);
    scene_run(scene, 1.1);
    cr_assert(wood_of(scene) == 101 && gold_of(scene) > 0 && hp_of(scene, "spy") <= 88);
    cr_assert(sim_team_sees_cell(scene->world, BLUE, 30, 10));
    expect_accepted(train_at(scene, keep, "dummy"));
}

Test(construction, cancelling_or_selling_a_site_gives_back_all_and_only_once)
{
    for (int selling = 0; selling <= 1; selling++) {
        Scene *scene = village_open(50, 25, "", "", PEON);
        expect_accepted(construct(scene, "peon", "farm", 12, 10));
        SimUnitId site = last_of(scene, "farm").id;
        scene_run(scene, 2);
        save_and_load(scene);
        expect_accepted(command_one(scene, site, selling ? SIM_COMMAND_SELL : SIM_COMMAND_CANCEL));
        expect_refusal(command_one(scene, site, SIM_COMMAND_CANCEL), SIM_REFUSED_NO_UNITS);
        cr_assert(gold_of(scene) == 50 && wood_of(scene) == 25);
        cr_assert(cells_are_floor(sim_cells(scene->world), 12, 10));
        RUN_UNTIL(scene, 1, is_in(scene, "peon", "idle"));
    }
}

Test(construction, a_site_can_be_attacked_and_outlasts_its_builder)
{
    Scene *scene = village_open(40, 20, "", "",
                                PEON UNIT("next", "peon", "blue", 3, 3)
                                    UNIT("raider", "archer", "red", 22, 10));
    expect_accepted(construct(scene, "peon", "farm", 14, 10));
    SimUnitId site = last_of(scene, "farm").id;
    SimCommand attack = sim_command(SIM_COMMAND_ATTACK);
    attack.target = site;
    scene_command(scene, "raider", attack);
    RUN_UNTIL(scene, 3, scene_count_events(scene, SIM_EVENT_HIT, site) == 2);
    kill_unit(scene, "raider");
    kill_unit(scene, "peon");
    RUN_WHILE(scene, 6, is_site(scene, site));
    SimCommand resume = from_blue(SIM_COMMAND_REPAIR);
    resume.point = vec2(14, 10);
    expect_accepted(command_all(scene, "next", resume));
    RUN_UNTIL(scene, 8, is_in(scene, "next", "idle") && !is_site(scene, site));
    cr_assert(last_of(scene, "farm").hp == 190 && gold_of(scene) == 0);
}

Test(construction, queued_sites_are_paid_for_at_once_and_built_in_turn)
{
    Scene *scene = village_open(
        0, 30,
        "'script': [{'time': 0, 'do': 'build', 'type': 'mill', 'at': [12, 4], 'units': 'peon'},"
        "  {'time': 0, 'do': 'build', 'type': 'mill', 'at': [12, 16], 'queue': true,"
        "   'name': 'second', 'units': {'type': 'peon'}}],",
        "", PEON);
    scene_tick(scene);
    cr_assert_eq(wood_of(scene), 10);
    RUN_UNTIL(scene, 4, scene_count_events(scene, SIM_EVENT_FINISH, 0) == 1);
    cr_assert(is_site(scene, id_of(scene, "second")));
    RUN_UNTIL(scene, 5, !is_site(scene, id_of(scene, "second")));
}

Test(construction, repair_goes_at_the_rate_of_building_for_half_the_price)
{
    Scene *scene = village_open(100, 100, "", "", UNIT("peon", "peon", "blue", 10.5, 10) FARM);
    expect_refusal(work_on(scene, "peon", SIM_COMMAND_REPAIR, "farm"), SIM_REFUSED_UNABLE);
    order_plain(scene, "farm", SIM_COMMAND_DAMAGE, 100);
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_REPAIR, "farm"));
    uint32_t began = now(scene);
    RUN_UNTIL(scene, 3, hp_of(scene, "farm") == 200);
    ASSERT_NEAR(now(scene) - began, 60, 1);
    cr_assert(gold_of(scene) == 90 && wood_of(scene) == 95);
    RUN_UNTIL(scene, 0.2, is_in(scene, "peon", "idle"));
}

Test(construction, repair_stops_with_the_money_and_is_not_for_enemies)
{
    Scene *scene = village_open(100, 2, "", "", PEON FARM UNIT("theirs", "farm", "red", 20, 10));
    order_plain(scene, "farm", SIM_COMMAND_DAMAGE, 100);
    order_plain(scene, "theirs", SIM_COMMAND_DAMAGE, 100);
    expect_refusal(work_on(scene, "peon", SIM_COMMAND_REPAIR, "theirs"), SIM_REFUSED_UNABLE);
    expect_accepted(work_on(scene, "peon", SIM_COMMAND_REPAIR, "farm"));
    scene_run(scene, 5);
    cr_assert(wood_of(scene) == 0 && hp_of(scene, "farm") < 160, "%d", hp_of(scene, "farm"));
    expect_refusal(work_on(scene, "peon", SIM_COMMAND_REPAIR, "farm"), SIM_REFUSED_CANNOT_PAY);
    cr_assert_str_eq(last_refusal(scene).text, "not enough wood");
}
