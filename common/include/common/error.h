/* An error is a sentence for a person. Each layer adds context; the outermost prints it once. */
#pragma once

#include <stdbool.h>

#if defined(__MINGW32__) && !defined(__clang__)
/* MinGW brings a C99 printf, but takes the plain name for Microsoft's old one. */
#define PRINTF_LIKE(pattern, first) __attribute__((format(gnu_printf, pattern, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(pattern, first) __attribute__((format(printf, pattern, first)))
#else
#define PRINTF_LIKE(pattern, first)
#endif

typedef struct Error {
    char text[1024];
} Error;

PRINTF_LIKE(2, 3) void error_set(Error *err, const char *format, ...);

/* Puts "context: " before the text. */
PRINTF_LIKE(2, 3) void error_add_context(Error *err, const char *format, ...);

/* For `return FAIL(err, ...)`. A macro, so that the analyser sees the false. */
#define FAIL(err, ...) (error_set(err, __VA_ARGS__), false)
