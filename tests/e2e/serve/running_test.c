#include "harness.h"

#include <time.h>
#include <unistd.h>

SERVE_SUITE(running);

Test(running, sigint_and_sigterm_stop_it_cleanly_and_the_client_is_told)
{
    const int signals[] = {SIGINT, SIGTERM};
    for (size_t i = 0; i < 2; i++) {
        Process *server = SERVE(duel_file("duel.json", 4));
        MusterClient *client = join((MusterOptions){.address = address_of(server)});
        AWAIT(match_of(client).tick >= 3);
        kill(process_id(server), signals[i]);
        AWAIT(status_of(client).state == MUSTER_CLOSED);
        cr_expect_str_eq(status_of(client).reason_name, "shutdown");
        cr_expect_eq(process_status(server), 0);
    }
}

Test(running, a_player_whose_game_crashed_is_told_how_long_the_seat_is_held)
{
    Process *server = SERVE(
        json_file("solo.json", "{'map': {'size': [8, 8]}, 'teams': [{'name': 'a', 'seats': 1}]}"),
        "--timeout", "1", "--hold", "100");
    MusterOptions options = {.address = address_of(server)};
    Process *game = PROCESS_START(PROGRAM("muster-bot"), options.address, "--seconds", "100");
    process_await(server, "joined");
    expect_in(status_of(try_join(options)).reason_text, "held for up to 101 s");
    process_stop(game, SIGKILL);
    process_await(server, "is away");
    const char *text = status_of(try_join(options)).reason_text, *words = "who dropped, for ";
    cr_assert(strstr(text, words), "%s", text);
    long seconds = strtol(strstr(text, words) + strlen(words), NULL, 10);
    cr_expect(seconds > 50 && seconds <= 101, "%s", text);
}

Test(running, a_limit_that_the_first_units_hooks_meet_is_logged)
{
    Process *server = SERVE(json_file(
        "bombs.json", "{'map': {'size': [9, 9]}, 'teams': [{'name': 'a', 'seats': 1}],"
                      " 'types': {'bomb': {'base': 'dummy', 'on': [{'event': 'spawn',"
                      "     'steps': [{'do': 'spawn', 'type': 'bomb', 'at': '$self'}]}]}},"
                      " 'units': [{'type': 'bomb', 'team': 'a', 'at': [2.5, 2.5]}]}"));
    process_await(server, "at tick 0: types.bomb.on[0]");
}

Test(running, a_busy_port_says_so)
{
    const char *duel = duel_file("duel.json", 4);
    const char *port = strchr(address_of(SERVE(duel)), ':') + 1;
    expect_failure(PROCESS_START(MUSTER, "serve", duel, "--port", port), 1, "already in use");
}

Test(running, a_host_name_is_looked_up_without_blocking)
{
    char address[32];
    snprintf(address, sizeof address, "localhost:%d",
             process_await_port(SERVE(duel_file("duel.json", 4))));
    join((MusterOptions){.address = address});
    muster_close(
        muster_connect(&(MusterOptions){.size = sizeof(MusterOptions), .address = address}));
}

Test(running, fifty_matches_share_a_port_and_a_broken_one_harms_none)
{
    const char *argv[64] = {MUSTER, "serve", "--port", "0", "--threads", "2"};
    char name[32];
    for (int i = 0; i < 50; i++) {
        snprintf(name, sizeof name, "m%d.json", i);
        argv[6 + i] = i == 17 ? json_file(name, "{'map': }") : duel_file(name, i + 1);
    }
    Process *server = process_start(argv);
    const char *address = address_of(server);
    expect_in(process_stderr(server), "m17.json:1");
    MusterClient *clients[50];
    for (int i = 0; i < 50; i++) {
        snprintf(name, sizeof name, "m%d", i);
        clients[i] = try_join((MusterOptions){.address = address, .match = name});
    }
    cr_expect_str_eq(status_of(clients[17]).reason_name, "no_such_match");
    for (int i = 0; i < 50; i += i == 16 ? 2 : 1) {
        AWAIT(match_of(clients[i]).tick >= 5);
        cr_expect_float_eq(speed_of_tough(clients[i]), i + 1, 0.01);
        cr_expect_eq(match_of(clients[i]).player_count, 1);
    }
    close_clients();
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

static double cpu_seconds(const Process *process)
{
    clockid_t clock;
    struct timespec used;
    cr_assert_eq(clock_getcpuclockid(process_id(process), &clock), 0);
    cr_assert_eq(clock_gettime(clock, &used), 0);
    return (double)used.tv_sec + (double)used.tv_nsec / 1e9;
}

Test(running, with_no_players_and_no_standard_input_it_takes_under_a_hundredth_of_a_core)
{
    Process *server =
        PROCESS_START("/bin/sh", "-c", "exec \"$0\" serve \"$1\" --port 0 --watch <&-", MUSTER,
                      duel_file("duel.json", 4));
    join((MusterOptions){.address = address_of(server)});
    close_clients();
    process_await(server, "paused");
    double before = cpu_seconds(server);
    sleep(2);
    cr_expect_lt(cpu_seconds(server) - before, 0.02);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(running, sigusr1_drains_it)
{
    Process *server = SERVE(duel_file("duel.json", 4));
    MusterClient *client = join((MusterOptions){.address = address_of(server)});
    kill(process_id(server), SIGUSR1);
    process_await(server, "draining");
    uint32_t tick = match_of(client).tick;
    AWAIT(match_of(client).tick >= tick + 20);
    close_clients();
    cr_expect_eq(process_status(server), 0);
}

Test(running, once_exits_after_the_match_and_leaves_a_trace_and_a_replay_that_verifies)
{
    const char *scenario =
        json_file("short.json", "{'map': {'size': [8, 8]}, 'teams': [{'name': 'blue', 'seats': 1}],"
                                " 'units': [{'type': 'soldier', 'team': 'blue', 'at': [1, 1]}],"
                                " 'script': [{'time': 0.5, 'do': 'end', 'winner': 'blue'}]}");
    Process *server = SERVE(scenario, "--once", "--linger", "0.2", "--tick-rate", "60", "--trace",
                            temp_path("trace"), "--record", temp_path("replay"));
    MusterClient *client = join((MusterOptions){.address = address_of(server)});
    AWAIT(status_of(client).state == MUSTER_CLOSED);
    cr_expect_str_eq(status_of(client).reason_name, "match_over");
    cr_expect_eq(match_of(client).tick_rate, 60);
    cr_expect_eq(process_status(server), 0);

    char *trace = read_whole_file(temp_path("trace"), NULL);
    size_t lines = 0;
    for (const char *line = trace; *line; line = strchr(line, '\n') + 1) {
        cr_expect_eq(strtoul(strchr(line, ':') + 1, NULL, 10), lines++);
    }
    cr_expect_geq(lines, 31);
    free(trace);
    cr_expect_eq(process_status(PROCESS_START(MUSTER, "replay", temp_path("replay"), "--verify")),
                 0);
}
