/* What the state folder and the recordings keep, through crashes and mistakes. */
#include "requests.h"

#include <glob.h>
#include <sys/stat.h>
#include <unistd.h>

SERVE_SUITE(durability);

#define STATE "--state-folder", temp_path("state")

static char port[8];

static Process *remember_port(Process *server)
{
    snprintf(port, sizeof port, "%d", process_await_port(server));
    return server;
}

static size_t count_files(const char *pattern)
{
    glob_t found = {0};
    glob(temp_path(pattern), 0, NULL, &found);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static Process *crash_and_restart(Process *server)
{
    cr_assert_eq(process_stop(server, SIGKILL), 128 + SIGKILL);
    return SERVE_ADMIN("--empty", STATE, "--port", port);
}

Test(durability, a_creation_a_join_a_kick_and_an_end_each_survive_a_kill_that_follows_at_once)
{
    Process *server = remember_port(SERVE_ADMIN("--empty", STATE));
    expect_answer(ask("POST", "/v1/matches", "{'name': 'm', 'scenario': 'towers'}"), 201, "m");
    server = crash_and_restart(server);

    MusterClient *client = join((MusterOptions){.address = address_of(server), .match = "m"});
    server = crash_and_restart(server);
    AWAIT(strstr(process_stderr(server), "player 1 \"\" rejoined") ||
          status_of(client).state == MUSTER_CLOSED);
    cr_assert_neq(status_of(client).state, MUSTER_CLOSED, "%s", status_of(client).reason_text);

    expect_answer(ask("POST", "/v1/matches/m/kick", "{'id': 1}"), 200, "{}");
    server = crash_and_restart(server);
    expect_answer(ask("GET", "/v1/matches/m", NULL), 200, "\"clients\": []");

    expect_answer(ask("DELETE", "/v1/matches/m", NULL), 200, "{}");
    crash_and_restart(server);
    cr_expect_eq(metric("muster_matches"), 0);
}

Test(durability, a_match_that_cannot_be_saved_is_not_created)
{
    SERVE_ADMIN("--empty", STATE);
    cr_assert_eq(rename(temp_path("state"), temp_path("moved")), 0);
    expect_answer(ask("POST", "/v1/matches", "{'scenario': 'guards'}"), 500, "cannot save");
    AWAIT(metric("muster_matches") == 0);
}

Test(durability, the_tokens_of_an_ended_match_stay_spent_until_they_expire)
{
    setenv("MUSTER_KEY", process_stdout(PROCESS_RUN(MUSTER, "token", "--new-key")), 1);
    const char *expired = temp_file("state/1000-0.spent", "");
    Process *server = SERVE_ADMIN("guards", STATE);
    MusterOptions options = {.address = address_of(server),
                             .token =
                                 process_stdout(PROCESS_RUN(MUSTER, "token", "--match", "guards"))};
    join(options);
    expect_answer(ask("DELETE", "/v1/matches/guards", NULL), 200, "{}");
    process_stop(server, SIGKILL);
    options.address = address_of(SERVE("guards", STATE));
    cr_expect_str_eq(status_of(try_join(options)).reason_name, "token_spent");
    cr_expect_neq(access(expired, F_OK), 0);
}

static void save_matches(int count)
{
    Process *server = SERVE_ADMIN("--empty", STATE);
    for (int i = 0; i < count; i++) {
        char request[64];
        snprintf(request, sizeof request, "{'name': 'm%d', 'scenario': 'guards'}", i);
        expect_answer(ask("POST", "/v1/matches", request), 201, "name");
    }
    cr_assert_eq(process_stop(server, SIGTERM), 0);
}

static void expect_refusal_to_start(Process *server, const char *cause, size_t saves)
{
    expect_failure(server, 1, cause);
    cr_expect_null(strstr(process_stderr(server), "listening on"));
    cr_expect_eq(count_files("state/*.save"), saves);
    cr_expect_eq(count_files("state/*"), saves);
}

Test(durability, saves_that_this_user_cannot_read_are_left_alone)
{
    save_matches(2);
    cr_assert_eq(chmod(temp_path("state/m1.save"), 0), 0);
    /* Root reads anything, unless it gives that right up. */
    const char *as_user =
        geteuid() == 0 ? "exec setpriv --bounding-set -all --inh-caps -all \"$@\"" : "exec \"$@\"";
    expect_refusal_to_start(PROCESS_START("/bin/sh", "-c", as_user, "sh", MUSTER, "serve",
                                          "--match", "m1=guards", "--port", "0", STATE),
                            "m1.save: Permission denied", 2);
}

Test(durability, a_save_of_a_newer_release_is_left_alone)
{
    save_matches(1);
    size_t size;
    char *bytes = read_whole_file(temp_path("state/m0.save"), &size);
    bytes[8] = 99;
    temp_file_of_bytes("state/m0.save", bytes, size);
    free(bytes);
    expect_refusal_to_start(SERVE("--empty", STATE), "format 99", 1);
}

Test(durability, more_saves_than_the_limits_allow_are_left_alone)
{
    save_matches(3);
    expect_refusal_to_start(SERVE("--empty", STATE, "--max-matches", "2"), "--max-matches", 3);
    expect_refusal_to_start(PROCESS_START("/bin/sh", "-c", "ulimit -n 64; exec \"$@\"", "sh",
                                          MUSTER, "serve", "--empty", "--port", "0", STATE,
                                          "--record-folder", temp_path("replays")),
                            "limit of 64 open files", 3);
}

Test(durability, a_restart_keeps_the_earlier_trace_and_replay)
{
    const char *duel = duel_file("duel.json", 4);
    char *first = NULL;
    for (int run = 0; run < 3; run++) {
        Process *server =
            SERVE(duel, "--record", temp_path("game.replay"), "--trace", temp_path("trace"));
        MusterClient *client = join((MusterOptions){.address = address_of(server)});
        AWAIT(match_of(client).tick >= 3);
        close_clients();
        cr_assert_eq(process_stop(server, SIGTERM), 0);
        first = first ? first : read_whole_file(temp_path("trace"), NULL);
    }
    char *kept = read_whole_file(temp_path("trace.1"), NULL);
    cr_expect_str_eq(kept, first);
    cr_expect_eq(count_files("trace*"), 3);
    cr_expect_eq(count_files("game*.replay"), 3);
    cr_expect_eq(
        process_status(PROCESS_RUN(MUSTER, "replay", temp_path("game.1.replay"), "--verify")), 0);
    free(kept);
    free(first);
}

static const char *saved_duel(void)
{
    const char *duel = duel_file("duel.json", 4);
    Process *server = SERVE(duel, STATE);
    join((MusterOptions){.address = address_of(server)});
    close_clients();
    cr_assert_eq(process_stop(server, SIGTERM), 0);
    return duel;
}

Test(durability, an_edit_made_while_the_server_was_down_is_warned_of_or_watched)
{
    const char *duel = saved_duel();
    Process *server = SERVE(duel, STATE);
    join((MusterOptions){.address = address_of(server)});
    close_clients();
    cr_assert_eq(process_stop(server, SIGTERM), 0);
    cr_expect_null(strstr(process_stderr(server), "warning"), "%s", process_stderr(server));

    duel_file("duel.json", 9);
    server = SERVE(duel, STATE);
    process_await(server, "duel.json has changed since the match was saved");
    cr_assert_eq(process_stop(server, SIGTERM), 0);

    server = SERVE(duel, STATE, "--watch");
    process_await(server, "reloaded");
    cr_expect_eq(speed_of_tough(join((MusterOptions){.address = address_of(server)})), 9);
}

Test(durability, a_match_dropped_from_the_command_line_ends)
{
    saved_duel();
    Process *server = SERVE_ADMIN("--empty", STATE, "--abandon", "0.2");
    process_await(server, "warning: [duel] no longer given at start");
    AWAIT(metric("muster_matches") == 0);
    cr_expect_eq(count_files("state/*"), 0);
}
