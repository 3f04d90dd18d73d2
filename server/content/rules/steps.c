/* Steps: what each does, and when. arguments.c reads the rest. */
#include "rules/language.h"

#include "sim/lua_defs.h"

#include <string.h>

enum {
    MAX_STEPS_IN_A_LIST = 256,
    MAX_STEPS_IN_RULES = 100000,
    MAX_NESTING = 8
};

static SimCommandKind read_kind(Json *entry)
{
    const char *names[SIM_COMMAND_KIND_COUNT + 1];
    SimCommandKind kinds[SIM_COMMAND_KIND_COUNT + 1];
    size_t count = 0;
    for (SimCommandKind kind = 0; kind <= SIM_VERB_CALL; kind++) {
        if (kind == SIM_VERB_CALL || sim_command_is_verb(kind)) {
            kinds[count] = kind;
            names[count++] = sim_verb_name(kind);
        }
    }
    return kinds[json_choice(json_need(entry, "do"), "step", names, count, 0)];
}

static const SimCall *read_call(const RuleScope *scope, Json *entry)
{
    Loader *loader = scope->loader;
    const Names *functions = &loader->language.functions;
    Json *name = parameter_value(scope, json_need(entry, "function"));
    if (!loader->defs->language.lua) {
        json_fail(name, "there is no function \"%.80s\" to call: the scenario has no \"lua\" file",
                  json_text(name, ""));
    }
    uint32_t index = json_lookup(name, "global function", functions, 0);
    SimCall call = {json_failed(entry) ? "" : functions->list.items[index], scope->has};
    return loader_keep(loader, &call, 1, sizeof call);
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
           !operands->delay && !operands->is_group && !operands->call && !operands->units.listed &&
           !operands->target.listed && !operands->units.role && !operands->units.filter &&
           !operands->target.role && !operands->target.filter && !operands->point_of &&
           !operands->team_of && !operands->owner_of &&
           operands->amount.kind == SIM_AMOUNT_CONSTANT;
}

/* Without a `verb`, the entry says what to do. */
static SimStep read_step(RuleScope *scope, Json *entry, const SimCommandKind *verb)
{
    Loader *loader = scope->loader;
    SimStep step = {.command = sim_command(SIM_COMMAND_STOP)};
    SimOperands operands = {.condition = condition_read(scope, json_get(entry, "if"), NULL)};
    operands.delay = parameter_ticks(scope, json_get(entry, "delay"), 0);
    if (operands.delay && !loader->in_match) {
        operands.rule = rule_add(loader, entry, "%s.delay[%u]", scope->label, scope->delays++);
    }
    Json *group = verb || json_get(entry, "do") ? NULL : json_get(entry, "steps");
    operands.is_group = group;
    SimCommandKind kind = verb ? *verb : group ? SIM_COMMAND_STOP : read_kind(entry);
    if (group) {
        operands.steps = read_group(scope, group);
    } else if (kind == SIM_VERB_CALL) {
        operands.call = read_call(scope, entry);
    } else {
        bool at_cell = kind == SIM_COMMAND_ATTACK && json_get(entry, "cell");
        step.command = sim_command(at_cell ? SIM_COMMAND_ATTACK_CELL : kind);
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

SimStep step_read(RuleScope *scope, Json *entry)
{
    return read_step(scope, entry, NULL);
}

SimStep step_read_as(RuleScope *scope, Json *entry, SimCommandKind verb)
{
    return read_step(scope, entry, &verb);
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
