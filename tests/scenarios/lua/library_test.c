/* Where the libraries differ from Lua's own. tests/e2e/lua compares the rest with the real ones. */
#include "game.h"

#include "common/hash.h"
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

static void expect_close(const char *name, double x, double ours, long double exact)
{
    double last_place = nextafter(fabs(ours), INFINITY) - fabs(ours);
    cr_expect(fabsl(ours - exact) <= 3 * (long double)last_place, "%s(%a) is %a, not %La", name, x,
              ours, exact);
}

Test(lua_library, the_maths_is_within_three_units_of_the_last_place)
{
    for (uint64_t i = 0; i < 2000; i++) {
        double unit = (double)(hash_mix(1, i) >> 11) * 0x1p-52 - 1;
        double x = ldexp(unit, (int)(i % 40) - 20), y = 20 * hash_fraction(hash_mix(2, i)) - 10;
        expect_close("sin", x, real_sin(x), sinl(x));
        expect_close("cos", x, real_cos(x), cosl(x));
        expect_close("tan", x, real_tan(x), tanl(x));
        expect_close("asin", unit, real_asin(unit), asinl(unit));
        expect_close("acos", unit, real_acos(unit), acosl(unit));
        expect_close("atan", x, real_atan2(x, y), atan2l(x, y));
        expect_close("exp", 700 * unit, real_exp(700 * unit), expl(700 * unit));
        expect_close("log", x, real_log(fabs(x)), logl(fabs(x)));
        expect_close("pow", x, real_pow(fabs(x), y), powl(fabs(x), y));
    }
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
