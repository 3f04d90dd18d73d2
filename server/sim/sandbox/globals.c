/* What a script finds when it starts. It outlives a reset, so no script may change it. */
#include "internal.h"

#include <math.h>

static int refuse_change(lua_State *lua)
{
    sandbox_fail(lua, "%s cannot be changed: put your own functions in a table of your own",
                 lua_tostring(lua, lua_upvalueindex(1)));
}

/* Pops a table, and gives the table below it a view of it that cannot be written. */
static void add_library(lua_State *lua, const char *name)
{
    lua_newtable(lua);
    lua_createtable(lua, 1, 2);
    lua_pushvalue(lua, -3);
    lua_rawseti(lua, -2, 1);
    lua_pushvalue(lua, -3);
    lua_setfield(lua, -2, "__index");
    sandbox_push_text(lua, name);
    lua_pushcclosure(lua, refuse_change, 1);
    lua_setfield(lua, -2, "__newindex");
    lua_setmetatable(lua, -2);
    lua_setfield(lua, -3, name);
    lua_pop(lua, 1);
}

static void push_functions(lua_State *lua, const SandboxFunction *functions)
{
    lua_newtable(lua);
    sandbox_add_functions(lua, functions);
}

/* A metatable that finds missing keys in the table at `index`. */
static void push_fallback(lua_State *lua, int index)
{
    lua_pushvalue(lua, index);
    lua_createtable(lua, 0, 1);
    lua_insert(lua, -2);
    lua_setfield(lua, -2, "__index");
}

static void push_as_number(lua_State *lua, int index)
{
    size_t size = 0;
    const char *text =
        lua_type(lua, index) == LUA_TSTRING ? lua_tolstring(lua, index, &size) : NULL;
    sandbox_charge(lua, NUMBER_TEXT_WORK + (int64_t)size);
    if (lua_type(lua, index) == LUA_TNUMBER) {
        lua_pushvalue(lua, index);
    } else if (!text || lua_stringtonumber(lua, text) != size + 1) {
        sandbox_fail(lua, "attempt to perform arithmetic on a %s value%s",
                     lua_typename(lua, lua_type(lua, index)), text ? " that is not a number" : "");
    }
}

static int calculate_with_strings(lua_State *lua)
{
    push_as_number(lua, 1);
    push_as_number(lua, 2);
    lua_arith(lua, (int)lua_tointeger(lua, lua_upvalueindex(1)));
    return 1;
}

/* To the strings' metatable, so that "10" + 1 is 11. */
static void add_arithmetic(lua_State *lua)
{
    static const char *const EVENTS[] = {
        [LUA_OPADD] = "__add",   [LUA_OPSUB] = "__sub", [LUA_OPMUL] = "__mul",
        [LUA_OPMOD] = "__mod",   [LUA_OPPOW] = "__pow", [LUA_OPDIV] = "__div",
        [LUA_OPIDIV] = "__idiv", [LUA_OPUNM] = "__unm"};
    for (int operation = 0; operation <= LUA_OPUNM; operation++) {
        if (EVENTS[operation]) {
            lua_pushinteger(lua, operation);
            lua_pushcclosure(lua, calculate_with_strings, 1);
            lua_setfield(lua, -2, EVENTS[operation]);
        }
    }
}

static void add_strings(lua_State *lua)
{
    push_functions(lua, STRING_FUNCTIONS);
    sandbox_push_text(lua, "");
    push_fallback(lua, -2);
    add_arithmetic(lua);
    lua_setmetatable(lua, -2);
    lua_pop(lua, 1);
    add_library(lua, "string");
}

static void add_maths(lua_State *lua)
{
    push_functions(lua, MATH_FUNCTIONS);
    lua_pushnumber(lua, 3.141592653589793);
    lua_setfield(lua, -2, "pi");
    lua_pushnumber(lua, INFINITY);
    lua_setfield(lua, -2, "huge");
    lua_pushinteger(lua, LUA_MAXINTEGER);
    lua_setfield(lua, -2, "maxinteger");
    lua_pushinteger(lua, LUA_MININTEGER);
    lua_setfield(lua, -2, "mininteger");
    add_library(lua, "math");
}

void globals_prepare(lua_State *lua)
{
    push_functions(lua, BASIC_FUNCTIONS);
    add_strings(lua);
    add_maths(lua);
    push_functions(lua, TABLE_FUNCTIONS);
    add_library(lua, "table");
    lua_pushcfunction(lua, sandbox_of(lua)->host.push_api);
    lua_call(lua, 0, 1);
    add_library(lua, "muster");
    push_fallback(lua, -1);
    lua_rawseti(lua, LUA_REGISTRYINDEX, KEY_GLOBALS_METATABLE);
    lua_pop(lua, 1);
}
