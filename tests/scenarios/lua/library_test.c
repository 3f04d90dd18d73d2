/* Where the libraries differ from Lua's own. tests/e2e/lua compares the rest with the real ones. */
#include "game.h"

#include "sandbox/real.h"

Test(lua_library, pairs_and_next_go_in_order_of_key)
{
    expect_printed("local t, keys = {b = 1, a = 1, [10] = 1, [2] = 1, [true] = 1, ab = 1}, {}"
                   " for k in pairs(t) do keys[#keys + 1] = k t.b = nil end"
                   " print(keys, (next(t)), (next(t, 10)), next(t, true))",
                   "{2, 10, \"a\", \"ab\", true} 2 a nil");
}

Test(lua_library, sort_keeps_ties_in_order_and_takes_any_comparison)
{
    expect_printed("local t = {'bb', 'a', 'cc', 'aa', 'b'}"
                   " table.sort(t, function(x, y) return #x < #y end) print(t)"
                   " table.sort(t, function() return true end) print(#t)",
                   "{\"a\", \"b\", \"bb\", \"cc\", \"aa\"}\n5");
}

Test(lua_library, strings_split_and_nan_has_no_sign)
{
    expect_printed("print(('pick 2'):split(), ('a,,b,'):split(','))",
                   "{\"pick\", \"2\"} {\"a\", \"\", \"b\", \"\"}");
    expect_printed("print(0/0, -(0/0), ('%5.1f'):format(0/0), table.concat{0/0})",
                   "nan nan   nan nan");
}

Test(lua_library, chance_is_even_and_follows_the_seed)
{
    const char *lua = "function f() local seen = {0, 0, 0} for i = 1, 3000 do\n"
                      "  local n = math.random(3) seen[n] = seen[n] + 1 end\n"
                      "  assert(math.min(table.unpack(seen)) > 900 and muster.random() < 1)\n"
                      "  print(math.random(math.mininteger, math.maxinteger)) end";
    Game *games[] = {game_open(CALL_F, lua), game_open(CALL_F, lua),
                     game_open(CALL_F ", 'seed': 5", lua)};
    for (size_t i = 0; i < COUNT_OF(games); i++) {
        game_run(games[i], 1);
        cr_assert_str_eq(warned(games[i]), "");
    }
    cr_assert_str_eq(printed(games[0]), printed(games[1]));
    cr_assert_str_neq(printed(games[0]), printed(games[2]));
}

Test(lua_library, the_power_operator_is_ours_too)
{
    /* The C library rounds a few of these the other way. */
    ByteWriter expected = {0};
    uint64_t sum = 0;
    for (int i = 1; i <= 10000; i++) {
        sum += (uint64_t)(real_pow(1 + i / 16384.0, 0.3) * 0x1p52);
    }
    write_format(&expected, "%lld", (long long)sum);
    expect_printed("local sum = 0 for i = 1, 10000 do"
                   " sum = sum + ((1 + i / 16384) ^ 0.3 * 0x1p52 | 0) end print(sum)",
                   (const char *)expected.data);
    writer_free(&expected);
}
