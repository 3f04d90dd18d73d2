/* What the subcommands share. */
#include "commands.h"

#include "common/text.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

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

double clock_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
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

bool check_output(const char *path, const char *input, Error *err)
{
    struct stat output, source;
    if (is_standard_output(path)) {
        return true;
    }
    if (stat(path, &output) != 0) {
        char folder[PATH_MAX];
        snprintf(folder, sizeof folder, "%s", path);
        return (errno == ENOENT && path[0] != '\0' && access(dirname(folder), W_OK | X_OK) == 0) ||
               cannot_write(path, errno, err);
    }
    if (S_ISDIR(output.st_mode)) {
        return cannot_write(path, EISDIR, err);
    }
    if (input && stat(input, &source) == 0 && source.st_dev == output.st_dev &&
        source.st_ino == output.st_ino) {
        return FAIL(err, "%s: this is the input, and will not be written over", path);
    }
    return access(path, W_OK) == 0 || cannot_write(path, errno, err);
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
