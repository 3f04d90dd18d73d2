/* The numbers that can differ between units of one type, and change while they live. */
#pragma once

#include "core/core.h"

typedef struct UnitStats {
    int32_t hp; /* at full health */
    float speed;
    float expected_speed; /* what others reckon with: the type's, or more if it is faster */
    float sight, lose_sight;
    SimWeapon weapon;
    SimTypeId type;
} UnitStats;

/* Units with equal stats share a block. The first blocks are the types' own. */
typedef struct Stats {
    const SimDefs *defs;
    Core *core;

    uint64_t hastened; /* the slot_run_bit of each whose expected speed rose since the thinking */

    ARRAY(UnitStats) blocks;
    uint32_t *block_of; /* by slot; NULL while every unit has its type's */
    uint32_t version;   /* changes with the blocks */
} Stats;

extern const StateTable stats_tables[];
void stats_rebuild(Stats *stats);

/* Gives a new unit its type's. */
void stats_start(Stats *stats, SimSlot slot);

/* Wakes the unit, and any who timed a sleep by its speed. Serial phases only. */
void stats_set(Stats *stats, SimSlot slot, UnitStats values);

/* For a caller that has the unit's type at hand. Valid until the next stats_set. */
static inline const UnitStats *stats_of(const Stats *stats, SimSlot slot, SimTypeId type)
{
    return &stats->blocks.items[stats->block_of ? stats->block_of[slot] : type];
}

static inline const UnitStats *unit_stats(const Stats *stats, SimSlot slot)
{
    return stats_of(stats, slot, stats->core->units[slot].type);
}
