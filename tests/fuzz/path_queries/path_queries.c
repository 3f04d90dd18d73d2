#include "fuzz.h"

#include "content/queries.h"

#include <stdlib.h>

static bool is_on_map(const CellMap *map, Vec2 place)
{
    return place.x > 0 && place.x < (float)map->width && place.y > 0 &&
           place.y < (float)map->height;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const CellMap map = {.width = 10, .height = 5};
    PathQueries queries;
    Error err = {0};
    bool read = path_queries_parse("fuzz.scen", data, size, &map, &queries, &err);
    if (!read && (queries.count > 0 || !err.text[0])) {
        abort();
    }
    for (uint32_t i = 0; i < queries.count; i++) {
        const PathQuery *query = &queries.items[i];
        if (!is_on_map(&map, query->from) || !is_on_map(&map, query->goal) ||
            !isfinite(query->optimum)) {
            abort();
        }
    }
    free(queries.items);
    return 0;
}
