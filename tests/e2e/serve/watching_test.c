#include "harness.h"

#include <math.h>
#include <unistd.h>

SERVE_SUITE(watching);

static bool speed_is(const MusterClient *client, float speed)
{
    return fabsf(speed_of_tough(client) - speed) < 0.01f;
}

Test(watching, edits_reach_a_connected_player_and_broken_ones_change_nothing)
{
    const char *path = duel_file("duel.json", 4);
    Process *server =
        SERVE(path, "--watch", "--trace", temp_path("beside-it"), "--record", temp_path("replay"));
    MusterClient *client = join((MusterOptions){.address = address_of(server)});
    AWAIT(match_of(client).tick >= 10);

    for (int speed = 5; speed <= 6; speed++) {
        cr_assert_eq(rename(duel_file("duel.json~", speed), path), 0);
        AWAIT(speed_is(client, (float)speed));
    }
    json_file("duel.json", "{'map': \n[");
    AWAIT(strstr(process_stderr(server), "old values stay"));
    expect_in(process_stderr(server), "duel.json:2");
    json_file("duel.json", "{'map': {'size': [5, 5]}, 'teams': [{'name': 'green'}]}");
    AWAIT(strstr(strstr(process_stderr(server), "old values stay") + 1, "old values stay"));
    uint32_t tick = match_of(client).tick;
    AWAIT(match_of(client).tick > tick + 2);
    cr_expect(speed_is(client, 6));

    duel_file("duel.json", 7);
    AWAIT(speed_is(client, 7));
    cr_expect_gt(match_of(client).tick, tick);
    cr_expect_null(strstr(process_stderr(server), "rejoined"));
    close_clients();
    cr_expect_eq(process_stop(server, SIGTERM), 0);
    cr_expect_eq(process_status(PROCESS_START(MUSTER, "replay", temp_path("replay"), "--verify")),
                 0);
}

Test(watching, an_edit_behind_a_link_is_applied_with_nobody_there)
{
    cr_assert_eq(symlink(duel_file("elsewhere/real.json", 4), temp_path("link.json")), 0);
    Process *server = SERVE(temp_path("link.json"), "--watch");
    const char *address = address_of(server);
    duel_file("elsewhere/real.json", 9);
    process_await(server, "reloaded at tick 0");
    cr_expect(speed_is(join((MusterOptions){.address = address}), 9));
}

static void save_game(int width, int count, const char *teams, int hp)
{
    char text[512];
    snprintf(
        text, sizeof text,
        "{'map': {'size': [%d, 8]}, 'teams': [%s], 'types': {'t': {'base': 'soldier', 'hp': %d}},"
        " 'units': [{'type': 't', 'team': 'b', 'count': %d, 'at': [4, 4]}]}",
        width, teams, hp, count);
    cr_assert_eq(rename(json_file("draft", text), temp_path("game.json")), 0);
}

static uint32_t units_known(MusterClient *client)
{
    return (uint32_t)muster_units(client, NULL, 0, sizeof(MusterUnit));
}

#define TWO_TEAMS "{'name': 'a', 'seats': 1}, {'name': 'b', 'seats': 2}"

Test(watching, an_edit_that_cannot_apply_live_restarts_the_match_with_its_players_seated)
{
    save_game(16, 3, TWO_TEAMS, 10);
    Process *server = SERVE(temp_path("game.json"), "--watch", "--restart-on-edit",
                            "--record-folder", temp_path("replays"));
    MusterOptions options = {.address = address_of(server), .team = "b"};
    MusterClient *first = join(options), *second = join(options);
    AWAIT(units_known(second) == 3);

    save_game(16, 5, TWO_TEAMS, 10);
    AWAIT(units_known(first) == 5 && units_known(second) == 5);
    save_game(20, 5, TWO_TEAMS, 10);
    AWAIT(match_of(first).width == 20 && match_of(second).width == 20);
    cr_expect(match_of(second).team == 1 && match_of(second).seat == 2);
    cr_expect_null(strstr(process_stderr(server), "reloaded"));

    save_game(20, 5, TWO_TEAMS, 11);
    AWAIT(strstr(process_stderr(server), "reloaded at tick"));

    save_game(24, 5, "{'name': 'b', 'seats': 1}", 11);
    AWAIT(match_of(first).width == 24 && status_of(second).state == MUSTER_CLOSED);
    cr_expect(match_of(first).team == 0 && match_of(first).seat == 1);
    expect_in(status_of(second).reason_text, "no seat left");
    close_clients();
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(watching, without_a_restart_a_changed_count_is_not_called_reloaded)
{
    save_game(16, 3, TWO_TEAMS, 10);
    Process *server = SERVE(temp_path("game.json"), "--watch");
    process_await_port(server);
    save_game(16, 5, TWO_TEAMS, 10);
    process_await(server, "--restart-on-edit");
    cr_expect(strstr(process_stderr(server), "\"units\" changed"), "%s", process_stderr(server));
    cr_expect_null(strstr(process_stderr(server), "reloaded"));
}

Test(watching, a_changed_script_step_restarts_the_match_only_if_its_time_is_past)
{
#define TWO_STEPS                                                                          \
    "{'map': {'size': [8, 8]}, 'teams': [{'name': 'a', 'seats': 1}], 'script': ["          \
    "{'time': 0.1, 'do': 'set_cell', 'cell': [%d, 1], 'to': 'wall'}, {'time': 900, 'do': " \
    "'set_cell', 'cell': [%d, 2], 'to': 'wall'}]}"
    char text[512];
    snprintf(text, sizeof text, TWO_STEPS, 1, 1);
    Process *server = SERVE(json_file("game.json", text), "--watch", "--restart-on-edit");
    MusterClient *client = join((MusterOptions){.address = address_of(server)});
    AWAIT(match_of(client).tick > 5);
    snprintf(text, sizeof text, TWO_STEPS, 1, 2);
    json_file("game.json", text);
    AWAIT(strstr(process_stderr(server), "reloaded at tick"));
    snprintf(text, sizeof text, TWO_STEPS, 2, 2);
    json_file("game.json", text);
    AWAIT(strstr(process_stderr(server), "restarted"));
}
