/*
 * The interpreter and its limits. A hook counts instructions, the allocator counts long strings,
 * and each C function counts its own work. None of these depends on the machine, the collector or
 * what ran before. The limit on memory does, but the work runs out first in all but odd scripts.
 */
#include "internal.h"

#include <stdio.h>

enum {
    INSTRUCTIONS_A_CHECK = 64,
    LONGEST_SHARED_STRING = 40, /* Lua allocates these only if it has no equal one already */
    CALL_WORK = 100,
    FAILURE_WORK = 1000,
    USUAL_GLOBALS = 8
};

static void *allocate(void *data, void *block, size_t old_size, size_t size)
{
    Sandbox *sandbox = data;
    size_t length = 0;
    if (!block && old_size == LUA_TSTRING) {
        sandbox->last_string = size;
        length = size - sandbox->string_header;
    }
    old_size = block ? old_size : 0;
    if (size == 0) {
        block_free(sandbox, block, old_size);
        sandbox->memory -= old_size;
        return NULL;
    }
    bool too_much = size > old_size && size - old_size > SANDBOX_MAX_MEMORY - sandbox->memory;
    void *moved =
        too_much || length > SANDBOX_MAX_STRING ? NULL : block_resize(sandbox, block, size);
    if (!moved) {
        sandbox->string_was_refused = length > SANDBOX_MAX_STRING;
        return NULL;
    }
    sandbox->memory += size - old_size;
    sandbox->work_left -= length > LONGEST_SHARED_STRING ? length / BYTES_A_UNIT_OF_WORK : 0;
    return moved;
}

static void watch(lua_State *lua, lua_Debug *frame)
{
    if (frame->event != LUA_HOOKCOUNT) {
        /* One instruction can copy all of a function's `...`. */
        if (lua_getlocal(lua, frame, -1 - SANDBOX_MAX_VALUES)) {
            sandbox_need_stack(lua, SANDBOX_MAX_VALUES + 1);
        }
    } else if (lua_getstack(lua, SANDBOX_MAX_DEPTH, frame)) {
        sandbox_fail(lua, "the recursion is too deep: the limit is %d calls", SANDBOX_MAX_DEPTH);
    } else {
        sandbox_charge(lua, INSTRUCTIONS_A_CHECK);
    }
}

/* Adds what was spent of the last budget to the call's work, and starts another. */
static void start_budget(Sandbox *sandbox, int64_t limit)
{
    if (sandbox->call) {
        int64_t left = sandbox->work_left > 0 ? sandbox->work_left : 0;
        sandbox->call->work += sandbox->work_limit - left;
    }
    sandbox->work_left = sandbox->work_limit = limit;
}

static void run_with_budget(Sandbox *sandbox)
{
    start_budget(sandbox, sandbox->call->limit);
    lua_sethook(sandbox->lua, watch, sandbox->hook_mask, INSTRUCTIONS_A_CHECK);
}

/* The size of plain data has its own limit, so its work only has to be counted. */
static void run_without_budget(Sandbox *sandbox)
{
    start_budget(sandbox, INT32_MAX);
    lua_sethook(sandbox->lua, NULL, 0, 0);
}

static void describe_failure(Sandbox *sandbox, int status, Error *err)
{
    if (status != LUA_ERRMEM) {
        error_set(err, "%s", lua_tostring(sandbox->lua, -1));
    } else if (sandbox->string_was_refused) {
        error_set(err, "a string is too long: the limit is %d bytes", SANDBOX_MAX_STRING);
    } else {
        error_set(err, "too much memory: the limit is %d MiB", SANDBOX_MAX_MEMORY >> 20);
        sandbox->work_left = 0;
    }
}

bool sandbox_protect(Sandbox *sandbox, lua_CFunction work, Error *err)
{
    lua_State *lua = sandbox->lua;
    sandbox->work_left = sandbox->work_limit = INT32_MAX;
    sandbox->keys.count = 0;
    lua_pushcfunction(lua, work);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, KEY_GLOBALS);
    int status = lua_pcall(lua, 1, 0, 0);
    if (status != LUA_OK) {
        Error problem;
        describe_failure(sandbox, status, &problem);
        error_set(err, "%s%s", problem.text, hint_for(problem.text));
        lua_settop(lua, 0);
    }
    sandbox->in_function = false;
    run_without_budget(sandbox);
    return status == LUA_OK;
}

void sandbox_name_file(const SimLua *source, Error *err)
{
    bool named = strncmp(err->text, "...", 3) == 0; /* as Lua shortens a long name */
    for (uint32_t i = 0; i < source->files.count; i++) {
        const char *name = source->files.items[i].name;
        named |= strncmp(err->text, name, strlen(name)) == 0;
    }
    if (!named) {
        error_add_context(err, "%s", source->files.items[0].name);
    }
}

static const char *read_once(lua_State *lua, void *data, size_t *size)
{
    (void)lua;
    SimLuaFile *file = data;
    *size = file->size;
    file->size = 0;
    return file->text;
}

