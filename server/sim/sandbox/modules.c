/* `require`, over the files that the scenario was loaded with. */
#include "internal.h"

void module_run(lua_State *lua, uint32_t file)
{
    lua_rawgeti(lua, LUA_REGISTRYINDEX, KEY_CHUNKS);
    lua_rawgeti(lua, -1, file + 1);
    lua_remove(lua, -2);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, KEY_GLOBALS);
    lua_setupvalue(lua, -2, 1);
    lua_call(lua, 0, 1);
}

static bool is_module(const char *module, const char *name, size_t size)
{
    size_t same = 0;
    while (same < size && module[same] && module[same] == (name[same] == '/' ? '.' : name[same])) {
        same++;
    }
    return same == size && !module[same];
}

static uint32_t find_file(lua_State *lua)
{
    const SimLua *source = sandbox_of(lua)->source;
    size_t size;
    const char *name = sandbox_string(lua, 1, &size);
    sandbox_charge(lua, source->files.count);
    for (uint32_t file = 0; file < source->files.count; file++) {
        if (is_module(source->files.items[file].module, name, size)) {
            return file;
        }
    }
    sandbox_fail(lua, "\"%.80s\" was not loaded with the scenario: give require a name in quotes",
                 name);
}

int modules_require(lua_State *lua)
{
    uint32_t file = find_file(lua);
    lua_settop(lua, 1);
    if (lua_rawgeti(lua, LUA_REGISTRYINDEX, KEY_MODULES) == LUA_TBOOLEAN) {
        lua_newtable(lua);
        lua_copy(lua, -1, 2);
        lua_rawseti(lua, LUA_REGISTRYINDEX, KEY_MODULES);
    }
    int known = lua_rawgeti(lua, 2, file + 1);
    if (file == 0 || known == LUA_TLIGHTUSERDATA) {
        sandbox_fail(lua,
                     "\"%s\" is required while it is being run: files cannot require each other",
                     lua_tostring(lua, 1));
    }
    if (known == LUA_TNIL) {
        lua_pushlightuserdata(lua, NULL);
        lua_rawseti(lua, 2, file + 1);
        module_run(lua, file);
        if (lua_isnil(lua, -1)) {
            lua_pushboolean(lua, true);
        }
        lua_pushvalue(lua, -1);
        lua_rawseti(lua, 2, file + 1);
    }
    return 1;
}
