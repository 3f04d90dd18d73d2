/* What keeps a small file from asking for hours of work. */
#include "tiled/internal.h"

#include <string.h>

enum {
    MAX_KEYS = 64,
    MAX_NAME = 1024,
    MAX_WORK = 1 << 27
};

bool tiled_count_work(TiledMap *map, const Json *at, uint64_t steps)
{
    map->work += steps;
    if (map->work > MAX_WORK) {
        json_fail(at,
                  "too intricate: the map's shapes and properties are past the limit of %d steps",
                  MAX_WORK);
    }
    return !json_failed(at);
}

/* One template is searched and compared again for each object that uses it, so it must be small. */
static void limit_sizes(const Json *value)
{
    const Json *name = json_find(value, "name");
    if (json_is(name, JSON_TEXT) && strlen(name->text) > MAX_NAME) {
        json_fail(name, "this name is too long: the limit is %d bytes", MAX_NAME);
    }
    if (value->kind == JSON_OBJECT && value->count > MAX_KEYS) {
        /* Old files have tables by tile id or property name, which are only ever walked. */
        bool table = value->key && (strstr(value->key, "propert") || !strcmp(value->key, "tiles"));
        json_fail(table ? NULL : value, "too many keys: the limit is %d", MAX_KEYS);
    }
    for (const Json *child = value->count ? value->first : NULL; child; child = child->next) {
        limit_sizes(child);
    }
}

bool tiled_check_document(const Document *document)
{
    document->file->foreign = true;
    if (document->root) {
        limit_sizes(document->root);
    }
    return !document->file->reader->failed;
}
