#include "support/player.h"

#define TYPES                                                                                     \
    "'types': {'soldier': {'cost': 10, 'train_time': 2}, 'archer': {'cost': 25, 'train_time': 1," \
    "'squad': 9}, 'barracks': {'cost': 200, 'trains': ['soldier', 'archer']}}, "

static Scene *open_camp(const char *team_keys)
{
    return scene_open("{'map': {'size': [60, 30]}, " TYPES
                      "'teams': [{'name': 'blue', 'seats': 1, %s}],"
                      "'units': [{'name': 'a', 'type': 'barracks', 'team': 'blue', 'owner': 1, "
                      "'at': [10.5, 5.5]},"
                      "{'name': 'b', 'type': 'barracks', 'team': 'blue', 'at': [10.5, 25.5]}]}",
                      team_keys);
}

static SimCommand train(const Scene *scene, const char *type, int count)
{
    SimCommand command = from_blue(SIM_COMMAND_TRAIN);
    command.type = type_id(scene, type);
    command.value = count;
    return command;
}

static SimTrainingView queue_of(const Scene *scene, uint32_t index)
{
    SimTrainingView view;
    cr_assert_lt(index, sim_trainer_count(scene->world));
    sim_trainer_view(scene->world, index, &view);
    return view;
}

Test(training, is_paid_at_once_and_done_one_after_another)
{
    Scene *scene = open_camp("'gold': 100");
    expect_accepted(send_to(scene, "a", train(scene, "soldier", 2)));
    cr_assert_eq(team_view(scene, BLUE).gold, 80);
    cr_assert(queue_of(scene, 0).count == 2 && queue_of(scene, 0).started == 1);
    scene_run(scene, 3);
    save_and_load(scene);
    scene_run(scene, 3);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_SPAWN), "0 0 61 121");
    SimUnitView units[4];
    scene_units(scene, NULL, units, 4);
    cr_assert_eq(units[3].owner, 1);
    cr_assert_lt(vec2_distance(units[3].position, units[0].position), 4);
}

Test(training, a_squad_goes_to_the_rally_point)
{
    Scene *scene = open_camp("'gold': 100");
    SimCommand rally = from_blue(SIM_COMMAND_RALLY);
    rally.point = vec2(40, 15);
    expect_accepted(send_to(scene, "a", rally));
    expect_accepted(send_to(scene, "a", train(scene, "archer", 0)));
    scene_run(scene, 12);
    SimUnitView units[11];
    cr_assert_eq(scene_units(scene, NULL, units, 11), 11);
    for (int i = 2; i < 11; i++) {
        cr_assert_lt(vec2_distance(units[i].position, rally.point), 3);
    }
}

Test(training, an_order_to_several_buildings_goes_to_the_least_busy)
{
    Scene *scene = open_camp("'gold': 100");
    expect_accepted(send_to(scene, "a", train(scene, "soldier", 3)));
    SimCommand command = train(scene, "soldier", 5);
    command.units = (SimUnitId[]){scene_unit(scene, "a").id, scene_unit(scene, "b").id};
    command.unit_count = 2;
    expect_accepted(send_command(scene, command));
    cr_assert(queue_of(scene, 0).count == 4 && queue_of(scene, 1).count == 4);
}

Test(training, is_refused_with_a_reason)
{
    Scene *scene = open_camp("'gold': 114, 'max_units': 18");
    expect_refusal(send_to(scene, "a", train(scene, "hero", 1)), SIM_REFUSED_UNABLE);
    expect_accepted(send_to(scene, "a", train(scene, "soldier", INT32_MAX)));
    expect_refusal(send_to(scene, "a", train(scene, "soldier", 1)), SIM_REFUSED_QUEUE_FULL);
    expect_refusal(send_to(scene, "b", train(scene, "archer", 1)), SIM_REFUSED_UNIT_LIMIT);
    expect_accepted(send_to(scene, "b", train(scene, "soldier", 3)));
    expect_refusal(send_to(scene, "b", train(scene, "soldier", 1)), SIM_REFUSED_NO_GOLD);
    cr_assert_eq(team_view(scene, BLUE).gold, 4);
}

Test(training, cancelling_and_selling_give_the_gold_back_but_destruction_does_not)
{
    Scene *scene = open_camp("'gold': 100");
    SimCommand cancel = from_blue(SIM_COMMAND_CANCEL), kill = sim_command(SIM_COMMAND_DAMAGE);
    expect_refusal(send_to(scene, "a", cancel), SIM_REFUSED_UNABLE);
    expect_accepted(send_to(scene, "a", train(scene, "soldier", 1)));
    expect_accepted(send_to(scene, "a", train(scene, "archer", 1)));
    expect_accepted(send_to(scene, "b", train(scene, "archer", 1)));
    expect_accepted(send_to(scene, "a", cancel));
    expect_accepted(sell_at(scene, 10.5f, 5.5f));
    kill.value = 1000000;
    expect_accepted(send_to(scene, "b", kill));
    scene_run(scene, 3);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_GOLD), "90 65 40 65 175");
    cr_assert_eq(count_of(scene, NULL), 0);
    cr_assert_eq(sim_trainer_count(scene->world), 0);
}

Test(income, comes_each_second_from_the_team_and_its_living_units)
{
    Scene *scene =
        scene_open("{'map': {'size': [9, 9]}, 'teams': [{'name': 'blue', 'income': 1}],"
                   "'types': {'mine': {'base': 'tower', 'income': 10}},"
                   "'units': [{'name': 'mine', 'type': 'mine', 'team': 'blue', 'at': [4, 4]}],"
                   "'script': [{'time': 2.5, 'do': 'damage', 'units': 'mine', 'amount': 9999}]}");
    scene_run(scene, 1.5);
    save_and_load(scene);
    scene_run(scene, 1.5);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_GOLD), "11 22 23");
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_GOLD), "30 60 90");
}

