#include "field.h"

#include <stdio.h>
#include <string.h>

Test(hooks, two_heroes_who_reach_a_potion_at_once_get_one_between_them)
{
    Scene *scene = open_field(
        "'types': {'potion': {'base': 'dummy', 'tags': ['untargetable', 'ghost'],"
        " 'on': [{'event': 'near', 'by': {'within': 1, 'type': 'hero'}, 'steps': [{'do':"
        " 'heal', 'units': '$other', 'amount': 40}, {'do': 'remove'}]}]}},"
        " 'units': [{'name': 'h', 'type': 'hero', 'team': 'blue', 'at': [5, 5]}, {'name': 'h',"
        " 'type': 'hero', 'team': 'blue', 'at': [15, 5]}, {'name': 'p', 'type': 'potion',"
        " 'team': 'red', 'at': [10, 5]}],"
        " 'script': [{'do': 'damage', 'units': 'h', 'amount': 60}, {'time': 1, 'do':"
        " 'teleport', 'units': 'h', 'to': [10, 5]}]");
    scene_run(scene, 2);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_HEAL), "40");
    cr_assert(count_of(scene, "p") == 0 && EVENTS(scene, DEATH) == 0);
}

Test(hooks, enter_and_leave_come_once_for_each_crossing_also_across_a_save)
{
    Scene *scene = open_field(
        "'vars': {'in': {'of': 'match'}, 'out': {'of': 'match'}},"
        " 'on': [{'event': 'enter', 'area': [10, 0, 5, 20], 'steps': [{'do': 'add', 'var':"
        " 'in', 'amount': 1}]}, {'event': 'leave', 'area': [10, 0, 5, 20], 'once': true,"
        " 'steps': [{'do': 'add', 'var': 'out', 'amount': 1}]}],"
        " 'units': [{'name': 'u', 'type': 'dummy', 'team': 'blue', 'at': [5, 5]}],"
        " 'script': [{'do': 'move', 'units': 'u', 'to': [20, 5]}, {'do': 'move', 'units': 'u',"
        " 'to': [5, 5], 'queue': true}]");
    for (int i = 0; i < 20; i++) {
        scene_run(scene, 0.5);
        save_and_load(scene);
    }
    cr_assert(shared_var(scene, "in", 0, 0) == 2 && shared_var(scene, "out", 0, 0) == 1);
}

Test(hooks, each_player_gets_a_hero_that_respawns_and_keeps_its_team_in)
{
    Scene *scene = open_field(
        "'types': {'hero': {'on': [{'event': 'death', 'steps': [{'delay': 3, 'do': 'spawn',"
        " 'type': 'hero', 'name': 'h', 'at': '$self'}]}]}},"
        " 'on': [{'event': 'join', 'steps': [{'do': 'spawn', 'type': 'hero', 'name': 'h',"
        " 'at': [5, 5]}]}, {'event': 'quit', 'steps': [{'do': 'remove', 'units': {'owner':"
        " '$seat'}}]}],"
        " 'units': [{'name': 'r', 'type': 'dummy', 'team': 'red', 'at': [50, 5]}],"
        " 'endings': [{'when': 'last_team_standing'}]");
    scene_run(scene, 1);
    set_seat(scene, BLUE, 2, true);
    order_to(scene, "h", SIM_COMMAND_MOVE, 12, 5);
    scene_run(scene, 3);
    order_plain(scene, "h", SIM_COMMAND_DAMAGE, 100);
    scene_run(scene, 2);
    cr_assert(count_of(scene, "h") == 0 && !sim_result(scene->world).over);
    save_and_load(scene);
    scene_run(scene, 1.1);
    ASSERT_EQ(scene_unit(scene, "h").owner, 2);
    ASSERT_NEAR(place_of(scene, "h").x, 12, 0.6);
    set_seat(scene, BLUE, 2, false);
    ASSERT_EQ(count_of(scene, "h"), 0);
}

Test(hooks, a_kill_knows_both_parties_and_events_name_their_rule)
{
    Scene *scene = open_field(
        "'vars': {'worth': {'of': 'unit'}, 'xp': {'of': 'unit'}},"
        " 'types': {'soldier': {'vars': ['xp'],"
        " 'on': [{'event': 'kill', 'steps': [{'do': 'add', 'var': 'xp', 'amount': {'var':"
        " 'worth', 'of': '$other'}}]}]}, 'dummy': {'hp': 10, 'corpse_time': 0, 'vars':"
        " {'worth': 6}}},"
        " 'units': [{'name': 's', 'type': 'soldier', 'team': 'blue', 'at': [5, 5]}, {'name':"
        " 'd', 'type': 'dummy', 'team': 'red', 'at': [6, 5]}]");
    scene_run(scene, 1);
    ASSERT_EQ(unit_var(scene, "s", "xp"), 6);
    const SimEvent *event = scene->events.items;
    while (event->kind != SIM_EVENT_VAR) {
        event++;
    }
    cr_assert_str_eq(sim_defs(scene->world)->language.rules.items[event->rule].name,
                     "types.soldier.on[0]");
}

