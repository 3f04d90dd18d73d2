/* Vars as the rules change them: steps, prices, bounties and income. */
#include "work.h"

/* Gold and lives have events of their own, at the end of the tick. */
static void announce(Rules *rules, SimVarId var, Holder holder)
{
    SimScope scope = rules->defs->language.vars.items[var].scope;
    SimEvent event = {.kind = SIM_EVENT_VAR,
                      .team = scope == SIM_OF_MATCH ? SIM_NO_TEAM : holder.team};
    event = scope == SIM_OF_UNIT ? unit_event(rules->crowd, SIM_EVENT_VAR, holder.slot) : event;
    event.seat = scope == SIM_OF_SEAT ? holder.seat : 0;
    event.index = var;
    event.amount = var_value(rules->stats, var, holder);
    if (var > SIM_VAR_LIVES) {
        event_raise(rules->core, event);
    }
}

void price_pay(Rules *rules, SimVarValues price, Holder holder, int times)
{
    for (uint32_t i = 0; i < price.count; i++) {
        if (var_add(rules->stats, price.items[i].var, holder,
                    (int64_t)price.items[i].value * times)) {
            announce(rules, price.items[i].var, holder);
        }
    }
}

/* The stacks that the team has, and those that its queues will give it. */
static uint32_t research_level(const Rules *rules, SimTeamId team, SimStatusId status)
{
    const TeamStatus *done = team_status_find(rules->stats, team, status);
    uint32_t level = done ? done->stacks : 0;
    for (uint32_t i = 0; i < rules->trainers.count; i++) {
        const Trainer *trainer = &rules->trainers.items[i];
        for (int k = 0;
             k < trainer->count && rules->core->units[ref_slot(trainer->ref)].team == team; k++) {
            const SimEconomy *queued = &rules->defs->types[trainer->queue[k]].economy;
            level += queued->is_research && queued->research == status;
        }
    }
    return level;
}

Lack type_lack(const Rules *rules, SimTypeId type, Holder payer)
{
    const SimEconomy *economy = &rules->defs->types[type].economy;
    Lack lack = requirements_lack(rules->stats, economy->requirements, payer.team);
    if (!lack.refusal && economy->is_research &&
        research_level(rules, payer.team, economy->research) >=
            rules->defs->language.statuses.items[economy->research].stacks) {
        lack.refusal = SIM_REFUSED_RESEARCHED;
    }
    lack = lack.refusal ? lack : price_lack(rules->stats, economy->cost, payer);
    uint32_t units = economy->footprint ? 1 : squad_size(rules, type);
    return lack.refusal ? lack : supply_lack(rules->stats, economy->uses, units, payer.team);
}

/* A var of seats goes to each of them. */
static void change_for_team(Rules *rules, SimVarValue change, SimTeamId team, bool add)
{
    bool by_seat = rules->defs->language.vars.items[change.var].scope == SIM_OF_SEAT;
    for (uint32_t seat = by_seat; seat <= (by_seat ? rules->defs->teams[team].seats : 0); seat++) {
        Holder holder = {0, team, (SimSeat)seat};
        if ((add ? var_add : var_write)(rules->stats, change.var, holder, change.value)) {
            announce(rules, change.var, holder);
        }
    }
}

void price_pay_team(Rules *rules, SimVarValues price, SimTeamId team, bool opens_purse)
{
    for (uint32_t i = 0; i < price.count; i++) {
        if (opens_purse || price.items[i].var != SIM_VAR_GOLD ||
            rules->core->teams.items[team].gold >= 0) {
            change_for_team(rules, price.items[i], team, true);
        }
    }
}

SimRefusal command_change_var(Rules *rules, const SimCommand *command)
{
    const SlotList *selection = &rules->work->selection;
    SimVarId var = command->kind == SIM_COMMAND_GOLD ? SIM_VAR_GOLD : command->index;
    bool add = command->kind != SIM_COMMAND_SET;
    if (var >= rules->defs->language.declared_vars) {
        return SIM_REFUSED_INVALID;
    }
    SimScope scope = rules->defs->language.vars.items[var].scope;
    Holder holder = {0, command->subject_team, command->subject_seat};
    if (selection->count == 0 &&
        (scope == SIM_OF_UNIT ||
         (scope != SIM_OF_MATCH && holder.team >= rules->defs->team_count))) {
        return SIM_REFUSED_INVALID;
    }
    if (selection->count == 0 && scope == SIM_OF_SEAT && holder.seat == 0) {
        change_for_team(rules, (SimVarValue){var, command->value}, holder.team, add);
        return SIM_ACCEPTED;
    }
    for (uint32_t i = 0; i < u32_max(selection->count, 1); i++) {
        holder = selection->count ? holder_of_unit(rules->core, selection->items[i]) : holder;
        if ((add ? var_add : var_write)(rules->stats, var, holder, command->value)) {
            announce(rules, var, holder);
        }
    }
    return SIM_ACCEPTED;
}

void teams_pay_income(Rules *rules)
{
    vars_grow(rules->stats);
    if (rules->core->tick % rules->defs->tick_rate != 0) {
        return;
    }
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        price_pay_team(rules, rules->defs->teams[team].rules.income, team, true);
    }
    if (rules->work->units_earn) {
        EACH_LIVING_UNIT (slot, rules->core) {
            price_pay(rules, unit_type(rules->core, slot)->economy.income,
                      holder_of_unit(rules->core, slot), !unit_is_site(rules->stats, slot));
        }
    }
}

/* These events are sent reliably, so a thousand bounties in a tick must make only one. */
void teams_raise_changes(Rules *rules)
{
    Stats *stats = rules->stats;
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        if (stats->gold_changed & sim_team_bit(team)) {
            raise_team_event(rules, SIM_EVENT_GOLD, team, rules->core->teams.items[team].gold);
        }
        if (stats->lives_changed & sim_team_bit(team)) {
            raise_team_event(rules, SIM_EVENT_LIVES, team, rules->core->teams.items[team].lives);
        }
    }
    stats->gold_changed = stats->lives_changed = 0;
}
