/* Classes and properties, through templates and tiles, as each version of Tiled writes them. */
#include "tiled/reading.h"

#include "common/integer.h"

#include <string.h>

Json *thing_get(const Thing *thing, const char *key)
{
    Json *own = json_find(thing->own, key);
    return own ? own : json_find(thing->template, key);
}

const char *thing_class(const Thing *thing)
{
    /* Tiled 1.9 wrote "class" where the versions before and after it write "type". */
    const Json *const holders[] = {thing->own, thing->template, thing->tile};
    for (size_t i = 0; i < COUNT_OF(holders); i++) {
        const char *name = json_text(json_find(holders[i], "class"), "");
        name = *name ? name : json_text(json_find(holders[i], "type"), "");
        if (*name) {
            return name;
        }
    }
    return "";
}

bool thing_next_property(const Thing *thing, PropertyWalk *walk, Property *property)
{
    const Json *const holders[] = {thing->own, thing->template, thing->tile};
    while (!walk->next && walk->holder < (int)COUNT_OF(holders)) {
        Json *list = json_find(holders[walk->holder++], "properties");
        walk->next = json_is(list, JSON_OBJECT) ? list->first : json_first_item(list);
    }
    Json *entry = walk->next;
    if (!entry) {
        return false;
    }
    walk->next = entry->next;
    if (entry->key) {
        /* Before Tiled 1.2, properties were a plain object. */
        *property = (Property){.name = entry->key, .value = entry};
        return true;
    }
    *property = (Property){.name = json_text(json_find(entry, "name"), ""),
                           .value = json_find(entry, "value"),
                           .is_object = !strcmp(json_text(json_find(entry, "type"), ""), "object")};
    return true;
}
