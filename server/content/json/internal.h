/* The reader's insides, for code that builds or changes documents. */
#pragma once

#include "content/json.h"
#include "files/encoding.h"

enum {
    JSON_MAX_WARNINGS = 100,
    JSON_LONGEST_NUMBER = 63 /* cJSON reads no more of one than this */
};

typedef struct JsonFile {
    JsonReader *reader;
    const char *name;
    /* Another program wrote it: numbers and booleans may be text, and unknown keys only warn. */
    bool foreign;
} JsonFile;

/* A member whose key resembles one that was asked for and missing. */
typedef struct JsonHint {
    const Json *member;
    const char *meant;
    uint32_t distance;
} JsonHint;

/* A value in memory that cJSON allocated, as are its key and text. */
typedef struct JsonParsed {
    Json value;
    struct JsonParsed *before;
} JsonParsed;

struct JsonReader {
    Arena arena;
    JsonParsed *last_parsed;
    size_t value_count;
    ARRAY(JsonHint) hints;
    ARRAY(const char *) warnings;
    bool reads_scenario; /* so usual_keys.h applies */
    bool failed;
    Error error;
};

JsonFile *json_file_create(JsonReader *reader, const char *name);
/* A mistake with no value to point at. Line zero is left out. */
PRINTF_LIKE(3, 4) void json_fail_line(const JsonFile *file, uint32_t line, const char *format, ...);
/* Counts values that are about to be made. A mistake if that passes the limit. */
bool json_reserve(const JsonFile *file, uint32_t line, size_t count);
/* Appends the names, separated by commas; a long list is cut short. */
void json_list_names(ByteWriter *out, const char *const *names, size_t count);

/*
 * Like json_parse, but changes `text`. With `pack_tiles`, each array of Tiled's tile numbers comes
 * back as one comma-separated text, since a value for each would take thirty times the memory.
 */
Json *json_parse_text(const JsonFile *file, Text text, bool pack_tiles);

/* Whether the value is there and of that kind. Another kind is a mistake. */
bool json_expect(const Json *value, JsonKind kind);
/*
 * Replaces the reader's mistake, if it has one, when a key of `object` is misspelt: that is the
 * cause, and an unknown name further on only the effect. No two of its keys may be alike.
 */
void json_blame_misspelt_key(const Json *object);
/* Like json_get, but it neither asks for the key nor minds what `object` is. */
Json *json_find(const Json *object, const char *key);

/* A value that is not yet part of anything. It is zero or empty. */
Json *json_make(const JsonFile *file, uint32_t line, JsonKind kind);
Json *json_make_text(const JsonFile *file, uint32_t line, const char *text);
/* These are placed where `origin` is, for messages. */
Json *json_make_number(const Json *origin, double number);
Json *json_make_numbers(const Json *origin, const double *numbers, size_t count);

/* The end of an array or object, for adding to it. */
typedef struct JsonTail {
    Json *parent, *last;
} JsonTail;

JsonTail json_tail(Json *parent);
/* Returns `value`. Its key is borrowed, and NULL in an array. It keeps any parent that it has. */
Json *json_append(JsonTail *tail, const char *key, Json *value);
/* Adds a member, or replaces the one with that key. Returns `value`. */
Json *json_set(Json *object, const char *key, Json *value);
/* A second handle on a value, to put somewhere else. Messages still point at the first. */
Json *json_alias(const Json *value);
