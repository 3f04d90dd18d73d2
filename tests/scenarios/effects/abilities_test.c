#include "field.h"

static Scene *open_mages(void)
{
    return open_field(
        "'vars': {'mana': {'of': 'unit', 'max': 100}},"
        " 'statuses': {'stun': {'duration': 1, 'disable': ['move', 'attack', 'cast']}},"
        " 'abilities': {'blast': {'target': 'point', 'range': 6, 'cast_time': 0.5, 'cooldown':"
        " 8, 'cost': {'mana': 30}, 'steps': [{'do': 'damage', 'amount': 40, 'units': {'side':"
        " 'enemy', 'within': 3, 'around': '$point'}}]}},"
        " 'types': {'mage': {'base': 'dummy', 'vars': {'mana': 50},"
        " 'abilities': ['blast']}},"
        " 'units': [{'name': 'm', 'type': 'mage', 'team': 'blue', 'at': [5, 5]}, {'name': 'm',"
        " 'type': 'mage', 'team': 'blue', 'at': [2, 15]}, {'name': 'v', 'type': 'dummy',"
        " 'team': 'red', 'at': [21, 5]}, {'name': 'w', 'type': 'dummy', 'team': 'red', 'at':"
        " [24, 5]}]");
}

Test(abilities, the_caster_walks_into_range_and_pays_when_it_lands)
{
    Scene *scene = open_mages();
    SimCommand blast = cast_of(scene, "blast", vec2(20, 5));
    scene_command(scene, "m", blast);
    RUN_UNTIL(scene, 3, sim_unit_stats(scene->world, 1).casting);
    ASSERT_NEAR(place_of(scene, "m").x, 14, 0.3);
    ASSERT_EQ(unit_var(scene, "m", "mana"), 50);
    save_and_load(scene);
    scene_run(scene, 5);
    cr_assert(EVENTS(scene, CAST) == 1 && hp_of(scene, "v") == 60 && hp_of(scene, "w") == 100);
    expect_refusal(send_to(scene, "m", blast), SIM_REFUSED_NOT_READY);
    scene_run(scene, 4);
    expect_refusal(send_to(scene, "m", blast), SIM_REFUSED_CANNOT_PAY);
}

Test(abilities, a_stun_cancels_a_cast_for_nothing)
{
    Scene *scene = open_mages();
    expect_accepted(send_to(scene, "m", cast_of(scene, "blast", vec2(8, 5))));
    scene_run(scene, 0.2);
    order_plain(scene, "m", SIM_COMMAND_APPLY, 1);
    scene_run(scene, 3);
    cr_assert(EVENTS(scene, CAST) == 0 && unit_var(scene, "m", "mana") == 50);
    ASSERT_EQ(sim_ability_check(scene->world, 1, 0), SIM_ACCEPTED);
}

Test(abilities, a_healer_casts_by_itself_on_the_weakest_who_is_hurt)
{
    Scene *scene = open_field(
        "'abilities': {'mend': {'auto': true, 'range': 4, 'cooldown': 1, 'target': {'side':"
        " 'ally', 'health': {'below': 1}, 'order': 'weakest'}, 'steps': [{'do': 'heal',"
        " 'units': '$other', 'amount': 30}]}},"
        " 'types': {'monk': {'base': 'dummy', 'abilities': ['mend']}},"
        " 'units': [{'name': 'm', 'type': 'monk', 'team': 'blue', 'at': [5, 5]}, {'name': 'a',"
        " 'type': 'dummy', 'team': 'blue', 'at': [7, 5]}, {'name': 'b', 'type': 'dummy',"
        " 'team': 'blue', 'at': [12, 5]}],"
        " 'script': [{'do': 'damage', 'units': 'a', 'amount': 10}, {'do': 'damage', 'units':"
        " 'b', 'amount': 50}]");
    scene_run(scene, 8);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_HEAL), "30 20 10");
}

Test(abilities, a_tower_is_upgraded_in_place)
{
    Scene *scene = open_field(
        "'abilities': {'upgrade': {'cost': 60, 'steps': [{'do': 'morph', 'type': 'keep'}]}},"
        " 'types': {'tower': {'abilities': ['upgrade']}, 'keep': {'base': 'tower',"
        " 'footprint': 3}},"
        " 'units': [{'name': 't', 'type': 'tower', 'team': 'blue', 'at': [5.5, 5.5]}]");
    expect_accepted(send_to(scene, "t", cast_of(scene, "upgrade", vec2(0, 0))));
    cr_assert(scene_unit(scene, "t").type == type_id(scene, "keep") &&
              place_of(scene, "t").x == 5.5f);
    ASSERT_EQ(cell_kind(cells_at(sim_cells(scene->world), 4, 4)), CELL_BUILDING);
    expect_refusal(send_to(scene, "t", cast_of(scene, "upgrade", vec2(0, 0))), SIM_REFUSED_NO_GOLD);
}

