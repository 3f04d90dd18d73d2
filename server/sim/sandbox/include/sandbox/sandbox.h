/*
 * A Lua interpreter that reaches nothing outside, counts its work, and gives the same results on
 * every machine. It knows nothing of the world: its host supplies the `muster` table.
 *
 * Only the plain data in `state` is kept, as bytes that the host owns. Anything else could not be
 * saved, so after sandbox_reset the files run again in fresh globals.
 */
#pragma once

#include "common/bytes.h"
#include "sim/lua_defs.h"

#include <lua.h>

/* docs/lua.md states these limits. */
enum {
    SANDBOX_CALL_WORK = 250000, /* one is about an instruction */
    SANDBOX_MAX_MEMORY = 64 << 20,
    SANDBOX_MAX_STRING = 16 << 10,
    SANDBOX_MAX_DEPTH = 200,
    SANDBOX_MAX_VALUES = 1000, /* that a function is passed */
    SANDBOX_MAX_STATE = 256 << 10,
    SANDBOX_MAX_NESTING = 32, /* of tables in plain data */
    SANDBOX_MAX_PRINT = 1024
};

typedef struct Sandbox Sandbox;

typedef struct SandboxHost {
    void *data;
    lua_CFunction push_api; /* returns what is to be `muster` */
    void (*print)(void *data, const char *text, bool in_function);
    uint64_t (*random)(void *data);
} SandboxHost;

/* Compiles the files. NULL after a syntax error. */
Sandbox *sandbox_create(const SimLua *source, SandboxHost host, Error *err);
void sandbox_destroy(Sandbox *sandbox);

/* Forgets all that has run. */
void sandbox_reset(Sandbox *sandbox);

typedef struct SandboxCall {
    const char *function;        /* a global; NULL to run only the top of the files */
    lua_CFunction push_argument; /* may be NULL */
    ByteReader state;            /* sound, and as the last call left it */
    int64_t limit;               /* on the function's work, and on that of the top of the files */

    ByteReader new_state; /* until the sandbox is used again */
    int64_t work;         /* in all, also after a failure */
} SandboxCall;

/* A failure resets the sandbox. */
bool sandbox_call(Sandbox *sandbox, SandboxCall *call, Error *err);

/* Runs C code that may raise Lua errors. It gets the globals, if there are any, as its argument. */
bool sandbox_protect(Sandbox *sandbox, lua_CFunction work, Error *err);

/* Puts the first file's name before a message that has no place. */
void sandbox_name_file(const SimLua *source, Error *err);

/* Whether the bytes are plain data as this writes it. No bytes are an empty table. */
bool sandbox_data_is_sound(ByteReader data);

/* The rest is for C functions that Lua calls. They raise Lua errors. */

void *sandbox_host_data(lua_State *lua);
/* As sandbox_host_data, for what the top of a file may not do, since that runs again and again. */
void *sandbox_host_in_function(lua_State *lua);

/* Where the running C function was called. They stay as they are if it was not by Lua code. */
void sandbox_find_caller(lua_State *lua, uint32_t *file, uint32_t *line);

/* Says where in the script it happened. */
PRINTF_LIKE(2, 3) _Noreturn void sandbox_fail(lua_State *lua, const char *format, ...);
_Noreturn void sandbox_fail_argument(lua_State *lua, int index, const char *expected);
void sandbox_charge(lua_State *lua, int64_t work);
void sandbox_need_stack(lua_State *lua, int slots);

lua_Integer sandbox_integer(lua_State *lua, int index);
lua_Number sandbox_number(lua_State *lua, int index);
const char *sandbox_string(lua_State *lua, int index, size_t *size);
/* lua_pushstring has a cache, which would make the work depend on addresses. */
void sandbox_push_text(lua_State *lua, const char *text);

/* math.random */
int sandbox_random(lua_State *lua);

/* A list ends with one that has no name. */
typedef struct SandboxFunction {
    const char *name;
    lua_CFunction run;
} SandboxFunction;

/* Adds them to the table on top of the stack. */
void sandbox_add_functions(lua_State *lua, const SandboxFunction *functions);

/*
 * Scripts cannot set metatables. A table that has one of ours gets its fields from `__index`, and
 * that metatable's first item gives them all at once: it is a table, or a function that makes one.
 * This puts that table in the place of the one at `index`.
 */
void sandbox_expand(lua_State *lua, int index);

/* The table at `index` as plain data, until the next use. `name` is for messages. */
ByteReader sandbox_write_data(lua_State *lua, int index, const char *name);
/* Pushes the table that sound data stands for. */
void sandbox_read_data(lua_State *lua, ByteReader data);

/* The first key of Lua's registry that the host may use. */
enum {
    SANDBOX_HOST_KEY = 16
};
