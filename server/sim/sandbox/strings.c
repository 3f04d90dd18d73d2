/* The `string` library. It has no patterns, since the work of matching one has no useful bound. */
#include "internal.h"

typedef struct Span {
    const char *text;
    size_t size;
} Span;

static Span span_at(lua_State *lua, int index)
{
    Span span;
    span.text = sandbox_string(lua, index, &span.size);
    return span;
}

/* How many bytes there are up to a position, which counts from the end if it is negative. */
static size_t bytes_through(Span span, lua_Integer position)
{
    lua_Integer size = (lua_Integer)span.size;
    return (size_t)(position > size    ? size
                    : position >= 0    ? position
                    : position < -size ? 0
                                       : size + position + 1);
}

static size_t bytes_before(Span span, lua_Integer position)
{
    return position == LUA_MININTEGER || position == 0 ? 0 : bytes_through(span, position - 1);
}

static Span part_of(Span span, lua_Integer first, lua_Integer last)
{
    size_t start = bytes_before(span, first), end = bytes_through(span, last);
    return (Span){span.text + start, end > start ? end - start : 0};
}

static int string_sub(lua_State *lua)
{
    Span whole = span_at(lua, 1);
    lua_Integer first = sandbox_integer(lua, 2);
    Span part = part_of(whole, first, optional_integer(lua, 3, -1));
    lua_pushlstring(lua, part.text, part.size);
    return 1;
}

static int string_byte(lua_State *lua)
{
    Span whole = span_at(lua, 1);
    lua_Integer first = optional_integer(lua, 2, 1);
    Span part = part_of(whole, first, optional_integer(lua, 3, first));
    sandbox_need_stack(lua, (int)part.size);
    sandbox_charge(lua, (int64_t)part.size);
    for (size_t i = 0; i < part.size; i++) {
        lua_pushinteger(lua, (unsigned char)part.text[i]);
    }
    return (int)part.size;
}

static int string_char(lua_State *lua)
{
    sandbox_charge(lua, lua_gettop(lua));
    text_begin(lua);
    for (int i = 1; i <= lua_gettop(lua); i++) {
        lua_Integer code = sandbox_integer(lua, i);
        if (code < 0 || code > UINT8_MAX) {
            sandbox_fail_argument(lua, i, "a number from 0 to 255");
        }
        text_add(lua, (const char *)&(unsigned char){(unsigned char)code}, 1);
    }
    return text_push(lua);
}

static int string_len(lua_State *lua)
{
    lua_pushinteger(lua, (lua_Integer)span_at(lua, 1).size);
    return 1;
}

static int change_case(lua_State *lua, char first)
{
    Span span = span_at(lua, 1);
    text_begin(lua);
    text_add(lua, span.text, span.size);
    char *text = sandbox_of(lua)->text;
    for (size_t i = 0; i < span.size; i++) {
        text[i] = (char)(text[i] >= first && text[i] < first + 26 ? text[i] ^ 0x20 : text[i]);
    }
    return text_push(lua);
}

static int string_lower(lua_State *lua)
{
    return change_case(lua, 'A');
}

static int string_upper(lua_State *lua)
{
    return change_case(lua, 'a');
}

static int string_reverse(lua_State *lua)
{
    Span span = span_at(lua, 1);
    sandbox_charge(lua, (int64_t)span.size);
    text_begin(lua);
    while (span.size > 0) {
        text_add(lua, &span.text[--span.size], 1);
    }
    return text_push(lua);
}

static int string_rep(lua_State *lua)
{
    Span span = span_at(lua, 1), joint = lua_isnoneornil(lua, 3) ? (Span){"", 0} : span_at(lua, 3);
    lua_Integer count = sandbox_integer(lua, 2);
    text_begin(lua);
    for (lua_Integer i = 0; i < count && span.size + joint.size > 0; i++) {
        sandbox_charge(lua, 1);
        text_add(lua, joint.text, i ? joint.size : 0);
        text_add(lua, span.text, span.size);
    }
    return text_push(lua);
}

/* Where `wanted` first is, at or after `start`. SIZE_MAX if nowhere. */
static size_t search(lua_State *lua, Span span, Span wanted, size_t start)
{
    for (size_t at = start; at + wanted.size <= span.size; at++) {
        sandbox_charge(lua, 1 + (int64_t)wanted.size / 64);
        if (memcmp(span.text + at, wanted.text, wanted.size) == 0) {
            return at;
        }
    }
    return SIZE_MAX;
}

static int string_find(lua_State *lua)
{
    Span span = span_at(lua, 1), wanted = span_at(lua, 2);
    lua_Integer first = optional_integer(lua, 3, 1);
    sandbox_charge(lua, (int64_t)wanted.size / BYTES_A_UNIT_OF_WORK);
    if (!lua_toboolean(lua, 4) && strpbrk(wanted.text, "^$*+?.([%-")) {
        sandbox_fail(lua,
                     "there are no patterns: to find \"%.40s\" as it is, use find(text, 1, true)",
                     wanted.text);
    }
    size_t at = first > (lua_Integer)span.size + 1
                    ? SIZE_MAX
                    : search(lua, span, wanted, bytes_before(span, first));
    if (at == SIZE_MAX) {
        lua_pushnil(lua);
        return 1;
    }
    lua_pushinteger(lua, (lua_Integer)at + 1);
    lua_pushinteger(lua, (lua_Integer)at + (lua_Integer)wanted.size);
    return 2;
}

static int string_split(lua_State *lua)
{
    Span span = span_at(lua, 1), joint = lua_isnoneornil(lua, 2) ? (Span){" ", 1} : span_at(lua, 2);
    if (joint.size == 0) {
        sandbox_fail(lua, "a string cannot be split at an empty string");
    }
    lua_newtable(lua);
    for (size_t start = 0, count = 1; start <= span.size; count++) {
        size_t at = search(lua, span, joint, start), end = at == SIZE_MAX ? span.size : at;
        sandbox_charge(lua, 4);
        lua_pushlstring(lua, span.text + start, end - start);
        lua_rawseti(lua, -2, (lua_Integer)count);
        start = end + joint.size;
    }
    return 1;
}

const SandboxFunction STRING_FUNCTIONS[] = {
    {"byte", string_byte},     {"char", string_char},       {"find", string_find},
    {"format", string_format}, {"len", string_len},         {"lower", string_lower},
    {"rep", string_rep},       {"reverse", string_reverse}, {"split", string_split},
    {"sub", string_sub},       {"upper", string_upper},     {0},
};
