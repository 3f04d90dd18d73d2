/* What the subcommands share. */
#include "commands.h"

#include "common/text.h"
#include "platform/files.h"
#include "sim/effects.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <uv.h>

int command_fail(const Error *err, int status)
{
    ByteWriter text = {0};
    write_plain_text(&text, err->text);
    fprintf(stderr, "error: %s\n", text.failed ? "out of memory" : (char *)text.data);
    writer_free(&text);
    return status;
}

int command_failf(int status, const char *format, ...)
{
    Error err;
    va_list args;
    va_start(args, format);
    vsnprintf(err.text, sizeof err.text, format, args);
    va_end(args);
    return command_fail(&err, status);
}

size_t print_tick_notes(const SimWorld *world)
{
    size_t count, warnings = 0;
    for (const SimEvent *event = sim_events(world, &count); count-- > 0; event++) {
        bool is_warning = event->kind == SIM_EVENT_WARNING;
        if (event->kind == SIM_EVENT_REFUSED && event->other & SIM_SCRIPT_TAG) {
            /* A player's sentence for that is about whose they are, and all are the script's. */
            fprintf(stderr, "warning: script[%u] was refused at tick %u: %s\n",
                    event->other - SIM_SCRIPT_TAG, event->tick,
                    event->amount == SIM_REFUSED_NO_UNITS
                        ? "its \"units\" finds no living unit"
                        : sim_refusal_text(sim_defs(world), (SimRefusal)event->amount, event->index)
                              .text);
        } else if (is_warning || event->kind == SIM_EVENT_PRINT) {
            ByteWriter text = {0};
            write_plain_text(&text, sim_event_text(world, event));
            fprintf(stderr, "%s: at tick %u: %.*s\n", is_warning ? "warning" : "print", event->tick,
                    (int)text.size, text.size ? (const char *)text.data : "");
            writer_free(&text);
        }
        warnings += is_warning;
    }
    return warnings;
}

double clock_seconds(void)
{
    return (double)uv_hrtime() * 1e-9;
}

bool parse_seed(const char *text, uint64_t *seed, Error *err)
{
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return (errno == 0 && text[0] != '\0' && text[strspn(text, "0123456789")] == '\0') ||
           FAIL(err, "--seed takes a whole number from 0 to 2^64 - 1, not \"%s\"", text);
}

size_t print_scenario_warnings(const Scenario *scenario)
{
    size_t count;
    const char *const *warnings = scenario_warnings(scenario, &count);
    for (size_t i = 0; i < count; i++) {
        fprintf(stderr, "warning: %s\n", warnings[i]);
    }
    return count;
}

bool is_standard_output(const char *path)
{
    return path && strcmp(path, "-") == 0;
}

static bool cannot_write(const char *path, int cause, Error *err)
{
    return FAIL(err, "%s: cannot write: %s", path, strerror(cause));
}

/* Unlike stat's on Windows, libuv's numbers tell files apart. */
static bool is_same_file(const char *a, const char *b)
{
    uv_fs_t first, second;
    bool found = uv_fs_stat(NULL, &first, a, NULL) == 0;
    bool same = uv_fs_stat(NULL, &second, b, NULL) == 0 && found &&
                first.statbuf.st_dev == second.statbuf.st_dev &&
                first.statbuf.st_ino == second.statbuf.st_ino;
    uv_fs_req_cleanup(&first);
    uv_fs_req_cleanup(&second);
    return same;
}

bool check_output(const char *path, const char *input, Error *err)
{
    if (is_standard_output(path)) {
        return true;
    }
    FileKind kind = platform_file_kind(path, NULL);
    if (kind == FILE_KIND_MISSING) {
        char folder[4096];
        bool is_new = errno == ENOENT && path[0] != '\0';
        snprintf(folder, sizeof folder, "%.*s.", (int)platform_folder_length(path), path);
        return (is_new && access(folder, W_OK) == 0) || cannot_write(path, errno, err);
    }
    if (kind == FILE_KIND_FOLDER) {
        return cannot_write(path, EISDIR, err);
    }
    if (input && is_same_file(path, input)) {
        return FAIL(err, "%s: this is the input, and will not be written over", path);
    }
    return kind == FILE_KIND_SPECIAL || access(path, W_OK) == 0 || cannot_write(path, errno, err);
}

static bool write_file(const char *path, const ByteWriter *bytes, Error *err)
{
    if (bytes->failed) {
        return cannot_write(path, ENOMEM, err);
    }
    bool piped = is_standard_output(path);
    FILE *file = piped ? stdout : fopen(path, "wb");
    if (!file) {
        return cannot_write(path, errno, err);
    }
    bool written = fwrite(bytes->data, 1, bytes->size, file) == bytes->size;
    bool flushed = (piped ? fflush(file) : fclose(file)) == 0;
    return (written && flushed) || cannot_write(piped ? "standard output" : path, errno, err);
}

bool write_output(const char *path, ByteWriter *bytes, Error *err)
{
    bool written = write_file(path, bytes, err);
    writer_free(bytes);
    return written;
}
