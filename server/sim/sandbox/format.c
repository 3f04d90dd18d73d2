/* string.format, with those conversions that every C library writes alike. */
#include "internal.h"

#include <math.h>
#include <stdio.h>

typedef struct Conversion {
    char flags[6];
    int width, precision; /* below 100; the precision is negative if there is none */
    char letter;
} Conversion;

static int read_two_digits(const char **at)
{
    int value = 0;
    for (int i = 0; i < 2 && **at >= '0' && **at <= '9'; i++) {
        value = value * 10 + *(*at)++ - '0';
    }
    return value;
}

/* `at` starts after the % sign. */
static Conversion read_conversion(const char **at)
{
    Conversion conversion = {.precision = -1};
    for (size_t i = 0; i + 1 < sizeof conversion.flags && **at && strchr("-+ #0", **at); i++) {
        conversion.flags[i] = *(*at)++;
    }
    conversion.width = read_two_digits(at);
    if (**at == '.') {
        ++*at;
        conversion.precision = read_two_digits(at);
    }
    conversion.letter = *(*at)++;
    return conversion;
}

static void add_padded(lua_State *lua, Conversion conversion, const char *text, size_t size)
{
    bool to_the_left = strchr(conversion.flags, '-');
    text_add(lua, text, to_the_left ? size : 0);
    for (size_t i = size; i < (size_t)conversion.width; i++) {
        text_add(lua, " ", 1);
    }
    text_add(lua, text, to_the_left ? 0 : size);
}

#pragma GCC diagnostic ignored "-Wformat-nonliteral"

static void add_number(lua_State *lua, Conversion conversion, int index)
{
    bool whole = strchr("dioxX", conversion.letter);
    char format[16], text[512]; /* the largest float has 309 digits before its point */
    snprintf(format, sizeof format, "%%%s*.*%s%c", conversion.flags, whole ? "ll" : "",
             conversion.letter);
    int size = whole ? snprintf(text, sizeof text, format, conversion.width, conversion.precision,
                                (long long)sandbox_integer(lua, index))
                     : snprintf(text, sizeof text, format, conversion.width, conversion.precision,
                                sandbox_number(lua, index));
    sandbox_charge(lua, NUMBER_TEXT_WORK + size);
    text_add(lua, text, (size_t)size);
}

static void add_value(lua_State *lua, Conversion conversion, int index)
{
    if (!conversion.letter || !strchr("scdioxXeEfgG", conversion.letter)) {
        sandbox_fail(lua,
                     "format has only the conversions %%s %%c %%d %%i %%o %%x %%e %%f and %%g");
    }
    if (index > lua_gettop(lua)) {
        sandbox_fail_argument(lua, index, "a value");
    }
    bool is_string = conversion.letter == 's';
    if (conversion.letter == 'c') {
        add_padded(lua, conversion, &(char){(char)sandbox_integer(lua, index)}, 1);
    } else if (is_string ||
               (strchr("eEfgG", conversion.letter) && !isfinite(sandbox_number(lua, index)))) {
        size_t size, most = is_string ? (size_t)conversion.precision : SIZE_MAX;
        const char *text = value_text(lua, index, &size);
        add_padded(lua, conversion, text, size < most ? size : most);
        lua_pop(lua, 1);
    } else {
        add_number(lua, conversion, index);
    }
}

int string_format(lua_State *lua)
{
    size_t size;
    const char *at = sandbox_string(lua, 1, &size), *end = at + size;
    sandbox_charge(lua, (int64_t)size);
    text_begin(lua);
    for (int index = 2; at < end;) {
        if (at[0] != '%' || at[1] == '%') {
            text_add(lua, at, 1);
            at += 1 + (at[0] == '%');
        } else {
            at++;
            add_value(lua, read_conversion(&at), index++);
        }
    }
    return text_push(lua);
}
