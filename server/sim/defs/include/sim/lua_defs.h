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
