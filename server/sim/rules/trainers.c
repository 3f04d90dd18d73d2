/* The units that have a training queue or a rally point, in order of slot. */
#include "work.h"

/* Where the unit's row is or would go. */
static uint32_t trainer_index(const Rules *rules, SimSlot slot)
{
    return sort_search(rules->trainers.items, rules->trainers.count, sizeof(Trainer), SIM_MAX_UNITS,
                       slot);
}

Trainer *trainer_find(const Rules *rules, SimSlot slot)
{
    uint32_t index = trainer_index(rules, slot);
    Trainer *rows = rules->trainers.items;
    bool found = index < rules->trainers.count && ref_slot(rows[index].ref) == slot;
    return found ? &rows[index] : NULL;
}

Trainer *trainer_make(Rules *rules, SimSlot slot)
{
    Trainer *trainer = trainer_find(rules, slot);
    if (!trainer) {
        uint32_t index = trainer_index(rules, slot), count = rules->trainers.count++;
        ARRAY_RESERVE(&rules->trainers, count + 1);
        trainer = &rules->trainers.items[index];
        memmove(trainer + 1, trainer, (count - index) * sizeof *trainer);
        *trainer = (Trainer){.ref = rules->core->units[slot].ref};
    }
    return trainer;
}

void trainer_count(Rules *rules, const Trainer *trainer, int sign)
{
    for (uint32_t i = 0; i < trainer->count; i++) {
        SimTypeId type = trainer->queue[i];
        team_count_uses(rules->stats, rules->core->units[ref_slot(trainer->ref)].team,
                        rules->defs->types[type].economy.uses,
                        (int64_t)sign * squad_size(rules, type));
    }
}

void trainer_forget(Rules *rules, SimSlot slot)
{
    Trainer *trainer = trainer_find(rules, slot);
    if (trainer) {
        trainer_count(rules, trainer, -1);
        Trainer *last = &rules->trainers.items[--rules->trainers.count];
        memmove(trainer, trainer + 1, (size_t)(last - trainer) * sizeof *trainer);
    }
}
