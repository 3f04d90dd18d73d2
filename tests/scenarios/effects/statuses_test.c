#include "field.h"

Test(statuses, poison_stacks_to_its_limit_keeps_its_beat_and_pays_a_dead_poisoner)
{
    Scene *scene = open_field(
        "'statuses': {'poison': {'duration': 4, 'stacks': 3, 'on': [{'event': 'every',"
        " 'interval': 1, 'steps': [{'do': 'damage', 'amount': 4, 'kind': 'poison'}]}]}},"
        " 'types': {'adder': {'base': 'archer', 'corpse_time': 0, 'weapon': {'damage': 0,"
        " 'cooldown': 0.2},"
        " 'on': [{'event': 'strike', 'steps': [{'do': 'apply', 'status': 'poison', 'units':"
        " '$other'}]}]}, 'dummy': {'hp': 40, 'armor': 9, 'bounty': 7}},"
        " 'units': [{'name': 'a', 'type': 'adder', 'team': 'blue', 'at': [5, 5]}, {'name':"
        " 'v', 'type': 'dummy', 'team': 'red', 'at': [9, 5]}],"
        " 'script': [{'time': 0.9, 'do': 'damage', 'units': 'a', 'amount': 100}]");
    scene_run(scene, 0.95);
    ASSERT_EQ(stacks_on(scene, "v", "poison"), 3);
    ASSERT_EQ(hp_of(scene, "v"), 40);
    scene_run(scene, 1.2);
    ASSERT_EQ(hp_of(scene, "v"), 16);
    save_and_load(scene);
    scene_run(scene, 2);
    ASSERT_EQ(team_view(scene, BLUE).gold, 107);
}

Test(statuses, a_stun_keeps_orders_and_the_speed_returns_exactly)
{
    Scene *scene = open_field(
        "'statuses': {'stun': {'duration': 1, 'disable': ['move', 'attack', 'cast']}},"
        " 'units': [{'name': 'u', 'type': 'soldier', 'team': 'blue', 'at': [5, 5]}],"
        " 'script': [{'do': 'move', 'units': 'u', 'to': [25, 5]}, {'time': 1, 'do': 'apply',"
        " 'units': 'u', 'status': 'stun'}]");
    float speed = sim_unit_stats(scene->world, 1).speed;
    scene_run(scene, 1.1);
    float x = place_of(scene, "u").x;
    RUN_WHILE(scene, 0.8, place_of(scene, "u").x == x);
    scene_run(scene, 4);
    ASSERT_NEAR(place_of(scene, "u").x, 25, 0.6);
    ASSERT_EQ(sim_unit_stats(scene->world, 1).speed, speed);
}

Test(statuses, a_change_of_hp_keeps_the_share_and_expiry_has_a_hook)
{
    Scene *scene = open_field(
        "'statuses': {'big': {'duration': 1, 'modify': {'hp': {'plus': 50, 'times': 2}},"
        " 'on': [{'event': 'expire', 'steps': [{'do': 'gold', 'amount': 1}]}]}},"
        " 'units': [{'name': 'u', 'type': 'dummy', 'team': 'blue', 'at': [5, 5]}],"
        " 'script': [{'do': 'damage', 'units': 'u', 'amount': 50}, {'do': 'apply', 'units':"
        " 'u', 'status': 'big'}]");
    scene_run(scene, 0.5);
    ASSERT_EQ(hp_of(scene, "u"), 150);
    scene_run(scene, 1);
    ASSERT_EQ(hp_of(scene, "u"), 50);
    ASSERT_EQ(team_view(scene, BLUE).gold, 101);
}

Test(statuses, one_on_a_team_holds_for_present_and_future_units_that_it_affects)
{
    Scene *scene = open_field(
        "'statuses': {'sharp': {'affects': {'tags': ['melee']}, 'modify': {'damage': {'plus':"
        " 2}}}},"
        " 'types': {'pike': {'base': 'soldier', 'tags': ['melee']}},"
        " 'units': [{'name': 'old', 'type': 'pike', 'team': 'blue', 'at': [5, 5]}, {'name':"
        " 'bow', 'type': 'archer', 'team': 'blue', 'at': [5, 9]}, {'name': 'foe', 'type':"
        " 'pike', 'team': 'red', 'at': [55, 5]}],"
        " 'script': [{'do': 'apply', 'team': 'blue', 'status': 'sharp'}, {'time': 1, 'do':"
        " 'spawn', 'name': 'new', 'type': 'pike', 'team': 'blue', 'at': [2, 2]}, {'time': 2,"
        " 'do': 'clear', 'team': 'blue', 'status': 'sharp'}]");
    scene_run(scene, 1.5);
    cr_assert(stacks_on(scene, "old", "sharp") && stacks_on(scene, "new", "sharp"));
    cr_assert(!stacks_on(scene, "bow", "sharp") && !stacks_on(scene, "foe", "sharp"));
    ASSERT_EQ(sim_unit_stats(scene->world, 1).weapon.damage, 12);
    scene_run(scene, 1);
    ASSERT_EQ(sim_unit_stats(scene->world, 1).weapon.damage, 10);
}

Test(statuses, armour_comes_before_resistance_and_a_hit_does_at_least_one)
{
    Scene *scene = open_field(
        "'types': {'golem': {'base': 'dummy', 'armor': 4, 'resist': {'physical': 0.5, 'fire':"
        " 0.25, 'holy': 1}}},"
        " 'units': [{'name': 'g', 'type': 'golem', 'team': 'red', 'at': [5, 5]}],"
        " 'script': [{'do': 'damage', 'units': 'g', 'amount': 10}, {'do': 'damage', 'units':"
        " 'g', 'amount': 2}, {'do': 'damage', 'units': 'g', 'amount': 10, 'kind': 'fire'},"
        " {'do': 'damage', 'units': 'g', 'amount': 10, 'kind': 'holy'}, {'do': 'damage',"
        " 'units': 'g', 'amount': 404}]");
    scene_tick(scene);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_HIT), "3 1 8 0 200");
}

