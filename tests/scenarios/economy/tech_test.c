/* Supply, requirements, research and neutral teams. */
#include "village.h"

Test(supply, counts_from_joining_the_queue_until_death)
{
    Scene *scene = village_open(500, 0, "", "", HALL PEON);
    SimUnitId hall = id_of(scene, "hall");
    cr_assert_eq(food_of(scene), 4);
    for (int i = 0; i < 4; i++) {
        expect_accepted(train_at(scene, hall, "peon"));
    }
    expect_refusal(train_at(scene, hall, "peon"), SIM_REFUSED_NO_SUPPLY);
    cr_assert_str_eq(last_refusal(scene).text, "that needs more food");
    cr_assert_eq(gold_of(scene), 460);
    expect_accepted(command_one(scene, hall, SIM_COMMAND_CANCEL));
    save_and_load(scene);
    RUN_WHILE(scene, 1.5, food_of(scene) == 1);
    kill_unit(scene, "hall");
    scene_tick(scene);
    cr_assert_eq(food_of(scene), -2);
    kill_unit(scene, "peon");
    scene_tick(scene);
    cr_assert_eq(food_of(scene), -1);
}

Test(supply, is_capped_by_its_vars_maximum_and_follows_converts)
{
    Scene *scene = village_open(0, 0, "", "",
                                HALL PEON UNIT("a", "hall", "blue", 15.5, 4.5)
                                    UNIT("b", "hall", "blue", 25.5, 4.5));
    cr_assert_eq(food_of(scene), 12 - 1);
    SimCommand convert = sim_command(SIM_COMMAND_CONVERT);
    convert.subject_team = RED;
    scene_command(scene, "a", convert);
    scene_command(scene, "peon", convert);
    scene_tick(scene);
    cr_assert(food_of(scene) == 10 && shared_var(scene, "food", RED, 0) == 4);
    SimCommand add = sim_command(SIM_COMMAND_ADD);
    add.subject_team = RED;
    add.index = var_id(scene, "food");
    add.value = 2;
    expect_accepted(send_command(scene, add));
    save_and_load(scene);
    cr_assert_eq(shared_var(scene, "food", RED, 0), 6);
}

Test(requirements, need_a_finished_unit_that_still_stands)
{
    Scene *scene = village_open(500, 20, "", "", PEON UNIT("theirs", "farm", "red", 30, 3));
    expect_refusal(construct(scene, "peon", "forge", 12, 4), SIM_REFUSED_NEEDS_TYPE);
    cr_assert_str_eq(last_refusal(scene).text, "that requires a finished farm");
    expect_accepted(construct(scene, "peon", "farm", 12, 10));
    expect_refusal(construct(scene, "peon", "farm", 12, 14), SIM_REFUSED_CANNOT_PAY);
    cr_assert_str_eq(last_refusal(scene).text, "not enough wood");
    expect_refusal(construct(scene, "peon", "forge", 12, 4), SIM_REFUSED_NEEDS_TYPE);
    scene_run(scene, 5);
    expect_accepted(construct(scene, "peon", "forge", 12, 4));
    expect_accepted(sell_at(scene, 12, 10));
    expect_refusal(construct(scene, "peon", "forge", 16, 4), SIM_REFUSED_NEEDS_TYPE);
}

Test(research, gives_the_team_a_stack_and_unlocks_what_requires_it)
{
    Scene *scene = village_open(
        100, 0, "'abilities': {'cry': {'requires': 'sharpen', 'cost': {'wood': 1}, 'steps': []}},",
        "'crier': {'base': 'soldier', 'abilities': ['cry']}",
        UNIT("a", "forge", "blue", 5, 5) UNIT("b", "forge", "blue", 10, 5)
            UNIT("crier", "crier", "blue", 9, 10));
    SimCommand cry = cast_of(scene, "cry", vec2(0, 0));
    expect_refusal(command_all(scene, "crier", cry), SIM_REFUSED_NEEDS_STATUS);
    cr_assert_str_eq(last_refusal(scene).text, "that requires sharp");

    expect_accepted(train_at(scene, id_of(scene, "a"), "sharpen"));
    expect_accepted(train_at(scene, id_of(scene, "a"), "sharpen"));
    expect_refusal(train_at(scene, id_of(scene, "b"), "sharpen"), SIM_REFUSED_RESEARCHED);
    RUN_UNTIL(scene, 1, stacks_on(scene, "crier", "sharp") == 1);
    expect_refusal(command_all(scene, "crier", cry), SIM_REFUSED_CANNOT_PAY);
    cr_assert_str_eq(last_refusal(scene).text, "not enough wood");

    kill_unit(scene, "a");
    expect_accepted(train_at(scene, id_of(scene, "b"), "sharpen"));
    RUN_UNTIL(scene, 1.1, stacks_on(scene, "crier", "sharp") == 2);
    expect_refusal(train_at(scene, id_of(scene, "b"), "sharpen"), SIM_REFUSED_RESEARCHED);
    cr_assert(gold_of(scene) == 55 && last_of(scene, "sharpen").id == 0);
}

Test(ending_by_type, counts_what_was_built_but_not_a_site)
{
    Scene *scene = village_open(
        200, 0, "'endings': [{'when': 'unit_dies', 'types': ['hall', 'mill']}],", "",
        HALL PEON UNIT("mill", "mill", "blue", 3, 3) UNIT("theirs", "hall", "red", 32.5, 15.5));
    kill_unit(scene, "hall");
    expect_accepted(construct(scene, "peon", "hall", 12.5f, 10.5f));
    SimUnitId built = last_of(scene, "hall").id;
    RUN_UNTIL(scene, 8, !is_site(scene, built));
    kill_unit(scene, "mill");
    expect_accepted(construct(scene, "peon", "hall", 12.5f, 4.5f));
    cr_assert_not(sim_result(scene->world).over);

    SimCommand damage = sim_command(SIM_COMMAND_DAMAGE);
    damage.value = 500;
    damage.units = &built;
    damage.unit_count = 1;
    expect_accepted(send_command(scene, damage));
    cr_assert_eq(sim_result(scene->world).winners, sim_team_bit(RED));
}

Test(neutral, fights_nobody_and_has_no_part_in_the_result)
{
    Scene *scene = village_open(
        0, 0, "'fog': true, 'endings': [{'when': 'last_team_standing'}],", "",
        UNIT("ours", "mortar", "blue", 3, 3) UNIT("wolf", "soldier", "nature", 5, 3)
            UNIT("deer", "dummy", "nature", 30, 15) UNIT("theirs", "dummy", "red", 32, 15));
    RUN_WHILE(scene, 2, scene_count_events(scene, SIM_EVENT_HIT, 0) == 0);
    expect_refusal(work_on(scene, "ours", SIM_COMMAND_ATTACK, "wolf"), SIM_REFUSED_UNABLE);
    cr_assert_not(sim_team_sees_unit(scene->world, BLUE, slot_of(scene, "theirs")));
    kill_unit(scene, "theirs");
    cr_assert_eq(run_to_the_end(scene, 3).winners, sim_team_bit(BLUE));

    scene = village_open(0, 0, "'endings': [{'when': 'last_team_standing'}],", "",
                         PEON UNIT("theirs", "dummy", "red", 32, 15));
    RUN_WHILE(scene, 1, !team_view(scene, NATURE).defeated && !sim_result(scene->world).over);
}