static Scene *open_war(const char *commander, bool fog)
{
    return scene_open("{'map': {'size': [120, 20]}, 'fog': %s, " TYPES
                      "'teams': [{'name': 'blue', 'seats': 2,"
                      "'income': 5, 'commander': %s}, {'name': 'red'}], 'units': ["
                      "{'type': 'barracks', 'team': 'blue', 'at': [4.5, 10.5]},"
                      "{'name': 'prey', 'type': 'dummy', 'team': 'red', 'at': [110, 4]}],"
                      "'endings': [{'when': 'last_team_standing'}]}",
                      fog ? "true" : "false", commander);
}

static float front_line(const Scene *scene)
{
    SimUnitView units[100];
    float front = 0;
    for (size_t i = scene_units(scene, NULL, units, 100); i-- > 0;) {
        front = units[i].team == BLUE ? float_max(front, units[i].position.x) : front;
    }
    return front;
}

Test(commander, gathers_its_recruits_and_then_attacks_even_under_fog)
{
    for (int fog = 0; fog <= 1; fog++) {
        Scene *scene = open_war("{'trains': ['soldier'], 'attack_size': 5}", fog);
        while (team_view(scene, BLUE).alive < 1 + 5 && sim_tick(scene->world) < 900) {
            scene_tick(scene);
        }
        cr_assert_lt(front_line(scene), 12);
        cr_assert_eq(run_to_the_end(scene, 60).winners, sim_team_bit(BLUE));
    }
}

Test(commander, only_defends_before_its_first_attack)
{
    Scene *scene = open_war("{'trains': ['soldier'], 'attack_size': 1, 'first_attack': 60}", false);
    scene_run(scene, 20);
    cr_assert_lt(front_line(scene), 12);
    SimCommand raid = sim_command(SIM_COMMAND_SPAWN);
    raid.type = type_id(scene, "dummy");
    raid.subject_team = RED;
    raid.point = vec2(26, 10);
    raid.value = 1;
    expect_accepted(send_command(scene, raid));
    scene_run(scene, 15);
    cr_assert_eq(team_view(scene, RED).losses, 1);
    cr_assert_eq(count_of(scene, "prey"), 1);
}

Test(commander, marches_on_the_unit_that_ends_the_match_rather_than_the_nearest)
{
    Scene *scene = scene_open(
        "{'map': {'size': [100, 60]}, 'teams': [{'name': 'blue', 'commander': true}, {'name': "
        "'red'}],"
        "'units': [{'type': 'soldier', 'team': 'blue', 'count': 5, 'area': [0, 0, 4, 4]},"
        "{'name': 'decoy', 'type': 'dummy', 'team': 'red', 'at': [2, 40]},"
        "{'name': 'king', 'type': 'dummy', 'team': 'red', 'at': [90, 2]}],"
        "'endings': [{'when': 'unit_dies', 'unit': 'king'}]}");
    run_to_the_end(scene, 30);
    cr_assert_eq(scene_unit(scene, "decoy").hp, 100);
}

Test(commander, plays_only_while_every_seat_is_empty)
{
    Scene *scene = open_war("true", false);
    set_seat(scene, BLUE, 1, true);
    set_seat(scene, BLUE, 2, true);
    set_seat(scene, BLUE, 1, false);
    save_and_load(scene);
    cr_assert(sim_seat_is_taken(scene->world, BLUE, 2) &&
              !sim_seat_is_taken(scene->world, BLUE, 1));
    scene_run(scene, 20);
    cr_assert(team_view(scene, BLUE).alive == 1 && team_view(scene, BLUE).gold == 100);
    set_seat(scene, BLUE, 2, false);
    scene_run(scene, 5);
    cr_assert_gt(team_view(scene, BLUE).alive, 1);
}

Test(autoplay, steps_in_for_the_owner_of_a_hero)
{
    Scene *scene = scene_open("{'map': {'size': [30, 9]}, 'types': {'hero': {'brain': 'autoplay'}},"
                              "'teams': [{'name': 'blue', 'seats': 2}, {'name': 'red'}], 'units': ["
                              "{'type': 'hero', 'team': 'blue', 'owner': 2, 'at': [2, 4]},"
                              "{'name': 'prey', 'type': 'dummy', 'team': 'red', 'at': [8, 4]}]}");
    set_seat(scene, BLUE, 2, true);
    set_seat(scene, BLUE, 1, true);
    scene_run(scene, 5);
    cr_assert_eq(scene_unit(scene, "prey").hp, 100);
    set_seat(scene, BLUE, 2, false);
    scene_run(scene, 3);
    cr_assert_lt(scene_unit(scene, "prey").hp, 100);
}

Test(training, summons_stop_at_the_unit_limit_too)
{
    Scene *scene = scene_open(
        "{'map':{'size':[20,20]},'teams':[{'name':'blue','max_units':5}],"
        "'types':{'witch':{'brain':{'states':{'call':{'do':'summon','type':'dummy','count':3,"
        "'transitions':[{'if':{'done':true},'to':'call'}]}}}}},"
        "'units':[{'type':'witch','team':'blue','at':[10,10]}]}");
    scene_run(scene, 1);
    cr_assert_eq(scene_units(scene, NULL, NULL, 0), 5);
}
