/* What a client is told so that it can explain the game: endings, waves, types and restarting. */
#include "game.h"

GAME_SUITE(goals);

static MusterEnding ending_of(const MusterClient *client, uint32_t index)
{
    MusterEnding ending = {.size = sizeof ending};
    cr_assert(muster_ending(client, index, &ending));
    return ending;
}

static const char HEIST[] =
    "{'map': {'size': [60, 10]}, 'fog': %s,"
    " 'teams': [{'name': 'blue', 'seats': 2}, {'name': 'red'}],"
    " 'units': [{'name': 'thief', 'type': 'dummy', 'team': 'blue', 'at': [1, 1]},"
    "           {'name': 'chest', 'type': 'dummy', 'team': 'red', 'at': [50, 2]},"
    "           {'name': 'chest', 'type': 'dummy', 'team': 'red', 'at': [50, 8]}],"
    " 'script': [{'time': 2, 'do': 'damage', 'amount': 999, 'units': {'area': [45, 0, 9, 4]}},"
    "            {'time': 6, 'do': 'damage', 'amount': 999, 'units': 'chest'}],"
    " 'endings': [{'when': 'unit_dies', 'unit': 'chest' %s}, {'when': 'unit_dies', 'unit': "
    "'thief'},"
    "             {'when': 'time_limit', 'time': 60, 'winner': 'red'}]}";

Test(goals, named_units_are_counted_down_also_for_a_late_joiner)
{
    game_open(HEIST, "false", "");
    MusterClient *first = game_join("blue", PERFECT);
    RUN_UNTIL(ending_of(first, 0).left[1] == 2, 1);
    cr_expect_str_eq(ending_of(first, 0).unit, "chest");
    cr_expect(ending_of(first, 0).left[0] < 0 && ending_of(first, 0).left_count == 2);
    cr_expect(!strcmp(ending_of(first, 2).when, "time_limit") && ending_of(first, 2).winner == 1);
    cr_expect_not(muster_ending(first, 3, &(MusterEnding){.size = sizeof(MusterEnding)}));

    RUN_UNTIL(ending_of(first, 0).left[1] == 1, 3);
    MusterClient *second = game_join("blue", PERFECT);
    RUN_UNTIL(ending_of(second, 0).left[1] == 1, 1);
    RUN_UNTIL(match_of(second).phase == MUSTER_OVER, 6);
    cr_expect(ending_of(second, 0).left[1] == 0 && ending_of(second, 1).left[0] == 1);
}

Test(goals, fog_hides_an_enemys_count)
{
    game_open(HEIST, "true", "");
    MusterClient *client = game_join("blue", PERFECT);
    game_run(3);
    cr_expect(ending_of(client, 0).left[1] < 0 && ending_of(client, 1).left[0] == 1);
}

Test(goals, a_described_ending_is_counted_through_fog)
{
    game_open(HEIST, "true", ", 'description': 'Crack the chests'");
    MusterClient *client = game_join("blue", PERFECT);
    RUN_UNTIL(ending_of(client, 0).left[1] == 1, 3);
    cr_expect_str_eq(ending_of(client, 0).description, "Crack the chests");
}

Test(goals, the_next_wave_comes_at_the_tick_that_was_told)
{
    game_open("{'map': {'size': [8, 4]}, 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red'}],"
              " 'waves': [{'time': 2, 'spawners': [{'type': 'creep', 'team': 'red', 'count': 1,"
              "                                     'at': [1.5, 2.5], 'goal': [6.5, 2.5]}]},"
              "           {'delay': 3, 'spawners': [{'type': 'creep', 'team': 'red', 'count': 1,"
              "                                      'at': [1.5, 2.5], 'goal': [6.5, 2.5]}]}]}");
    MusterClient *client = game_join("blue", PERFECT);
    RUN_UNTIL(match_of(client).next_wave == 60, 1);
    RUN_UNTIL(match_of(client).wave == 1, 3);
    cr_expect_eq(match_of(client).next_wave, 0, "it waits for the first to be cleared");
    RUN_UNTIL(match_of(client).next_wave > 0, 5);
    uint32_t told = match_of(client).next_wave, began = 0;
    RUN_UNTIL(count_events(client, MUSTER_EVENT_WAVE) == 2, 4);
    for (uint32_t i = 0; i < events_of(client)->count; i++) {
        const MusterEvent *event = &events_of(client)->items[i];
        began = event->kind == MUSTER_EVENT_WAVE ? event->tick : began;
    }
    cr_expect_eq(began, told);

    MusterRoute route = {.size = sizeof route};
    cr_assert(muster_route(client, 0, &route) && route.start_count == 1);
    cr_expect(route.starts[0] == 1.5f && route.starts[1] == 2.5f && route.points[0] == 6.5f);
}

Test(goals, types_and_abilities_have_what_a_tooltip_needs)
{
    game_open(
        "{'map': {'size': [8, 4]}, 'teams': [{'name': 'blue', 'seats': 1}],"
        " 'abilities': {'nova': {'steps': [{'do': 'heal', 'amount': 1},"
        "                        {'do': 'damage', 'amount': 1, 'units': {'within': 4}}]}},"
        " 'types': {'gun': {'base': 'tower', 'description': 'Loud', 'armor': 3,"
        "                   'weapon': {'damage': 7, 'cooldown': 2}}, 'big': {'base': 'gun'}}}");
    MusterClient *client = game_join("blue", PERFECT);
    MusterType gun = {.size = sizeof gun}, big = gun;
    muster_type(client, type_named(client, "gun"), &gun);
    muster_type(client, type_named(client, "big"), &big);
    cr_expect(gun.damage == 7 && gun.cooldown == 60 && gun.armor == 3 && big.damage == 7);
    cr_expect(strcmp(gun.description, "Loud") == 0 && !*big.description);
    MusterAbility nova = {.size = sizeof nova};
    cr_expect(muster_ability(client, 0, &nova) && nova.area == 4);
}

Test(goals, a_player_restarts_the_match_where_that_is_allowed)
{
    game_config.allow_restart = true;
    game_open(HEIST, "false", "");
    MusterClient *first = game_join("blue", PERFECT), *second = game_join("blue", PERFECT);
    MusterClient *watcher = game_join_as((MusterOptions){.role = MUSTER_SPECTATOR}, PERFECT);
    RUN_UNTIL(ending_of(second, 0).left[1] == 1, 3);
    cr_expect_not(muster_restart(watcher));
    cr_assert(muster_restart(first));
    RUN_UNTIL(ending_of(second, 0).left[1] == 2, 3);
    cr_expect(match_of(second).seat == 2 && match_of(second).tick < 60);
}

Test(goals, by_default_nobody_can_restart)
{
    game_open(HEIST, "false", "");
    MusterClient *client = game_join("blue", PERFECT);
    cr_expect_not(match_of(client).flags & MUSTER_MATCH_RESTARTABLE);
    cr_expect_not(muster_restart(client));
}
