/* Lua's verbs. Each has the loader read its table as a step, which runs after the call. */
#include "calls.h"

#include <stdio.h>

static void keep_for_later(lua_State *lua, Calls *calls, SimStep *step, const char *verb)
{
    ByteReader data = sandbox_write_data(lua, -1, verb);
    sandbox_charge(lua, (int64_t)data.left);
    KeptStep *kept = arena_alloc(&calls->arena, 1, sizeof *kept);
    kept->roles = calls->roles;
    snprintf(kept->verb, sizeof kept->verb, "%s", verb);
    kept->arguments = reader_over(
        memcpy(arena_alloc(&calls->arena, data.left, 1), data.data, data.left), data.left);

    SimOperands *operands = arena_alloc(&calls->arena, 1, sizeof *operands);
    *operands = *step->operands;
    operands->rule = calls->rules->defs->language.lua->delay_rule;
    operands->kept = kept;
    step->operands = operands;
}

/* Its arguments are the table on top of the stack. */
static int give(lua_State *lua, SimCommandKind verb)
{
    Calls *calls = calls_of(lua);
    sandbox_charge(lua, LUA_STEP_WORK);
    calls->reads++;
    SimStep step = calls->reading->step(calls->reader, lua, verb, calls->roles);
    SimLuaOrigin origin = {.verb = verb};
    sandbox_find_caller(lua, &origin.file, &origin.line);
    step.command.tag = sim_lua_tag(origin);
    if (step.operands && step.operands->delay) {
        keep_for_later(lua, calls, &step, sim_verb_name(verb));
    }
    ARRAY_PUSH(&calls->given, step);
    return 0;
}

static int give_named(lua_State *lua)
{
    if (lua_isnoneornil(lua, 1)) {
        lua_settop(lua, 0);
        lua_newtable(lua);
    } else if (!lua_istable(lua, 1) || lua_gettop(lua) > 1) {
        sandbox_fail(lua, "a step takes one table, as in muster.heal{units = id, amount = 5}");
    }
    return give(lua, (SimCommandKind)lua_tointeger(lua, lua_upvalueindex(1)));
}

/* A `call` step, whose key "function" is a word of Lua's. */
static int give_call_after(lua_State *lua)
{
    sandbox_number(lua, 1);
    if (lua_type(lua, 2) != LUA_TSTRING) {
        sandbox_fail_argument(lua, 2, "the name of a function, in quotes");
    }
    lua_settop(lua, 2);
    lua_createtable(lua, 0, 2);
    lua_insert(lua, 1);
    lua_setfield(lua, 1, "function");
    lua_setfield(lua, 1, "delay");
    return give(lua, SIM_VERB_CALL);
}

static void add_verb(lua_State *lua, const char *name, SimCommandKind verb)
{
    lua_pushinteger(lua, verb);
    lua_pushcclosure(lua, give_named, 1);
    lua_setfield(lua, -2, name);
}

void script_steps_add(lua_State *lua)
{
    for (SimCommandKind kind = 0; kind < SIM_COMMAND_KIND_COUNT; kind++) {
        if (sim_command_is_verb(kind)) {
            add_verb(lua, sim_verb_name(kind), kind);
        }
    }
    add_verb(lua, "finish", SIM_COMMAND_END); /* `end` is a word of Lua's */
    add_verb(lua, "call", SIM_VERB_CALL);
    lua_pushcfunction(lua, give_call_after);
    lua_setfield(lua, -2, "after");
}