Test(hooks, a_message_gives_its_seat_and_its_number)
{
    Scene *scene =
        open_field("'vars': {'bid': {'of': 'seat'}},"
                   " 'on': [{'event': 'message', 'topic': 3, 'steps': [{'do': 'set', 'var': 'bid',"
                   " 'amount': '$amount'}]}]");
    SimCommand command = sim_command(SIM_COMMAND_MESSAGE);
    command.subject_team = BLUE;
    command.subject_seat = 2;
    for (command.value = 3; command.value <= 4; command.value++) {
        command.text = command.value == 3 ? "42" : "7";
        expect_accepted(send_command(scene, command));
    }
    ASSERT_EQ(shared_var(scene, "bid", BLUE, 2), 42);
}

Test(limits, hooks_that_feed_each_other_are_cut_with_one_warning)
{
    Scene *scene = open_field(
        "'types': {'echo': {'base': 'dummy', 'hp': 1000000, 'on': [{'event': 'hit', 'steps':"
        " [{'do': 'damage', 'amount': 1}]}]}},"
        " 'units': [{'name': 'e', 'type': 'echo', 'team': 'red', 'at': [5, 5]}],"
        " 'script': [{'do': 'damage', 'units': 'e', 'amount': 1}, {'time': 1, 'do': 'damage',"
        " 'units': 'e', 'amount': 1}]");
    scene_tick(scene);
    cr_assert(strstr(sim_event_text(scene->world, &scene->events.items[scene->events.count - 1]),
                     "types.echo.on[0]"));
    scene_run(scene, 2);
    ASSERT_EQ(EVENTS(scene, HIT), 66);
    ASSERT_EQ(EVENTS(scene, WARNING), 1);
}

Test(limits, spawns_that_double_and_delays_that_pile_up_stay_bounded)
{
    Scene *scene = open_field(
        "'types': {'cell': {'base': 'dummy', 'radius': 0.1, 'tags': ['ghost'],"
        " 'on': [{'event': 'spawn', 'steps': [{'do': 'spawn', 'type': 'cell', 'count': 2,"
        " 'radius': 3}]}, {'event': 'every', 'interval': 0, 'steps': [{'delay': 1000, 'do':"
        " 'heal', 'amount': 1}]}]}},"
        " 'script': [{'do': 'spawn', 'type': 'cell', 'team': 'red', 'at': [30, 10]}]");
    scene_run(scene, 0.3);
    cr_assert(sim_slot_end(scene->world) > 1000 && sim_slot_end(scene->world) < 40000, "%u",
              sim_slot_end(scene->world));
    ASSERT_EQ(EVENTS(scene, WARNING), 2);
}

Test(steps, morph_keeps_the_unit_and_convert_changes_its_side)
{
    Scene *scene = open_field(
        "'types': {'giant': {'base': 'soldier', 'hp': 400, 'radius': 1}},"
        " 'units': [{'name': 'u', 'type': 'soldier', 'team': 'blue', 'at': [5, 5]}],"
        " 'script': [{'do': 'damage', 'units': 'u', 'amount': 25}, {'do': 'move', 'units':"
        " 'u', 'to': [25, 5]}, {'time': 1, 'do': 'morph', 'units': 'u', 'type': 'giant'},"
        " {'time': 6, 'do': 'convert', 'units': 'u', 'team': 'red'}]");
    SimUnitId id = id_of(scene, "u");
    scene_run(scene, 7);
    SimUnitView unit = scene_unit(scene, "u");
    cr_assert(unit.id == id && unit.type == type_id(scene, "giant") && unit.hp == 300 &&
              unit.team == RED);
    ASSERT_NEAR(unit.position.x, 25, 0.6);
    cr_assert(team_view(scene, RED).alive == 1 && team_view(scene, BLUE).alive == 0);
}

Test(steps, a_push_stops_at_a_wall_and_a_teleport_lands_beside_one)
{
    Scene *scene = open_field(
        "'units': [{'name': 'p', 'type': 'dummy', 'team': 'blue', 'at': [5, 5]}, {'name': 't',"
        " 'type': 'dummy', 'team': 'blue', 'at': [5, 15]}],"
        " 'script': [{'do': 'set_cell', 'area': [10, 0, 3, 20], 'to': 'wall'}, {'do': 'push',"
        " 'units': 'p', 'from': [4, 5], 'distance': 20}, {'do': 'teleport', 'units': 't',"
        " 'to': [12.4, 15]}]");
    scene_tick(scene);
    ASSERT_NEAR(place_of(scene, "p").x, 9.6, 0.05);
    ASSERT_NEAR(place_of(scene, "t").x, 13.5, 0.2);
}

