/* Changes such as "types.brawler.speed=4", made to the JSON before it is read. */
#include "scenario/overrides.h"

#include "common/text.h"
#include "json/internal.h"

#include <stdlib.h>
#include <string.h>

typedef struct Override {
    Loader *loader;
    const JsonFile *file;
    const Json *value;
    Names passed; /* the names that did not match the latest step, for the message */
} Override;

static void apply(Override *override, Json *parent, const char *path, int depth);

/* The rest of the path if it begins with an index: "0.", or "[0]." as errors and traces write it.
 */
static const char *after_index(const char *path, unsigned long *index)
{
    bool in_brackets = *path == '[';
    char *end;
    *index = strtoul(path + in_brackets, &end, 10);
    bool found = end != path + in_brackets && (!in_brackets || *end++ == ']') && *end == '.';
    return found ? end + 1 : NULL;
}

/* The rest of the path if its first step is `name`, which may hold dots. Otherwise NULL. */
static const char *after_step(Override *override, const char *path, const char *name)
{
    size_t length = strlen(name);
    if (strncmp(path, name, length) == 0 && path[length] == '.') {
        return path + length + 1;
    }
    names_add(&override->passed, name);
    return NULL;
}

/* The same for the key of a list, which an index in brackets may follow with no dot. */
static const char *after_list(const char *path, const char *key)
{
    size_t length = strlen(key);
    return strncmp(path, key, length) == 0 && path[length] == '[' ? path + length : NULL;
}

/* An item goes by its "name", which several may share, or by its index. False if none does. */
static bool apply_to_items(Override *override, Json *array, const char *path, int depth)
{
    unsigned long index, at = 0;
    const char *indexed = after_index(path, &index);
    bool found = false;
    for (Json *item = json_first_item(array); item; item = item->next, at++) {
        const Json *name = json_find(item, "name");
        const char *rest = json_is(name, JSON_TEXT) ? after_step(override, path, name->text) : NULL;
        rest = !rest && at == index ? indexed : rest;
        if (rest) {
            apply(override, item, rest, depth + 1);
            found = true;
        }
    }
    return found;
}

/* The waves' spawners count as the scenario's own, but only by name. */
static bool apply_to_spawners(Override *override, const char *path)
{
    const Json *root = override->loader->root;
    bool found = apply_to_items(override, json_find(root, "spawners"), path, 1);
    bool by_index = path[strspn(path, "0123456789")] == '.';
    JSON_EACH_ITEM (wave, by_index ? NULL : json_find(root, "waves")) {
        found |= apply_to_items(override, json_find(wave, "spawners"), path, 1);
    }
    return found;
}

static const char *first_step(const Override *override, const char *path)
{
    char *step = arena_copy_text(&override->loader->reader->arena, path);
    step[strcspn(step, ".")] = '\0';
    return step;
}

static void fail_unknown(const Override *override, const char *what, const char *path)
{
    json_fail_unknown(json_make(override->file, 0, JSON_NULL), what, first_step(override, path),
                      override->passed.list.items, override->passed.list.count);
}

/* Objects on the way are made as needed, except that a type or a status must exist already. */
static void apply_to_member(Override *override, Json *object, const char *path, int depth)
{
    for (Json *member = object->first; member; member = member->next) {
        const char *rest = after_step(override, path, member->key);
        rest = !rest && member->kind == JSON_ARRAY ? after_list(path, member->key) : rest;
        if (rest) {
            apply(override, member, rest, depth + 1);
            return;
        }
    }
    const char *key = first_step(override, path);
    Json *member = json_make(override->file, 0, JSON_OBJECT);
    bool is_type = object == json_find(override->loader->root, "types");
    if (is_type && json_find(json_find(override->loader->built_in, "newer_types"), key)) {
        json_set(member, "base", json_make_text(override->file, 0, key));
    } else if (is_type) {
        Json *built_in = json_find(override->loader->built_in, "types");
        JSON_EACH_MEMBER (type, built_in) {
            names_add(&override->passed, type->key);
        }
        if (!json_find(built_in, key)) {
            fail_unknown(override, "type", path);
        }
    } else if (object == json_find(override->loader->root, "statuses")) {
        fail_unknown(override, "status", path);
    }
    apply(override, json_set(object, key, member), path + strlen(key) + 1, depth + 1);
}

static void apply(Override *override, Json *parent, const char *path, int depth)
{
    if (!json_reserve(override->file, 0, 1)) {
        return;
    }
    names_free(&override->passed);
    bool is_last = !strchr(path, '.');
    if (parent->kind == JSON_ARRAY && !is_last && depth < JSON_MAX_DEPTH) {
        if (!apply_to_items(override, parent, path, depth)) {
            fail_unknown(override, "name", path);
        }
    } else if (parent->kind != JSON_OBJECT || depth == JSON_MAX_DEPTH) {
        json_fail_line(override->file, 0, "this path does not lead to a key of an object");
    } else if (is_last) {
        json_set(parent, path, json_alias(override->value));
    } else {
        apply_to_member(override, parent, path, depth);
    }
}

/* A bare word is text, so that it needs no quotes on a command line. */
static Json *parse_value(const JsonFile *file, char *text)
{
    bool is_json = (*text && strchr("0123456789-[{\"", *text)) || !strcmp(text, "true") ||
                   !strcmp(text, "false") || !strcmp(text, "null");
    Json *value = is_json ? json_parse_text(file, (Text){.data = text, .size = strlen(text)}, false)
                          : json_make_text(file, 0, text);
    if (value) {
        value->line = 0;
    }
    return value;
}

void override_apply(Loader *loader, const char *text)
{
    const JsonFile *file = json_file_create(loader->reader, text);
    char *path = arena_copy_text(&loader->reader->arena, text), *equals = strchr(path, '=');
    if (!equals || !utf8_is_valid(text)) {
        json_fail_line(file, 0, "expected PATH=VALUE, such as types.brawler.speed=4");
        return;
    }
    *equals = '\0';
    Override override = {.loader = loader, .file = file, .value = parse_value(file, equals + 1)};
    const char *spawner = after_step(&override, path, "spawners");
    names_free(&override.passed);
    if (override.value && !spawner) {
        apply(&override, loader->root, path, 0);
    } else if (override.value && !apply_to_spawners(&override, spawner)) {
        fail_unknown(&override, "spawner", spawner);
    }
    names_free(&override.passed);
}
