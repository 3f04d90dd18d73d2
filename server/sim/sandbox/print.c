/* `print`, which also shows what is in a table. */
#include "internal.h"

#include "common/text.h"

enum {
    DEEPEST_SHOWN = 4,
    PRINT_WORK = 50
};

static bool is_full(lua_State *lua)
{
    return sandbox_of(lua)->text_size > SANDBOX_MAX_PRINT;
}

static void show_text(lua_State *lua, const char *text, size_t size)
{
    for (size_t i = 0; i < size && !is_full(lua); i++) {
        text_add(lua, text[i] ? &text[i] : "\\0", text[i] ? 1 : 2);
    }
}

static void show_word(lua_State *lua, const char *word)
{
    show_text(lua, word, strlen(word));
}

/* Pops it. */
static void show_scalar(lua_State *lua, bool quoted)
{
    size_t size;
    const char *quote = quoted && lua_type(lua, -1) == LUA_TSTRING ? "\"" : "";
    const char *text = value_text(lua, -1, &size);
    show_word(lua, quote);
    show_text(lua, text, size);
    show_word(lua, quote);
    lua_pop(lua, 2);
}

static void show_key(lua_State *lua, const TableKey *key)
{
    bool is_name = key->type == LUA_TSTRING;
    show_word(lua, is_name ? "" : "[");
    key_push(lua, key);
    show_scalar(lua, false);
    show_word(lua, is_name ? " = " : "] = ");
}

/* Pops it. */
static void show_value(lua_State *lua, int depth)
{
    Sandbox *sandbox = sandbox_of(lua);
    if (!lua_istable(lua, -1) || depth == DEEPEST_SHOWN) {
        show_scalar(lua, depth > 0);
        return;
    }
    sandbox_need_stack(lua, 8);
    sandbox_expand(lua, -1);
    uint32_t first = sandbox->keys.count, count = keys_list(lua, -1, 0);
    show_word(lua, "{");
    for (uint32_t i = 0; i < count && !is_full(lua); i++) {
        TableKey key = sandbox->keys.items[first + i];
        show_word(lua, i ? ", " : "");
        if (key.type != LUA_TNUMBER || key.number != i + 1) {
            show_key(lua, &key);
        }
        key_push(lua, &key);
        lua_rawget(lua, -2);
        show_value(lua, depth + 1);
    }
    show_word(lua, "}");
    sandbox->keys.count = first;
    lua_pop(lua, 1);
}

int print_values(lua_State *lua)
{
    Sandbox *sandbox = sandbox_of(lua);
    text_begin(lua);
    for (int i = 1, count = lua_gettop(lua); i <= count && !is_full(lua); i++) {
        show_word(lua, i > 1 ? " " : "");
        lua_pushvalue(lua, i);
        show_value(lua, 0);
    }
    sandbox_charge(lua, PRINT_WORK + (int64_t)sandbox->text_size);
    text_add(lua, "", 1);
    char line[SANDBOX_MAX_PRINT + 1];
    copy_clipped(line, sizeof line, sandbox->text);
    sandbox->host.print(sandbox->host.data, line, sandbox->in_function);
    return 0;
}
