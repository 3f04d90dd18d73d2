/* Changes such as "types.brawler.speed=4", made to the JSON before it is read. */
#include "sections.h"

#include "common/text.h"
#include "json/document.h"

#include <stdlib.h>
#include <string.h>

/* The length of `name` if the path starts with it as a whole step, which may hold dots. */
static size_t step_length(const char *path, const char *name)
{
    size_t length = strlen(name);
    return strncmp(path, name, length) == 0 && path[length] == '.' ? length : 0;
}

/* What a path calls a member or an item. NULL for an item with no name. */
static const char *step_name(const Json *child)
{
    const Json *name = json_find(child, "name");
    return child->key ? child->key : json_is(name, JSON_TEXT) ? name->text : NULL;
}

/* The child that the path starts with, by name or else by index. Moves the path past it. */
static Json *find_step(const Json *parent, char **path)
{
    for (Json *child = parent ? parent->first : NULL; child; child = child->next) {
        size_t length = step_name(child) ? step_length(*path, step_name(child)) : 0;
        if (length) {
            *path += length + 1;
            return child;
        }
    }
    char *end;
    unsigned long index = strtoul(*path, &end, 10);
    if (!json_is(parent, JSON_ARRAY) || end == *path || *end != '.' || index >= parent->count) {
        return NULL;
    }
    Json *item = parent->first;
    while (index--) {
        item = item->next;
    }
    *path = end + 1;
    return item;
}

/* Cuts the first step off the path. */
static char *take_step(char **path)
{
    char *step = *path, *dot = strchr(step, '.');
    *dot = '\0';
    *path = dot + 1;
    return step;
}

static void add_step_names(Names *names, const Json *parent)
{
    bool has_children = json_is(parent, JSON_OBJECT) || json_is(parent, JSON_ARRAY);
    for (const Json *child = has_children ? parent->first : NULL; child; child = child->next) {
        if (step_name(child)) {
            names_add(names, step_name(child));
        }
    }
}

/* Makes the object that a step names. An array's items and new types are not made this way. */
static Json *make_step(Loader *loader, Json *parent, const char *step, const JsonFile *file)
{
    Json *made = json_make(file, 0, JSON_OBJECT);
    bool types = parent == json_find(loader->root, "types");
    const Json *built_in = types ? json_find(loader->built_in, "types") : NULL;
    if (parent->kind == JSON_OBJECT && (!types || json_find(built_in, step))) {
        bool list = parent == loader->root && (!strcmp(step, "spawners") || !strcmp(step, "units"));
        made->kind = list ? JSON_ARRAY : JSON_OBJECT;
        return json_set(parent, step, made);
    }
    Names known = {0};
    add_step_names(&known, parent);
    add_step_names(&known, built_in);
    json_fail_unknown(made, types ? "type" : "name", step, known.list.items, known.list.count);
    names_free(&known);
    return NULL;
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
    Json *parent = loader->root, *value = parse_value(file, equals + 1);
    for (int depth = 0; strchr(path, '.'); depth++) {
        if (depth == JSON_MAX_DEPTH ||
            !(json_is(parent, JSON_OBJECT) || json_is(parent, JSON_ARRAY))) {
            parent = NULL;
            break;
        }
        Json *child = find_step(parent, &path);
        parent = child ? child : make_step(loader, parent, take_step(&path), file);
    }
    if (!json_is(parent, JSON_OBJECT)) {
        json_fail_line(file, 0, "this path does not lead to a key of an object");
    } else if (value) {
        json_set(parent, path, value);
    }
}
