/*
 * Unit types and their inheritance. The built-in types are settled among themselves first. A
 * scenario's type of the same name then starts from the built-in one and takes its row.
 */
#include "sections.h"

#include "json/document.h"

#include <string.h>

enum {
    DEFAULT_HP = 100,
    MAX_HP = 1000000000,
    MAX_KEYS = 256,
    MAX_USER_BYTES = 4096
};

static const double DEFAULT_SPEED = 5, MAX_SPEED = 1000, DEFAULT_RADIUS = 0.4;

typedef enum Progress {
    SETTLED,
    UNSETTLED,
    SETTLING
} Progress;

typedef struct Family {
    Loader *loader;
    Progress progress[SIM_MAX_TYPES];
    Json *replaced[SIM_MAX_TYPES]; /* the built-in type that had this row */
} Family;

static bool merges_by_key(const Json *own, const Json *inherited)
{
    return own->kind == JSON_OBJECT && inherited->kind == JSON_OBJECT &&
           strcmp(own->key, "brain") != 0 && strcmp(own->key, "user") != 0;
}

/* Keys are found by a search, once for every key that a type might have. */
static void limit_keys(const Json *object)
{
    if (object->count > MAX_KEYS) {
        json_fail(object, "too many keys: the limit is %d", MAX_KEYS);
    }
}

static void inherit(Json *object, const Json *base)
{
    limit_keys(object);
    limit_keys(base);
    if (!json_reserve(object->file, object->line, base->count)) {
        return;
    }
    JsonTail tail = json_tail(object);
    for (const Json *inherited = base->first; inherited; inherited = inherited->next) {
        Json *own = json_find(object, inherited->key);
        if (!own) {
            /* Its keys are checked where they were written. */
            json_append(&tail, inherited->key, json_alias(inherited))->opaque = true;
        } else if (merges_by_key(own, inherited)) {
            inherit(own, inherited);
        }
    }
}

static void settle(Family *family, SimTypeId id)
{
    if (family->progress[id] != UNSETTLED) {
        return;
    }
    family->progress[id] = SETTLING;
    Json *type = family->loader->types[id];
    const Json *name = json_get(type, "base"), *base = family->replaced[id];
    SimTypeId base_id = loader_type(family->loader, name, id);
    if (name && (base_id != id || !base)) {
        if (base_id == id) {
            json_fail(name, "\"%s\" inherits from itself", type->key);
        } else if (family->progress[base_id] == SETTLING) {
            json_fail(name, "\"%s\" inherits from itself, through \"%s\"", type->key, name->text);
        }
        settle(family, base_id);
        base = family->loader->types[base_id];
    }
    if (base && !json_failed(type)) {
        inherit(type, base);
    }
    family->progress[id] = SETTLED;
}

static void add_types(Family *family, Json *table)
{
    Loader *loader = family->loader;
    JSON_EACH_MEMBER (type, table) {
        uint32_t id = names_add(&loader->type_names, loader_copy_name(loader, type, type->key));
        if (id == SIM_MAX_TYPES) {
            json_fail(type, "too many types: the limit is %d, the built-in ones included",
                      SIM_MAX_TYPES);
            return;
        }
        json_expect(type, JSON_OBJECT);
        limit_keys(type);
        family->replaced[id] = loader->types[id];
        if (family->replaced[id]) {
            family->replaced[id]->opaque = true;
        }
        family->progress[id] = UNSETTLED;
        loader->types[id] = type;
    }
    for (uint32_t id = 0; id < loader->type_names.list.count && !json_failed(table); id++) {
        settle(family, (SimTypeId)id);
    }
}

static const char *read_user(Loader *loader, Json *value)
{
    ByteWriter text = {0};
    json_print(value, &text);
    if (text.size > MAX_USER_BYTES) {
        json_fail(value, "this is %zu bytes as compact JSON, and the limit is %d", text.size,
                  MAX_USER_BYTES);
    }
    write_u8(&text, '\0');
    const char *user = arena_copy_text(loader->arena, text.failed ? "" : (const char *)text.data);
    writer_free(&text);
    return user;
}

static void read_type(Loader *loader, SimTypeId id)
{
    SimType *type = &loader->defs->types[id];
    Json *object = loader->types[id];
    double speed = json_number(json_get(object, "speed"), 0, MAX_SPEED, DEFAULT_SPEED);
    type->name = loader->type_names.list.items[id];
    type->hp = (int32_t)json_int(json_get(object, "hp"), 1, MAX_HP, DEFAULT_HP);
    type->speed = (float)(speed / loader->defs->tick_rate);
    type->radius = (float)json_number(json_get(object, "radius"), SIM_MIN_RADIUS, SIM_MAX_RADIUS,
                                      DEFAULT_RADIUS);
    type->user = read_user(loader, json_get(object, "user"));
}

void types_read(Loader *loader)
{
    Family family = {.loader = loader};
    loader->types = arena_alloc(&loader->reader->arena, SIM_MAX_TYPES, sizeof(Json *));
    add_types(&family, json_get(loader->built_in, "types"));
    if (!json_reader_failed(loader->reader)) {
        add_types(&family, json_get(loader->root, "types"));
    }

    SimDefs *defs = loader->defs;
    defs->type_count = loader->type_names.list.count;
    defs->types = arena_alloc(loader->arena, defs->type_count, sizeof *defs->types);
    for (uint32_t id = 0; id < defs->type_count && !json_reader_failed(loader->reader); id++) {
        read_type(loader, (SimTypeId)id);
    }
}
