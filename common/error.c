#include "common/error.h"

#include <stdarg.h>
#include <stdio.h>

void error_set(Error *err, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    vsnprintf(err->text, sizeof err->text, format, args);
    va_end(args);
}

void error_add_context(Error *err, const char *format, ...)
{
    Error cause = *err;
    char context[sizeof err->text / 2];
    va_list args;
    va_start(args, format);
    vsnprintf(context, sizeof context, format, args);
    va_end(args);
    error_set(err, "%s: %s", context, cause.text);
}
