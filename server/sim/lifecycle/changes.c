/* Units that stay, but become something else. */
#include "lifecycle/lifecycle.h"

void unit_restat(Lifecycle *lifecycle, SimSlot slot)
{
    stats_resolve(lifecycle->stats, slot);
    crowd_note_stats(lifecycle->crowd, slot);
    uint8_t disables = unit_stats(lifecycle->stats, slot)->disables;
    if (disables & SIM_DISABLE_ATTACK) {
        combat_cancel_swing(lifecycle->brains->combat, slot);
    }
    if (disables & SIM_DISABLE_CAST) {
        brain_interrupt_cast(lifecycle->brains, slot);
    }
}

void unit_morph(Lifecycle *lifecycle, SimSlot slot, SimTypeId id)
{
    Unit *unit = &lifecycle->core->units[slot];
    const SimType *before = unit_type(lifecycle->core, slot), *type = &lifecycle->defs->types[id];
    Stats *stats = lifecycle->stats;
    int32_t full = unit_stats(stats, slot)->hp, hp = unit->hp;
    census_remove(stats, slot);
    unit->type = id;
    census_add(stats, slot);
    stats_resolve(stats, slot);
    unit->hp = health_rescaled(hp, full, unit_stats(stats, slot)->hp);
    stats->hastened |= slot_run_bit(slot);
    if (stats->bearers) {
        vars_give(stats, slot);
        stats->due[slot] = 0;
        if (type != before) {
            stats->bearers[slot].born_at = lifecycle->core->tick; /* its `every` hooks start now */
        }
    }
    if (!type->economy.footprint) {
        terrain_prepare(lifecycle->terrain, type);
    }
    travel_forget(lifecycle->travel, slot);
    crowd_add(lifecycle->crowd, slot);
    brain_morph(lifecycle->brains, slot, before);
    SimEvent event = unit_event(lifecycle->crowd, SIM_EVENT_MORPH, slot);
    event.index = id;
    event_raise(lifecycle->core, event);
}

void unit_convert(Lifecycle *lifecycle, SimSlot slot, SimTeamId team, SimSeat owner)
{
    Core *core = lifecycle->core;
    Unit *unit = &core->units[slot];
    core->alive[unit->team]--;
    core->alive[team]++;
    unit->team = team;
    unit->owner = owner;
    if (unit->against != SIM_NO_TEAM && !(team_enemies(core, team) & sim_team_bit(unit->against))) {
        unit->against = SIM_NO_TEAM;
    }
    lifecycle->stats->hastened |= slot_run_bit(slot);
    crowd_add(lifecycle->crowd, slot);
    brain_stop(lifecycle->brains, slot);
    event_raise(core, unit_event(lifecycle->crowd, SIM_EVENT_CONVERT, slot));
}
