/* Loading a script: its mistakes, its modules, and the bundle that carries them. */
#include "game.h"

#include "support/files.h"

static void expect_refused(const char *keys, const char *const *files, const char *words)
{
    Error err;
    cr_assert_null(game_load(keys, files, &err), "%s", files[1]);
    expect_words(err.text, words);
}

Test(lua_files, a_mistake_has_its_file_and_line)
{
    expect_refused(CALL_F, FILES("rules.lua", "function f()\n  x = = 1\nend"),
                   "rules.lua:2: unexpected symbol near '='");
    expect_refused(CALL_F,
                   FILES("s/main.lua", "require 'ai.rush'", "s/ai/rush.lua", "\n\nlocal = 1"),
                   "s/ai/rush.lua:3: <name> expected");
    expect_refused(CALL_F, FILES("rules.lua", "\nlocal t = nil\nt.x = 1"),
                   "rules.lua:3: attempt to");
    expect_refused(CALL_F, FILES("rules.lua", "print(“hello”)"),
                   "rules.lua:1: unexpected symbol near '<\\226>'; outside strings and comments");
    expect_refused(CALL_F, FILES("rules.lua", "while true do end"), "rules.lua:1: too much work");
    expect_refused(CALL_F, FILES("rules.lua", "state.f = print"),
                   "rules.lua: state.f is a function");
    expect_refused(CALL_F, FILES("rules.lua", "local n = muster.count{}"),
                   "rules.lua:1: the top of a file cannot use the match");
    expect_refused(CALL_F, FILES("rules.lua", "local n = math.random()"), "the top of a file");
    expect_refused(CALL_F, FILES("rules.lua", "\x1bLuaT"), "compiled Lua is not taken");
}

Test(lua_files, a_call_must_name_a_global_function)
{
    expect_refused(
        "'script': [{'do': 'call', 'function': 'on_kil'}]",
        FILES("rules.lua", "function on_kill() end"),
        "script[0].function: unknown global function \"on_kil\"; did you mean \"on_kill\"?");
    expect_refused(CALL_F, FILES("rules.lua", "local function f() end"),
                   "unknown global function \"f\" (known: none)");
    expect_mistake("{'map': {'size': [4, 4]}, 'teams': [{'name': 'a'}], " CALL_F "}",
                   "there is no function \"f\" to call: the scenario has no \"lua\" file");
}

Test(lua_files, require_stays_in_the_folder)
{
    static const char *const OUTSIDE[] = {"require '../secret'", "require '/etc/passwd'",
                                          "require 'a/../../b'", "require 'c:x'",
                                          "require 'x.lua'"};
    for (size_t i = 0; i < COUNT_OF(OUTSIDE); i++) {
        expect_refused(CALL_F, FILES("rules.lua", OUTSIDE[i]), "rules.lua:1: cannot require");
    }
    expect_refused(CALL_F, FILES("rules.lua", "\nrequire('gone')"), "rules.lua:2: gone.lua: ");
    expect_refused(CALL_F, FILES("rules.lua", "require 'a'", "a.lua", "require 'a'"),
                   "a.lua:1: \"a\" is required while it is being run");
}

Test(lua_files, modules_run_once_and_travel_in_the_bundle)
{
    Error err;
    const char *rules =
        "local heal = muster.heal -- require 'a_comment'\n"
        "local text = [==[ ]] require 'a_string' ]==] --[[\n require 'another' ]]\n"
        "local waves = require 'waves'\n"
        "function f() print(waves == require('waves'), waves.size, require 'ai/late', g()) end";
    Scenario *scenario =
        game_load(CALL_F,
                  FILES("rules.lua", rules, "waves.lua",
                        "function g() return 'g' end return {size = 3}", "ai/late.lua", ""),
                  &err);
    cr_assert_not_null(scenario, "%s", err.text);
    ByteWriter bundle = {0};
    scenario_write_bundle(scenario, &bundle);
    scenario_free(scenario);
    scenario = scenario_read_bundle(&(ByteReader){bundle.data, bundle.size, false}, &err);
    writer_free(&bundle);
    cr_assert_not_null(scenario, "%s", err.text);
    Game *game = game_start(scenario, 0);
    game_run(game, 1);
    cr_assert_str_eq(printed(game), "true 3 true g");
}

Test(lua_files, a_file_may_be_saved_as_windows_editors_do)
{
    static const char MARKED[] = "\xef\xbb\xbf-- é\r\nfunction f()\r\n  print('é')\r\nend\r\n";
    static const char WIDE[] = "\xff\xfe"
                               "f\0=\0f\0u\0n\0c\0t\0i\0o\0n\0(\0)\0p\0r\0i\0n\0t\0'\0\xe9\0'\0"
                               "e\0n\0d\0";
    const char *path = json_file(
        "game.json",
        "{'map': {'size': [4, 4]}, 'teams': [{'name': 'a'}], 'lua': 'r.lua', " CALL_F "}");
    for (int wide = 0; wide < 2; wide++) {
        temp_file_of_bytes("r.lua", wide ? WIDE : MARKED, (wide ? sizeof WIDE : sizeof MARKED) - 1);
        Error err;
        Scenario *scenario = scenario_load(path, NULL, &err);
        cr_assert_not_null(scenario, "%s", err.text);
        Game *game = game_start(scenario, 0);
        game_run(game, 1);
        cr_assert_str_eq(printed(game), "é");
    }
}
