/* Classes and properties, through templates and tiles, as each version of Tiled writes them. */
#include "tiled/internal.h"

#include "common/integer.h"

#include <string.h>

Json *item_get(const TiledItem *item, const char *key)
{
    Json *own = json_find(item->own, key);
    return own ? own : json_find(item->template, key);
}

const char *item_class(const TiledItem *item)
{
    /* Tiled 1.9 wrote "class" where the versions before and after it write "type". */
    const Json *const holders[] = {item->own, item->template, item->tile};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        const char *name = json_text(json_find(holders[i], "class"), "");
        name = *name ? name : json_text(json_find(holders[i], "type"), "");
        if (*name) {
            return name;
        }
    }
    return "";
}

static TiledProperty read_property(const Json *entry)
{
    return (TiledProperty){.name = json_text(json_find(entry, "name"), ""),
                           .value = json_find(entry, "value"),
                           .members = json_find(entry, "properties"),
                           .is_object = !strcmp(json_text(json_find(entry, "type"), ""), "object")};
}

bool item_next_property(const TiledItem *item, PropertyCursor *cursor, TiledProperty *property)
{
    const Json *const holders[] = {item->own, item->template, item->tile};
    while (!cursor->next && cursor->holder < (int)COUNT_OF(holders)) {
        Json *list = json_find(holders[cursor->holder++], "properties");
        cursor->next = json_is(list, JSON_OBJECT) ? list->first : json_first_item(list);
    }
    Json *entry = cursor->next;
    if (!entry) {
        return false;
    }
    cursor->next = entry->next;
    if (entry->key) {
        /* Before Tiled 1.2, properties were a plain object. */
        *property = (TiledProperty){.name = entry->key, .value = entry};
        return true;
    }
    *property = read_property(entry);
    return true;
}

/* Tiled wraps each item of a list as {"type": ..., "value": ...}. */
static Json *list_as_json(const Json *list)
{
    JsonTail items = {.parent = json_make(list->file, list->line, JSON_ARRAY)};
    for (Json *item = list->first; item && !json_failed(list); item = item->next) {
        bool wrapped = json_find(item, "value") || json_find(item, "properties");
        TiledProperty property = wrapped ? read_property(item) : (TiledProperty){.value = item};
        Json *value = property_as_json(&property);
        if (value) {
            value->parent = NULL;
            json_append(&items, NULL, value);
        }
    }
    return items.parent;
}

static Json *class_as_json(Json *members)
{
    Json *object = json_make(members->file, members->line, JSON_OBJECT);
    JSON_EACH_ITEM (entry, json_limit(members, TILED_MAX_PROPERTIES, "properties")) {
        TiledProperty member = read_property(entry);
        Json *value = property_as_json(&member);
        if (value) {
            json_set(object, member.name, value);
        }
    }
    return object;
}

Json *property_as_json(const TiledProperty *property)
{
    Json *value = property->value ? property->value : property->members;
    if (!value || !json_reserve(value->file, value->line, 1)) {
        return NULL;
    }
    if (!property->value) {
        return class_as_json(value);
    }
    Json *copy = value->kind == JSON_ARRAY ? list_as_json(value) : json_alias(value);
    copy->asked = false;
    return copy;
}
