/* The JSON interface. */
#include "requests.h"

#include "common/integer.h"

#include <unistd.h>

SERVE_SUITE(control);

static const char *const guarded[][3] = {
    {"GET", "/v1/matches", NULL},
    {"POST", "/v1/matches", "{'scenario': 'guards'}"},
    {"GET", "/v1/matches/duel", NULL},
    {"DELETE", "/v1/matches/duel", NULL},
    {"POST", "/v1/matches/duel/save", NULL},
    {"POST", "/v1/matches/duel/tokens", NULL},
    {"POST", "/v1/matches/duel/kick", "{'id': 1}"},
    {"POST", "/v1/drain", NULL},
};

static void expect_all_refused(const char *authorization, int status, const char *part)
{
    for (size_t i = 0; i < COUNT_OF(guarded); i++) {
        expect_answer(ask_as(authorization, guarded[i][0], guarded[i][1], guarded[i][2]), status,
                      part);
    }
}

Test(control, every_route_needs_the_token)
{
    Process *server = SERVE_ADMIN(duel_file("duel.json", 4), "--state-folder", temp_path("state"));
    expect_all_refused("", 401, "send the admin token");
    expect_all_refused("Bearer correct-horse-battery-stapla", 401, "send the admin token");
    const char *const near_misses[] = {"Bearer", "Bearer correct-horse", ("Bearer " TOKEN "x"),
                                       ("Basic " TOKEN), TOKEN};
    for (size_t i = 0; i < COUNT_OF(near_misses); i++) {
        cr_expect_eq(ask_as(near_misses[i], "GET", "/v1/matches", NULL).status, 401);
    }
    cr_expect_eq((size_t)metric("muster_admin_unauthorized_total"),
                 2 * COUNT_OF(guarded) + COUNT_OF(near_misses));
    cr_expect_eq(metric("muster_matches"), 1);
    cr_expect_eq(metric("muster_draining") + metric("muster_saves_total"), 0);
    expect_answer(ask_as("bearer " TOKEN, "GET", "/v1/matches", NULL), 200, "\"duel\"");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
    cr_expect_null(strstr(process_stderr(server), "horse"));
}

