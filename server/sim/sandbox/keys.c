/* The order of a table's keys. Lua's own depends on addresses and on a random seed. */
#include "internal.h"

enum {
    KEY_WORK = 8
};

TableKey key_at(lua_State *lua, int index)
{
    TableKey key = {.type = lua_type(lua, index)};
    if (key.type == LUA_TNUMBER) {
        int is_whole;
        key.integer = lua_tointegerx(lua, index, &is_whole);
        key.is_float = !is_whole;
        key.number = lua_tonumber(lua, index);
    } else if (key.type == LUA_TSTRING) {
        key.text = lua_tolstring(lua, index, &key.size);
    } else if (key.type == LUA_TBOOLEAN) {
        key.integer = lua_toboolean(lua, index);
    } else {
        sandbox_fail(lua, "a table with tables or functions as keys has no order, so it cannot be "
                          "looped over or kept");
    }
    return key;
}

#define ORDER_OF(a, b) (((a) > (b)) - ((a) < (b)))

static int rank_of(const TableKey *key)
{
    return key->type == LUA_TNUMBER ? 0 : key->type == LUA_TSTRING ? 1 : 2;
}

int key_compare(const void *left, const void *right)
{
    const TableKey *a = left, *b = right;
    if (a->type != b->type) {
        return rank_of(a) - rank_of(b);
    }
    if (a->type == LUA_TSTRING) {
        int order = memcmp(a->text, b->text, a->size < b->size ? a->size : b->size);
        return order ? order : ORDER_OF(a->size, b->size);
    }
    return a->number != b->number       ? ORDER_OF(a->number, b->number)
           : a->is_float != b->is_float ? a->is_float - b->is_float
                                        : ORDER_OF(a->integer, b->integer);
}

void key_push(lua_State *lua, const TableKey *key)
{
    if (key->type == LUA_TSTRING) {
        lua_pushlstring(lua, key->text, key->size);
    } else if (key->type == LUA_TBOOLEAN) {
        lua_pushboolean(lua, (int)key->integer);
    } else if (key->is_float) {
        lua_pushnumber(lua, key->number);
    } else {
        lua_pushinteger(lua, key->integer);
    }
}

static bool are_in_order(const TableKey *keys, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        if (key_compare(&keys[i - 1], &keys[i]) > 0) {
            return false;
        }
    }
    return true;
}

uint32_t keys_list(lua_State *lua, int index, lua_Integer skipped)
{
    Sandbox *sandbox = sandbox_of(lua);
    uint32_t first = sandbox->keys.count;
    int64_t work = 0;
    index = lua_absindex(lua, index);
    for (lua_pushnil(lua); lua_next(lua, index); lua_pop(lua, 1)) {
        TableKey key = key_at(lua, -2);
        if (key.type != LUA_TNUMBER || key.is_float || key.integer < 1 || key.integer > skipped) {
            ARRAY_PUSH(&sandbox->keys, key);
            work += KEY_WORK + (int64_t)key.size / BYTES_A_UNIT_OF_WORK;
        }
    }
    sandbox_charge(lua, work);
    uint32_t count = sandbox->keys.count - first;
    if (count > 1 && !are_in_order(sandbox->keys.items + first, count)) {
        qsort(sandbox->keys.items + first, count, sizeof(TableKey), key_compare);
    }
    return count;
}
