/* What teams and units have, and what they lack for a purchase. */
#include "stats/stats.h"

static Supply *supply_row(const Stats *stats, SimTeamId team, SimVarId var)
{
    return &stats->supplies[team * stats->defs->language.declared_vars + var];
}

void team_count_uses(Stats *stats, SimTeamId team, SimVarValues uses, int64_t units)
{
    for (uint32_t i = 0; i < uses.count; i++) {
        supply_row(stats, team, uses.items[i].var)->used += units * uses.items[i].value;
    }
}

void team_count_unit(Stats *stats, SimSlot slot, int sign)
{
    const Unit *unit = &stats->core->units[slot];
    const SimEconomy *economy = &stats->defs->types[unit->type].economy;
    team_count_uses(stats, unit->team, economy->uses, sign);
    if (unit_is_site(stats, slot)) {
        return;
    }
    stats->finished[unit->team * stats->defs->type_count + unit->type] += (uint32_t)sign;
    for (uint32_t i = 0; i < economy->provides.count; i++) {
        SimVarValue part = economy->provides.items[i];
        supply_row(stats, unit->team, part.var)->provided += (int64_t)sign * part.value;
    }
}

Lack price_lack(const Stats *stats, SimVarValues price, Holder holder)
{
    for (uint32_t i = 0; i < price.count; i++) {
        SimVarValue part = price.items[i];
        int32_t value, least = stats->defs->language.vars.items[part.var].min;
        bool present = var_read(stats, part.var, holder, &value);
        if (part.value > 0 && (!present || (int64_t)value - part.value < least)) {
            return (Lack){part.var == SIM_VAR_GOLD ? SIM_REFUSED_NO_GOLD : SIM_REFUSED_CANNOT_PAY,
                          part.var};
        }
    }
    return (Lack){0};
}

Lack supply_lack(const Stats *stats, SimVarValues uses, uint32_t units, SimTeamId team)
{
    for (uint32_t i = 0; i < uses.count; i++) {
        Supply supply = team_supply(stats, team, uses.items[i].var);
        if (supply.used + (int64_t)units * uses.items[i].value > supply.provided) {
            return (Lack){SIM_REFUSED_NO_SUPPLY, uses.items[i].var};
        }
    }
    return (Lack){0};
}

bool requirement_is_met(const Stats *stats, SimRequirement requirement, SimTeamId team)
{
    return (requirement.type != SIM_NO_ROW && team_finished(stats, team, requirement.type)) ||
           (requirement.status != SIM_NO_ROW && team_status_find(stats, team, requirement.status));
}

Lack requirements_lack(const Stats *stats, SimRequirements requirements, SimTeamId team)
{
    for (uint32_t i = 0; i < requirements.count; i++) {
        SimRequirement requirement = requirements.items[i];
        if (!requirement_is_met(stats, requirement, team)) {
            return requirement.type != SIM_NO_ROW
                       ? (Lack){SIM_REFUSED_NEEDS_TYPE, requirement.type}
                       : (Lack){SIM_REFUSED_NEEDS_STATUS, requirement.status};
        }
    }
    return (Lack){0};
}

Lack ability_lack(const Stats *stats, const SimAbility *ability, Holder holder)
{
    Lack lack = requirements_lack(stats, ability->requirements, holder.team);
    return lack.refusal ? lack : price_lack(stats, ability->cost, holder);
}

int32_t unit_load(const Stats *stats, SimSlot slot, SimVarId var)
{
    SimVarId held = stats->defs->language.vars.items[var].held;
    return held ? var_value(stats, held, (Holder){.slot = slot}) : 0;
}

void unit_add_load(Stats *stats, SimSlot slot, SimVarId var, int32_t amount)
{
    var_add(stats, stats->defs->language.vars.items[var].held, (Holder){.slot = slot}, amount);
}

int32_t unit_stock(const Stats *stats, SimSlot slot, SimVarId var)
{
    int32_t all = sim_value_of(unit_type(stats->core, slot)->economy.yields, var);
    if (all == 0 || unit_is_site(stats, slot)) {
        return 0;
    }
    SimVarId taken = stats->defs->language.vars.items[var].taken;
    return int_max(all - var_value(stats, taken, (Holder){.slot = slot}), 0);
}
