/*
 * What the sandbox's files share. Only Lua's core is linked. Its own libraries do work that nothing
 * counts, differ between C libraries, and cannot go in a shared library as Debian builds them.
 */
#pragma once

#include "common/memory.h"
#include "sandbox/sandbox.h"

enum {
    BYTES_A_UNIT_OF_WORK = 8,
    LARGEST_SPARE_BLOCK = 192,
    NUMBER_TEXT_WORK = 16 /* for turning a number into text, or back */
};

/* Keys of the registry. */
enum {
    KEY_CHUNKS = 8, /* by file, from 1 */
    KEY_MODULES, /* likewise: what each has returned since the reset; false until one is required */
    KEY_GLOBALS,
    KEY_GLOBALS_METATABLE
};

/* A key of a table. Its text lives as long as the table has it. */
typedef struct TableKey {
    int type;
    bool is_float;
    lua_Number number;
    lua_Integer integer; /* or the truth */
    const char *text;
    size_t size;
} TableKey;

typedef struct SpareBlocks {
    void *first; /* each begins with the address of the next */
    uint32_t count;
} SpareBlocks;

struct Sandbox {
    lua_State *lua;
    const SimLua *source;
    SandboxHost host;
    SandboxCall *call;
    bool has_globals, in_function;
    int hook_mask;

    int64_t work_left, work_limit;
    int64_t data_work; /* for reading and writing plain data, which has its own limit */
    size_t memory, string_header, last_string;
    bool string_was_refused;
    SpareBlocks spares[LARGEST_SPARE_BLOCK / sizeof(void *) + 1];

    ARRAY(TableKey) keys; /* a stack */
    ARRAY(uint8_t) data;
    char text[SANDBOX_MAX_STRING];
    size_t text_size;
};

static inline Sandbox *sandbox_of(lua_State *lua)
{
    return *(Sandbox **)lua_getextraspace(lua);
}

/* arguments.c */
/* Raises the text, after the place of the script's function that is `level` calls up. */
_Noreturn void fail_at(lua_State *lua, int level, const char *text);
lua_Integer optional_integer(lua_State *lua, int index, lua_Integer fallback);
void need_table(lua_State *lua, int index);
/* What tostring gives. It pushes that. */
const char *value_text(lua_State *lua, int index, size_t *size);
/* A string is built in sandbox->text. */
void text_begin(lua_State *lua);
void text_add(lua_State *lua, const char *text, size_t size);
int text_push(lua_State *lua);

/* blocks.c */
void *block_resize(Sandbox *sandbox, void *block, size_t size);
void block_free(Sandbox *sandbox, void *block, size_t size);
void blocks_free_spares(Sandbox *sandbox);

/* keys.c: numbers come first, then strings by their bytes, then false and true. */
TableKey key_at(lua_State *lua, int index);
int key_compare(const void *left, const void *right);
void key_push(lua_State *lua, const TableKey *key);
/* Adds the table's keys in order to sandbox->keys, but for 1 to `skipped`. Returns how many. */
uint32_t keys_list(lua_State *lua, int index, lua_Integer skipped);

/* modules.c */
int modules_require(lua_State *lua);
/* Runs a file's chunk in the current globals, and pushes what it returns. */
void module_run(lua_State *lua, uint32_t file);

/* globals.c: makes the metatable that every table of globals gets. */
void globals_prepare(lua_State *lua);

/* hints.c: what to put after the message, often nothing. */
const char *hint_for(const char *message);

int print_values(lua_State *lua);
int string_format(lua_State *lua);

extern const SandboxFunction BASIC_FUNCTIONS[], STRING_FUNCTIONS[], TABLE_FUNCTIONS[],
    MATH_FUNCTIONS[];
