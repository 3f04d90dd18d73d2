/* What the rules ask of the world while it is changing under them, and what that costs. */
#include "work.h"

Party rules_party(const Rules *rules, SimSlot slot)
{
    Party party = party_of(rules->crowd, slot);
    party.origin = rules->origins[slot];
    party.waypoint = party.route ? rules->travel->lanes[slot].waypoint : 0;
    return party;
}

void party_refresh(const Rules *rules, Party *party)
{
    SimSlot slot = party_slot(rules->core, party);
    if (slot) {
        *party = rules_party(rules, slot);
    }
}

static void sort_if_moved(Rules *rules)
{
    if (rules->work->crowd_moved) {
        rules->work->crowd_moved = false;
        rules->work->budget -= SORT_WORK;
        cells_settle(rules->lifecycle);
        crowd_sort(rules->crowd);
    }
}

static void prepare_query(Rules *rules, RuleContext *context)
{
    sort_if_moved(rules);
    party_refresh(rules, &context->self);
    party_refresh(rules, &context->other);
    context->draw = ++rules->work->draws;
}

/* The script is as long as its file, so only what it sets off has to be limited. */
bool context_spend(Rules *rules, const RuleContext *context, uint32_t work)
{
    return context->depth == 0 || rules_spend(rules, context->rule, work);
}

bool rules_judge(Rules *rules, const SimCondition *condition, RuleContext *context)
{
    if (!condition->required && !condition->forbidden && !condition->tests.count) {
        return true;
    }
    prepare_query(rules, context);
    uint32_t work = 1;
    bool holds = condition_holds(rules->brains, condition, context, &work);
    return context_spend(rules, context, work) && holds;
}

static bool list_slot(void *list, SimSlot slot)
{
    ARRAY_PUSH((SlotList *)list, slot);
    return true;
}

void rules_find(Rules *rules, const SimFilter *filter, RuleContext *context, uint32_t most,
                SlotList *found)
{
    prepare_query(rules, context);
    found->count = 0;
    context_spend(rules, context, filter_visit(rules->crowd, filter, context, list_slot, found));
    if (most == 0 || found->count < 2) {
        return;
    }
    ARRAY_RESERVE(&rules->work->keys, 2 * found->count);
    uint64_t *keys = rules->work->keys.items;
    for (uint32_t i = 0; i < found->count; i++) {
        keys[i] = filter_rank(rules->crowd, filter, context, found->items[i]);
    }
    sort_keys(keys, keys + found->count, found->count);
    found->count = u32_min(found->count, most);
    for (uint32_t i = 0; i < found->count; i++) {
        found->items[i] = sort_key_index(keys[i]);
    }
}

SimTeamId step_team(const Rules *rules, const SimStep *step, const RuleContext *context)
{
    SimRole role = step->operands ? step->operands->team_of : SIM_STATED;
    return role ? context_holder(rules->core, context, role).team : step->command.subject_team;
}

const SimStep *delayed_step(const Rules *rules, const DelayedStep *delayed)
{
    const SimLanguage *language = &rules->defs->language;
    return delayed->context.rule < language->rules.count
               ? language->rules.items[delayed->context.rule].delayed
               : NULL;
}

SimTeamMask step_spawns_for(const Rules *rules, const SimStep *step, const RuleContext *context,
                            const SimEnding *ending)
{
    const SimCommand *command = &step->command;
    SimTeamMask teams = 0;
    for (uint32_t i = 0; step->operands && i < step->operands->steps.count; i++) {
        teams |= step_spawns_for(rules, &step->operands->steps.items[i], context, ending);
    }
    if (command->kind == SIM_COMMAND_SPAWN &&
        (!ending || sim_ending_counts(ending, command->name, command->type)) &&
        type_is_counted(&rules->defs->types[command->type])) {
        SimTeamId team = step_team(rules, step, context);
        teams |= team == SIM_NO_TEAM ? 0 : sim_team_bit(team);
    }
    return teams;
}
