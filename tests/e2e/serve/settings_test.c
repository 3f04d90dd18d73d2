#include "harness.h"

#include <sys/stat.h>

SERVE_SUITE(settings);

static uint32_t served_tick_rate(Process *server)
{
    return match_of(join((MusterOptions){.address = address_of(server)})).tick_rate;
}

Test(settings, a_flag_beats_a_variable_which_beats_the_config_file)
{
    duel_file("etc/duel.json", 4);
    const char *config = json_file("etc/serve.json", "{'tick_rate': 20, // paths are relative\n"
                                                     " 'match': ['main=duel.json'],}");
    cr_expect_eq(served_tick_rate(SERVE("--config", config)), 20);
    setenv("MUSTER_CONFIG", config, true);
    setenv("MUSTER_TICK_RATE", "40", true);
    cr_expect_eq(served_tick_rate(SERVE("--debug")), 40);
    Process *server = SERVE("--tick-rate", "50", duel_file("own.json", 4));
    cr_expect_eq(served_tick_rate(server), 50);
    cr_expect_null(strstr(process_stderr(server), "[main]"));
}

Test(settings, set_changes_the_scenario)
{
    const char *duel = duel_file("duel.json", 4);
    cr_expect_eq(served_tick_rate(SERVE(duel, "--set", "seed=1", "--set", "tick_rate=25")), 25);
    expect_failure(SERVE("skirmish", "--set", "teams.red.commander.difficulty=esay"), 2,
                   "did you mean \"easy\"");
}

Test(settings, a_mistake_exits_with_2_and_names_its_place)
{
    const char *duel = duel_file("duel.json", 4);
    expect_failure(SERVE(duel, "--snapshot-rate", "0"), 2, "--snapshot-rate: expected");
    expect_failure(SERVE(duel, "--spectators", "maybe"), 2, "--spectators: expected");
    expect_failure(SERVE(duel, "--bind", "::1"), 2, "--bind");
    expect_failure(SERVE(duel, duel), 2, "already a match called \"duel\"");
    expect_failure(SERVE("--match", duel), 2, "NAME=SCENARIO");
    expect_failure(SERVE(temp_path("absent.json")), 2, "absent.json");
    expect_failure(SERVE(duel, "--trace", temp_path("")), 2, "directory");
    expect_failure(SERVE(duel, "--max-clients", "4000"), 2, "4095");
    expect_failure(SERVE("--config", json_file("c.json", "{\n'max_client': 5}")), 2, "c.json:2");
    expect_failure(SERVE("--config", temp_path("c.json")), 2, "max_clients");
    setenv("MUSTER_HOLD", "long", true);
    expect_failure(SERVE(duel), 2, "MUSTER_HOLD: expected");
}

Test(settings, a_bad_value_is_blamed_on_the_place_that_gave_it)
{
    const char *const keys[] = {"spectators", "log_level", "log_format",   "scenario_folder",
                                "match",      "key_file",  "password_file"};
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        char text[128], place[64];
        snprintf(text, sizeof text, "{'hold': 1,\n\n'%s': 'wrong'}", keys[i]);
        snprintf(place, sizeof place, "c.json:3: %s: ", keys[i]);
        expect_failure(SERVE("--config", json_file("c.json", text)), 2, place);
    }
    const char *config = json_file("c.json", "{'max_clients': 4000,\n'bind': '::1'}");
    expect_failure(SERVE("--config", config), 2, "c.json:1: max_clients: ");
    expect_failure(SERVE("--config", config, "--max-clients=4001"), 2, "--max-clients: ");
    setenv("MUSTER_MAX_CLIENTS", "9", true);
    expect_failure(SERVE("--config", config), 2, "c.json:2: bind: ");
    setenv("MUSTER_BIND", "::2", true);
    expect_failure(SERVE("--config", config), 2, "MUSTER_BIND: ");
}

Test(settings, every_option_is_in_the_manual)
{
    char *manual = read_whole_file(MUSTER_SOURCE_DIR "/docs/serving.md", NULL);
    const char *help = process_stdout(PROCESS_RUN(MUSTER, "serve", "--help"));
    int options = 0;
    for (; (help = strstr(help, "\n  --")); help++, options++) {
        char option[64];
        snprintf(option, sizeof option, "`%.*s", (int)strcspn(help + 3, " "), help + 3);
        cr_expect(strstr(manual, option), "%s", option);
    }
    cr_expect_gt(options, 30);
    free(manual);
}

