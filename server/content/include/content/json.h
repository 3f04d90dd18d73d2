/*
 * The strict JSON reader. It takes files as people save them (byte order marks, UTF-16, comments,
 * trailing commas), and reports a mistake as "file:line: key.path: cause".
 *
 * The first mistake sticks, and a getter that fails returns its fallback, so a caller reads a whole
 * section and checks once. Every function takes NULL for a value that is absent:
 *
 *     int port = json_int(json_get(config, "port"), 0, 65535, 7777);
 *     const char *name = json_text(json_need(config, "name"), "");
 *     json_refuse_unknown_keys(config);
 *     bool ok = json_reader_check(reader, err);
 */
#pragma once

#include "common/bytes.h"
#include "common/vec2.h"
#include "content/names.h"

enum {
    JSON_MAX_BYTES = 64 << 20,
    JSON_MAX_DEPTH = 64,
    JSON_MAX_KEYS = 1 << 16,  /* in one object */
    JSON_MAX_VALUES = 4 << 20 /* in all of one reader's documents */
};

/* Owns the documents that it parsed, their first mistake and their warnings. */
typedef struct JsonReader JsonReader;

typedef enum JsonKind {
    JSON_NULL,
    JSON_BOOL,
    JSON_NUMBER,
    JSON_TEXT,
    JSON_ARRAY,
    JSON_OBJECT
} JsonKind;

typedef struct Json {
    union {
        bool truth;
        double number;
        const char *text;   /* valid UTF-8 */
        struct Json *first; /* of an array or object */
    };
    const char *key; /* NULL unless it is a member of an object */
    struct Json *next, *parent;
    const struct JsonFile *file;
    uint32_t line;
    unsigned count : 24; /* of an array's items or an object's members */
    unsigned kind : 3;   /* JsonKind */
    unsigned asked : 1;  /* someone knows this key */
    unsigned opaque : 1; /* any key is welcome below it */
} Json;

JsonReader *json_reader_create(void);
void json_reader_destroy(JsonReader *reader);
bool json_reader_failed(const JsonReader *reader);
/* False, with the first mistake in `err`, if there was one. */
bool json_reader_check(const JsonReader *reader, Error *err);

/* NULL after a mistake. `name` is what messages call the document. */
Json *json_parse(JsonReader *reader, const char *name, const void *bytes, size_t size);
Json *json_parse_file(JsonReader *reader, const char *path);

/* The member with that key, or NULL. It is a mistake if `object` is anything but an object. */
Json *json_get(Json *object, const char *key);
/* The same, but a missing member is a mistake. */
Json *json_need(Json *object, const char *key);
/* Reports that `keys` are missing, or the member that looks like a slip for a key asked for. */
void json_fail_missing(const Json *object, const char *keys);
/* It is a mistake if any key at or below `value` was never asked for. Call it last. */
void json_refuse_unknown_keys(const Json *value);

/* `list`, or NULL and a mistake if it has more than `most` entries. `what` names them: "routes". */
Json *json_limit(Json *list, uint32_t most, const char *what);

/* The first item or member, for a loop over `next`. Walking members counts as asking for them. */
Json *json_first_item(Json *array);
Json *json_first_member(Json *object);
#define JSON_EACH_ITEM(item, array) \
    for (Json * (item) = json_first_item(array); (item); (item) = (item)->next)
#define JSON_EACH_MEMBER(member, object) \
    for (Json * (member) = json_first_member(object); (member); (member) = (member)->next)

static inline bool json_is(const Json *value, JsonKind kind)
{
    return value && value->kind == kind;
}

/* Zero unless it is an array or an object. */
static inline uint32_t json_count(const Json *value)
{
    return value ? value->count : 0;
}

bool json_bool(const Json *value, bool fallback);
int64_t json_int(const Json *value, int64_t least, int64_t most, int64_t fallback);
double json_number(const Json *value, double least, double most, double fallback);
/* Seconds, from zero to a million, rounded to whole ticks. */
uint32_t json_ticks(const Json *value, uint32_t tick_rate, double fallback_seconds);
/* Lives as long as the reader. */
const char *json_text(const Json *value, const char *fallback);
/* An array of exactly `count` numbers. `shape` is how the message spells it, such as "[x, y]". */
bool json_numbers(Json *value, const char *shape, double *numbers, uint32_t count);
/* [x, y] */
Vec2 json_point(Json *value, Vec2 fallback);

/* The index of a word among those allowed. `what` is their kind in the message: "action". */
uint32_t json_choice(const Json *value, const char *what, const char *const *names, size_t count,
                     uint32_t fallback);
uint32_t json_lookup(const Json *value, const char *what, const Names *names, uint32_t fallback);
/* The mistake that those two report, for a name that came some other way, such as a key. */
void json_fail_unknown(const Json *at, const char *what, const char *name, const char *const *names,
                       size_t count);

/* Appends the value as compact JSON. Any keys are welcome in it. */
void json_print(Json *value, ByteWriter *out);

/* A mistake or a warning of the caller's own, placed at a value. Both do nothing if it is NULL. */
PRINTF_LIKE(2, 3) void json_fail(const Json *at, const char *format, ...);
PRINTF_LIKE(2, 3) void json_warn(const Json *at, const char *format, ...);
/* Whether the value's reader has met a mistake. */
bool json_failed(const Json *value);
