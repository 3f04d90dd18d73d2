/* The living units by type and by name, so that finding a few does not take a pass over all. */
#include "internal.h"

void census_add(Stats *stats, SimSlot slot)
{
    const Unit *unit = &stats->core->units[slot];
    slot_set_add(&stats->of_type[unit->type], slot);
    if (unit->name) {
        slot_set_add(&stats->of_name[unit->name], slot);
    }
}

void census_remove(Stats *stats, SimSlot slot)
{
    const Unit *unit = &stats->core->units[slot];
    slot_set_remove(&stats->of_type[unit->type], slot);
    if (unit->name) {
        slot_set_remove(&stats->of_name[unit->name], slot);
    }
}

void census_rebuild(Stats *stats)
{
    const SimDefs *defs = stats->defs;
    census_release(stats);
    stats->of_type = memory_alloc(defs->type_count, sizeof *stats->of_type);
    stats->of_name = memory_alloc(defs->name_count, sizeof *stats->of_name);
    EACH_LIVING_UNIT (slot, stats->core) {
        census_add(stats, slot);
    }
    sim_tags_add(&stats->gained_tags, SIM_TAG_SITE);
    for (uint32_t i = 0; i < defs->language.statuses.count; i++) {
        sim_tags_join(&stats->gained_tags, &defs->language.statuses.items[i].tags);
    }
}

static void release_sets(SlotSet *sets, uint32_t count)
{
    for (uint32_t i = 0; sets && i < count; i++) {
        free(sets[i].words.items);
    }
    free(sets);
}

void census_release(Stats *stats)
{
    release_sets(stats->of_type, stats->defs->type_count);
    release_sets(stats->of_name, stats->defs->name_count);
    stats->of_type = stats->of_name = NULL;
}
