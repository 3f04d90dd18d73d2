#include "log/log.h"

#include "common/memory.h"
#include "common/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <uv.h>

enum {
    QUEUE_MAX_BYTES = 1 << 20,
    MESSAGE_SIZE = 1400,
    MATCH_SIZE = 128,
    CLOSING_SECONDS = 2,
    LINE_COST_MS = 1000 / LOG_LINES_PER_SECOND
};

typedef struct Kind {
    const char *format;
    LogLevel level;
    uint64_t paid_until_ms; /* each line pushes this on; too far ahead of now, and lines are shed */
    uint64_t left_out;
    char match[MATCH_SIZE], text[MESSAGE_SIZE]; /* the latest */
} Kind;

struct Log {
    int out;
    LogLevel least;
    bool json, threaded, closing, drained;
    uv_thread_t thread;
    uv_mutex_t lock;
    uv_cond_t changed;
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

static void put_out(const Log *log, ByteWriter *lines)
{
    for (size_t done = 0; done < lines->size;) {
        uv_fs_t request;
        uv_buf_t rest = uv_buf_init((char *)lines->data + done, lines->size - done);
        int written = uv_fs_write(NULL, &request, log->out, &rest, 1, -1, NULL);
        uv_fs_req_cleanup(&request);
        if (written <= 0) {
            break;
        }
        done += written;
    }
    writer_free(lines);
}

static void run_writer(void *argument)
{
    Log *log = argument;
    uv_mutex_lock(&log->lock);
    while (log->queue.size > 0 || !log->closing) {
        if (log->queue.size == 0) {
            uv_cond_wait(&log->changed, &log->lock);
            continue;
        }
        ByteWriter lines = log->queue;
        log->queue = (ByteWriter){0};
        uv_mutex_unlock(&log->lock);
        put_out(log, &lines);
        uv_mutex_lock(&log->lock);
    }
    log->drained = true;
    uv_cond_signal(&log->changed);
    uv_mutex_unlock(&log->lock);
}

Log *log_create(int out, LogLevel least, bool json)
{
    Log *log = memory_alloc(1, sizeof *log);
    *log = (Log){.out = out, .least = least, .json = json};
    uv_mutex_init(&log->lock);
    uv_cond_init(&log->changed);
    log->threaded = uv_thread_create(&log->thread, run_writer, log) == 0;
    return log;
}

static void write_time(ByteWriter *out)
{
    uv_timeval64_t now;
    struct tm parts;
    char text[32];
    uv_gettimeofday(&now);
    strftime(text, sizeof text, "%Y-%m-%dT%H:%M:%S", gmtime_r(&(time_t){now.tv_sec}, &parts));
    write_format(out, "%s.%03dZ", text, now.tv_usec / 1000);
}

static void write_json_line(ByteWriter *out, const Kind *kind)
{
    write_format(out, "{\"time\":\"");
    write_time(out);
    write_format(out, "\",\"level\":\"%s\",", level_names[kind->level]);
    if (kind->match[0]) {
        write_format(out, "\"match\":");
        write_json_text(out, kind->match);
        write_format(out, ",");
    }
    if (kind->left_out > 0) {
        write_format(out, "\"left_out\":%llu,", (unsigned long long)kind->left_out);
    }
    write_format(out, "\"message\":");
    write_json_text(out, kind->text);
    write_format(out, "}\n");
}

static void write_text_line(ByteWriter *out, const Kind *kind)
{
    write_time(out);
    write_format(out, " %s: ", level_names[kind->level]);
    if (kind->match[0]) {
        write_format(out, "[");
        write_plain_text(out, kind->match);
        write_format(out, "] ");
    }
    write_plain_text(out, kind->text);
    if (kind->left_out > 0) {
        write_format(out, " (%llu lines like it were left out)",
                     (unsigned long long)kind->left_out);
    }
    write_format(out, "\n");
}

static void queue_line(Log *log, Kind *kind)
{
    (log->json ? write_json_line : write_text_line)(&log->queue, kind);
    kind->left_out = 0;
    if (log->threaded) {
        uv_cond_signal(&log->changed);
    } else {
        put_out(log, &log->queue);
    }
}

void log_destroy(Log *log)
{
    if (!log) {
        return;
    }
    uv_mutex_lock(&log->lock);
    for (uint32_t i = 0; i < log->kinds.count; i++) {
        Kind *kind = &log->kinds.items[i];
        if (kind->left_out > 0) {
            kind->left_out--;
            queue_line(log, kind);
        }
    }
    log->closing = true;
    uv_cond_signal(&log->changed);
    /* A reader that has stalled must not keep the server from exiting. Its writer keeps the log. */
    while (log->threaded && !log->drained &&
           uv_cond_timedwait(&log->changed, &log->lock, CLOSING_SECONDS * UINT64_C(1000000000)) ==
               0) {
    }
    bool drained = log->drained;
    uv_mutex_unlock(&log->lock);
    if (!log->threaded || (drained && uv_thread_join(&log->thread) == 0)) {
        uv_cond_destroy(&log->changed);
        uv_mutex_destroy(&log->lock);
        free(log->kinds.items);
        free(log);
    }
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
    uint64_t now_ms = uv_hrtime() / 1000000;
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
    uv_mutex_lock(&log->lock);
    Kind *kind = find_kind(log, level, format);
    va_list args;
    va_start(args, format);
    vsnprintf(kind->text, sizeof kind->text, format, args);
    va_end(args);
    snprintf(kind->match, sizeof kind->match, "%s", match ? match : "");
    if (log->queue.size < QUEUE_MAX_BYTES && pay_for_line(kind)) {
        queue_line(log, kind);
    } else {
        kind->left_out++;
    }
    uv_mutex_unlock(&log->lock);
}
