/* What the rules do as units come and go. */
#include "work.h"

static void note_gone(Rules *rules, SimSlot slot)
{
    RulesWork *work = rules->work;
    const Unit *unit = &rules->core->units[slot];
    work->unit_income[unit->team] -= unit_type(rules->core, slot)->economy.income;
    if (rules->origins[slot]) {
        work->spawner_alive[rules->origins[slot] - 1]--;
        rules->origins[slot] = 0;
    }
    training_note_gone(rules, slot);
}

void rules_withdraw(Rules *rules, SimSlot slot)
{
    note_gone(rules, slot);
    unit_remove(rules->lifecycle, slot);
}

void rules_note_death(Rules *rules, SimSlot victim, SimTeamId by)
{
    SimTeamId team = rules->core->units[victim].team;
    rules->core->teams.items[team].losses++;
    if (by != SIM_NO_TEAM && team_enemies(rules->core, by) & sim_team_bit(team)) {
        team_add_gold(rules, by, unit_type(rules->core, victim)->economy.bounty);
    }
    endings_note_death(rules, victim);
    note_gone(rules, victim);
}

void rules_reach_goal(Rules *rules, SimSlot slot)
{
    SimTeamId defender = rules->core->units[slot].against;
    event_raise(rules->core, unit_event(rules->crowd, SIM_EVENT_GOAL, slot));
    if (defender != SIM_NO_TEAM && rules->core->teams.items[defender].lives > 0 &&
        !match_is_over(rules)) {
        rules->core->teams.items[defender].lives--;
        rules->work->lives_changed |= sim_team_bit(defender);
    }
    rules_withdraw(rules, slot);
}
