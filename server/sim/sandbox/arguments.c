/* What every C function that Lua calls needs: arguments, errors, the count of work, and text. */
#include "internal.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void *sandbox_host_data(lua_State *lua)
{
    return sandbox_of(lua)->host.data;
}

void *sandbox_host_in_function(lua_State *lua)
{
    if (!sandbox_of(lua)->in_function) {
        sandbox_fail(lua,
                     "the top of a file cannot use the match or chance: do this in a function");
    }
    return sandbox_host_data(lua);
}

void sandbox_find_caller(lua_State *lua, uint32_t *file, uint32_t *line)
{
    const SimLua *source = sandbox_of(lua)->source;
    lua_Debug frame;
    const char *wanted = source->files.count > 1 ? "Sl" : "l";
    if (!lua_getstack(lua, 1, &frame) || !lua_getinfo(lua, wanted, &frame) ||
        frame.currentline < 1) {
        return;
    }
    *line = (uint32_t)frame.currentline;
    *file = source->files.count - 1;
    while (*file > 0 && strcmp(source->files.items[*file].name, frame.source + 1) != 0) {
        --*file;
    }
}

_Noreturn void fail_at(lua_State *lua, int level, const char *text)
{
    Error message;
    error_set(&message, "%s", text);
    lua_Debug frame;
    for (; level > 0 && level < SANDBOX_MAX_DEPTH && lua_getstack(lua, level - 1, &frame);
         level++) {
        lua_getinfo(lua, "Sl", &frame);
        if (frame.currentline > 0) {
            error_add_context(&message, "%s:%d", frame.short_src, frame.currentline);
            break;
        }
    }
    sandbox_push_text(lua, message.text);
    lua_error(lua);
    __builtin_unreachable();
}

_Noreturn void sandbox_fail(lua_State *lua, const char *format, ...)
{
    Error message;
    va_list args;
    va_start(args, format);
    vsnprintf(message.text, sizeof message.text, format, args);
    va_end(args);
    fail_at(lua, 1, message.text);
}

_Noreturn void sandbox_fail_argument(lua_State *lua, int index, const char *expected)
{
    lua_Debug frame;
    bool named = lua_getstack(lua, 0, &frame) && lua_getinfo(lua, "n", &frame) && frame.name;
    bool is_method = named && strcmp(frame.namewhat, "method") == 0;
    const char *given = lua_type(lua, index) == LUA_TNUMBER
                            ? value_text(lua, index, NULL)
                            : lua_typename(lua, lua_type(lua, index));
    sandbox_fail(lua, "argument %d of %s: expected %s, not %s", index - is_method,
                 named ? frame.name : "this function", expected, given);
}

void sandbox_charge(lua_State *lua, int64_t work)
{
    Sandbox *sandbox = sandbox_of(lua);
    sandbox->work_left = work > sandbox->work_left ? -1 : sandbox->work_left - work;
    if (sandbox->work_left < 0) {
        sandbox_fail(lua, "too much work for one call: the budget is %d", (int)sandbox->work_limit);
    }
}

void sandbox_need_stack(lua_State *lua, int slots)
{
    if (slots > SANDBOX_MAX_VALUES || !lua_checkstack(lua, slots)) {
        sandbox_fail(lua, "too many values at once: the limit is %d", SANDBOX_MAX_VALUES);
    }
}

lua_Integer sandbox_integer(lua_State *lua, int index)
{
    int is_whole = 0;
    lua_Integer value =
        lua_type(lua, index) == LUA_TNUMBER ? lua_tointegerx(lua, index, &is_whole) : 0;
    if (!is_whole) {
        sandbox_fail_argument(lua, index, "a whole number");
    }
    return value;
}

lua_Integer optional_integer(lua_State *lua, int index, lua_Integer fallback)
{
    return lua_isnoneornil(lua, index) ? fallback : sandbox_integer(lua, index);
}

lua_Number sandbox_number(lua_State *lua, int index)
{
    if (lua_type(lua, index) != LUA_TNUMBER) {
        sandbox_fail_argument(lua, index, "a number");
    }
    return lua_tonumber(lua, index);
}

const char *sandbox_string(lua_State *lua, int index, size_t *size)
{
    if (lua_type(lua, index) == LUA_TNUMBER) {
        index = lua_absindex(lua, index);
        value_text(lua, index, NULL);
        lua_replace(lua, index);
    } else if (lua_type(lua, index) != LUA_TSTRING) {
        sandbox_fail_argument(lua, index, "a string");
    }
    return lua_tolstring(lua, index, size);
}

void need_table(lua_State *lua, int index)
{
    if (!lua_istable(lua, index)) {
        sandbox_fail_argument(lua, index, "a table");
    }
}

void sandbox_push_text(lua_State *lua, const char *text)
{
    lua_pushlstring(lua, text, strlen(text));
}

/* An address would differ from run to run, and the sign of a NaN between processors. */
const char *value_text(lua_State *lua, int index, size_t *size)
{
    int type = lua_type(lua, index);
    if (type == LUA_TNUMBER && isnan(lua_tonumber(lua, index))) {
        sandbox_push_text(lua, "nan");
    } else if (type == LUA_TNUMBER || type == LUA_TSTRING) {
        sandbox_charge(lua, type == LUA_TNUMBER ? NUMBER_TEXT_WORK : 0);
        lua_pushvalue(lua, index);
    } else if (type == LUA_TBOOLEAN) {
        sandbox_push_text(lua, lua_toboolean(lua, index) ? "true" : "false");
    } else {
        sandbox_push_text(lua, type == LUA_TNONE ? "nil" : lua_typename(lua, type));
    }
    return lua_tolstring(lua, -1, size);
}

void text_begin(lua_State *lua)
{
    sandbox_of(lua)->text_size = 0;
}

void text_add(lua_State *lua, const char *text, size_t size)
{
    Sandbox *sandbox = sandbox_of(lua);
    if (size > SANDBOX_MAX_STRING - sandbox->text_size) {
        sandbox_fail(lua, "a string is too long: the limit is %d bytes", SANDBOX_MAX_STRING);
    }
    memcpy(sandbox->text + sandbox->text_size, text, size);
    sandbox->text_size += size;
}

int text_push(lua_State *lua)
{
    lua_pushlstring(lua, sandbox_of(lua)->text, sandbox_of(lua)->text_size);
    return 1;
}

void sandbox_add_functions(lua_State *lua, const SandboxFunction *functions)
{
    for (; functions->name; functions++) {
        lua_pushcfunction(lua, functions->run);
        lua_setfield(lua, -2, functions->name);
    }
}

void sandbox_expand(lua_State *lua, int index)
{
    index = lua_absindex(lua, index);
    if (!lua_getmetatable(lua, index)) {
        return;
    }
    if (lua_rawgeti(lua, -1, 1) == LUA_TFUNCTION) {
        lua_pushvalue(lua, index);
        lua_call(lua, 1, 1);
    }
    if (lua_istable(lua, -1)) {
        lua_copy(lua, -1, index);
    }
    lua_pop(lua, 2);
}
