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
    *property =
        (TiledProperty){.name = json_text(json_find(entry, "name"), ""),
                        .value = json_find(entry, "value"),
                        .is_object = !strcmp(json_text(json_find(entry, "type"), ""), "object")};
    return true;
}
