#include "harness.h"

SERVE_SUITE(lua);

static void say(MusterClient *client, const char *text)
{
    muster_send(client, MUSTER_NO_TEAM, 0, 4, text, (uint32_t)strlen(text));
}

Test(lua, messages_reach_a_script_whose_edits_keep_its_state_and_the_replay_verifies)
{
    temp_file("rules.lua", "local word = require 'word'\n"
                           "function hear(event)\n"
                           "  state.heard = (state.heard or '') .. event.text\n"
                           "  print(word, event.topic, state.heard)\n"
                           "end");
    temp_file("word.lua", "return 'first'");
    const char *path = json_file(
        "game.json",
        "{'map': {'size': [8, 8]}, 'teams': [{'name': 'a', 'seats': 1}], 'lua': 'rules.lua',"
        " 'on': [{'event': 'message', 'steps': [{'do': 'call', 'function': 'hear'}]}]}");
    Process *server = SERVE(path, "--watch", "--record", temp_path("replay"));
    MusterClient *client = join((MusterOptions){.address = address_of(server)});
    AWAIT(match_of(client).tick >= 2);
    say(client, "ab");
    AWAIT(strstr(process_stderr(server), "first 4 ab"));

    temp_file("word.lua", "return return");
    AWAIT(strstr(process_stderr(server), "word.lua:1: unexpected symbol"));
    temp_file("word.lua", "return 'second'");
    AWAIT(strstr(process_stderr(server), "reloaded at tick"));
    say(client, "\nc");
    AWAIT(strstr(process_stderr(server), "second 4 ab\\"));

    close_clients();
    cr_expect_eq(process_stop(server, SIGTERM), 0);
    cr_expect_eq(process_status(PROCESS_RUN(MUSTER, "replay", temp_path("replay"), "--verify")), 0);
}
