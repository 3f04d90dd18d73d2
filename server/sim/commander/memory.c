/* What a commander remembers of each type from turn to turn. */
#include "turn.h"

/* An enemy that it has not seen for this long counts for about a third. */
static const float FADING_SECONDS = 150;
static const float FORGOTTEN = 0.1f;

void memory_recall(Turn *turn)
{
    float seconds = (float)turn->settings->interval / (float)turn->defs->tick_rate;
    float kept = turn->defs->fog ? FADING_SECONDS / (FADING_SECONDS + seconds) : 0;
    const Commanders *all = turn->commanders;
    for (uint32_t i = 0; i < all->types.count; i++) {
        const TypeMemory *memory = &all->types.items[i];
        if (memory->team == turn->team) {
            float seen = float_min(memory->seen * kept, SIM_MAX_UNITS);
            turn->types[memory->type].seen = seen > FORGOTTEN ? seen : 0;
            turn->types[memory->type].no_site_until = memory->no_site_until;
        }
    }
}

void memory_store(const Turn *turn)
{
    Commanders *all = turn->commanders;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < all->types.count; i++) {
        if (all->types.items[i].team != turn->team) {
            all->types.items[kept++] = all->types.items[i];
        }
    }
    all->types.count = kept;
    EACH_TYPE(type, turn)
    {
        const TypeFacts *facts = &turn->types[type];
        if (facts->seen > 0 || facts->no_site_until > turn->tick) {
            ARRAY_PUSH(&all->types,
                       (TypeMemory){facts->seen, facts->no_site_until, type, .team = turn->team});
        }
    }
}

void commanders_note_deaths(Commanders *commanders)
{
    const Core *core = commanders->rules->core;
    for (uint32_t i = 0; commanders->types.count && i < core->events.count; i++) {
        const SimEvent *event = &core->events.items[i];
        SimSlot slot = event->kind == SIM_EVENT_DEATH ? unit_slot(core, event->unit) : 0;
        for (uint32_t k = 0; slot && k < commanders->types.count; k++) {
            TypeMemory *memory = &commanders->types.items[k];
            if (memory->type == core->units[slot].type &&
                team_enemies(core, memory->team) & sim_team_bit(core->units[slot].team) &&
                team_sees_unit(commanders->rules->vision, memory->team, slot)) {
                memory->seen = float_max(memory->seen - 1, 0);
            }
        }
    }
}
