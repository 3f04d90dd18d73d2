/* A script from a stranger: each fault drops its call with a clear message, and the match goes on.
 */
#include "game.h"

/* The body runs in every tick, after changes that must be undone, and before a sound function. */
static void expect_dropped(const char *body, const char *words)
{
    ByteWriter lua = {0};
    write_format(
        &lua,
        "function bad() state.spoilt = true muster.damage{units = 'a', amount = 1}\n%s\nend\n"
        "function good() assert(not state.spoilt) state.n = (state.n or 0) + 1\n"
        "  muster.set{var = 'score', amount = state.n} end",
        body);
    Game *game =
        game_open("'on': [{'event': 'every', 'interval': 0, 'steps': ["
                  "{'do': 'call', 'function': 'bad'}, {'do': 'call', 'function': 'good'}]}]",
                  (const char *)lua.data);
    writer_free(&lua);
    game_run(game, 2);
    const char *warning = warned(game);
    cr_assert(strstr(warning, words) && strstr(warning, "(the call of bad was dropped)") &&
                  strncmp(warning, "rules.lua:", 10) == 0 && count_lines(warning) == 1,
              "%s: no \"%s\" in \"%s\"", body, words, warning);
    cr_assert(score(game) == 2 && hp_of(&game->scene, "a") == 100, "%s", body);
}

Test(bad_scripts, an_error_names_its_line)
{
    expect_dropped("local x = nil + 1",
                   "rules.lua:2: attempt to perform arithmetic on a nil value");
    expect_dropped("error('at tick ' .. muster.tick())", "rules.lua:2: at tick 1");
    expect_dropped("return 'ten' + 1", "arithmetic on a string value that is not a number");
    expect_dropped("error({})", "rules.lua:2: table");
    expect_dropped("assert(false)", "rules.lua:2: assertion failed");
    expect_dropped("return 1 // 0", "rules.lua:2: attempt to");
    expect_dropped("math.floor('x')", "argument 1 of floor: expected a number, not string");
    expect_dropped("muster.spwan{}", "attempt to call a nil value (field 'spwan')");
}

Test(bad_scripts, a_wrong_step_gets_the_loader_s_message)
{
    expect_dropped("muster.damage{units = 'a', amonut = 1}",
                   "rules.lua:2: damage: amonut: unknown key; did you mean \"amount\"?");
    expect_dropped("muster.stop{units = 'a', qeue = true}", "did you mean \"queue\"?");
    expect_dropped("muster.spawn{type = 'soldeir', team = 'red', at = {1, 1}}",
                   "spawn: type: unknown type \"soldeir\"; did you mean \"soldier\"?");
    expect_dropped("muster.spawn{type = 'soldier', team = 'red', at = {1, 99}}", "outside the map");
    expect_dropped("muster.spawn{type = 'dummy', team = 'red', at = {1, 1}, name = ('x'):rep(2)}",
                   "\"xx\" is new");
    expect_dropped("muster.spawn{type = 'creep', team = 'red', at = {1, 1}, goal = {9, 9}}",
                   "cannot make a new goal");
    expect_dropped("muster.heal{amount = 1}", "\"units\" is missing");
    expect_dropped("muster.heal{units = muster.unit('a'), amount = 1}", "give its id");
    expect_dropped("muster.heal{units = 'a', amount = 0/0}", "amount: this is not a finite number");
    expect_dropped("muster.heal{units = print, amount = 1}", "a function cannot stand here");
    expect_dropped("muster.heal('a', 1)", "a step takes one table");
    expect_dropped("local t = {} t.units = t muster.stop(t)", "nested too deeply");
    expect_dropped("muster.say{text = '\\xff'}", "not text in UTF-8");
    expect_dropped("muster.say{text = ('x'):rep(2000)}", "the limit is 1024");
    expect_dropped("muster.find{within = 3}", "this needs \"around\"");
    expect_dropped("muster.var('scoer')", "unknown var \"scoer\"; did you mean \"score\"?");
    expect_dropped("muster.var('mana')", "say whose");
    expect_dropped("muster.after(1, 'god')", "did you mean \"good\"?");
}

Test(bad_scripts, nothing_outside_is_in_reach)
{
    expect_printed(
        "print(io, os, package, debug, load, loadfile, dofile, collectgarbage, coroutine,"
        " pcall, xpcall, setmetatable, getmetatable, rawset, string.dump, ('').gsub,"
        " math.randomseed)",
        "nil nil nil nil nil nil nil nil nil nil nil nil nil nil nil nil nil");
    expect_dropped("return os.time()", "(global 'os'); this part of Lua is left out");
    expect_dropped("return ('a'):match('.')", "(method 'match'); this part of Lua is left out");
    expect_dropped("return oss.time()", "(global 'oss') (the call");
    expect_printed("print(tostring({}), tostring(print), ('%s'):format({}))",
                   "table function table");
    expect_dropped("return ('%p'):format({})", "format has only");
    expect_dropped("local name = 'os' require(name)", "\"os\" was not loaded with the scenario");
    expect_dropped("for _ in pairs{[{}] = 1} do end", "has no order");
}

