/* A scenario's Lua: its source, and the loader's way to read its steps and filters. */
#pragma once

#include "sim/command.h"
#include "sim/defs.h"

struct lua_State;

/* The verb `call` is no command. */
#define SIM_VERB_CALL SIM_COMMAND_KIND_COUNT

static inline const char *sim_verb_name(SimCommandKind verb)
{
    return verb == SIM_VERB_CALL ? "call" : command_info(verb)->name;
}

/* A step's tag says where Lua gave it, so that its refusal can. Line 0 is unknown. */
typedef struct SimLuaOrigin {
    SimCommandKind verb;
    uint32_t file, line;
} SimLuaOrigin;

enum {
    SIM_LUA_MAX_FILES = 64,
    SIM_LUA_TAG_LINES = 1 << 17,
    SIM_LUA_TAG_VERBS = SIM_LUA_TAG / SIM_LUA_TAG_LINES / SIM_LUA_MAX_FILES
};
_Static_assert((int)SIM_VERB_CALL < SIM_LUA_TAG_VERBS, "a tag has room for every verb");

static inline uint32_t sim_lua_tag(SimLuaOrigin origin)
{
    uint32_t line = origin.line < SIM_LUA_TAG_LINES ? origin.line : 0;
    return SIM_LUA_TAG + (line * SIM_LUA_MAX_FILES + origin.file) * SIM_LUA_TAG_VERBS + origin.verb;
}

static inline bool sim_tag_is_lua(uint32_t tag)
{
    return tag >= SIM_LUA_TAG && tag < SIM_SCRIPT_TAG;
}

static inline SimLuaOrigin sim_lua_origin(uint32_t tag)
{
    uint32_t place = (tag - SIM_LUA_TAG) / SIM_LUA_TAG_VERBS;
    return (SimLuaOrigin){tag % SIM_LUA_TAG_VERBS, place % SIM_LUA_MAX_FILES,
                          place / SIM_LUA_MAX_FILES};
}

typedef struct SimLuaFile {
    const char *module; /* as `require` spells it, with dots */
    const char *name;   /* for messages, and the same on every machine */
    const char *text;
    size_t size;
} SimLuaFile;

typedef enum SimLuaName {
    SIM_LUA_TEAM,
    SIM_LUA_TYPE,
    SIM_LUA_UNIT,
    SIM_LUA_VAR
} SimLuaName;

/*
 * Each world has its own reader. It takes the value on top of Lua's stack, and raises a mistake as
 * a Lua error. What it returns lasts until `forget`. `roles` are those of the `call` step.
 */
typedef struct SimLuaReading {
    void *(*create)(const SimDefs *defs);
    void (*destroy)(void *reader);
    void (*forget)(void *reader);
    SimStep (*step)(void *reader, struct lua_State *lua, SimCommandKind verb, uint32_t roles);
    const SimFilter *(*filter)(void *reader, struct lua_State *lua, uint32_t roles);
    uint32_t (*name)(void *reader, struct lua_State *lua, SimLuaName kind);
} SimLuaReading;

typedef struct SimLua {
    SIM_LIST(SimLuaFile) files; /* the scenario's `lua` first */
    SimNameList functions;      /* the global ones */
    SimRuleId delay_rule;       /* of every step that Lua gives with a delay */
    const SimLuaReading *reading;
} SimLua;
