/* Steps: what each does, and when. arguments.c reads the rest. */
#include "rules/language.h"

#include <string.h>

enum {
    MAX_STEPS_IN_A_LIST = 256,
    MAX_STEPS_IN_RULES = 100000,
    MAX_NESTING = 8
};

/* An attack on a cell is spelt "attack" too, and some commands are the match's business. */
static SimCommandKind read_kind(Json *entry)
{
    const char *names[SIM_COMMAND_KIND_COUNT];
    SimCommandKind kinds[SIM_COMMAND_KIND_COUNT];
    size_t count = 0;
    for (SimCommandKind kind = 0; kind < SIM_COMMAND_KIND_COUNT; kind++) {
        if (kind != SIM_COMMAND_ATTACK_CELL && command_info(kind)->sender != FROM_MATCH) {
            kinds[count] = kind;
            names[count++] = command_info(kind)->name;
        }
    }
    SimCommandKind kind = kinds[json_choice(json_need(entry, "do"), "step", names, count, 0)];
    return kind == SIM_COMMAND_ATTACK && json_get(entry, "cell") ? SIM_COMMAND_ATTACK_CELL : kind;
}

static SimSteps read_group(RuleScope *scope, Json *list)
{
    if (scope->nesting == MAX_NESTING) {
        json_fail(list, "these groups of steps are nested too deeply: the limit is %d",
                  MAX_NESTING);
        return (SimSteps){0};
    }
    scope->nesting++;
    SimSteps steps = steps_read(scope, list, NULL);
    scope->nesting--;
    return steps;
}

static bool says_nothing(const SimOperands *operands)
{
    const SimCondition *condition = &operands->condition;
    return !condition->required && !condition->forbidden && !condition->tests.count &&
           !operands->delay && !operands->is_group && !operands->units.role &&
           !operands->units.filter && !operands->target.role && !operands->target.filter &&
           !operands->point_of && !operands->team_of && !operands->owner_of &&
           operands->amount.kind == SIM_AMOUNT_CONSTANT;
}

SimStep step_read(RuleScope *scope, Json *entry)
{
    Loader *loader = scope->loader;
    SimStep step = {.command = sim_command(SIM_COMMAND_STOP)};
    SimOperands operands = {.condition = condition_read(scope, json_get(entry, "if"), NULL)};
    operands.delay = parameter_ticks(scope, json_get(entry, "delay"), 0);
    if (operands.delay) {
        operands.rule = rule_add(loader, entry, "%s.delay[%u]", scope->label, scope->delays++);
    }
    Json *group = json_get(entry, "do") ? NULL : json_get(entry, "steps");
    operands.is_group = group;
    if (group) {
        operands.steps = read_group(scope, group);
    } else {
        step.command = sim_command(read_kind(entry));
        step.command.tag = scope->tag;
        arguments_read(scope, entry, &step.command, &operands);
    }
    step.operands =
        says_nothing(&operands) ? NULL : loader_keep(loader, &operands, 1, sizeof operands);
    if (operands.rule) {
        loader->language.rules.items[operands.rule].delayed =
            loader_keep(loader, &step, 1, sizeof step);
    }
    return step;
}

SimSteps steps_read(RuleScope *scope, Json *list, const SimStep *first)
{
    Loader *loader = scope->loader;
    list = json_limit(list, MAX_STEPS_IN_A_LIST, "steps in one list");
    loader->language.step_count += json_count(list);
    if (loader->language.step_count > MAX_STEPS_IN_RULES) {
        json_fail(
            list,
            "too many steps: the limit is %d, counting a type's for each type that inherits them",
            MAX_STEPS_IN_RULES);
    }
    SimStep *steps = arena_alloc(loader->arena, json_count(list) + 1, sizeof *steps);
    uint32_t count = 0;
    if (first) {
        steps[count++] = *first;
    }
    for (Json *entry = json_first_item(list); entry && !json_failed(entry); entry = entry->next) {
        steps[count++] = step_read(scope, entry);
    }
    return (SimSteps){steps, count};
}
