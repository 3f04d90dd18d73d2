#include "inputs/sources.h"

#include "files/file.h"
#include "platform/files.h"

#include <stdlib.h>
#include <string.h>

/* The first `length` bytes of `start`, then `end`. */
static char *join(Arena *arena, const char *start, size_t length, const char *end)
{
    size_t end_size = strlen(end) + 1;
    char *joined = arena_alloc(arena, length + end_size, 1);
    memcpy(joined, start, length);
    memcpy(joined + length, end, end_size);
    return joined;
}

static const char *path_of(Sources *sources, const char *name)
{
    const char *prefix = sources->prefix && !platform_path_is_absolute(name) ? sources->prefix : "";
    return join(&sources->arena, prefix, strlen(prefix), name);
}

SourceFile *sources_add(Sources *sources, const char *name, const void *bytes, size_t size)
{
    SourceFile *source = arena_alloc(&sources->arena, 1, sizeof *source);
    *source = (SourceFile){.name = arena_copy_text(&sources->arena, name),
                           .path = path_of(sources, name),
                           .bytes = bytes,
                           .size = size};
    sources->total_size += size;
    sources->list[sources->count++] = source;
    return source;
}

/* With "/" between names, and without "." or a ".." that a name cancels. False if too long. */
static bool tidy_path(const char *path, char tidy[SOURCE_NAME_SIZE])
{
    size_t size = 0, names = 0;
    for (size_t length; *path; path += length + (path[length] != '\0')) {
        length = strcspn(path, "/\\");
        bool goes_up = length == 2 && strncmp(path, "..", 2) == 0;
        if (goes_up && names > 0) {
            for (names--; tidy[--size] != '/';) {
            }
        } else if (size + 1 + length >= SOURCE_NAME_SIZE) {
            return false;
        } else if (length > 1 || (length == 1 && *path != '.')) {
            tidy[size++] = '/';
            memcpy(tidy + size, path, length);
            size += length;
            names += !goes_up;
        }
    }
    tidy[size] = '\0';
    return true;
}

const ScenarioFile *scenario_find_file(const ScenarioFile *files, size_t count, const char *path)
{
    char wanted[SOURCE_NAME_SIZE], name[SOURCE_NAME_SIZE];
    for (size_t i = tidy_path(path, wanted) ? count : 0; i-- > 0;) {
        if (tidy_path(files[i].name, name) && strcmp(name, wanted) == 0) {
            return &files[i];
        }
    }
    return NULL;
}

static bool read_given(const Sources *sources, const char *path, ByteWriter *bytes, Error *err)
{
    const ScenarioFile *file = scenario_find_file(sources->given, sources->given_count, path);
    if (!file) {
        return FAIL(err, "is not among the files that were given");
    }
    if (file->size > SOURCE_MAX_BYTES) {
        return FAIL(err, "too large: the limit is %d MiB", SOURCE_MAX_BYTES >> 20);
    }
    write_bytes(bytes, file->bytes, file->size);
    return !bytes->failed || FAIL(err, "out of memory");
}

static bool read_within_limits(const Sources *sources, const char *path, ByteWriter *bytes,
                               Error *err)
{
    if (sources->closed) {
        return FAIL(err, "is not among the files that were saved with the scenario");
    }
    if (sources->count == SOURCES_MAX_COUNT) {
        return FAIL(err, "too many files: the limit is %d", SOURCES_MAX_COUNT);
    }
    char *real = sources->folder ? file_resolve_within(path, sources->folder) : NULL;
    if (sources->folder && !real) {
        /* One message for both, so that it does not tell which files exist outside. */
        return FAIL(err, "there is no such file inside the scenario folder");
    }
    bool ok = sources->given_count > 0
                  ? read_given(sources, path, bytes, err)
                  : file_read_regular(real ? real : path, SOURCE_MAX_BYTES, bytes, err);
    free(real);
    if (ok && sources->total_size + bytes->size > SOURCES_MAX_BYTES) {
        return FAIL(err, "too large: the limit for all of a scenario's files is %d MiB",
                    SOURCES_MAX_BYTES >> 20);
    }
    return ok;
}

static const SourceFile *read_from_disk(Sources *sources, const char *name, Error *err)
{
    const char *path = path_of(sources, name);
    ByteWriter bytes = {0};
    if (!read_within_limits(sources, path, &bytes, err)) {
        error_add_context(err, "%s", path);
        writer_free(&bytes);
        return NULL;
    }
    SourceFile *source = sources_add(sources, name, bytes.data, bytes.size);
    source->owned = bytes.data;
    return source;
}

const SourceFile *sources_open_first(Sources *sources, const char *path, Error *err)
{
    size_t length = platform_folder_length(path);
    sources->prefix = join(&sources->arena, path, length, "");
    if (!path[length]) {
        error_set(err, "\"%s\" is not the name of a file", path);
        return NULL;
    }
    return read_from_disk(sources, path + length, err);
}

/* Written on Windows, a reference may have backslashes. */
static char *name_from(Arena *arena, const SourceFile *from, const char *reference)
{
    size_t length = platform_path_is_absolute(reference) ? 0 : platform_folder_length(from->name);
    char *name = join(arena, from->name, length, reference);
    for (char *slash = name + length; (slash = strchr(slash, '\\'));) {
        *slash = '/';
    }
    return name;
}

const SourceFile *sources_open(Sources *sources, const SourceFile *from, const Json *reference)
{
    const char *text = json_text(reference, NULL);
    if (text && (!text[0] || strlen(from->name) + strlen(text) >= SOURCE_NAME_SIZE)) {
        json_fail(reference, "a path must have from 1 to %d bytes", SOURCE_NAME_SIZE - 1);
    }
    if (!text || json_failed(reference)) {
        return NULL;
    }
    const char *name = name_from(&sources->arena, from, text);
    for (uint32_t i = 0; i < sources->count; i++) {
        if (strcmp(sources->list[i]->name, name) == 0) {
            return sources->list[i];
        }
    }
    Error err;
    const SourceFile *source = read_from_disk(sources, name, &err);
    if (!source) {
        json_fail(reference, "%s", err.text);
    }
    return source;
}

void sources_free(Sources *sources)
{
    for (uint32_t i = 0; i < sources->count; i++) {
        free(sources->list[i]->owned);
    }
    arena_free(&sources->arena);
}
