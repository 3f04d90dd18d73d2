/* What the rules do as units come and go. */
#include "work.h"

static void list_or_unlist(SlotList *list, SimSlot slot, int sign)
{
    uint32_t index = sort_search(list->items, list->count, sizeof slot, UINT32_MAX, slot);
    ARRAY_RESERVE(list, list->count + 1);
    SimSlot *place = &list->items[index];
    if (sign > 0) {
        memmove(place + 1, place, (list->count++ - index) * sizeof slot);
        *place = slot;
    } else {
        memmove(place, place + 1, (--list->count - index) * sizeof slot);
    }
}

void rules_count(Rules *rules, SimSlot slot, int sign)
{
    const SimEconomy *economy = &unit_type(rules->core, slot)->economy;
    team_count_unit(rules->stats, slot, sign);
    if (economy->yields.count && !unit_is_site(rules->stats, slot)) {
        list_or_unlist(&rules->work->sources, slot, sign);
    }
    if (economy->depot.count && !unit_is_site(rules->stats, slot)) {
        list_or_unlist(&rules->work->depots, slot, sign);
    }
    if (!type_is_counted(unit_type(rules->core, slot))) {
        rules->work->untargetable[rules->core->units[slot].team] += (uint32_t)sign;
    } else if (rules->origins[slot]) {
        rules->work->spawner_alive[rules->origins[slot] - 1] += (uint32_t)sign;
    }
}

void rules_set_origin(Rules *rules, SimSlot slot, uint32_t spawner)
{
    rules_count(rules, slot, -1);
    rules->origins[slot] = (uint16_t)spawner;
    rules_count(rules, slot, 1);
}

static void note_gone(Rules *rules, SimSlot slot)
{
    rules_count(rules, slot, -1);
    trainer_forget(rules, slot);
}

/* A hook may yet read its vars, and a running step must not find another unit in its slot. */
void rules_remove(Rules *rules, SimSlot slot)
{
    if (rules->defs->language.hooked_events || rules->delayed.count || rules_are_acting(rules)) {
        ARRAY_PUSH(&rules->work->leaving,
                   (Leaver){rules->core->units[slot].ref, rules->core->rule});
    } else {
        unit_remove(rules->lifecycle, slot);
    }
}

void rules_remove_leavers(Rules *rules)
{
    for (uint32_t i = 0; i < rules->work->leaving.count; i++) {
        Leaver leaver = rules->work->leaving.items[i];
        SimSlot slot = party_slot(rules->core, &(Party){.who.ref = leaver.ref});
        if (slot) {
            rules->core->rule = leaver.rule;
            unit_remove(rules->lifecycle, slot);
        }
    }
    rules->core->rule = 0;
    rules->work->leaving.count = 0;
}

void rules_withdraw(Rules *rules, SimSlot slot)
{
    note_gone(rules, slot);
    unit_end_life(rules->lifecycle, slot);
    rules_remove(rules, slot);
}

void rules_note_loss(Rules *rules, SimSlot slot)
{
    const SimRules *scenario = &rules->defs->rules;
    const Unit *unit = &rules->core->units[slot];
    for (uint32_t i = 0; i < scenario->ending_count; i++) {
        if (sim_ending_counts(&scenario->endings[i], unit->name, unit->type) &&
            type_is_counted(unit_type(rules->core, slot)) && !unit_is_site(rules->stats, slot)) {
            rules->work->losses[i] |= sim_team_bit(unit->team);
        }
    }
}

void rules_note_death(Rules *rules, const Hit *fatal)
{
    SimTeamId team = rules->core->units[fatal->victim].team;
    Source by = fatal->by;
    rules->core->teams.items[team].losses++;
    if (by.team != SIM_NO_TEAM && team_enemies(rules->core, by.team) & sim_team_bit(team)) {
        Holder killer = {unit_if_alive(rules->core, by.ref), by.team, by.seat};
        price_pay(rules, unit_type(rules->core, fatal->victim)->economy.bounty, killer, 1);
    }
    rules_note_loss(rules, fatal->victim);
    note_gone(rules, fatal->victim);
}

void rules_reach_goal(Rules *rules, SimSlot slot)
{
    event_raise(rules->core, unit_event(rules->crowd, SIM_EVENT_GOAL, slot));
    if (!match_is_over(rules)) {
        var_add(rules->stats, SIM_VAR_LIVES, (Holder){.team = rules->core->units[slot].against},
                -1);
    }
    hooks_raise_about(rules, SIM_ON_GOAL, slot);
    rules_withdraw(rules, slot);
}
