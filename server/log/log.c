#include "log/log.h"

#include "common/memory.h"
#include "common/text.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    QUEUE_MAX_BYTES = 1 << 20,
    MESSAGE_SIZE = 1400,
    LINE_COST_MS = 1000 / LOG_LINES_PER_SECOND
};

typedef struct Kind {
    const char *format;
    LogLevel level;
    uint64_t paid_until_ms; /* each line pushes this on; too far ahead of now, and lines are shed */
    uint64_t left_out;
} Kind;

struct Log {
    FILE *out;
    LogLevel least;
    bool json, threaded, closing;
    pthread_t thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    ByteWriter queue;
    ARRAY(Kind) kinds;
};

static const char *const level_names[LOG_LEVEL_COUNT] = {"debug", "info", "warning", "error",
                                                         "info"};

bool log_level_from_name(const char *name, LogLevel *level)
{
    for (*level = 0; *level <= LOG_ERROR; ++*level) {
        if (strcmp(name, level_names[*level]) == 0) {
            return true;
        }
    }
    return false;
}

static void put_out(Log *log, ByteWriter *lines)
{
    if (lines->size > 0) {
        fwrite(lines->data, 1, lines->size, log->out);
        fflush(log->out);
    }
    writer_free(lines);
}

static void *run_writer(void *argument)
{
    Log *log = argument;
    for (bool closing = false; !closing;) {
        pthread_mutex_lock(&log->lock);
        while (log->queue.size == 0 && !log->closing) {
            pthread_cond_wait(&log->changed, &log->lock);
        }
        ByteWriter lines = log->queue;
        log->queue = (ByteWriter){0};
        closing = log->closing;
        pthread_mutex_unlock(&log->lock);
        put_out(log, &lines);
    }
    return NULL;
}

Log *log_create(FILE *out, LogLevel least, bool json)
{
    Log *log = memory_alloc(1, sizeof *log);
    *log = (Log){.out = out, .least = least, .json = json};
    pthread_mutex_init(&log->lock, NULL);
    pthread_cond_init(&log->changed, NULL);
    log->threaded = pthread_create(&log->thread, NULL, run_writer, log) == 0;
    return log;
}

static void write_time(ByteWriter *out)
{
    struct timespec now;
    struct tm parts;
    char text[32];
    clock_gettime(CLOCK_REALTIME, &now);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&now.tv_sec, &parts));
    write_format(out, "%s.%03ldZ", text, now.tv_nsec / 1000000);
}

static void write_json_line(ByteWriter *out, const Kind *kind, const char *match, const char *text)
{
    write_format(out, "{\"time\":\"");
    write_time(out);
    write_format(out, "\",\"level\":\"%s\",", level_names[kind->level]);
    if (match) {
        write_format(out, "\"match\":");
        write_json_text(out, match);
        write_format(out, ",");
    }
    if (kind->left_out > 0) {
        write_format(out, "\"left_out\":%llu,", (unsigned long long)kind->left_out);
    }
    write_format(out, "\"message\":");
    write_json_text(out, text);
    write_format(out, "}\n");
}

static void write_text_line(ByteWriter *out, const Kind *kind, const char *match, const char *text)
{
    write_time(out);
    write_format(out, " %s: ", level_names[kind->level]);
    if (match) {
        write_format(out, "[");
        write_plain_text(out, match);
        write_format(out, "] ");
    }
    write_plain_text(out, text);
    if (kind->left_out > 0) {
        write_format(out, " (%llu lines like it were left out)",
                     (unsigned long long)kind->left_out);
    }
    write_format(out, "\n");
}

static void queue_line(Log *log, Kind *kind, const char *match, const char *text)
{
    (log->json ? write_json_line : write_text_line)(&log->queue, kind, match, text);
    kind->left_out = 0;
    if (log->threaded) {
        pthread_cond_signal(&log->changed);
    } else {
        put_out(log, &log->queue);
    }
}

void log_destroy(Log *log)
{
    if (!log) {
        return;
    }
    pthread_mutex_lock(&log->lock);
    for (uint32_t i = 0; i < log->kinds.count; i++) {
        if (log->kinds.items[i].left_out > 0) {
            queue_line(log, &log->kinds.items[i], NULL, log->kinds.items[i].format);
        }
    }
    log->closing = true;
    pthread_cond_signal(&log->changed);
    pthread_mutex_unlock(&log->lock);
    if (log->threaded) {
        pthread_join(log->thread, NULL);
    }
    pthread_cond_destroy(&log->changed);
    pthread_mutex_destroy(&log->lock);
    free(log->kinds.items);
    free(log);
}

static Kind *find_kind(Log *log, LogLevel level, const char *format)
{
    for (uint32_t i = 0; i < log->kinds.count; i++) {
        if (log->kinds.items[i].format == format && log->kinds.items[i].level == level) {
            return &log->kinds.items[i];
        }
    }
    ARRAY_PUSH(&log->kinds, (Kind){.format = format, .level = level});
    return &log->kinds.items[log->kinds.count - 1];
}

static bool pay_for_line(Kind *kind)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    uint64_t now_ms = (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
    uint64_t until = (kind->paid_until_ms > now_ms ? kind->paid_until_ms : now_ms) + LINE_COST_MS;
    if (until > now_ms + LOG_BURST * LINE_COST_MS) {
        return false;
    }
    kind->paid_until_ms = until;
    return true;
}

void log_write(Log *log, LogLevel level, const char *match, const char *format, ...)
{
    if (!log || level < log->least) {
        return;
    }
    pthread_mutex_lock(&log->lock);
    Kind *kind = find_kind(log, level, format);
    if (log->queue.size < QUEUE_MAX_BYTES && pay_for_line(kind)) {
        char text[MESSAGE_SIZE];
        va_list args;
        va_start(args, format);
        vsnprintf(text, sizeof text, format, args);
        va_end(args);
        queue_line(log, kind, match, text);
    } else {
        kind->left_out++;
    }
    pthread_mutex_unlock(&log->lock);
}