Test(control, without_a_token_of_its_own_it_is_off)
{
    Process *server = use_server(SERVE("--admin-port", "0", duel_file("duel.json", 4)));
    expect_all_refused("Bearer ", 403, "MUSTER_ADMIN_TOKEN");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(control, the_token_may_come_from_the_environment_but_not_be_weak)
{
    setenv("MUSTER_ADMIN_TOKEN", "hunter2", 1);
    Process *server = SERVE("--admin-port", "0");
    expect_failure(server, 2, "the admin token must be 16 to 255");
    cr_expect_null(strstr(process_stderr(server), "hunter2"));
    setenv("MUSTER_ADMIN_TOKEN", "", 1);
    expect_failure(SERVE("--admin-port", "0"), 2, "the secret is empty");

    setenv("MUSTER_ADMIN_TOKEN", TOKEN " \r\n \n", 1);
    server = use_server(SERVE("--admin-port", "0", "--empty"));
    expect_answer(ask("GET", "/v1/matches", NULL), 200, "{\"matches\": []}");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(control, a_match_is_created_joined_saved_and_ended)
{
    duel_file("scenarios/duel.json", 7);
    Process *server = SERVE_ADMIN("--empty", "--scenario-folder", temp_path("scenarios"),
                                  "--state-folder", temp_path("state"));
    const char *request =
        "{'name': 'one', 'scenario': 'duel.json', 'seed': 5, 'spectators': false}";
    expect_answer(ask("POST", "/v1/matches", request), 201, "{\"name\": \"one\"}");
    expect_answer(ask("POST", "/v1/matches", request), 409, "already");
    expect_answer(ask("GET", "/v1/matches", NULL), 200, "\"state\": \"waiting\"");

    MusterOptions options = {.address = address_of(server), .match = "one", .name = "a\"na"};
    MusterClient *client = join(options);
    cr_expect_eq(speed_of_tough(client), 7);
    AWAIT(match_of(client).tick > 0);
    options.role = MUSTER_SPECTATOR;
    cr_expect_str_eq(status_of(try_join(options)).reason_name, "role_forbidden");
    expect_answer(ask("GET", "/v1/matches/one", NULL), 200,
                  "\"name\": \"a\\\"na\", \"role\": \"player\", \"team\": \"blue\"");

    expect_answer(ask("POST", "/v1/matches/one/save", NULL), 200, "state/one.save");
    cr_expect_eq(
        process_status(PROCESS_RUN(MUSTER, "sim", temp_path("state/one.save"), "--seconds", "0.1")),
        0);
    expect_answer(ask("DELETE", "/v1/matches/one", NULL), 200, "{}");
    AWAIT(status_of(client).state == MUSTER_CLOSED);
    cr_expect_str_eq(status_of(client).reason_name, "match_over");
    AWAIT(metric("muster_matches") == 0);
    cr_expect_neq(access(temp_path("state/one.save"), F_OK), 0);
    expect_answer(ask("GET", "/v1/matches/one", NULL), 404, "no match called");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(control, any_name_can_be_put_in_a_path_and_the_answers_are_json)
{
    Process *server = SERVE_ADMIN("--empty");
    expect_answer(ask("POST", "/v1/matches", "{'name': 'a+b ?%é\\'', 'scenario': 'guards'}"), 201,
                  "a+b ?%é\\\"");
    expect_answer(ask("POST", "/v1/matches", "{'scenario': 'guards'}"), 201, "name");
    HttpAnswer one = ask("GET", "/v1/matches/a%2Bb%20%3F%25%C3%A9%22", NULL);
    expect_answer(one, 200, "\"clients\": []");
    Process *parser =
        PROCESS_RUN("python3", "-c", "import json, sys; [*map(json.loads, sys.argv[1:])]", one.body,
                    ask("GET", "/v1/matches", NULL).body);
    cr_expect_eq(process_status(parser), 0, "%s", process_stderr(parser));
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(control, an_issued_token_admits_once_and_its_holder_can_be_kicked)
{
    cr_assert_eq(
        process_status(PROCESS_RUN(MUSTER, "token", "--new-key", "--key-file", temp_path("key"))),
        0);
    Process *server = SERVE_ADMIN(duel_file("duel.json", 4), "--key-file", temp_path("key"));
    HttpAnswer issued = ask("POST", "/v1/matches/duel/tokens", "{'player': 'ana', 'team': 'blue'}");
    char token[1024];
    cr_assert_eq(sscanf(issued.body, "{\"token\": \"%1023[^\"]", token), 1, "%s", issued.body);
    MusterOptions options = {.address = address_of(server), .token = token};
    MusterClient *client = join(options);
    cr_expect_str_eq(status_of(try_join(options)).reason_name, "token_spent");
    expect_answer(ask("GET", "/v1/matches/duel", NULL), 200, "{\"id\": 1, \"name\": \"ana\"");

    expect_answer(ask("POST", "/v1/matches/duel/kick", "{'id': 2}"), 404, "no player 2");
    expect_answer(ask("POST", "/v1/matches/duel/kick", "{'id': 1, 'message': 'Bedtime'}"), 200, "");
    AWAIT(status_of(client).state == MUSTER_CLOSED);
    cr_expect_str_eq(status_of(client).reason_name, "kicked");
    cr_expect_str_eq(status_of(client).reason_text, "Bedtime");
    expect_answer(ask("POST", "/v1/matches/other/tokens", NULL), 404, "no match called");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
    cr_expect_null(strstr(process_stderr(server), token));
}

Test(control, draining_refuses_new_matches_and_exits_after_the_last)
{
    Process *server = SERVE_ADMIN("--empty");
    expect_answer(ask("POST", "/v1/matches", "{'name': 'last', 'scenario': 'guards'}"), 201, "");
    expect_answer(ask("POST", "/v1/drain", NULL), 200, "{}");
    expect_answer(probe("/readyz"), 503, "draining");
    expect_answer(ask("POST", "/v1/matches", "{'scenario': 'guards'}"), 503, "draining");
    expect_answer(ask("DELETE", "/v1/matches/last", NULL), 200, "{}");
    cr_expect_eq(process_status(server), 0);

    server = SERVE_ADMIN("--empty");
    expect_answer(ask("POST", "/v1/drain", NULL), 200, "{}");
    cr_expect_eq(process_status(server), 0);
}

Test(control, a_bad_request_names_its_fault_and_changes_nothing)
{
    Process *server = SERVE_ADMIN(duel_file("duel.json", 4));
    const char *const requests[][3] = {
        {"/v1/matches", "{'scenario': ", "request:1"},
        {"/v1/matches", "[1]", "expected an object"},
        {"/v1/matches", NULL, "scenario"},
        {"/v1/matches", "{'scenario': 'guards', 'sede': 1}", "sede"},
        {"/v1/matches", "{'scenario': 'guards', 'seed': -1}", "seed"},
        {"/v1/matches", "{'scenario': 'guards', 'scenario': 'towers'}", "scenario"},
        {"/v1/matches", "{'scenario': 'guards', 'name': 'a/b'}", "no slash"},
        {"/v1/matches", "{'scenario': 'guards', 'name': '..'}", "no URL"},
        {"/v1/matches", "{'scenario': 'duel.json'}", "--scenario-folder"},
        {"/v1/matches/duel/save", NULL, "--state-folder"},
        {"/v1/matches/duel/tokens", NULL, "no key"},
        {"/v1/matches/duel/tokens", "{'role': 'king'}", "king"},
        {"/v1/matches/duel/kick", "{'id': 'ana'}", "id"},
        {"/v1/drain", "{'now': true}", "now"},
    };
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        expect_answer(ask("POST", requests[i][0], requests[i][1]), 400, requests[i][2]);
    }
    expect_answer(ask("GET", "/v1/drain", NULL), 405, "method");
    expect_answer(ask("GET", "/v1/players", NULL), 404, "no such route");
    AWAIT(metric("muster_matches") == 1);
    expect_answer(probe("/readyz"), 200, "ok");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

static HttpAnswer create_from(const char *scenario)
{
    char request[512];
    snprintf(request, sizeof request, "{'scenario': '%s'}", scenario);
    return ask("POST", "/v1/matches", request);
}

Test(control, nothing_is_loaded_from_outside_the_scenario_folder)
{
    const char *outside = duel_file("outside.json", 4);
    const char *map = "type octile\nheight 1\nwidth 2\nmap\n..\n";
    temp_file("outside.map", map);
    temp_file("scenarios/inside.map", map);
    duel_file("scenarios-too/duel.json", 4);
    json_file("scenarios/far.json",
              "{'map': {'file': '../outside.map'}, 'teams': [{'name': 'a'}]}");
    json_file("scenarios/deep/near.json",
              "{'map': {'file': '../inside.map'}, 'teams': [{'name': 'a'}]}");
    cr_assert_eq(symlink(outside, temp_path("scenarios/link.json")), 0);
    Process *server = SERVE_ADMIN("--empty", "--scenario-folder", temp_path("scenarios"));

    const char *const escapes[] = {"../outside.json", "deep/../../outside.json",    outside,
                                   "link.json",       "../scenarios-too/duel.json", "far.json"};
    for (size_t i = 0; i < COUNT_OF(escapes); i++) {
        expect_answer(create_from(escapes[i]), 400, "folder");
    }
    cr_expect_eq(metric("muster_matches_started_total"), 0);
    expect_answer(create_from("deep/near.json"), 201, "name");
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}

Test(control, one_broken_scenario_among_fifty_asked_for_at_once_harms_none)
{
    duel_file("scenarios/duel.json", 4);
    json_file("scenarios/broken.json", "{'map': {'size': [8, 8]},\n'teams': 3}");
    Process *server = SERVE_ADMIN("--empty", "--scenario-folder", temp_path("scenarios"));
    int sockets[50];
    for (int i = 0; i < 50; i++) {
        char body[64], request[256];
        snprintf(body, sizeof body, "{\"name\": \"m%d\", \"scenario\": \"%s.json\"}", i,
                 i == 20 ? "broken" : "duel");
        snprintf(request, sizeof request,
                 "POST /v1/matches HTTP/1.1\r\nAuthorization: Bearer " TOKEN
                 "\r\nContent-Length: %zu\r\n\r\n%s",
                 strlen(body), body);
        sockets[i] = send_raw(request);
    }
    for (int i = 0; i < 50; i++) {
        const char *answer = read_to_end(sockets[i]);
        expect_in(answer, i == 20 ? "broken.json:2: teams" : "201 Created");
    }
    AWAIT(metric("muster_matches") == 49);
    MusterClient *client = join((MusterOptions){.address = address_of(server), .match = "m21"});
    AWAIT(match_of(client).tick >= 3);
    cr_expect_eq(process_stop(server, SIGTERM), 0);
}
