/* From text to values: our scan, then cJSON, whose nodes then get their lines and parents. */
#include "files/file.h"
#include "json/scan.h"

#include <cjson/cJSON.h>
#include <errno.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Below this many members, comparing every pair of keys beats a table. */
enum {
    FEW_MEMBERS = 16
};

/* Every parse writes cJSON's one global error record. */
static pthread_mutex_t cjson_lock = PTHREAD_MUTEX_INITIALIZER;

static void refuse_duplicate_keys(const Json *object)
{
    Names seen = {0};
    uint32_t index = 0;
    for (const Json *member = object->first; member; member = member->next, index++) {
        bool suspect = object->count < FEW_MEMBERS || names_add(&seen, member->key) != index;
        const Json *first = suspect ? json_find(object, member->key) : member;
        if (first != member) {
            json_fail(member, "duplicate key; it is also on line %u", first->line);
            break;
        }
    }
    names_free(&seen);
}

_Static_assert(sizeof(JsonParsed) <= sizeof(cJSON), "a value takes the place of its cJSON node");

/* Rewrites cJSON's tree in place, so that a large document is in memory once. */
static Json *adopt(cJSON *node, Json *parent, const JsonFile *file, const uint32_t **next_line)
{
    const cJSON parsed = *node;
    const JsonParsed made = {
        {.key = parsed.string, .parent = parent, .file = file, .line = *(*next_line)++},
        file->reader->last_parsed};
    file->reader->last_parsed = memcpy(node, &made, sizeof made);
    Json *value = &file->reader->last_parsed->value;
    if (cJSON_IsString(&parsed)) {
        value->kind = JSON_TEXT;
        value->text = parsed.valuestring;
    } else if (cJSON_IsNumber(&parsed)) {
        value->kind = JSON_NUMBER;
        value->number = parsed.valuedouble;
        json_fail(isfinite(value->number) ? NULL : value, "this number is too large");
    } else if (cJSON_IsBool(&parsed)) {
        value->kind = JSON_BOOL;
        value->truth = cJSON_IsTrue(&parsed);
    } else if (!cJSON_IsNull(&parsed)) {
        value->kind = cJSON_IsArray(&parsed) ? JSON_ARRAY : JSON_OBJECT;
    }
    Json **link = &value->first;
    for (cJSON *child = parsed.child, *next; child; child = next, value->count++) {
        next = child->next;
        *link = adopt(child, value, file, next_line);
        link = &(*link)->next;
    }
    if (value->kind == JSON_OBJECT) {
        refuse_duplicate_keys(value);
    }
    return value;
}

/* cJSON reads only as far as the scan got, so that the first mistake is the one reported. */
static cJSON *parse_scanned(const JsonScanner *scanned, Text text)
{
    const char *fault = NULL;
    size_t size = (size_t)(scanned->at - text.data);
    pthread_mutex_lock(&cjson_lock);
    errno = 0;
    cJSON *tree = cJSON_ParseWithLengthOpts(text.data, size + 1, &fault, true);
    pthread_mutex_unlock(&cjson_lock);
    if (tree && size == text.size) {
        return tree;
    }
    if (!tree && errno == ENOMEM) {
        json_fail_line(scanned->file, 0, "out of memory");
        return NULL;
    }
    cJSON_Delete(tree);
    JsonScanner again = {.file = scanned->file, .pack_tiles = scanned->pack_tiles, .fault = fault};
    json_scan(&again, text.data);
    json_fail_syntax(&again, text.data + text.size);
    return NULL;
}

Json *json_parse_text(const JsonFile *file, Text text, bool pack_tiles)
{
    JsonScanner scanner = {.file = file, .pack_tiles = pack_tiles};
    json_scan(&scanner, text.data);
    cJSON *tree = file->reader->failed ? NULL : parse_scanned(&scanner, text);
    const uint32_t *next_line = scanner.lines.items;
    Json *root = tree ? adopt(tree, NULL, file, &next_line) : NULL;
    free(scanner.lines.items);
    return file->reader->failed ? NULL : root;
}

Json *json_parse(JsonReader *reader, const char *name, const void *bytes, size_t size)
{
    const JsonFile *file = json_file_create(reader, name);
    if (size > JSON_MAX_BYTES) {
        json_fail_line(file, 0, "too large: the limit is %d MiB", JSON_MAX_BYTES >> 20);
        return NULL;
    }
    Text text = text_decode(size ? bytes : "", size);
    Json *root = json_parse_text(file, text, false);
    free(text.data);
    return root;
}

Json *json_parse_file(JsonReader *reader, const char *path)
{
    ByteWriter bytes = {0};
    Error err;
    Json *root = NULL;
    if (file_read_regular(path, JSON_MAX_BYTES, &bytes, &err)) {
        root = json_parse(reader, path, bytes.data, bytes.size);
    } else {
        json_fail_line(json_file_create(reader, path), 0, "%s", err.text);
    }
    writer_free(&bytes);
    return root;
}
