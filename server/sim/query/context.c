/* What $self, $other, $point and $seat stand for. */
#include "query/query.h"

Party party_of(const Crowd *crowd, SimSlot slot)
{
    const Unit *unit = &crowd->core->units[slot];
    return slot ? (Party){unit_source(crowd->core, slot), crowd->bodies[slot].position, unit->name,
                          unit->route, .against = unit->against}
                : NOBODY;
}

Party party_of_source(const Crowd *crowd, Source source, Vec2 at)
{
    Party party = {source, at, .against = SIM_NO_TEAM};
    SimSlot slot = party_slot(crowd->core, &party);
    return slot ? party_of(crowd, slot) : party;
}

Holder context_holder(const Core *core, const RuleContext *context, SimRole role)
{
    if (role == SIM_SEAT) {
        return (Holder){0, context->seat_team, context->seat};
    }
    const Party *party = role == SIM_OTHER ? &context->other : &context->self;
    return (Holder){party_slot(core, party), party->who.team, party->who.seat};
}

Vec2 context_place(const RuleContext *context, SimPlace place)
{
    switch (place.role) {
    case SIM_SELF:
        return context->self.at;
    case SIM_OTHER:
        return context->other.who.ref ? context->other.at : context->point;
    case SIM_POINT:
        return context->point;
    default:
        return place.at;
    }
}

int32_t context_amount(const Stats *stats, const RuleContext *context, const SimAmount *amount)
{
    double value = amount->kind == SIM_AMOUNT_OF_EVENT ? context->amount : 0;
    if (amount->kind == SIM_AMOUNT_OF_VAR) {
        Holder holder = amount->of == SIM_STATED ? (Holder){.team = amount->team}
                                                 : context_holder(stats->core, context, amount->of);
        value = var_value(stats, amount->var, holder);
    }
    value = round_half_up(value * amount->times + amount->plus);
    return value < -SIM_MAX_VALUE  ? -SIM_MAX_VALUE
           : value > SIM_MAX_VALUE ? SIM_MAX_VALUE
                                   : (int32_t)value;
}
