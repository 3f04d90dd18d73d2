/* Causes that Lua's own messages do not name. */
#include "internal.h"

#include <stdio.h>

/* Of standard Lua, as its messages name them. */
static const char *const LEFT_OUT[] = {
    "collectgarbage", "coroutine",    "debug",      "dofile",   "getmetatable", "gmatch",
    "gsub",           "io",           "load",       "loadfile", "match",        "os",
    "package",        "pcall",        "randomseed", "rawequal", "rawget",       "rawlen",
    "rawset",         "setmetatable", "utf8",       "xpcall"};

static bool names_what_is_left_out(const char *message)
{
    const char *missing = strstr(message, " a nil value (");
    char name[32];
    if (!missing || sscanf(missing, " a nil value (%*s '%31[^']", name) != 1) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(LEFT_OUT); i++) {
        if (strcmp(name, LEFT_OUT[i]) == 0) {
            return true;
        }
    }
    return false;
}

const char *hint_for(const char *message)
{
    if (names_what_is_left_out(message)) {
        return "; this part of Lua is left out, so that a match is safe and the same everywhere";
    }
    /* The compiler shows a byte that is not printable ASCII as <\194>. */
    if (strstr(message, " near '<\\")) {
        return "; outside strings and comments Lua takes only ASCII, so look for a curly quote, a "
               "no-break space or an accent";
    }
    return "";
}
