/* What the files that join Lua to the rules share. docs/lua.md describes what a script sees. */
#pragma once

#include "sandbox/sandbox.h"
#include "work.h"

/* docs/lua.md states these limits. */
enum {
    CALLS_A_TICK = 4, /* a tick's budget, in those of a call */
    MAX_PRINTS_A_SECOND = 100,
    MAX_FAILURES_REPORTED = 32,
    MAX_KEPT_STEP_BYTES = 64 << 10,

    LUA_STEP_WORK = 40,
    LUA_READ_WORK = 4
};

/* Keys of Lua's registry. */
enum {
    KEY_UNIT_METATABLE = SANDBOX_HOST_KEY
};

/* A player's message of this tick. */
typedef struct PlayerMessage {
    uint32_t topic;
    uint32_t text; /* in rules->texts */
} PlayerMessage;

/* A step that waits out a delay, as Lua gave it, since it has no place in the definitions. */
typedef struct KeptStep {
    uint32_t due, roles;
    char verb[32];
    ByteReader arguments; /* plain data */
} KeptStep;

typedef struct Calls {
    Rules *rules;
    Sandbox *sandbox;
    const SimLuaReading *reading;
    void *reader;

    uint32_t tick; /* that the next three are of */
    int64_t call_limit, work_left;
    ARRAY(PlayerMessage) messages;

    /* Of the call that is running. */
    RuleContext context;
    uint32_t roles;
    ARRAY(SimStep) given;
    KeptStep due;

    /* A call's steps may call again, so what they point to stays until the outermost is done. */
    Arena arena;
    uint32_t nesting, reads;

    bool top_has_run;
    uint32_t print_second, prints;
    uint64_t failures[MAX_FAILURES_REPORTED];
    uint32_t failure_count;
} Calls;

static inline Calls *calls_of(lua_State *lua)
{
    return sandbox_host_in_function(lua);
}

/* The row of the definitions that the argument names. */
static inline uint32_t named_by(lua_State *lua, int index, SimLuaName kind)
{
    Calls *calls = calls_of(lua);
    if (lua_type(lua, index) != LUA_TSTRING) {
        sandbox_fail_argument(lua, index, "a name");
    }
    lua_pushvalue(lua, index);
    uint32_t row = calls->reading->name(calls->reader, lua, kind);
    lua_pop(lua, 1);
    return row;
}

static inline void push_point(lua_State *lua, Vec2 point)
{
    lua_createtable(lua, 2, 0);
    lua_pushnumber(lua, point.x);
    lua_rawseti(lua, -2, 1);
    lua_pushnumber(lua, point.y);
    lua_rawseti(lua, -2, 2);
}

/* These set a field of the table on top of the stack. */
static inline void set_integer(lua_State *lua, const char *key, lua_Integer value)
{
    sandbox_push_text(lua, key);
    lua_pushinteger(lua, value);
    lua_rawset(lua, -3);
}

static inline void set_text(lua_State *lua, const char *key, const char *text)
{
    sandbox_push_text(lua, text);
    lua_setfield(lua, -2, key);
}

/* Each of these adds its functions to the table on top of the stack. */
void script_steps_add(lua_State *lua);
void script_units_add(lua_State *lua);
void script_world_add(lua_State *lua);

/* script_units.c: the slot of the unit whose id or name is the argument. Zero if it is gone. */
SimSlot slot_named_by(lua_State *lua, int index);
/* Pushes the holder's vars of that scope, by name. */
void push_vars(lua_State *lua, SimScope scope, Holder holder);

/* kept_steps.c */
/* Removes the first that is due, and leaves its arguments in the arena. */
bool kept_step_take(Rules *rules, Arena *arena, KeptStep *step);
