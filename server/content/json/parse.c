/* From text to values: our scan, then cJSON, then a copy that knows its lines and parents. */
#include "file.h"
#include "json/scan.h"

#include <cjson/cJSON.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

/* Below this many members, comparing every pair of keys beats a table. */
enum {
    FEW_MEMBERS = 16
};

/* Every parse writes cJSON's one global error record. */
static pthread_mutex_t cjson_lock = PTHREAD_MUTEX_INITIALIZER;

typedef struct Copier {
    const JsonFile *file;
    const uint32_t *next_line;
    Names keys; /* each is stored once, however many objects use it */
} Copier;

static const char *shared_key(Copier *copier, const char *key)
{
    uint32_t index = names_find(&copier->keys, key);
    if (index == NAMES_NONE) {
        index = names_add(&copier->keys, arena_copy_text(&copier->file->reader->arena, key));
    }
    return copier->keys.list.items[index];
}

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

static void copy_value(Copier *copier, cJSON *from, Json *to);

/* Frees each child once it is copied, so that the two trees are never both whole. */
static void copy_children(Copier *copier, cJSON *from, Json *to)
{
    JsonTail tail = {.parent = to};
    while (from->child) {
        cJSON *child = cJSON_DetachItemViaPointer(from, from->child);
        const char *key = to->kind == JSON_OBJECT ? shared_key(copier, child->string) : NULL;
        Json *copy = json_make(copier->file, *copier->next_line++, JSON_NULL);
        copy_value(copier, child, json_append(&tail, key, copy));
        cJSON_Delete(child);
    }
}

static void copy_value(Copier *copier, cJSON *from, Json *to)
{
    if (cJSON_IsObject(from)) {
        to->kind = JSON_OBJECT;
        copy_children(copier, from, to);
        refuse_duplicate_keys(to);
    } else if (cJSON_IsArray(from)) {
        to->kind = JSON_ARRAY;
        copy_children(copier, from, to);
    } else if (cJSON_IsString(from)) {
        to->kind = JSON_TEXT;
        to->text = arena_copy_text(&copier->file->reader->arena, from->valuestring);
    } else if (cJSON_IsNumber(from)) {
        to->kind = JSON_NUMBER;
        to->number = from->valuedouble;
        if (!isfinite(to->number)) {
            json_fail(to, "this number is too large");
        }
    } else if (cJSON_IsBool(from)) {
        to->kind = JSON_BOOL;
        to->truth = cJSON_IsTrue(from);
    }
}

static Json *parse_scanned(const JsonFile *file, Text text, const uint32_t *lines)
{
    pthread_mutex_lock(&cjson_lock);
    cJSON *tree = cJSON_ParseWithLengthOpts(text.data, text.size + 1, NULL, true);
    pthread_mutex_unlock(&cjson_lock);
    if (!tree) {
        json_fail_line(file, 0, "out of memory");
        return NULL;
    }
    Copier copier = {.file = file, .next_line = lines + 1};
    Json *root = json_make(file, lines[0], JSON_NULL);
    copy_value(&copier, tree, root);
    cJSON_Delete(tree);
    names_free(&copier.keys);
    return root;
}

Json *json_parse_text(const JsonFile *file, Text text, bool pack_tiles)
{
    JsonLines lines = {0};
    bool scanned = json_scan(file, text, pack_tiles, &lines);
    Json *root = scanned ? parse_scanned(file, text, lines.items) : NULL;
    free(lines.items);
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