Test(weapons, each_takes_its_own_targets_with_its_own_cooldown)
{
    Scene *scene = open_field(
        "'types': {'bird': {'base': 'dummy', 'tags': ['bird']}, 'flak': {'base': 'tower',"
        " 'sight': 9, 'weapon': {'damage': 1, 'splash': 5, 'targets': {'without': ['bird']}},"
        " 'weapons': [{'range': 8, 'damage': 2, 'cooldown': 0.5, 'targets': {'tags':"
        " ['bird']}}]}},"
        " 'units': [{'name': 'f', 'type': 'flak', 'team': 'blue', 'at': [5.5, 5.5]}, {'name':"
        " 'b', 'type': 'bird', 'team': 'red', 'at': [8, 5]}, {'name': 'd', 'type': 'dummy',"
        " 'team': 'red', 'at': [10, 5]}]");
    scene_run(scene, 2.9);
    cr_assert(hp_of(scene, "b") == 88 && hp_of(scene, "d") == 97, "%d %d", hp_of(scene, "b"),
              hp_of(scene, "d"));
}

Test(weapons, one_with_a_least_range_backs_off_when_ordered_to_attack)
{
    Scene *scene = open_field(
        "'types': {'mortar': {'weapon': {'min_range': 4}}},"
        " 'units': [{'name': 'm', 'type': 'mortar', 'team': 'blue', 'at': [10, 10]}, {'name':"
        " 'd', 'type': 'dummy', 'team': 'red', 'at': [12, 10]}]");
    RUN_WHILE(scene, 2, hp_of(scene, "d") == 100);
    order_at(scene, "m", SIM_COMMAND_ATTACK, "d");
    RUN_UNTIL(scene, 3, hp_of(scene, "d") < 100);
    cr_assert_geq(distance_between(scene, "m", "d"), 4);
}

Test(weapons, one_fires_while_its_owner_is_steered)
{
    Scene *scene = open_field(
        "'types': {'hero': {'weapon': {'range': 8, 'cooldown': 0.5, 'while_moving': true}}},"
        " 'units': [{'name': 'h', 'type': 'hero', 'team': 'blue', 'at': [2, 2]}, {'name': 'd',"
        " 'type': 'dummy', 'team': 'red', 'at': [8, 4.5]}],"
        " 'script': [{'do': 'steer', 'units': 'h', 'direction': [1, 0]}]");
    scene_run(scene, 1.9);
    ASSERT_NEAR(place_of(scene, "h").x, 11.5, 0.2);
    ASSERT_EQ(hp_of(scene, "d"), 60);
}

Test(senses, a_guard_sees_only_ahead_and_a_hidden_unit_only_within_its_detection)
{
    Scene *scene = open_field(
        "'statuses': {'cloak': {'tags': ['hidden']}},"
        " 'types': {'eye': {'base': 'archer', 'speed': 0, 'fov': 90, 'detect': 3}},"
        " 'units': [{'name': 'e', 'type': 'eye', 'team': 'red', 'at': [20, 10], 'facing': [1,"
        " 0]}, {'name': 'behind', 'type': 'dummy', 'team': 'blue', 'at': [18, 10]}, {'name':"
        " 'spy', 'type': 'dummy', 'team': 'blue', 'at': [25, 10],"
        " 'statuses': ['cloak']}]");
    RUN_WHILE(scene, 2,
              !scene_unit(scene, "e").target && !sim_team_sees_unit(scene->world, RED, 3));
    order_to(scene, "spy", SIM_COMMAND_MOVE, 22, 10);
    scene_run(scene, 2);
    ASSERT_TARGET(scene, "e", "spy");
}

Test(senses, a_noise_is_investigated_and_the_guard_returns)
{
    Scene *scene = open_field(
        "'brains': {'sentry': {'start': 'post', 'states': {'post': {'do': 'return',"
        " 'transitions': [{'if': {'heard': 'noise'}, 'to': 'look'}]}, 'look': {'do':"
        " 'investigate', 'steps': [{'do': 'say', 'text': 'Who goes there?'}], 'transitions':"
        " [{'if': {'done': true}, 'to': 'post'}]}}}},"
        " 'types': {'sentry': {'brain': 'sentry'}},"
        " 'units': [{'name': 's', 'facing': 90, 'type': 'sentry', 'team': 'red', 'at': [5, 5]}],"
        " 'script': [{'time': 1, 'do': 'signal', 'name': 'noise', 'units': 's', 'at': [15,"
        " 5]}]");
    RUN_UNTIL(scene, 4, place_of(scene, "s").x > 14.4);
    scene_run(scene, 4);
    ASSERT_NEAR(place_of(scene, "s").x, 5, 0.4);
    ASSERT_EQ(EVENTS(scene, SAY), 1);
    ASSERT_NEAR(scene_unit(scene, "s").facing.y, 1, 0.01);
}

Test(tags, a_player_cannot_command_the_uncommandable)
{
    Scene *scene =
        open_field("'types': {'pet': {'base': 'dummy', 'tags': ['uncommandable']}},"
                   " 'units': [{'name': 'p', 'type': 'pet', 'team': 'blue', 'at': [5, 5]}]");
    expect_refusal(send_to(scene, "p", from_blue(SIM_COMMAND_MOVE)), SIM_REFUSED_NO_UNITS);
}