Test(steps, an_untargetable_unit_meets_a_condition_on_itself)
{
    Scene *scene = open_field(
        "'types': {'gem': {'base': 'dummy', 'tags': ['untargetable'], 'on': [{'event': 'spawn',"
        " 'if': {'self': {'team': 'red'}}, 'steps': [{'do': 'damage', 'amount': 4}]}]}},"
        " 'units': [{'name': 'r', 'type': 'gem', 'team': 'red', 'at': [4, 5]}, {'name': 'b',"
        " 'type': 'gem', 'team': 'blue', 'at': [8, 5]}]");
    scene_tick(scene);
    cr_assert(hp_of(scene, "r") == 96 && hp_of(scene, "b") == 100);
}

Test(steps, a_filter_takes_the_nearest_or_the_weakest_and_passes_over_the_untargetable)
{
    Scene *scene = open_field(
        "'types': {'gem': {'base': 'dummy', 'tags': ['untargetable']}},"
        " 'units': [{'name': 'g', 'type': 'gem', 'team': 'red', 'at': [4, 5]}, {'name': 'a',"
        " 'type': 'dummy', 'team': 'red', 'at': [6, 5]}, {'name': 'b', 'type': 'dummy',"
        " 'team': 'red', 'at': [8, 5]}, {'name': 'c', 'type': 'dummy', 'team': 'red', 'at':"
        " [30, 5]}],"
        " 'script': [{'do': 'damage', 'units': 'c', 'amount': 50}, {'do': 'damage', 'amount':"
        " 1, 'units': {'around': [3, 5], 'within': 9, 'most': 1}}, {'do': 'damage', 'amount':"
        " 2, 'units': {'team': 'red', 'most': 1, 'order': 'weakest'}}, {'if': {'count':"
        " {'type': 'gem', 'at_least': 1}}, 'steps': [{'do': 'damage', 'amount': 4, 'units':"
        " {'type': 'gem'}}]}, {'if': {'count': {'team': 'blue', 'at_least': 1}}, 'do':"
        " 'damage', 'units': 'b', 'amount': 8}]");
    scene_tick(scene);
    cr_assert(hp_of(scene, "g") == 96 && hp_of(scene, "a") == 99 && hp_of(scene, "b") == 100 &&
              hp_of(scene, "c") == 48);
}

Test(reading, mistakes_name_their_cause)
{
    static const char *const cases[][2] = {
        {"'script': [{'do': 'add', 'var': 'wod', 'team': 'red', 'amount': 1}]",
         "unknown var \"wod\""},
        {"'types': {'a': {'statuses': ['chil']}}", "unknown status \"chil\""},
        {"'script': [{'do': 'remove', 'units': {'tags': ['flier']}}]", "unknown tag \"flier\""},
        {"'types': {'a': {'abilities': ['zap']}}", "unknown ability \"zap\""},
        {"'types': {'a': {'weapon': {'kind': 'fire'}, 'resist': {'fier': 1}}}",
         "unknown damage kind \"fier\""},
        {"'types': {'a': {'on': [{'event': 'spawn', 'steps': [{'do': 'remove', 'units':"
         " '$other'}]}]}}",
         "there is no \"$other\""},
        {"'on': [{'event': 'every', 'interval': 1, 'steps': [{'do': 'remove'}]}]", "units"},
        {"'on': [{'event': 'near', 'by': {}, 'steps': []}]", "within"},
        {"'script': [{'steps': [{'steps': [{'steps': [{'steps': [{'steps': [{'steps': [{'steps':"
         " [{'steps': [{'steps': []}]}]}]}]}]}]}]}]}]",
         "nested too deeply"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char text[512];
        snprintf(text, sizeof text, FIELD "%s}", cases[i][0]);
        expect_mistake(text, cases[i][1]);
    }
}

Test(reading, a_key_that_was_a_parameter_stays_one)
{
    Scene *scene = open_field(
        "'brains': {'shy': {'parameters': {'armor': 0, 'amount': 3}, 'states': {'mend': {'do':"
        " 'heal', 'amount': '$amount'}}}},"
        " 'types': {'a': {'brain': 'shy', 'armor': 9}, 'b': {'base': 'a', 'brain': 'dummy'},"
        " 'c': {'base': 'dummy', 'armor': 9}},"
        " 'units': [{'name': 'u', 'type': 'a', 'team': 'red', 'at': [5, 5]}, {'name': 'u',"
        " 'type': 'b', 'team': 'red', 'at': [15, 5]}, {'name': 'u', 'type': 'c', 'team':"
        " 'red', 'at': [25, 5]}],"
        " 'script': [{'do': 'damage', 'units': 'u', 'amount': 10}]");
    scene_tick(scene);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_HIT), "10 10 1");
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_HEAL), "3");
}

