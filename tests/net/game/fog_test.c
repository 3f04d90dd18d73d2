#include "game.h"

GAME_SUITE(fog);

Test(fog, a_hidden_fight_reaches_nobody_until_it_is_scouted)
{
    game_open("{'fog': true, 'map': {'size': [120, 30]},"
              " 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red', 'seats': 1, 'gold': 0}, "
              "{'name': 'green'}],"
              " 'types': {'prey': {'base': 'soldier', 'hp': 30, 'bounty': 3}},"
              " 'units': [{'name': 'scout', 'type': 'dummy', 'team': 'blue', 'at': [5, 15]},"
              "           {'name': 'reds', 'type': 'soldier', 'team': 'red', 'count': 10, 'area': "
              "[100, 10, 4, 8]},"
              "           {'type': 'prey', 'team': 'green', 'count': 5, 'area': [106, 10, 4, 8]}],"
              " 'script': [{'time': 2, 'do': 'set_cell', 'cell': [97, 14], 'to': 'obstacle'}]}");
    MusterClient *blue = game_join("blue", DREADFUL);
    MusterClient *red = game_join("red", PERFECT);
    for (int step = 0; step < 1200; step++) {
        game_step();
        cr_assert_leq(unit_count(blue), 1);
    }
    cr_assert_eq(team_of(red, 1).gold, 15);
    cr_assert_eq(events_of(blue)->count, 0);
    cr_assert_eq(team_of(blue, 1).gold, -1);
    cr_assert_eq(muster_cells(blue)[14 * 120 + 97], MUSTER_FLOOR);

    order_move(blue, real_unit("scout").id, 110, 15);
    RUN_UNTIL(muster_cells(blue)[14 * 120 + 97] != MUSTER_FLOOR && unit_count(blue) > 1, 40);
}

Test(fog, an_unseen_attacker_has_no_id)
{
    game_open("{'fog': true, 'map': {'size': [40, 10]}, 'teams': [{'name': 'blue', 'seats': 1}, "
              "{'name': 'red'}],"
              " 'types': {'blind': {'base': 'dummy', 'sight': 3},"
              "           'sniper': {'base': 'soldier', 'sight': 20, 'weapon': {'range': 15, "
              "'damage': 40}}},"
              " 'units': [{'type': 'blind', 'team': 'blue', 'at': [5, 5]}, {'type': 'sniper', "
              "'team': 'red', 'at': [17, 5]}]}");
    MusterClient *blue = game_join("blue", PERFECT);
    RUN_UNTIL(count_events(blue, MUSTER_EVENT_DEATH), 10);
    cr_assert_geq(count_events(blue, MUSTER_EVENT_HIT), 2);
    cr_assert_eq(count_events(blue, MUSTER_EVENT_SWING) + count_events(blue, MUSTER_EVENT_SHOT), 0);
    for (uint32_t i = 0; i < events_of(blue)->count; i++) {
        cr_assert_eq(events_of(blue)->items[i].other, 0);
    }
}

Test(fog, what_a_team_sees_matches_the_server_and_allies_share_it)
{
    game_open("{'fog': true, 'map': {'rows': ['..............................', "
              "'..........#...................',"
              "   '..........#...................', '..........#...................', "
              "'..............................']},"
              " 'teams': [{'name': 'blue', 'seats': 1, 'allies': ['green']}, {'name': 'green'}],"
              " 'types': {'eye': {'base': 'dummy', 'sight': 5}},"
              " 'units': [{'name': 'own', 'type': 'eye', 'team': 'blue', 'at': [0.5, 2.5]},"
              "           {'type': 'eye', 'team': 'green', 'at': [28.5, 2.5]}]}");
    MusterClient *blue = game_join("blue", PERFECT);
    RUN_UNTIL(muster_fog(blue)[60] == MUSTER_IN_SIGHT, 2);
    order_move(blue, real_unit("own").id, 8.5f, 2.5f);
    game_run(4);
    const uint8_t *fog = muster_fog(blue);
    for (int cell = 0; cell < 150; cell++) {
        cr_assert_eq(fog[cell] == MUSTER_IN_SIGHT,
                     sim_team_sees_cell(testbed_world(&testbed), 0, cell % 30, cell / 30));
    }
    cr_assert(fog[60] == MUSTER_EXPLORED && fog[72] == MUSTER_UNEXPLORED &&
              fog[88] == MUSTER_IN_SIGHT);
}

Test(fog, spectators_are_refused_with_a_reason)
{
    game_open("{'fog': true, 'map': {'size': [9, 9]}, 'teams': [{'name': 'blue', 'seats': 1}]}");
    MusterClient *client = game_join_as((MusterOptions){.role = MUSTER_SPECTATOR}, PERFECT);
    cr_assert_eq(status_of(client).state, MUSTER_CLOSED);
    cr_assert_str_eq(status_of(client).reason_name, "role_forbidden");
    cr_assert_str_not_empty(status_of(client).reason_text);
}