Test(settings, a_password_comes_from_a_file_as_an_editor_saves_it_and_stays_out_of_the_log)
{
    Process *server =
        SERVE(duel_file("duel.json", 4), "--log-level", "debug", "--log-format", "json",
              "--password-file", temp_file("password", "\xef\xbb\xbfopen sesame\r\n"));
    MusterOptions options = {.address = address_of(server), .password = "open barley"};
    cr_expect_str_eq(status_of(try_join(options)).reason_name, "password");
    options.password = "open sesame";
    join(options);
    close_clients();
    cr_expect_eq(process_stop(server, SIGTERM), 0);
    const char *log = process_stderr(server);
    cr_expect(!strstr(log, "sesame") && !strstr(log, "barley"));
    for (const char *line = log; *line; line = strchr(line, '\n') + 1) {
        cr_expect_eq(strncmp(line, "{\"time\":\"", 9), 0, "%s", line);
    }
}

Test(settings, a_space_at_the_end_of_a_password_is_kept_and_warned_of)
{
    Process *server =
        SERVE(duel_file("duel.json", 4), "--password-file", temp_file("password", "word \r\n"));
    join((MusterOptions){.address = address_of(server), .password = "word "});
    expect_in(process_stderr(server), "the password ends in a space");
}

Test(settings, the_right_password_gets_in_beside_someone_who_guesses)
{
    Process *server =
        SERVE(duel_file("duel.json", 4), "--password-file", temp_file("password", "right"));
    MusterOptions options = {.address = address_of(server), .password = "wrong"};
    for (int guess = 0; guess < 13; guess++) {
        cr_expect_str_eq(status_of(try_join(options)).reason_name, "password");
    }
    options.password = "right";
    join(options);
}

Test(settings, a_secret_that_is_empty_or_malformed_never_leaves_the_server_open)
{
    const char *duel = duel_file("duel.json", 4);
    expect_failure(SERVE(duel, "--password-file", temp_file("empty", "\n")), 2, "empty");
    expect_failure(SERVE(duel, "--key-file", temp_path("absent")), 2, "absent");
    expect_failure(SERVE(duel, "--require-key"), 2, "there is no key");
    setenv("MUSTER_KEY_FILE", "", true);
    expect_failure(SERVE(duel), 2, "MUSTER_KEY_FILE is empty");
    setenv("MUSTER_KEY", "", true);
    expect_failure(SERVE(duel), 2, "MUSTER_KEY: the secret is empty");
    setenv("MUSTER_KEY", "hunter2", true);
    Process *server = SERVE(duel);
    expect_failure(server, 2, "MUSTER_KEY: key 1 is not 64 hex digits");
    cr_expect_null(strstr(process_stderr(server), "hunter2"));
}

static const char *make_key(const char *name)
{
    const char *path = temp_path(name);
    cr_assert_eq(process_status(PROCESS_START(MUSTER, "token", "--new-key", "--key-file", path)),
                 0);
    return path;
}

static const char *make_token(const char *key)
{
    return process_stdout(PROCESS_RUN(MUSTER, "token", "--key-file", key, "--player", "p1"));
}

Test(settings, muster_token_makes_keys_and_tokens_and_sighup_rotates_them)
{
    const char *key = make_key("key");
    struct stat file;
    cr_assert(stat(key, &file) == 0 && (file.st_mode & 0077) == 0);
    expect_failure(PROCESS_START(MUSTER, "token", "--new-key", "--key-file", key), 2,
                   "never overwritten");
    expect_failure(PROCESS_START(MUSTER, "token"), 2, "--key-file");

    Process *server = SERVE(duel_file("duel.json", 4), "--key-file", key);
    MusterOptions options = {.address = address_of(server)};
    cr_expect_str_eq(status_of(try_join(options)).reason_name, "token_required");
    options.token = make_token(key);
    join(options);
    cr_expect_str_eq(status_of(try_join(options)).reason_name, "token_spent");

    options.token = make_token(key);
    cr_assert_eq(rename(make_key("next"), key), 0);
    kill(process_id(server), SIGHUP);
    process_await(server, "keys in force: 1");
    cr_expect_str_eq(status_of(try_join(options)).reason_name, "token_invalid");
    options.token = make_token(key);
    join(options);
    cr_expect_null(strstr(process_stderr(server), "muster_"));
}

Test(settings, the_backend_in_the_manual_issues_tokens_that_work)
{
    const char *script =
        "import sys; exec(open(sys.argv[1], "
        "encoding='utf-8').read().split('```python')[1].split('```')[0]);"
        "print(issue(bytes.fromhex(open(sys.argv[2]).read()), 'p1', 'duel', 'blue', 'eu-1'))";
    const char *key = make_key("key");
    Process *backend = PROCESS_RUN("/usr/bin/python3", "-c", script,
                                   (MUSTER_SOURCE_DIR "/docs/protocol-session.md"), key);
    cr_assert_eq(process_status(backend), 0, "%s", process_stderr(backend));
    Process *server = SERVE(duel_file("duel.json", 4), "--key-file", key, "--server-name", "eu-1");
    join((MusterOptions){.address = address_of(server), .token = process_stdout(backend)});
}
