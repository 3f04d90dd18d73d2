/* The rules' part of a tick. */
#include "work.h"

static void run_script(Rules *rules)
{
    const SimRules *scenario = &rules->defs->rules;
    uint32_t *next = &rules->work->next_step;
    for (; *next < scenario->step_count && scenario->steps[*next].tick <= rules->core->tick;
         ++*next) {
        if (!match_is_over(rules)) {
            command_run(rules, &scenario->steps[*next].command);
        }
    }
}

void rules_begin_tick(Rules *rules, const SimCommand *commands, size_t count)
{
    run_script(rules);
    for (size_t i = 0; i < count; i++) {
        command_run(rules, &commands[i]);
    }
    if (!match_is_over(rules)) {
        spawners_run(rules);
        training_run(rules);
        commanders_run(rules);
    }
}

void rules_end_tick(Rules *rules)
{
    mazing_forget_gone(rules);
    obstacles_break(rules);
    if (!match_is_over(rules)) {
        waves_note_cleared(rules);
        teams_pay_income(rules);
    }
    teams_raise_changes(rules);
    if (!match_is_over(rules)) {
        endings_decide(rules);
    }
}
