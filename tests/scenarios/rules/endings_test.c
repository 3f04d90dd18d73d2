#include "support/player.h"

#define MAP "'map': {'size': [30, 9]}, 'routes': {'road': [[0.5, 2.5], [2.5, 2.5]]}, "
#define TWO_TEAMS "'teams': [{'name': 'blue', 'seats': 1, 'lives': 2}, {'name': 'red'}], "
#define KINGS                                                                  \
    "'units': [{'name': 'b', 'type': 'dummy', 'team': 'blue', 'at': [10, 5]}," \
    "{'name': 'r', 'type': 'dummy', 'team': 'red', 'at': [20, 5], 'count': 2}"
#define KILL(name, time) "{'time': " #time ", 'do': 'damage', 'units': '" name "', 'amount': 100}"
#define CREEPS "'type': 'creep', 'team': 'red', 'route': 'road', 'against': 'blue'"

static void expect_result(Scene *scene, const char *reason, SimTeamMask winners, uint32_t tick)
{
    SimResult result = run_to_the_end(scene, 30);
    cr_assert_str_eq(result.reason, reason);
    cr_assert_eq(result.winners, winners, "the winners are %x", result.winners);
    cr_assert(!tick || result.tick == tick, "it ended at tick %u", result.tick);
    save_and_load(scene);
    scene_run(scene, 3);
    cr_assert_eq(sim_result(scene->world).tick, result.tick);
    cr_assert_eq(scene_count_events(scene, SIM_EVENT_RESULT, 0), 1);
}

Test(endings, none_happens_unless_the_scenario_states_it)
{
    Scene *scene = scene_open("{" MAP TWO_TEAMS KINGS "], 'script': [" KILL("r", 1) "]}");
    scene_run(scene, 5);
    cr_assert_eq(team_view(scene, RED).alive, 0);
    cr_assert_not(sim_result(scene->world).over);
}

Test(endings, a_team_with_no_lives_loses_and_everything_stops)
{
    Scene *scene =
        scene_open("{" MAP TWO_TEAMS KINGS "], 'spawners': [{" CREEPS ", 'interval': 0.4}],"
                   "'script': [" KILL("b", 3) "]}");
    expect_result(scene, "lives", sim_team_bit(RED), 0);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_LIVES), "1 0");
    cr_assert(team_view(scene, BLUE).defeated);
    cr_assert_eq(team_view(scene, RED).alive, 2);
    expect_refusal(send_to(scene, "b", from_blue(SIM_COMMAND_HOLD)), SIM_REFUSED_MATCH_OVER);
    set_seat(scene, BLUE, 1, true);
}

Test(endings, the_last_team_standing_wins_and_two_that_fall_together_draw)
{
#define LAST_TEAM "'endings': [{'when': 'last_team_standing'}], "
    expect_result(scene_open("{" MAP TWO_TEAMS LAST_TEAM KINGS "], 'script': [" KILL("r", 1) "]}"),
                  "last_team_standing", sim_team_bit(BLUE), 30);
    expect_result(scene_open("{" MAP TWO_TEAMS LAST_TEAM KINGS
                             "], 'script': [" KILL("r", 1) "," KILL("b", 1) "]}"),
                  "last_team_standing", 0, 30);
}

Test(endings, a_team_with_units_to_come_still_stands)
{
    expect_result(
        scene_open("{" MAP TWO_TEAMS LAST_TEAM KINGS "], 'spawners': [{'name': 'r',"
                   "'type': 'dummy', 'team': 'red', 'at': [5, 5], 'start': 2, 'count': 1}],"
                   "'script': [" KILL("r", 1) "," KILL("r", 3) "," KILL(
                       "r", 5) ","
                               "{'time': 4, 'do': 'spawn', 'name': 'r', 'type': 'dummy', 'team': "
                               "'red', 'at': [5, 5]}]}"),
        "last_team_standing", sim_team_bit(BLUE), 150);
}

Test(endings, others_play_on_after_a_defeat_and_allies_share_the_win)
{
    Scene *scene = scene_open("{" MAP "'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red'},"
                              "{'name': 'green', 'allies': ['blue']}], " LAST_TEAM KINGS ","
                              "{'type': 'dummy', 'team': 'green', 'at': [5, 5]}], 'script': [" KILL(
                                  "b", 1) "," KILL("r", 2) "]}");
    scene_run(scene, 1.5);
    expect_refusal(send_command(scene, from_blue(SIM_COMMAND_HOLD)), SIM_REFUSED_MATCH_OVER);
    expect_result(scene, "last_team_standing", sim_team_bit(BLUE) | sim_team_bit(GREEN), 60);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_DEFEAT), "30 60");
}

Test(endings, an_ally_run_by_the_server_does_not_save_players_who_have_no_lives)
{
    expect_result(scene_open("{" MAP
                             "'teams': [{'name': 'blue', 'seats': 1, 'lives': 1}, {'name': 'red'},"
                             "{'name': 'green', 'allies': ['blue']}], 'spawners': [{" CREEPS "}]}"),
                  "lives", sim_team_bit(RED), 0);
}

Test(endings, surviving_the_waves_wins_unless_the_last_creep_takes_the_last_life)
{
#define WAVE "{'delay': 1, 'spawners': [{" CREEPS ", 'count': 1}]}"
#define SURVIVE "'endings': [{'when': 'waves_survived'}], "
    expect_result(scene_open("{" MAP TWO_TEAMS SURVIVE "'waves': [" WAVE "]}"), "waves_survived",
                  sim_team_bit(BLUE), 0);
    expect_result(scene_open("{" MAP TWO_TEAMS SURVIVE "'waves': [" WAVE "," WAVE "]}"), "lives",
                  sim_team_bit(RED), 0);
}

Test(endings, the_death_of_the_last_unit_of_a_name_defeats_its_team)
{
    Scene *scene = scene_open(
        "{" MAP TWO_TEAMS KINGS ", {'type': 'dummy', 'team': 'red', 'at': [5, 5]}],"
        "'endings': [{'when': 'unit_dies', 'unit': 'r'}], 'script': [" KILL("r", 2) "]}");
    SimCommand kill = sim_command(SIM_COMMAND_DAMAGE);
    kill.value = 100;
    expect_accepted(send_to(scene, "r", kill));
    expect_result(scene, "unit_dies", sim_team_bit(BLUE), 60);
}

Test(endings, a_death_can_name_its_winner)
{
    expect_result(scene_open("{" MAP TWO_TEAMS KINGS "], 'script': [" KILL(
                      "r", 1) "],"
                              "'endings': [{'when': 'unit_dies', 'unit': 'r', 'winner': 'red'}]}"),
                  "unit_dies", sim_team_bit(RED), 30);
}

Test(endings, time_runs_out_on_a_winner_or_a_draw)
{
    expect_result(scene_open("{" MAP TWO_TEAMS
                             "'endings': [{'when': 'time_limit', 'time': 2, 'winner': 'red'}]}"),
                  "time_limit", sim_team_bit(RED), 60);
    expect_result(scene_open("{" MAP TWO_TEAMS "'endings': [{'when': 'time_limit', 'time': 2}]}"),
                  "time_limit", 0, 60);
}

Test(endings, a_step_ends_the_match)
{
    expect_result(scene_open("{" MAP TWO_TEAMS
                             "'script': [{'time': 1, 'do': 'end', 'winner': 'blue'},"
                             "{'time': 1, 'do': 'end', 'winner': 'red'}]}"),
                  "ended", sim_team_bit(BLUE), 30);
}
