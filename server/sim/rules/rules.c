/* The rules' part of a tick. */
#include "work.h"

/* Each stage sees all that the one before it set off. */
static void run_hooks(Rules *rules)
{
    hooks_run(rules);
    if (!match_is_over(rules) && rules->core->tick > 0) {
        delayed_steps_run(rules);
        timers_run(rules);
        hooks_run(rules);
        contacts_update(rules);
        hooks_run(rules);
    }
    rules_remove_leavers(rules);
}

bool rules_start(Rules *rules, Error *err)
{
    const SimDefs *defs = rules->defs;
    for (SimTeamId team = 0; team < defs->team_count; team++) {
        const SimTeamRules *team_rules = &defs->teams[team].rules;
        ARRAY_PUSH(&rules->core->teams,
                   (TeamState){.lives = team_rules->lives, .gold = team_rules->gold});
    }
    for (uint32_t i = 0; i < defs->rules.spawner_count; i++) {
        ARRAY_PUSH(&rules->spawners, (SpawnerState){0});
    }

    rules_reset_budget(rules);
    rules->work->budget *= 16; /* there are no units yet to count, and no tick to be late for */
    bool placed = units_place(rules, err);
    run_hooks(rules);
    return placed;
}

static void run_script(Rules *rules)
{
    const SimRules *scenario = &rules->defs->rules;
    uint32_t *next = &rules->work->next_step;
    for (; *next < scenario->step_count && scenario->steps[*next].tick <= rules->core->tick;
         ++*next) {
        RuleContext context = context_of(NOBODY, NOBODY);
        steps_run(rules, (SimSteps){&scenario->steps[*next].step, 1}, &context);
    }
}

void rules_begin_tick(Rules *rules, const SimCommand *commands, size_t count)
{
    rules_reset_budget(rules);
    run_script(rules);
    for (size_t i = 0; i < count; i++) {
        command_run(rules, &commands[i]);
    }
    if (!match_is_over(rules)) {
        spawners_run(rules);
        training_run(rules);
    }
}

void rules_end_tick(Rules *rules)
{
    run_hooks(rules);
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
