/*
 * The server's log. Any thread may write to it. A thread of its own does the output, so a reader
 * that stalls costs lines and never a tick. Whatever a message holds, it makes one line.
 */
#pragma once

#include "common/error.h"

typedef enum LogLevel {
    LOG_DEBUG,
    LOG_INFO,
    LOG_WARNING,
    LOG_ERROR,
    LOG_NOTICE, /* shown as info, but at every level, because scripts wait for it */
    LOG_LEVEL_COUNT
} LogLevel;

enum {
    /* For each kind of message, told apart by its format. What is left out is counted and said. */
    LOG_BURST = 500,
    LOG_LINES_PER_SECOND = 10
};

typedef struct Log Log;

bool log_level_from_name(const char *name, LogLevel *level);

/* `out` is a file descriptor. */
Log *log_create(int out, LogLevel least, bool json);
/* Writes what is still queued. */
void log_destroy(Log *log);

/* `log` may be NULL. `match` is the name of the match concerned, or NULL. */
PRINTF_LIKE(4, 5)
void log_write(Log *log, LogLevel level, const char *match, const char *format, ...);
