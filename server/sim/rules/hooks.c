/*
 * Hooks. An event lists the hooks that it sets off, and they run later in the tick, in that order.
 * So no step runs inside another, and a chain of them is only a longer list.
 */
#include "work.h"

void trigger_add(Rules *rules, Trigger trigger, SimRuleId rule)
{
    const RuleContext *cause = rules->work->context;
    trigger.context.rule = rule;
    trigger.context.depth = (uint8_t)((cause ? cause->depth : 0) + 1);
    if (trigger.context.depth > MAX_CHAIN_DEPTH) {
        rule_warn(rules, rule,
                  "too many rules set each other off in a row, so this one was skipped",
                  MAX_CHAIN_DEPTH);
    } else if (!match_is_over(rules) && rules_spend(rules, rule, 2)) {
        ARRAY_PUSH(&rules->work->triggers, trigger);
    }
}

void hook_trigger(Rules *rules, const SimHook *hook, const RuleContext *context)
{
    trigger_add(rules, (Trigger){*context, hook, hook->steps}, hook->rule);
}

static bool listens(const SimHook *hook, SimHookEvent event, uint32_t key)
{
    return hook->event == event && (hook->key == SIM_ANY_KEY || hook->key == key);
}

static void trigger_each(Rules *rules, SimHooks hooks, SimHookEvent event, uint32_t key,
                         const RuleContext *context)
{
    for (uint32_t i = 0; hooks.events >> event & 1 && i < hooks.count; i++) {
        if (listens(&hooks.items[i], event, key)) {
            hook_trigger(rules, &hooks.items[i], context);
        }
    }
}

static void trigger_own(Rules *rules, SimHookEvent event, uint32_t key, const RuleContext *context)
{
    SimSlot slot = party_slot(rules->core, &context->self);
    if (!unit_is_site(rules->stats, slot)) {
        trigger_each(rules, rules->defs->types[context->self.who.type].hooks, event, key, context);
    }
    EACH_STATUS(node, rules->stats, slot)
    {
        trigger_each(rules, rules->defs->language.statuses.items[node->status].hooks, event, key,
                     context);
    }
}

void hooks_raise(Rules *rules, SimHookEvent event, uint32_t key, const RuleContext *context)
{
    if (context->self.who.ref) {
        trigger_own(rules, event, key, context);
    }
    trigger_each(rules, rules->defs->language.hooks, event, key, context);
}

void hooks_raise_about(Rules *rules, SimHookEvent event, SimSlot slot)
{
    if (unit_is_hooked(rules, slot, event)) {
        RuleContext context = context_of(rules_party(rules, slot), NOBODY);
        hooks_raise(rules, event, SIM_ANY_KEY, &context);
    }
}

static RuleContext about(const Rules *rules, RuleContext context, SimSlot slot)
{
    context.self = rules_party(rules, slot);
    context.point = context.self.at;
    return context;
}

void hook_trigger_for_all(Rules *rules, const SimHook *hook, const RuleContext *context)
{
    if (!hook->units) {
        hook_trigger(rules, hook, context);
        return;
    }
    RuleContext seen_from = *context;
    seen_from.rule = hook->rule;
    SlotList *found = &rules->work->found;
    rules_find(rules, hook->units, &seen_from, hook->units->most, found);
    for (uint32_t i = 0; i < found->count; i++) {
        RuleContext own = about(rules, *context, found->items[i]);
        hook_trigger(rules, hook, &own);
    }
}

void hooks_announce(Rules *rules, SimHookEvent event, uint32_t key, Holder seat, int32_t amount)
{
    const SimLanguage *language = &rules->defs->language;
    if (!(language->hooked_events >> event & 1)) {
        return;
    }
    RuleContext context =
        context_of((Party){{.team = seat.team, .seat = seat.seat}, .against = SIM_NO_TEAM}, NOBODY);
    context.amount = amount;
    context.message = event == SIM_ON_MESSAGE ? rules->work->message : 0;
    EACH_LIVING_UNIT (slot, rules->core) {
        const Unit *unit = &rules->core->units[slot];
        bool concerned =
            !seat.seat || (unit->team == seat.team && (!unit->owner || unit->owner == seat.seat));
        if (concerned && unit_stats(rules->stats, slot)->hooked >> event & 1) {
            RuleContext own = about(rules, context, slot);
            trigger_own(rules, event, key, &own);
        }
    }
    for (uint32_t i = 0; i < language->hooks.count; i++) {
        if (listens(&language->hooks.items[i], event, key)) {
            hook_trigger_for_all(rules, &language->hooks.items[i], &context);
        }
    }
}

RuleContext timer_context(const Rules *rules, SimSlot slot, const ActiveStatus *node)
{
    RuleContext context = context_of(rules_party(rules, slot), NOBODY);
    if (node) {
        context.other = party_of_source(rules->crowd, node->source, context.self.at);
        context.amount = (int32_t)status_stacks(rules->stats, node);
        context.from_other = true;
    }
    return context;
}

void status_expire(Rules *rules, SimSlot slot, const ActiveStatus *node)
{
    SimHooks hooks = rules->defs->language.statuses.items[node->status].hooks;
    for (uint32_t i = 0; hooks.events >> SIM_ON_EXPIRE & 1 && i < hooks.count; i++) {
        if (hooks.items[i].event == SIM_ON_EXPIRE) {
            RuleContext context = timer_context(rules, slot, node);
            hook_trigger(rules, &hooks.items[i], &context);
        }
    }
}
