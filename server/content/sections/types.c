/*
 * Unit types and their inheritance. The built-in types are resolved among themselves first. A
 * scenario's type of the same name then starts from the built-in one and takes its row.
 *
 * Those that the first release did not have must change nothing for a file that loaded then. So
 * they come after the scenario's own, and a type of the same name replaces them.
 */
#include "sections/sections.h"

#include <string.h>

enum {
    DEFAULT_HP = 100,
    MAX_HP = 1000000000,
    MAX_KEYS = 256 /* they are searched once for every key that a type might have */
};

static const double DEFAULT_SPEED = 5, MAX_SPEED = 1000, DEFAULT_RADIUS = 0.4;

typedef enum Progress {
    RESOLVED,
    UNRESOLVED,
    RESOLVING
} Progress;

typedef struct Inheritance {
    Loader *loader;
    Progress progress[SIM_MAX_TYPES];
    Json *replaced[SIM_MAX_TYPES]; /* the built-in type that had this row */
} Inheritance;

/* The built-in worker gathers gold only until it is told what to gather. */
static bool merges_by_key(const Json *own, const Json *inherited, const Json *built_in)
{
    return own->kind == JSON_OBJECT && inherited->kind == JSON_OBJECT &&
           strcmp(own->key, "brain") != 0 && strcmp(own->key, "user") != 0 &&
           !(inherited->file == built_in->file && strcmp(own->key, "gathers") == 0);
}

static void inherit(Json *object, Json *base, const Json *built_in)
{
    json_limit(object, MAX_KEYS, "keys");
    json_limit(base, MAX_KEYS, "keys");
    if (!json_reserve(object->file, object->line, base->count)) {
        return;
    }
    JsonTail tail = json_tail(object);
    for (Json *inherited = base->first; inherited; inherited = inherited->next) {
        Json *own = json_find(object, inherited->key);
        if (!own) {
            /* Its keys are checked where they were written. */
            json_append(&tail, inherited->key, json_alias(inherited))->opaque = true;
        } else if (merges_by_key(own, inherited, built_in)) {
            inherit(own, inherited, built_in);
        }
    }
}

static void resolve(Inheritance *inheritance, SimTypeId id)
{
    if (inheritance->progress[id] != UNRESOLVED) {
        return;
    }
    inheritance->progress[id] = RESOLVING;
    Json *type = inheritance->loader->types[id];
    Json *name = json_get(type, "base"), *base = inheritance->replaced[id];
    SimTypeId base_id = loader_type(inheritance->loader, name, id);
    if (name && (base_id != id || !base)) {
        if (base_id == id) {
            json_fail(name, "\"%s\" inherits from itself", type->key);
        } else if (inheritance->progress[base_id] == RESOLVING) {
            json_fail(name, "\"%s\" inherits from itself, through \"%s\"", type->key, name->text);
        }
        resolve(inheritance, base_id);
        base = inheritance->loader->types[base_id];
    }
    if (base && !json_failed(type)) {
        inherit(type, base, inheritance->loader->built_in);
    }
    inheritance->progress[id] = RESOLVED;
}

static void add_types(Inheritance *inheritance, Json *table)
{
    Loader *loader = inheritance->loader;
    JSON_EACH_MEMBER (type, table) {
        uint32_t id = names_add(&loader->type_names, loader_copy_name(loader, type, type->key));
        if (id == SIM_MAX_TYPES) {
            json_fail(type, "too many types: the limit is %d, the built-in ones included",
                      SIM_MAX_TYPES);
            return;
        }
        json_expect(type, JSON_OBJECT);
        json_limit(type, MAX_KEYS, "keys");
        inheritance->replaced[id] = loader->types[id];
        if (inheritance->replaced[id]) {
            inheritance->replaced[id]->opaque = true;
        }
        inheritance->progress[id] = UNRESOLVED;
        loader->types[id] = type;
    }
}

/* Each keeps its built-in brain, since a scenario's brain of that name was not written for it. */
static void add_newer_types(Inheritance *inheritance)
{
    Loader *loader = inheritance->loader;
    JSON_EACH_MEMBER (type, json_get(loader->built_in, "newer_types")) {
        Json *brain =
            json_find(json_get(loader->built_in, "brains"), json_text(json_get(type, "brain"), ""));
        type->opaque = true;
        if (brain) {
            json_set(type, "brain", json_alias(brain))->opaque = true;
        }
        uint32_t id = names_find(&loader->type_names, type->key);
        if (id == NAMES_NONE && loader->type_names.list.count < SIM_MAX_TYPES) {
            id = names_add(&loader->type_names, loader_copy_name(loader, type, type->key));
            loader->types[id] = type;
        } else if (id != NAMES_NONE && json_find(loader->types[id], "base")) {
            inheritance->replaced[id] = type;
        }
    }
}

static void resolve_all(Inheritance *inheritance)
{
    const Loader *loader = inheritance->loader;
    for (uint32_t id = 0; id < loader->type_names.list.count && !json_reader_failed(loader->reader);
         id++) {
        resolve(inheritance, (SimTypeId)id);
    }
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
    type->moves = terrain_read_class(loader, loader_type_key(loader, id, "moves"));
    type->user = loader_user_text(loader, json_get(object, "user"));
    /* What is said of its base would not be true of it. */
    const Json *description = loader_type_key(loader, id, "description");
    type->description = arena_copy_text(
        loader->arena, description && !description->opaque ? json_text(description, "") : "");
}

void types_read(Loader *loader)
{
    Inheritance inheritance = {.loader = loader};
    loader->types = arena_alloc(&loader->reader->arena, SIM_MAX_TYPES, sizeof(Json *));
    add_types(&inheritance, json_get(loader->built_in, "types"));
    resolve_all(&inheritance);
    if (!json_reader_failed(loader->reader)) {
        add_types(&inheritance, json_get(loader->root, "types"));
    }
    if (!json_reader_failed(loader->reader)) {
        add_newer_types(&inheritance);
    }
    resolve_all(&inheritance);

    SimDefs *defs = loader->defs;
    defs->type_count = loader->type_names.list.count;
    defs->types = arena_alloc(loader->arena, defs->type_count, sizeof *defs->types);
    for (uint32_t id = 0; id < defs->type_count && !json_reader_failed(loader->reader); id++) {
        read_type(loader, (SimTypeId)id);
    }
    terrain_check_classes(loader);
}
