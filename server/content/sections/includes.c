/* `include`: files whose types, brains, statuses, abilities and vars join the scenario's own. */
#include "sections/sections.h"

#include "common/integer.h"
#include "inputs/sources.h"

#include <string.h>

enum {
    MAX_INCLUDES = 64
};

/* A file may have the first five, and then these others. */
enum {
    TABLE_COUNT = 5
};
static const char *const KEYS[] = {"types",   "brains",      "statuses", "abilities", "vars",
                                   "include", "description", "format",   "$schema"};

/* The files taken so far. One that is included twice, or by itself, counts once. */
typedef ARRAY(const SourceFile *) FileList;

/* What `object` says itself stays. A brain, or a game's own JSON, is not made up of two. */
static void add_missing(Json *object, const Json *included, bool whole_members)
{
    if (!json_expect(object, JSON_OBJECT) || !json_expect(included, JSON_OBJECT) ||
        !json_limit((Json *)included, SIM_MAX_TYPES, "keys") ||
        !json_reserve(object->file, object->line, included->count)) {
        return;
    }
    JsonTail tail = json_tail(object);
    for (const Json *member = included->first; member; member = member->next) {
        Json *own = json_find(object, member->key);
        if (!own) {
            json_append(&tail, member->key, json_alias(member));
        } else if (!whole_members && own->kind == JSON_OBJECT && member->kind == JSON_OBJECT &&
                   strcmp(own->key, "brain") != 0 && strcmp(own->key, "user") != 0) {
            add_missing(own, member, false);
        }
    }
}

static void add_tables(Loader *loader, Json *root)
{
    JSON_EACH_MEMBER (member, root) {
        size_t key = 0;
        while (key < COUNT_OF(KEYS) && strcmp(member->key, KEYS[key]) != 0) {
            key++;
        }
        if (key == COUNT_OF(KEYS)) {
            json_fail_unknown(member, "key of an included file", member->key, KEYS, COUNT_OF(KEYS));
        } else if (key < TABLE_COUNT) {
            Json *table = json_find(loader->root, member->key);
            table = table ? table
                          : json_set(loader->root, KEYS[key],
                                     json_make(member->file, member->line, JSON_OBJECT));
            add_missing(table, member, strcmp(member->key, "brains") == 0);
        }
    }
}

static bool is_listed(const FileList *files, const SourceFile *file)
{
    for (uint32_t i = 0; i < files->count; i++) {
        if (files->items[i] == file) {
            return true;
        }
    }
    return false;
}

/* From the last, since what is taken first wins. */
static void include_from(Loader *loader, FileList *files, const SourceFile *from, Json *reference)
{
    if (!reference) {
        return;
    }
    include_from(loader, files, from, reference->next);
    const SourceFile *file =
        json_failed(reference) ? NULL : sources_open(loader->sources, from, reference);
    if (!file || is_listed(files, file)) {
        return;
    }
    if (files->count > MAX_INCLUDES) {
        json_fail(reference, "too many included files: the limit is %d", MAX_INCLUDES);
        return;
    }
    ARRAY_PUSH(files, file);
    Json *root = json_parse(loader->reader, file->path, file->bytes, file->size);
    add_tables(loader, root);
    include_from(loader, files, file,
                 json_first_item(json_limit(json_get(root, "include"), MAX_INCLUDES, "files")));
}

void includes_read(Loader *loader)
{
    FileList files = {0};
    ARRAY_PUSH(&files, loader->source);
    include_from(
        loader, &files, loader->source,
        json_first_item(json_limit(json_get(loader->root, "include"), MAX_INCLUDES, "files")));
    free(files.items);
}
