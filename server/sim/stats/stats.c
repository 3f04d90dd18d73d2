#include "stats/stats.h"

void stats_rebuild(Stats *stats)
{
    stats->blocks.count = 0;
    for (uint32_t i = 0; i < stats->defs->type_count; i++) {
        const SimType *type = &stats->defs->types[i];
        const SimBehaviour *behaviour = &type->behaviour;
        ARRAY_PUSH(&stats->blocks,
                   (UnitStats){type->hp, type->speed, type->speed, behaviour->sight,
                               behaviour->lose_sight, behaviour->weapon, (SimTypeId)i});
    }
}

void stats_start(Stats *stats, SimSlot slot)
{
    if (stats->block_of) {
        stats->block_of[slot] = stats->core->units[slot].type;
    }
}

void stats_set(Stats *stats, SimSlot slot, UnitStats values)
{
    if (!stats->block_of) {
        UNITS_OPEN_TABLE(stats->core, &stats->block_of);
        for (SimSlot each = 1; each < stats->core->slot_end; each++) {
            stats_start(stats, each);
        }
    }
    values.expected_speed = float_max(values.speed, stats->defs->types[values.type].speed);
    if (values.expected_speed > unit_stats(stats, slot)->expected_speed) {
        stats->hastened |= slot_run_bit(slot);
    }
    uint32_t block = 0;
    ARRAY_PUSH(&stats->blocks, values);
    /* NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): a miss only costs a block */
    while (memcmp(&stats->blocks.items[block], &stats->blocks.items[stats->blocks.count - 1],
                  sizeof values) != 0) {
        block++;
    }
    stats->blocks.count -= block + 1 < stats->blocks.count;
    stats->version = stats->blocks.count;
    stats->block_of[slot] = block;
    unit_wake(stats->core, slot);
}

static const StateField hastened_fields[] = {{"bits", 0, sizeof(uint64_t), STATE_NUMBER}};

const StateTable stats_tables[] = {
    {STATE_TABLE("hastened", STATE_SINGLE, Stats, hastened, uint64_t, hastened_fields),
     .is_cache = true},
    {0},
};
