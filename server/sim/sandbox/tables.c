/* The `table` library. */
#include "internal.h"

static lua_Integer length_of_list(lua_State *lua)
{
    need_table(lua, 1);
    return (lua_Integer)lua_rawlen(lua, 1);
}

/* Charges for each of the keys from `first` to `last`, and returns how many they are. */
static lua_Integer charge_range(lua_State *lua, lua_Integer first, lua_Integer last)
{
    lua_Unsigned gap = (lua_Unsigned)last - (lua_Unsigned)first;
    lua_Integer count = last < first ? 0 : gap < INT32_MAX ? (lua_Integer)gap + 1 : INT32_MAX;
    sandbox_charge(lua, count);
    return count;
}

/* From the list in argument 1 to the table at `index`, which may be the same. */
static void move_items(lua_State *lua, lua_Integer first, lua_Integer last, int index,
                       lua_Integer to)
{
    lua_Integer count = charge_range(lua, first, last);
    if (count > 0 && to > LUA_MAXINTEGER - count + 1) {
        sandbox_fail(lua, "the list would go past the largest whole number");
    }
    for (lua_Integer done = 0; done < count; done++) {
        lua_Integer offset = to > first ? count - 1 - done : done;
        lua_geti(lua, 1, first + offset);
        lua_seti(lua, index, to + offset);
    }
}

static lua_Integer place_in_list(lua_State *lua, lua_Integer length)
{
    lua_Integer place = sandbox_integer(lua, 2);
    if (place < 1 || place - 1 > length || place == LUA_MAXINTEGER) {
        sandbox_fail_argument(lua, 2, "a place in the list");
    }
    return place;
}

static int table_insert(lua_State *lua)
{
    lua_Integer length = length_of_list(lua), place = (lua_Integer)((lua_Unsigned)length + 1);
    if (lua_gettop(lua) == 3) {
        place = place_in_list(lua, length);
        move_items(lua, place, length, 1, place + 1);
    } else if (lua_gettop(lua) != 2) {
        sandbox_fail(lua, "insert takes a list and a value, with or without a place between them");
    }
    lua_seti(lua, 1, place);
    return 0;
}

static int table_remove(lua_State *lua)
{
    lua_Integer length = length_of_list(lua);
    lua_Integer place =
        optional_integer(lua, 2, length) == length ? length : place_in_list(lua, length);
    lua_geti(lua, 1, place);
    if (place < length) {
        move_items(lua, place + 1, length, 1, place);
    }
    lua_pushnil(lua);
    lua_seti(lua, 1, place < length ? length : place);
    return 1;
}

static int table_move(lua_State *lua)
{
    int target = lua_isnoneornil(lua, 5) ? 1 : 5;
    need_table(lua, 1);
    need_table(lua, target);
    lua_Integer first = sandbox_integer(lua, 2), last = sandbox_integer(lua, 3);
    move_items(lua, first, last, target, sandbox_integer(lua, 4));
    lua_pushvalue(lua, target);
    return 1;
}

static int table_concat(lua_State *lua)
{
    lua_Integer length = length_of_list(lua), first = optional_integer(lua, 3, 1);
    lua_Integer count = charge_range(lua, first, optional_integer(lua, 4, length));
    size_t joint_size = 0, size;
    const char *joint = lua_isnoneornil(lua, 2) ? "" : sandbox_string(lua, 2, &joint_size);
    text_begin(lua);
    for (lua_Integer i = 0; i < count; i++) {
        int type = lua_geti(lua, 1, first + i);
        if (type != LUA_TSTRING && type != LUA_TNUMBER) {
            sandbox_fail(lua, "concat joins strings and numbers, and item %lld is %s",
                         (long long)first + i, lua_typename(lua, type));
        }
        const char *text = value_text(lua, -1, &size);
        text_add(lua, joint, i ? joint_size : 0);
        text_add(lua, text, size);
        lua_pop(lua, 2);
    }
    return text_push(lua);
}

static int table_pack(lua_State *lua)
{
    int count = lua_gettop(lua);
    sandbox_charge(lua, count);
    lua_createtable(lua, count, 1);
    for (int i = 1; i <= count; i++) {
        lua_pushvalue(lua, i);
        lua_rawseti(lua, -2, i);
    }
    lua_pushinteger(lua, count);
    lua_setfield(lua, -2, "n");
    return 1;
}

static int table_unpack(lua_State *lua)
{
    lua_Integer length = length_of_list(lua), first = optional_integer(lua, 2, 1);
    int count = (int)charge_range(lua, first, optional_integer(lua, 3, length));
    sandbox_need_stack(lua, count);
    for (int i = 0; i < count; i++) {
        lua_geti(lua, 1, first + i);
    }
    return count;
}

/* The stack of table.sort. */
enum {
    SORT_LIST = 1,
    SORT_ORDER,
    SORT_SPARE
};

static bool comes_before(lua_State *lua, int left, int right)
{
    sandbox_charge(lua, 2);
    if (lua_isnil(lua, SORT_ORDER)) {
        sandbox_charge(lua, lua_type(lua, left) == LUA_TSTRING ? lua_rawlen(lua, left) / 64 : 0);
        return lua_compare(lua, left, right, LUA_OPLT);
    }
    lua_pushvalue(lua, SORT_ORDER);
    lua_pushvalue(lua, left);
    lua_pushvalue(lua, right);
    lua_call(lua, 2, 1);
    bool before = lua_toboolean(lua, -1);
    lua_pop(lua, 1);
    return before;
}

/* The runs that start at `left` and at `middle`. */
static void merge(lua_State *lua, lua_Integer left, lua_Integer middle, lua_Integer end)
{
    lua_Integer count = middle - left, taken = 0, right = middle, to = left;
    move_items(lua, left, middle - 1, SORT_SPARE, 1);
    while (taken < count) {
        lua_rawgeti(lua, SORT_SPARE, taken + 1);
        lua_geti(lua, SORT_LIST, right);
        if (right < end && comes_before(lua, SORT_SPARE + 2, SORT_SPARE + 1)) {
            right++;
        } else {
            lua_pop(lua, 1);
            taken++;
        }
        lua_seti(lua, SORT_LIST, to++);
        lua_settop(lua, SORT_SPARE);
    }
}

/* Stable, so that ties stay as they were. Lua's own sort picks its pivots by the clock. */
static int table_sort(lua_State *lua)
{
    lua_Integer count = charge_range(lua, 1, length_of_list(lua));
    if (!lua_isnoneornil(lua, SORT_ORDER) && !lua_isfunction(lua, SORT_ORDER)) {
        sandbox_fail_argument(lua, SORT_ORDER, "a function");
    }
    lua_settop(lua, SORT_ORDER);
    lua_createtable(lua, (int)count, 0);
    for (lua_Integer run = 1; run < count; run *= 2) {
        for (lua_Integer left = 1; left + run <= count; left += 2 * run) {
            merge(lua, left, left + run, left + 2 * run <= count ? left + 2 * run : count + 1);
        }
    }
    return 0;
}

const SandboxFunction TABLE_FUNCTIONS[] = {
    {"concat", table_concat}, {"insert", table_insert},
    {"move", table_move},     {"pack", table_pack},
    {"remove", table_remove}, {"sort", table_sort},
    {"unpack", table_unpack}, {0},
};
