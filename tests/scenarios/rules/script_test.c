#include "support/player.h"

#include "common/bytes.h"

#define FIELD "'map': {'size': [30, 10]}, 'teams': [{'name': 'blue', 'gold': 0}, {'name': 'red'}], "
#define ONE_DUMMY "'units': [{'name': 'it', 'type': 'dummy', 'team': 'blue', 'at': [2.5, 2.5]}], "

Test(script, steps_run_at_the_start_of_their_tick_in_the_files_order)
{
    Scene *scene = scene_open("{" FIELD ONE_DUMMY "'script': ["
                              "{'time': 1, 'do': 'damage', 'units': 'it', 'amount': 3},"
                              "{'time': 0, 'do': 'damage', 'units': 'it', 'amount': 1},"
                              "{'time': 1, 'do': 'damage', 'units': 'it', 'amount': 4},"
                              "{'time': 0.5, 'do': 'damage', 'units': 'it', 'amount': 2}]}");
    cr_assert_eq(scene_unit(scene, "it").hp, 100);
    scene_run(scene, 0.5);
    save_and_load(scene);
    scene_run(scene, 1);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_HIT), "1 15 30 30");
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_HIT), "1 2 3 4");
}

Test(script, spawns_units_that_later_steps_command_by_name)
{
    Scene *scene = scene_open(
        "{" FIELD "'script': [{'time': 1, 'do': 'move', 'units': 'late', 'to': [25, 5]},"
        "{'time': 0.5, 'do': 'spawn', 'name': 'late', 'type': 'dummy', 'team': 'red', 'count': 4,"
        "'area': [0, 0, 4, 4]}]}");
    scene_run(scene, 8);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_SPAWN), "15 15 15 15");
    cr_assert_lt(vec2_distance(scene_unit(scene, "late").position, vec2(25, 5)), 2.5);
}

Test(script, gold_stays_between_zero_and_the_limit)
{
    Scene *scene =
        scene_open("{" FIELD "'script': ["
                   "{'time': 0.1, 'do': 'gold', 'team': 'blue', 'amount': 30},"
                   "{'time': 0.2, 'do': 'gold', 'team': 'blue', 'amount': -50},"
                   "{'time': 0.3, 'do': 'gold', 'team': 'blue', 'amount': 1000000000},"
                   "{'time': 0.3, 'do': 'gold', 'team': 'blue', 'amount': 1000000000}]}");
    scene_run(scene, 1);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_GOLD), "30 0 1000000000");
}

Test(script, an_order_sees_the_cells_that_the_step_before_it_changed)
{
    Scene *scene =
        scene_open("{'map': {'rows': ['.....#....', '.....#....', '.....#....']}, 'teams': "
                   "[{'name': 'blue'}]," ONE_DUMMY
                   "'script': [{'time': 0, 'do': 'set_cell', 'cell': [5, 1], 'to': 'floor'},"
                   "{'time': 0, 'do': 'move', 'units': 'it', 'to': [8.5, 0.5]}]}");
    scene_run(scene, 3);
    cr_assert_lt(vec2_distance(scene_unit(scene, "it").position, vec2(8.5f, 0.5f)), 0.5);
}

Test(script, a_refused_step_is_named_by_its_place_in_the_file)
{
    Scene *scene =
        scene_open("{" FIELD ONE_DUMMY "'script': [{'time': 9, 'do': 'stop', 'units': 'it'},"
                   "{'time': 0, 'do': 'sell', 'units': 'it'}]}");
    scene_tick(scene);
    SimEvent last = scene->events.items[scene->events.count - 1];
    cr_assert(last.kind == SIM_EVENT_REFUSED && last.other == SIM_SCRIPT_TAG + 1);
    cr_assert(last.team == SIM_NO_TEAM && last.amount == SIM_REFUSED_UNABLE);
}

Test(script, ten_thousand_steps_each_find_their_own_unit)
{
    ByteWriter units = {0}, steps = {0};
    for (int i = 0; i < 10000; i++) {
        write_format(&units,
                     "%s{'name': 'u%d', 'type': 'dummy', 'team': 'blue', 'at': [%d.5, %d.5]}",
                     i ? "," : "", i, i % 100, i / 100);
        write_format(&steps, "%s{'time': 0, 'do': 'damage', 'units': 'u%d', 'amount': %d}",
                     i ? "," : "", i, i % 97);
    }
    Scene *scene = scene_open("{'map': {'size': [100, 100]}, 'teams': [{'name': 'blue'}],"
                              "'units': [%s], 'script': [%s]}",
                              units.data, steps.data);
    writer_free(&units);
    writer_free(&steps);
    scene_tick(scene);
    int right = 0;
    for (int i = 0; i < 10000; i++) {
        SimUnitView view;
        right += sim_unit_view(scene->world, i + 1, &view) && view.hp == 100 - i % 97;
    }
    cr_assert_eq(right, 10000);
}

Test(script, a_name_does_not_follow_a_slot_to_its_next_unit)
{
    Scene *scene = scene_open(
        "{" FIELD ONE_DUMMY "'script': [{'time': 0, 'do': 'damage', 'units': 'it', 'amount': 100},"
        "{'time': 2, 'do': 'spawn', 'name': 'next', 'type': 'dummy', 'team': 'blue', 'at': [5, 5]},"
        "{'time': 2, 'do': 'spawn', 'name': 'it', 'type': 'dummy', 'team': 'blue', 'at': [9, 5]},"
        "{'time': 2, 'do': 'damage', 'units': 'it', 'amount': 10}]}");
    scene_run(scene, 2);
    cr_assert_eq(scene_unit(scene, "next").hp, 100);
    cr_assert_eq(scene_unit(scene, "it").hp, 90);
}