Test(vars, they_grow_stay_in_bounds_and_feed_amounts)
{
    Scene *scene = open_field(
        "'vars': {'mana': {'of': 'unit', 'max': 12, 'rate': 2.5}, 'score': {'of': 'match'},"
        " 'xp': {'of': 'seat'}},"
        " 'types': {'mage': {'base': 'dummy', 'vars': {'mana': 3},"
        " 'on': [{'event': 'every', 'interval': 2, 'steps': [{'do': 'set', 'var': 'score',"
        " 'amount': {'var': 'mana', 'times': 5, 'plus': 10}}]}]}},"
        " 'units': [{'name': 'm', 'type': 'mage', 'team': 'blue', 'at': [5, 5]}, {'name': 'd',"
        " 'type': 'dummy', 'team': 'blue', 'at': [9, 5]}],"
        " 'script': [{'do': 'add', 'var': 'xp', 'team': 'blue', 'owner': 2, 'amount': 4},"
        " {'do': 'add', 'var': 'mana', 'units': 'd', 'amount': 4}]");
    scene_run(scene, 2);
    ASSERT_EQ(shared_var(scene, "score", 0, 0), 50);
    ASSERT_EQ(unit_var(scene, "d", "mana"), 0);
    cr_assert(shared_var(scene, "xp", BLUE, 2) == 4 && shared_var(scene, "xp", BLUE, 1) == 0);
    scene_run(scene, 5);
    ASSERT_EQ(unit_var(scene, "m", "mana"), 12);
}

Test(vars, a_price_in_several_is_paid_whole_or_not_at_all)
{
    Scene *scene = open_field("'vars': {'wood': {'of': 'team', 'start': 30}},"
                              " 'types': {'tower': {'cost': {'gold': 10, 'wood': 20}}}");
    expect_accepted(build(scene, "tower", 5.5f, 5.5f));
    expect_refusal(build(scene, "tower", 7.5f, 5.5f), SIM_REFUSED_CANNOT_PAY);
    ASSERT_EQ(team_view(scene, BLUE).gold, 90);
    expect_accepted(sell_at(scene, 5.5f, 5.5f));
    cr_assert(team_view(scene, BLUE).gold == 95 && shared_var(scene, "wood", BLUE, 0) == 20);
}

Test(statuses, a_change_of_hp_that_comes_and_goes_heals_nobody)
{
    Scene *scene = open_field(
        "'statuses': {'frail': {'duration': 0.2, 'modify': {'hp': {'times': 0.33}}},"
        "  'stout': {'duration': 0.2, 'modify': {'hp': {'times': 1.33}}}},"
        "'on': [{'event': 'every', 'interval': 0.5, 'steps': [{'do': 'apply', 'status': 'frail',"
        "  'units': 'a'}, {'do': 'apply', 'status': 'stout', 'units': 'b'}]}],"
        "'units': [{'name': 'a', 'type': 'dummy', 'team': 'red', 'at': [5, 5]},"
        "  {'name': 'b', 'type': 'dummy', 'team': 'red', 'at': [9, 5]}],"
        "'script': [{'do': 'damage', 'units': {'team': 'red'}, 'amount': 63}]");
    scene_run(scene, 5.9);
    ASSERT_NEAR(hp_of(scene, "a"), 37, 1);
    ASSERT_EQ(hp_of(scene, "b"), 37);
}

Test(statuses, what_one_with_no_applier_does_to_others_is_its_bearers_doing)
{
    Scene *scene =
        open_field("'statuses': {'ablaze': {'on': [{'event': 'every', 'interval': 1,"
                   "  'steps': [{'do': 'damage', 'amount': 60, 'units': {'within': 3}}]}]}},"
                   "'types': {'imp': {'base': 'dummy', 'statuses': ['ablaze'],"
                   "    'on': [{'event': 'kill', 'steps': [{'do': 'say', 'text': 'Ha'}]}]},"
                   "  'sheep': {'base': 'dummy', 'hp': 50, 'bounty': 7}},"
                   "'units': [{'type': 'imp', 'team': 'blue', 'at': [5, 5]},"
                   "  {'type': 'sheep', 'team': 'red', 'at': [7, 5]}]");
    scene_run(scene, 3);
    ASSERT_EQ(team_view(scene, BLUE).gold, 107);
    ASSERT_EQ(EVENTS(scene, DEATH), 2);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_SAY), "30");
}

Test(damage, a_half_is_rounded_up_whatever_the_decimals)
{
    Scene *scene =
        open_field("'types': {'golem': {'base': 'dummy', 'resist': {'fire': 0.3, 'ice': 0.1}}},"
                   "'units': [{'name': 'g', 'type': 'golem', 'team': 'red', 'at': [5, 5]}],"
                   "'script': [{'do': 'damage', 'units': 'g', 'kind': 'fire', 'amount': 5},"
                   "  {'do': 'damage', 'units': 'g', 'kind': 'ice', 'amount': 5},"
                   "  {'do': 'damage', 'units': 'g', 'kind': 'fire', 'amount': 45},"
                   "  {'do': 'damage', 'units': 'g', 'amount': {'var': 'gold', 'of': 'blue', "
                   "'times': 0.145}}]");
    scene_tick(scene);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_HIT), "4 5 32 15");
}