Test(steps, the_place_of_an_other_who_is_nobody_is_the_point)
{
    Scene *scene =
        open_field("'types': {'dog': {'base': 'dummy', 'on': [{'event': 'signal',"
                   "  'steps': [{'do': 'teleport', 'to': '$other'}]}]}},"
                   "'units': [{'name': 'd', 'type': 'dog', 'team': 'blue', 'at': [5, 5]}],"
                   "'script': [{'do': 'signal', 'name': 'whistle', 'units': 'd', 'at': [20, 9]}]");
    scene_tick(scene);
    ASSERT_NEAR(place_of(scene, "d").x, 20, 0.01);
}

Test(steps, an_owner_alone_is_a_seat_of_the_only_team_that_has_any)
{
    Scene *scene = open_field("'vars': {'xp': {'of': 'seat'}}, 'script': ["
                              "  {'do': 'add', 'var': 'xp', 'owner': 2, 'amount': 3},"
                              "  {'do': 'say', 'owner': 2, 'text': 'For your eyes only'}]");
    scene_tick(scene);
    cr_assert(shared_var(scene, "xp", BLUE, 1) == 0 && shared_var(scene, "xp", BLUE, 2) == 3);
    SimEvent said = scene->events.items[scene->events.count - 1];
    cr_assert(said.kind == SIM_EVENT_SAY && said.team == BLUE && said.seat == 2);
    expect_mistake("{'map': {'size': [9, 9]}, 'script': [{'do': 'say', 'owner': 1, 'text': 'x'}],"
                   " 'teams': [{'name': 'a', 'seats': 1}, {'name': 'b', 'seats': 1}]}",
                   "\"team\" is missing");
}

Test(hooks, a_most_in_near_gets_a_warning)
{
    expect_warning(
        open_field("'on': [{'event': 'near', 'by': {'within': 1, 'most': 1}, 'steps': []}]"),
        "has no effect");
}

#define ISLAND "{'map': {'rows': ['..____']}, 'teams': [{'name': 'blue', 'gold': 50}],"
#define LAY_GROUND "{'do': 'set_cell', 'area': [2, 0, 3, 1], 'to': 'floor'}"

Test(steps, units_may_come_later_on_ground_that_a_step_lays)
{
    Scene *scene = scene_open(
        "%s",
        ISLAND "'script': [" LAY_GROUND ","
               "  {'do': 'build', 'name': 't', 'type': 'tower', 'team': 'blue', 'at': [4.5, 0.5]}],"
               "'spawners': [{'name': 'd', 'type': 'dummy', 'team': 'blue', 'count': 1,"
               "  'area': [2, 0, 1, 1]}]}");
    scene_tick(scene);
    cr_assert(place_of(scene, "t").x == 4.5f && (int)place_of(scene, "d").x == 2);
    expect_mistake(ISLAND "'script': [" LAY_GROUND ","
                          "  {'do': 'spawn', 'type': 'dummy', 'team': 'blue', 'at': [5.5, 0.5]}]}",
                   "no ground");
    expect_mistake(ISLAND "'script': [" LAY_GROUND "],"
                          "'units': [{'type': 'dummy', 'team': 'blue', 'at': [3.5, 0.5]}]}",
                   "no ground");
}

Test(filters, a_flier_has_in_view_what_is_behind_a_wall)
{
    Scene *scene = scene_open(
        "%s", "{'map': {'rows': ['..#..']}, 'teams': [{'name': 'blue'}, {'name': 'red'}],"
              "'types': {'bat': {'base': 'dummy', 'moves': 'air'}},"
              "'on': [{'event': 'spawn', 'units': {'team': 'blue'}, 'steps': [{'do': 'damage',"
              "  'amount': 1, 'units': {'side': 'enemy', 'in_view': true}}]}],"
              "'units': [{'type': 'bat', 'team': 'blue', 'at': [0.5, 0.5]},"
              "  {'type': 'dummy', 'team': 'blue', 'at': [1.5, 0.5]},"
              "  {'name': 'v', 'type': 'dummy', 'team': 'red', 'at': [4.5, 0.5]}]}");
    ASSERT_EQ(hp_of(scene, "v"), 99);
}

Test(hooks, a_removal_names_its_rule)
{
    Scene *scene = open_field("'on': [{'event': 'spawn', 'steps': [{'do': 'remove'}]}],"
                              "'units': [{'type': 'dummy', 'team': 'red', 'at': [5, 5]}]");
    SimEvent last = scene->events.items[scene->events.count - 1];
    ASSERT_EQ(last.kind, SIM_EVENT_REMOVE);
    cr_assert_str_eq(sim_defs(scene->world)->language.rules.items[last.rule].name, "on[0]");
}
