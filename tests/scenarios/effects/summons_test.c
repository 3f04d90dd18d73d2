/* Units that appear in the middle of a game, and those that nobody should send to war. */
#include "field.h"

#define SPLITTER                                                                       \
    "'brains': {'split': {'start': 'walk', 'states': {'walk': {'do': 'route',"         \
    " 'transitions': [{'if': {'time': {'at_least': 5}}, 'to': 'pop'}]}, 'pop': {'do':" \
    " 'summon', 'type': 'creep', 'count': 2, 'transitions': [{'to': 'on'}]},"          \
    " 'on': {'do': 'route'}}}},"                                                       \
    " 'types': {'blob': {'base': 'creep', 'brain': 'split'}},"

Test(summons, they_arrive_about_when_their_parent_does_in_the_open_and_in_a_corridor)
{
    static const char *const maps[] = {
        "'size': [30, 3]", "'rows': ['##############################', "
                           "'..............................', '##############################']"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        Scene *scene = scene_open(
            "{'map': {%s}," SPLITTER "'teams': [{'name': 'blue', 'lives': 10}, {'name': 'red'}],"
            " 'routes': {'road': [[0.5, 1.5], [29.5, 1.5]]},"
            " 'units': [{'type': 'blob', 'team': 'red', 'route': 'road', 'against': 'blue'}]}",
            maps[i]);
        scene_run(scene, 16.5);
        ASSERT_EQ(team_view(scene, BLUE).lives, 7);
    }
}

Test(summons, one_spawned_beside_a_route_carries_on_from_the_nearest_leg)
{
    Scene *scene = open_field(
        "'routes': {'road': [[0.5, 1.5], [13.5, 1.5], [13.5, 4.5], [0.5, 4.5]]},"
        " 'script': [{'do': 'spawn', 'type': 'creep', 'team': 'red', 'route': 'road', 'at':"
        " [6.5, 6]}]");
    scene_run(scene, 3.5);
    ASSERT_EQ(EVENTS(scene, GOAL), 1);
}

Test(summons, a_building_is_refused_as_a_players_would_be)
{
    Scene *scene = scene_open(
        "{'map': {'rows': ['#########', '.........', '#########']},"
        " 'teams': [{'name': 'blue', 'lives': 3}, {'name': 'red'}],"
        " 'types': {'peon': {'brain': {'states': {'s': {'do': 'summon', 'type': 'tower',"
        " 'count': 8, 'radius': 3}}}}},"
        " 'units': [{'name': 'p', 'type': 'peon', 'team': 'blue', 'at': [5.5, 1.5]}],"
        " 'spawners': [{'type': 'creep', 'team': 'red', 'at': [0.5, 1.5], 'goal': [8.5, 1.5],"
        " 'start': 1, 'count': 1}]}");
    scene_run(scene, 0.5);
    ASSERT_EQ(team_view(scene, BLUE).alive, 1);
}

Test(summons, a_wave_lasts_until_they_are_gone_but_not_for_dropped_gems)
{
    Scene *scene = open_field(
        "'types': {'gem': {'base': 'dummy', 'tags': ['untargetable', 'ghost']}, 'blob':"
        " {'base': 'creep', 'on': [{'event': 'death', 'steps': [{'do': 'spawn', 'type':"
        " 'gem'}, {'delay': 2, 'do': 'spawn', 'type': 'creep', 'count': 2, 'radius': 1}]}]}},"
        " 'waves': [{'reward': 10, 'spawners': [{'type': 'blob', 'name': 'b', 'team': 'red',"
        " 'at': [0.5, 1.5], 'goal': [20.5, 1.5], 'count': 1}]}],"
        " 'script': [{'time': 3, 'do': 'damage', 'units': 'b', 'amount': 1000}],"
        " 'endings': [{'when': 'waves_survived'}]");
    cr_assert_eq(run_to_the_end(scene, 15).winners, sim_team_bit(BLUE));
    cr_assert(EVENTS(scene, GOAL) == 2 && team_view(scene, BLUE).gold == 110);
}

Test(sides, a_defeated_team_does_not_win_through_a_friend_of_both)
{
    Scene *scene = scene_open(
        "{'map': {'size': [20, 5]},"
        " 'teams': [{'name': 'blue'}, {'name': 'red'}, {'name': 'gaia', 'allies': ['blue',"
        " 'red']}],"
        " 'units': [{'name': 'b', 'type': 'dummy', 'team': 'blue', 'at': [1, 1]}, {'name':"
        " 'r', 'type': 'dummy', 'team': 'red', 'at': [18, 1]}, {'name': 'g', 'type': 'dummy',"
        " 'team': 'gaia', 'at': [9, 1]}],"
        " 'script': [{'do': 'damage', 'units': 'b', 'amount': 1000}],"
        " 'endings': [{'when': 'last_team_standing'}]}");
    cr_assert_eq(run_to_the_end(scene, 1).winners, sim_team_bit(RED) | sim_team_bit(GREEN));
}

Test(orders, a_lane_minion_obeys_a_move_and_then_fights_on)
{
    Scene *scene = open_field(
        "'routes': {'lane': [[0.5, 4.5], [29.5, 4.5]]},"
        " 'brains': {'minion': {'any': [{'if': {'target': true}, 'to': 'fight'}, {'to':"
        " 'walk'}], 'states': {'walk': {'do': 'route'}, 'fight': {'do': 'attack'}}}},"
        " 'types': {'minion': {'base': 'soldier', 'brain': 'minion', 'sight': 5}},"
        " 'units': [{'name': 'm', 'type': 'minion', 'team': 'blue', 'route': 'lane'}, {'name':"
        " 'd', 'type': 'dummy', 'team': 'red', 'at': [15, 6]}],"
        " 'script': [{'time': 0.5, 'do': 'move', 'units': 'm', 'to': [1, 1]}]");
    RUN_UNTIL(scene, 2, place_of(scene, "m").y < 1.6);
    RUN_UNTIL(scene, 6, hp_of(scene, "d") < 100);
}

Test(orders, a_commander_leaves_alone_what_fights_only_when_ordered)
{
    Scene *scene = scene_open(
        "{'map': {'size': [60, 9]},"
        " 'teams': [{'name': 'blue'}, {'name': 'red', 'commander': {'attack_size': 1}}],"
        " 'types': {'serf': {'base': 'soldier', 'brain': {'fights': 'when_ordered', 'states':"
        " {'o': {'do': 'attack'}}}}},"
        " 'units': [{'name': 'd', 'type': 'dummy', 'team': 'blue', 'at': [2, 4]}, {'name':"
        " 'w', 'type': 'serf', 'team': 'red', 'at': [55, 4]}]}");
    RUN_WHILE(scene, 8, place_of(scene, "w").x == 55);
}

Test(orders, check_warns_of_a_building_whose_sale_loses_the_match)
{
    expect_warning(
        open_field(
            "'units': [{'name': 'nexus', 'type': 'barracks', 'team': 'blue', 'at': [3.5, 4.5]}],"
            " 'endings': [{'when': 'unit_dies', 'unit': 'nexus'}]"),
        "can sell");
}
