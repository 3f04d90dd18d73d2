/* A type's keys, for those who need one before the type has been read. */
#include "loader/loader.h"

#include "json/internal.h"

static const Json *brain_of(const Loader *loader, const Json *type)
{
    const Json *brain = json_find(type, "brain"), *built_in = json_find(loader->built_in, "brains");
    if (json_is(brain, JSON_OBJECT) || json_count(built_in) == 0) {
        return brain;
    }
    const char *name = json_is(brain, JSON_TEXT) ? brain->text : built_in->first->key;
    const Json *own = name ? json_find(json_find(loader->root, "brains"), name) : NULL;
    return own || !name ? own : json_find(built_in, name);
}

/* NAMES_NONE if it wrote the key itself, or lacks it. An inherited key is opaque. */
static uint32_t base_that_gave(const Loader *loader, uint32_t type, const char *key)
{
    const Json *value = json_find(loader->types[type], key),
               *base = json_find(loader->types[type], "base");
    return value && value->opaque && json_is(base, JSON_TEXT)
               ? names_find(&loader->type_names, base->text)
               : NAMES_NONE;
}

Json *loader_type_key(const Loader *loader, SimTypeId type, const char *key)
{
    uint32_t id = type;
    for (uint32_t steps = 0; id != NAMES_NONE && steps < SIM_MAX_TYPES; steps++) {
        const Json *object = loader->types[id];
        if (json_find(object, key) &&
            json_find(json_find(brain_of(loader, object), "parameters"), key)) {
            return NULL;
        }
        id = base_that_gave(loader, id, key);
    }
    return json_get(loader->types[type], key);
}

SimTypeId loader_type_that_wrote(const Loader *loader, SimTypeId type, const char *key)
{
    uint32_t base = base_that_gave(loader, type, key);
    for (uint32_t steps = 0; base != NAMES_NONE && steps < SIM_MAX_TYPES; steps++) {
        type = (SimTypeId)base;
        base = base_that_gave(loader, type, key);
    }
    return type;
}

bool loader_type_is_building(const Loader *loader, SimTypeId type)
{
    if (loader->in_match) {
        return loader->defs->types[type].economy.footprint;
    }
    return json_number(json_get(loader->types[type], "footprint"), 0, SIM_MAX_FOOTPRINT, 0) > 0;
}

bool loader_type_is_constructed(const Loader *loader, SimTypeId type)
{
    if (loader->in_match) {
        return loader->defs->types[type].economy.build_time;
    }
    const Json *time = loader_type_key(loader, type, "build_time");
    return json_is(time, JSON_NUMBER) && time->number > 0;
}

SimTypeId loader_unit_type(const Loader *loader, const Json *value)
{
    SimTypeId type = loader_type(loader, value, 0);
    if (loader->in_match ? loader->defs->types[type].economy.is_research
                         : json_is(loader_type_key(loader, type, "research"), JSON_TEXT)) {
        json_fail(value, "\"%s\" is research, not a unit: train it, or apply its status to a team",
                  loader->defs->types[type].name);
    }
    return type;
}
