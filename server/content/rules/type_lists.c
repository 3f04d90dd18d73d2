#include "rules/internal.h"

SimTypeList type_list_read_any(Loader *loader, Json *list)
{
    list = json_limit(list, SIM_MAX_TYPES, "types");
    SimTypeId *items = arena_alloc(loader->arena, json_count(list), sizeof *items);
    uint32_t count = 0;
    JSON_EACH_ITEM (item, list) {
        items[count++] = loader_type(loader, item, 0);
    }
    return (SimTypeList){items, count};
}

SimTypeList type_list_read(Loader *loader, Json *list, bool buildings)
{
    SimTypeList types = type_list_read_any(loader, list);
    uint32_t index = 0;
    JSON_EACH_ITEM (item, types.count ? list : NULL) {
        const SimType *type = &loader->defs->types[types.items[index++]];
        if ((type->economy.footprint > 0) != buildings) {
            json_fail(item,
                      buildings ? "\"%s\" has no footprint, so it is trained, not built"
                                : "\"%s\" has a footprint, so it is built, not trained",
                      type->name);
        }
    }
    return types;
}