static void compile(lua_State *lua, SimLuaFile file)
{
    const char *name = lua_pushfstring(lua, "@%s", file.name);
    int status = lua_load(lua, read_once, &file, name, "t");
    if (status != LUA_OK) {
        Error problem;
        describe_failure(sandbox_of(lua), status, &problem);
        sandbox_name_file(&(SimLua){.files = {&file, 1}}, &problem);
        fail_at(lua, 0, problem.text);
    }
    lua_remove(lua, -2);
}

static int prepare(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    const char sample[LONGEST_SHARED_STRING + 1] = "";
    lua_pushlstring(lua, sample, sizeof sample);
    sandbox->string_header = sandbox->last_string - sizeof sample;
    globals_prepare(lua);
    lua_newtable(lua);
    sandbox->hook_mask = LUA_MASKCOUNT;
    for (uint32_t i = 0; i < sandbox->source->files.count; i++) {
        SimLuaFile file = sandbox->source->files.items[i];
        sandbox->hook_mask |= strstr(file.text, "...") ? LUA_MASKCALL : 0;
        compile(lua, file);
        lua_rawseti(lua, -2, i + 1);
    }
    lua_rawseti(lua, LUA_REGISTRYINDEX, KEY_CHUNKS);
    return 0;
}

Sandbox *sandbox_create(const SimLua *source, SandboxHost host, Error *err)
{
    Sandbox *sandbox = memory_alloc(1, sizeof *sandbox);
    sandbox->source = source;
    sandbox->host = host;
    sandbox->lua = lua_newstate(allocate, sandbox);
    if (!sandbox->lua) {
        memory_give_up();
    }
    *(Sandbox **)lua_getextraspace(sandbox->lua) = sandbox;
    if (!sandbox_protect(sandbox, prepare, err)) {
        sandbox_destroy(sandbox);
        return NULL;
    }
    return sandbox;
}

void sandbox_destroy(Sandbox *sandbox)
{
    if (sandbox) {
        lua_close(sandbox->lua);
        blocks_free_spares(sandbox);
        free(sandbox->keys.items);
        free(sandbox->data.items);
        free(sandbox);
    }
}

void sandbox_reset(Sandbox *sandbox)
{
    sandbox->has_globals = false;
}

/* The stack of a call. */
enum {
    GLOBALS = 1,
    STATE_AS_KEPT
};

static void push_state(lua_State *lua)
{
    int type = lua_getfield(lua, GLOBALS, "state");
    if (type != LUA_TTABLE) {
        sandbox_fail(lua, "state must be a table, not %s", lua_typename(lua, type));
    }
}

static void copy_entries(lua_State *lua, int from, int to)
{
    for (lua_pushnil(lua); lua_next(lua, from);) {
        lua_pushvalue(lua, -2);
        lua_insert(lua, -2);
        lua_settable(lua, to);
    }
}

/* What a file's top puts in `state` is only a starting value, or it would undo every change. */
static void make_globals(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    lua_settop(lua, 0);
    lua_createtable(lua, 0, USUAL_GLOBALS);
    lua_rawgeti(lua, LUA_REGISTRYINDEX, KEY_GLOBALS_METATABLE);
    lua_setmetatable(lua, GLOBALS);
    lua_pushvalue(lua, GLOBALS);
    lua_rawseti(lua, LUA_REGISTRYINDEX, KEY_GLOBALS);
    lua_pushvalue(lua, GLOBALS);
    lua_setfield(lua, GLOBALS, "_G");
    lua_pushboolean(lua, false);
    lua_rawseti(lua, LUA_REGISTRYINDEX, KEY_MODULES);

    sandbox->call->state.left > 0 ? lua_newtable(lua) : lua_pushnil(lua);
    sandbox_read_data(lua, sandbox->call->state);
    copy_entries(lua, STATE_AS_KEPT + 1, STATE_AS_KEPT);
    lua_setfield(lua, GLOBALS, "state");

    run_with_budget(sandbox);
    module_run(lua, 0);
    if (sandbox->call->state.left > 0) {
        push_state(lua);
        copy_entries(lua, STATE_AS_KEPT, lua_gettop(lua));
    }
    lua_settop(lua, GLOBALS);
    sandbox->has_globals = true;
}

static void call_function(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    const SandboxCall *call = sandbox->call;
    run_with_budget(sandbox);
    sandbox->in_function = true;
    sandbox_push_text(lua, call->function);
    if (lua_rawget(lua, GLOBALS) != LUA_TFUNCTION) {
        sandbox_fail(lua, "there is no longer a function of this name");
    }
    lua_call(lua, call->push_argument ? call->push_argument(lua) : 0, 0);
    sandbox_charge(lua, 0);
}

static int run_call(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    if (!sandbox->has_globals) {
        make_globals(lua);
    }
    if (sandbox->call->function) {
        call_function(lua);
    }
    run_without_budget(sandbox);
    push_state(lua);
    sandbox->call->new_state = sandbox_write_data(lua, -1, "state");
    return 0;
}

bool sandbox_call(Sandbox *sandbox, SandboxCall *call, Error *err)
{
    sandbox->call = call;
    sandbox->data_work = call->work = 0;
    bool ok = sandbox_protect(sandbox, run_call, err);
    call->work += sandbox->data_work + (ok ? CALL_WORK : FAILURE_WORK);
    sandbox->call = NULL;
    sandbox->has_globals = ok;
    return ok;
}
