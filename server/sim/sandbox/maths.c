/* The `math` library. */
#include "internal.h"
#include "sandbox/real.h"

#include <math.h>

enum {
    SERIES_WORK = 8
};

static const double DEGREE = 3.141592653589793 / 180;

static int give(lua_State *lua, double number)
{
    lua_pushnumber(lua, number);
    return 1;
}

static int give_series(lua_State *lua, double number)
{
    sandbox_charge(lua, SERIES_WORK);
    return give(lua, number);
}

#define BY_SERIES(name)                                               \
    static int math_##name(lua_State *lua)                            \
    {                                                                 \
        return give_series(lua, real_##name(sandbox_number(lua, 1))); \
    }
BY_SERIES(exp)
BY_SERIES(sin)
BY_SERIES(cos)
BY_SERIES(tan)
BY_SERIES(asin)
BY_SERIES(acos)

static int math_atan(lua_State *lua)
{
    double y = sandbox_number(lua, 1);
    return give_series(lua, real_atan2(y, lua_isnoneornil(lua, 2) ? 1 : sandbox_number(lua, 2)));
}

static int math_log(lua_State *lua)
{
    double x = sandbox_number(lua, 1);
    return give_series(lua, lua_isnoneornil(lua, 2) ? real_log(x)
                                                    : real_log_in_base(x, sandbox_number(lua, 2)));
}

static int math_sqrt(lua_State *lua)
{
    return give(lua, sqrt(sandbox_number(lua, 1)));
}

static int math_deg(lua_State *lua)
{
    return give(lua, sandbox_number(lua, 1) * (180 / 3.141592653589793));
}

static int math_rad(lua_State *lua)
{
    return give(lua, sandbox_number(lua, 1) * DEGREE);
}

static int math_abs(lua_State *lua)
{
    if (!lua_isinteger(lua, 1)) {
        return give(lua, fabs(sandbox_number(lua, 1)));
    }
    lua_Integer value = lua_tointeger(lua, 1);
    lua_pushinteger(lua, value < 0 ? (lua_Integer)(0 - (lua_Unsigned)value) : value);
    return 1;
}

/* As an integer, if it fits one. */
static int give_rounded(lua_State *lua, double (*rounding)(double))
{
    double whole = rounding(sandbox_number(lua, 1));
    if (lua_isinteger(lua, 1)) {
        lua_pushvalue(lua, 1);
    } else if (whole >= -0x1p63 && whole < 0x1p63) {
        lua_pushinteger(lua, (lua_Integer)whole);
    } else {
        lua_pushnumber(lua, whole);
    }
    return 1;
}

static int math_floor(lua_State *lua)
{
    return give_rounded(lua, floor);
}

static int math_ceil(lua_State *lua)
{
    return give_rounded(lua, ceil);
}

static int math_modf(lua_State *lua)
{
    double x = sandbox_number(lua, 1);
    return give_rounded(lua, trunc) + give(lua, isinf(x) ? 0 : x - trunc(x));
}

static int math_fmod(lua_State *lua)
{
    if (!lua_isinteger(lua, 1) || !lua_isinteger(lua, 2)) {
        double x = sandbox_number(lua, 1);
        return give_series(lua, fmod(x, sandbox_number(lua, 2)));
    }
    lua_Integer divisor = lua_tointeger(lua, 2);
    if (divisor == 0) {
        sandbox_fail_argument(lua, 2, "a number other than zero");
    }
    lua_pushinteger(lua, divisor == -1 ? 0 : lua_tointeger(lua, 1) % divisor);
    return 1;
}

static int give_extreme(lua_State *lua, bool largest)
{
    int best = 1;
    sandbox_number(lua, 1);
    sandbox_charge(lua, lua_gettop(lua));
    for (int i = 2; i <= lua_gettop(lua); i++) {
        sandbox_number(lua, i);
        best = lua_compare(lua, largest ? best : i, largest ? i : best, LUA_OPLT) ? i : best;
    }
    lua_pushvalue(lua, best);
    return 1;
}

static int math_max(lua_State *lua)
{
    return give_extreme(lua, true);
}

static int math_min(lua_State *lua)
{
    return give_extreme(lua, false);
}

static int math_tointeger(lua_State *lua)
{
    int is_whole = 0;
    lua_pushinteger(lua, lua_type(lua, 1) == LUA_TNUMBER ? lua_tointegerx(lua, 1, &is_whole) : 0);
    if (!is_whole) {
        lua_pushnil(lua);
    }
    return 1;
}

static int math_type(lua_State *lua)
{
    if (lua_type(lua, 1) == LUA_TNUMBER) {
        sandbox_push_text(lua, lua_isinteger(lua, 1) ? "integer" : "float");
    } else {
        lua_pushnil(lua);
    }
    return 1;
}

static int math_ult(lua_State *lua)
{
    lua_Unsigned left = (lua_Unsigned)sandbox_integer(lua, 1);
    lua_pushboolean(lua, left < (lua_Unsigned)sandbox_integer(lua, 2));
    return 1;
}

int sandbox_random(lua_State *lua)
{
    uint64_t bits = sandbox_of(lua)->host.random(sandbox_host_in_function(lua));
    if (lua_gettop(lua) == 0) {
        return give(lua, (double)(bits >> 11) * 0x1p-53);
    }
    int last = lua_gettop(lua) > 1 ? 2 : 1;
    lua_Integer least = last == 2 ? sandbox_integer(lua, 1) : 1, most = sandbox_integer(lua, last);
    if (most < least) {
        sandbox_fail(lua, "there is no whole number from %lld to %lld to pick", (long long)least,
                     (long long)most);
    }
    lua_Unsigned choices = (lua_Unsigned)most - (lua_Unsigned)least + 1;
    lua_pushinteger(lua, (lua_Integer)((lua_Unsigned)least + (choices ? bits % choices : bits)));
    return 1;
}

const SandboxFunction MATH_FUNCTIONS[] = {
    {"abs", math_abs},
    {"acos", math_acos},
    {"asin", math_asin},
    {"atan", math_atan},
    {"ceil", math_ceil},
    {"cos", math_cos},
    {"deg", math_deg},
    {"exp", math_exp},
    {"floor", math_floor},
    {"fmod", math_fmod},
    {"log", math_log},
    {"max", math_max},
    {"min", math_min},
    {"modf", math_modf},
    {"rad", math_rad},
    {"random", sandbox_random},
    {"sin", math_sin},
    {"sqrt", math_sqrt},
    {"tan", math_tan},
    {"tointeger", math_tointeger},
    {"type", math_type},
    {"ult", math_ult},
    {0},
};
