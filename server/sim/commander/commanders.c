/* Whose turn it is. */
#include "commander/commander.h"

#include "simple.h"

void commanders_run(Commanders *commanders)
{
    Rules *rules = commanders->rules;
    for (SimTeamId team = 0; team < rules->defs->team_count && !match_is_over(rules); team++) {
        uint32_t interval = rules->defs->teams[team].rules.commander.interval;
        if (interval && (rules->core->tick - 1) % interval == 0 &&
            !team_has_player(rules->core, team) && !team_is_defeated(rules, team)) {
            cells_settle(rules->lifecycle);
            crowd_sort(rules->crowd);
            simple_take_turn(rules, team);
        }
    }
}
