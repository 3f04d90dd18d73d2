#include "sections/sections.h"

void units_read(Loader *loader)
{
    SimDefs *defs = loader->defs;
    Json *units = json_get(loader->root, "units");
    defs->placements = arena_alloc(loader->arena, json_count(units), sizeof *defs->placements);
    uint32_t total = 0;
    for (Json *entry = json_first_item(units); entry && !json_failed(entry); entry = entry->next) {
        SimPlacement *placement = &defs->placements[defs->placement_count];
        const Json *count = json_get(entry, "count");
        placement->count = (uint32_t)json_int(count, 0, SIM_MAX_UNITS, 1);
        loader->placing_at_start = true;
        placement->spawn = loader_spawn(loader, entry, &placement->area);
        loader->placing_at_start = false;
        defs->placement_count += placement->count > 0;
        total += placement->count;
        if (total > SIM_MAX_UNITS) {
            json_fail(count ? count : entry, "too many units: the limit is %d", SIM_MAX_UNITS);
        }
    }
}