Test(bad_scripts, the_libraries_cannot_be_changed)
{
    expect_dropped("math.secret = 1", "math cannot be changed");
    expect_dropped("table.insert(string, 1)", "string cannot be changed");
    expect_dropped("muster.unit = nil", "muster cannot be changed");
    expect_printed("print(select('#', pairs(math)), next(math))", "1 abs function");
}

Test(bad_scripts, endless_loops_and_costly_calls_spend_the_budget)
{
    static const char *const BODIES[] = {
        "while true do end",
        "::again:: goto again",
        "local function spin() return spin() end spin()",
        "table.move({}, 1, 1e15, 2)",
        "table.concat({}, '', math.mininteger, math.maxinteger)",
        "table.unpack({}, 1, 1e9)",
        "local t = {} for i = 1, 2000 do t[i] = i end for i = 1, 2000 do table.insert(t, 1, i) end",
        "local t = {} for i = 1, 30000 do t[i] = -i end table.sort(t)",
        "local t = {} for i = 1, 2000 do t[i] = i end for k in next, t do end",
        "local s = ('a'):rep(16000) for i = 1, 100 do s:find(('a'):rep(8000) .. 'b') end",
        "local s = ('a'):rep(8000) for i = 1, 1000 do local copy = s .. s end",
        "for i = 1, 1e4 do muster.find{} end",
        "for i = 1, 1e4 do muster.stop{units = 'a'} end",
        "for i = 1, 1e4 do print() end",
        "local t = {} while true do t[#t + 1] = {} end",
    };
    for (size_t i = 0; i < COUNT_OF(BODIES); i++) {
        expect_dropped(BODIES[i], "rules.lua:2: too much work for one call: the budget is 250192");
    }
    expect_printed("print(#(''):rep(1e15))", "0");
}

Test(bad_scripts, runaway_memory_and_recursion_are_stopped)
{
    expect_dropped("local s = 'x' while true do s = s .. s end", "a string is too long");
    expect_dropped("local s = ('x'):rep(1e10)", "rules.lua:2: a string is too long");
    expect_dropped("local function f() return 1 + f() end f()", "the recursion is too deep");
    expect_dropped("local function f() table.sort({1, 2}, f) end f()", "the recursion is too deep");
    expect_dropped("local function f(...) return f(1, 2, 3, 4, 5, 6, 7, 8, ...) end f()",
                   "too many values at once");

    ByteWriter body = {0};
    write_format(&body, "local function f() return {f(), ");
    for (int i = 0; i < 100000; i++) {
        write_format(&body, "1,");
    }
    write_format(&body, "} end f()");
    expect_dropped((const char *)body.data, "too much memory: the limit is 64 MiB");
    writer_free(&body);
}

Test(bad_scripts, state_must_be_plain_data_of_a_bounded_size)
{
    expect_dropped("state.list = {1, {f = print}}", "state.list[2].f is a function");
    expect_dropped("state.a = {} state.a.b = state", "state.a.b is a table that it is inside of");
    expect_dropped("state.x = 0/0", "state.x is not a number");
    expect_dropped("state[{}] = 1", "has no order");
    expect_dropped("state = 5", "state must be a table, not number");
    expect_dropped("for i = 1, 40 do state.t = {state.t} end",
                   "nested too deeply: the limit is 32");
    expect_dropped("local s = ('x'):rep(1000) for i = 1, 300 do state[i] = s end",
                   "state is too large: the limit is 256 KiB");
    expect_dropped("local t = {} for i = 1, 30 do t = {t, t} end state.t = t",
                   "state is too large");
}

Test(bad_scripts, calls_together_have_a_budget_for_the_tick)
{
    Game *game = game_open(CALL_F, "function f() for i = 1, 50 do muster.after(0, 'spin') end end\n"
                                   "function spin() muster.add{var = 'score', amount = 1}\n"
                                   "  for i = 1, 100000 do end end");
    game_run(game, 1);
    cr_assert_eq(score(game), 10);
    cr_assert_str_eq(warned(game), "rules.lua: too much work for one tick: the budget is 1000768 "
                                   "(the call of spin was dropped)");
}

Test(bad_scripts, calls_that_call_again_are_cut)
{
    Game *game = game_open(CALL_F, "function f() muster.after(0, 'f') muster.after(0, 'f') end");
    game_run(game, 2);
    expect_words(warned(game), "too many rules set each other off");

    game = game_open(CALL_F, "function f() muster.after(0.03, 'f') muster.after(0.03, 'f') end");
    game_run(game, 14);
    expect_words(warned(game), "the steps that wait out a delay take too many bytes");
}

Test(bad_scripts, neither_errors_nor_prints_flood_the_log)
{
    Game *game = game_open(EVERY_G, "function g() for i = 1, 10 do print(('x'):rep(2000)) end\n"
                                    "  error(muster.tick() .. ': no', 0) end");
    game_run(game, 59);
    cr_assert_eq(count_lines(warned(game)), 32);
    expect_words(warned(game), "no more errors will be reported");
    cr_assert_eq(count_lines(printed(game)), 2 * 101);
    cr_assert_eq(strcspn(printed(game), "\n"), 1024);
    expect_words(printed(game), "more lines were left out");
}
