/* The global functions. */
#include "internal.h"

/* Nothing can catch an error, so its value only has to be shown. */
static _Noreturn void raise_value(lua_State *lua, int index, lua_Integer level)
{
    level = level > SANDBOX_MAX_DEPTH ? SANDBOX_MAX_DEPTH : level;
    fail_at(lua, level > 0 ? (int)level + 1 : 0, value_text(lua, index, NULL));
}

static int basic_error(lua_State *lua)
{
    raise_value(lua, 1, optional_integer(lua, 2, 1));
}

static int basic_assert(lua_State *lua)
{
    if (lua_toboolean(lua, 1)) {
        return lua_gettop(lua);
    }
    if (lua_isnoneornil(lua, 2)) {
        sandbox_fail(lua, "assertion failed");
    }
    raise_value(lua, 2, 1);
}

static int next_item(lua_State *lua)
{
    lua_Integer index = (lua_Integer)((lua_Unsigned)sandbox_integer(lua, 2) + 1);
    lua_pushinteger(lua, index);
    return lua_geti(lua, 1, index) == LUA_TNIL ? 1 : 2;
}

static int basic_ipairs(lua_State *lua)
{
    need_table(lua, 1);
    lua_pushcfunction(lua, next_item);
    lua_pushvalue(lua, 1);
    lua_pushinteger(lua, 0);
    return 3;
}

/* Its upvalues are the table, its keys as the loop began, and how many of those are done. */
static int next_pair(lua_State *lua)
{
    lua_Integer done = lua_tointeger(lua, lua_upvalueindex(3));
    do {
        lua_settop(lua, 0);
        sandbox_charge(lua, 1);
        if (lua_rawgeti(lua, lua_upvalueindex(2), ++done) == LUA_TNIL) {
            return 1;
        }
        lua_pushvalue(lua, 1);
    } while (lua_rawget(lua, lua_upvalueindex(1)) == LUA_TNIL);
    lua_pushinteger(lua, done);
    lua_replace(lua, lua_upvalueindex(3));
    return 2;
}

static int basic_pairs(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    need_table(lua, 1);
    lua_settop(lua, 1);
    sandbox_expand(lua, 1);
    uint32_t first = sandbox->keys.count, count = keys_list(lua, 1, 0);
    lua_createtable(lua, (int)count, 0);
    for (uint32_t i = 0; i < count; i++) {
        key_push(lua, &sandbox->keys.items[first + i]);
        lua_rawseti(lua, 2, i + 1);
    }
    sandbox->keys.count = first;
    lua_pushinteger(lua, 0);
    lua_pushcclosure(lua, next_pair, 3);
    return 1;
}

/* It looks at every key, so a loop is cheaper with pairs. */
static int basic_next(lua_State *lua)
{
    need_table(lua, 1);
    lua_settop(lua, 2);
    sandbox_expand(lua, 1);
    TableKey after = lua_isnil(lua, 2) ? (TableKey){0} : key_at(lua, 2), least = {0};
    int64_t work = 0;
    for (lua_pushnil(lua); lua_next(lua, 1); lua_pop(lua, 1)) {
        TableKey key = key_at(lua, -2);
        if ((!after.type || key_compare(&key, &after) > 0) &&
            (!least.type || key_compare(&key, &least) < 0)) {
            least = key;
        }
        work += 2 + (int64_t)key.size / BYTES_A_UNIT_OF_WORK;
    }
    sandbox_charge(lua, work);
    if (!least.type) {
        lua_pushnil(lua);
        return 1;
    }
    key_push(lua, &least);
    lua_pushvalue(lua, -1);
    lua_rawget(lua, 1);
    return 2;
}

static int basic_select(lua_State *lua)
{
    int count = lua_gettop(lua) - 1;
    if (lua_type(lua, 1) == LUA_TSTRING && strcmp(lua_tostring(lua, 1), "#") == 0) {
        lua_pushinteger(lua, count);
        return 1;
    }
    lua_Integer first = sandbox_integer(lua, 1);
    if (first == 0 || first < -count) {
        sandbox_fail_argument(lua, 1, "the place of an argument");
    }
    return (int)(first < 0 ? -first : first > count ? 0 : count - first + 1);
}

static bool parse_in_base(const char *text, size_t size, lua_Integer base, lua_Integer *value)
{
    static const char SPACES[] = " \f\n\r\t\v";
    const char *at = text + strspn(text, SPACES);
    bool negative = *at == '-';
    const char *first = at += negative || *at == '+';
    lua_Unsigned sum = 0;
    for (;; at++) {
        int letter = *at | 0x20;
        int digit = *at >= '0' && *at <= '9'         ? *at - '0'
                    : letter >= 'a' && letter <= 'z' ? letter - 'a' + 10
                                                     : 36;
        if (digit >= base) {
            break;
        }
        sum = sum * (lua_Unsigned)base + (lua_Unsigned)digit;
    }
    *value = (lua_Integer)(negative ? 0 - sum : sum);
    return at > first && at + strspn(at, SPACES) == text + size;
}

static int basic_tonumber(lua_State *lua)
{
    lua_Integer base = optional_integer(lua, 2, 0), value;
    if (!lua_isnoneornil(lua, 2) && (base < 2 || base > 36)) {
        sandbox_fail_argument(lua, 2, "a base from 2 to 36");
    }
    lua_settop(lua, 1);
    if (lua_type(lua, 1) == LUA_TNUMBER && !base) {
        return 1;
    }
    size_t size = 0;
    const char *text = lua_isstring(lua, 1) ? sandbox_string(lua, 1, &size) : "";
    sandbox_charge(lua, NUMBER_TEXT_WORK + (int64_t)size);
    if (base && parse_in_base(text, size, base, &value)) {
        lua_pushinteger(lua, value);
    } else if (base || lua_stringtonumber(lua, text) != size + 1) {
        lua_pushnil(lua);
    }
    return 1;
}

static int basic_tostring(lua_State *lua)
{
    value_text(lua, 1, NULL);
    return 1;
}

static int basic_type(lua_State *lua)
{
    lua_settop(lua, 1);
    sandbox_push_text(lua, lua_typename(lua, lua_type(lua, 1)));
    return 1;
}

const SandboxFunction BASIC_FUNCTIONS[] = {
    {"assert", basic_assert},     {"error", basic_error},   {"ipairs", basic_ipairs},
    {"next", basic_next},         {"pairs", basic_pairs},   {"print", print_values},
    {"require", modules_require}, {"select", basic_select}, {"tonumber", basic_tonumber},
    {"tostring", basic_tostring}, {"type", basic_type},     {0},
};
