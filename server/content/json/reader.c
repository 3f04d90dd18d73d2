/* A reader's life, and the wording of its mistakes and warnings. */
#include "json/internal.h"

#include "common/text.h"

#include <cjson/cJSON.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_NAMES_LISTED = 48
};

JsonReader *json_reader_create(void)
{
    return memory_alloc(1, sizeof(JsonReader));
}

void json_reader_destroy(JsonReader *reader)
{
    if (!reader) {
        return;
    }
    for (JsonParsed *node = reader->last_parsed, *before; node; node = before) {
        before = node->before;
        cJSON_free((void *)node->value.key);
        cJSON_free(node->value.kind == JSON_TEXT ? (void *)node->value.text : NULL);
        cJSON_free(node);
    }
    arena_free(&reader->arena);
    free(reader->hints.items);
    free(reader->warnings.items);
    free(reader);
}

bool json_reader_failed(const JsonReader *reader)
{
    return reader->failed;
}

bool json_reader_check(const JsonReader *reader, Error *err)
{
    if (reader->failed) {
        *err = reader->error;
    }
    return !reader->failed;
}

bool json_failed(const Json *value)
{
    return value && value->file->reader->failed;
}

JsonFile *json_file_create(JsonReader *reader, const char *name)
{
    JsonFile *file = arena_alloc(&reader->arena, 1, sizeof *file);
    *file = (JsonFile){.reader = reader, .name = arena_copy_text(&reader->arena, name)};
    return file;
}

/* Appends "units[3].at". */
static void write_path(ByteWriter *out, const Json *value)
{
    const Json *parent = value->parent;
    if (!parent) {
        return;
    }
    write_path(out, parent);
    if (value->key) {
        write_format(out, "%s%.80s", parent->parent ? "." : "", value->key);
        return;
    }
    uint32_t index = 0;
    for (const Json *item = parent->first; item && item != value; item = item->next) {
        index++;
    }
    write_format(out, "[%u]", index);
}

static PRINTF_LIKE(4, 0) Error
    compose(const JsonFile *file, uint32_t line, const Json *at, const char *format, va_list args)
{
    ByteWriter place = {0};
    write_format(&place, "%s", file->name);
    if (line) {
        write_format(&place, ":%u", line);
    }
    if (at && at->parent) {
        write_format(&place, ": ");
        write_path(&place, at);
    }
    Error message;
    vsnprintf(message.text, sizeof message.text, format, args);
    error_add_context(&message, "%s", place.failed ? file->name : (const char *)place.data);
    writer_free(&place);

    /* Messages quote the file, which must not get to break a line or steer a terminal. */
    ByteWriter plain = {0};
    write_plain_text(&plain, message.text);
    error_set(&message, "%.*s", (int)plain.size, (const char *)plain.data);
    writer_free(&plain);
    return message;
}

void json_fail(const Json *at, const char *format, ...)
{
    if (!at || json_failed(at)) {
        return;
    }
    va_list args;
    va_start(args, format);
    at->file->reader->error = compose(at->file, at->line, at, format, args);
    at->file->reader->failed = true;
    va_end(args);
}

void json_fail_line(const JsonFile *file, uint32_t line, const char *format, ...)
{
    if (file->reader->failed) {
        return;
    }
    va_list args;
    va_start(args, format);
    file->reader->error = compose(file, line, NULL, format, args);
    file->reader->failed = true;
    va_end(args);
}

void json_warn(const Json *at, const char *format, ...)
{
    if (!at || at->file->reader->warnings.count > JSON_MAX_WARNINGS) {
        return;
    }
    JsonReader *reader = at->file->reader;
    Error message = {"further warnings are left out"};
    if (reader->warnings.count < JSON_MAX_WARNINGS) {
        va_list args;
        va_start(args, format);
        message = compose(at->file, at->line, at, format, args);
        va_end(args);
    }
    ARRAY_PUSH(&reader->warnings, arena_copy_text(&reader->arena, message.text));
}

bool json_reserve(const JsonFile *file, uint32_t line, size_t count)
{
    file->reader->value_count += count;
    if (file->reader->value_count > JSON_MAX_VALUES) {
        json_fail_line(file, line, "too many values: the limit is %d", JSON_MAX_VALUES);
    }
    return !file->reader->failed;
}

void json_list_names(ByteWriter *out, const char *const *names, size_t count)
{
    size_t listed = 0;
    for (size_t i = 0; i < count && listed <= MAX_NAMES_LISTED; i++) {
        if (names[i][0]) {
            const char *word = listed == MAX_NAMES_LISTED ? "..." : names[i];
            write_format(out, "%s%.80s", listed++ ? ", " : "", word);
        }
    }
    write_format(out, "%s", listed ? "" : "none");
}

void json_fail_unknown(const Json *at, const char *what, const char *name, const char *const *names,
                       size_t count)
{
    if (json_failed(at)) {
        return;
    }
    const char *nearest = name_nearest(name, names, count);
    if (nearest) {
        json_fail(at, "unknown %s \"%.80s\"; did you mean \"%s\"?", what, name, nearest);
        return;
    }
    ByteWriter known = {0};
    json_list_names(&known, names, count);
    json_fail(at, "unknown %s \"%.80s\" (known: %s)", what, name, (const char *)known.data);
    writer_free(&known);
}
