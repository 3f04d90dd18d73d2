/* Each team's gold, lives and seats. */
#include "work.h"

static TeamState *state_of(const Rules *rules, SimTeamId team)
{
    return &rules->core->teams.items[team];
}

void team_add_gold(Rules *rules, SimTeamId team, int64_t amount)
{
    TeamState *state = state_of(rules, team);
    int64_t total = int_max(state->gold, 0) + amount;
    total = total < 0 ? 0 : total > SIM_MAX_GOLD ? SIM_MAX_GOLD : total;
    if (amount != 0 && total != state->gold) {
        state->gold = (int32_t)total;
        rules->work->gold_changed |= sim_team_bit(team);
    }
}

bool team_can_afford(const Rules *rules, SimTeamId team, int32_t cost)
{
    return cost <= int_max(state_of(rules, team)->gold, 0);
}

void teams_pay_income(Rules *rules)
{
    if (rules->core->tick % rules->defs->tick_rate != 0) {
        return;
    }
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        team_add_gold(rules, team,
                      rules->defs->teams[team].rules.income + rules->work->unit_income[team]);
    }
}

/* These events are sent reliably, so a thousand bounties in a tick must make only one. */
void teams_raise_changes(Rules *rules)
{
    RulesWork *work = rules->work;
    for (SimTeamId team = 0; team < rules->defs->team_count; team++) {
        if (work->gold_changed & sim_team_bit(team)) {
            raise_team_event(rules, SIM_EVENT_GOLD, team, state_of(rules, team)->gold);
        }
        if (work->lives_changed & sim_team_bit(team)) {
            raise_team_event(rules, SIM_EVENT_LIVES, team, state_of(rules, team)->lives);
        }
    }
    work->gold_changed = work->lives_changed = 0;
}
