/* Runs steps: each becomes the command that a director would send, now or after its delay. */
#include "work.h"

#include "sim/lua_defs.h"

/* The living ones, once each. */
static void select_listed(Rules *rules, SimIdList refs)
{
    for (uint32_t i = 0; i < refs.count; i++) {
        bool possible = ref_slot(refs.items[i]) < rules->core->slot_end;
        SimSlot slot = possible ? unit_if_alive(rules->core, refs.items[i]) : 0;
        if (slot) {
            selection_add(rules, slot);
        }
    }
    selection_clear_marks(rules);
}

/* Lists them in work->selection. False if the step leaves that to its command. */
static bool select_units(Rules *rules, SimUnits units, RuleContext *context, bool only_one)
{
    SlotList *selection = &rules->work->selection;
    selection->count = 0;
    if (units.filter) {
        rules_find(rules, units.filter, context, only_one ? 1 : units.filter->most, selection);
    } else if (units.listed) {
        select_listed(rules, *units.listed);
    } else if (units.role) {
        SimSlot slot = unit_if_alive(
            rules->core, (units.role == SIM_SELF ? context->self : context->other).who.ref);
        if (slot) {
            ARRAY_PUSH(selection, slot);
        }
    }
    return units.filter || units.listed || units.role;
}

/* False if it names a team or a target that is not there. */
static bool fill_in(Rules *rules, const SimStep *step, RuleContext *context, SimCommand *command)
{
    const SimOperands *operands = step->operands;
    command->subject_team = step_team(rules, step, context);
    if (operands->owner_of) {
        Holder owner = context_holder(rules->core, context, operands->owner_of);
        command->subject_seat = owner.team == command->subject_team ? owner.seat : 0;
    }
    if (operands->point_of) {
        command->point = context_place(context, (SimPlace){.role = operands->point_of});
    }
    if (operands->amount.kind != SIM_AMOUNT_CONSTANT) {
        command->value = context_amount(rules->stats, context, &operands->amount);
    }
    if (select_units(rules, operands->target, context, true)) {
        const SlotList *found = &rules->work->selection;
        command->target =
            found->count ? unit_id(rules->core, rules->core->units[found->items[0]].ref) : 0;
        return command->target;
    }
    return true;
}

/* The steps that it gives are a rule's, and held to their budget, even if the script called it. */
static void call_function(Rules *rules, const SimCall *call, const RuleContext *context)
{
    RuleContext own = *context;
    if (++own.depth > MAX_CHAIN_DEPTH) {
        rule_warn(rules, own.rule,
                  "too many rules set each other off in a row, so this one was skipped",
                  MAX_CHAIN_DEPTH);
        return;
    }
    party_refresh(rules, &own.self);
    party_refresh(rules, &own.other);
    steps_run(rules, call_begin(rules, call, &own), &own);
    call_end(rules);
}

/* A rule's steps often find nobody, and Lua's author would want to know of any other refusal. */
static bool is_reported(const SimCommand *command, const RuleContext *context, SimRefusal refusal)
{
    return context->depth == 0 || (sim_tag_is_lua(command->tag) && refusal != SIM_REFUSED_NO_UNITS);
}

static void take_effect(Rules *rules, const SimStep *step, RuleContext *context)
{
    RulesWork *work = rules->work;
    const SimOperands *operands = step->operands;
    if (operands && operands->is_group) {
        steps_run(rules, operands->steps, context);
        return;
    }
    if (operands && operands->call) {
        call_function(rules, operands->call, context);
        return;
    }
    SimCommand command = step->command;
    work->selection.count = 0;
    party_refresh(rules, &context->self);
    party_refresh(rules, &context->other);
    bool whole = !operands || fill_in(rules, step, context, &command);
    bool selected = operands && select_units(rules, operands->units, context, false);
    bool none = operands && operands->amount.kind != SIM_AMOUNT_CONSTANT && command.value < 1 &&
                command_info(command.kind)->arguments & (ARG_COUNT | ARG_STACKS);
    if (none || !context_spend(rules, context, 1 + work->selection.count)) {
        return;
    }
    work->context = context;
    rules->core->rule = context->rule;
    SimRefusal refusal = whole ? command_apply(rules, command, selected) : SIM_REFUSED_NO_TARGET;
    if (refusal && is_reported(&command, context, refusal)) {
        command_refuse(rules, &command, refusal);
    }
    work->context = NULL;
    rules->core->rule = 0;
}

static void put_off(Rules *rules, const SimOperands *operands, const RuleContext *context)
{
    if (rules->delayed.count >= MAX_DELAYED_STEPS) {
        rule_warn(rules, operands->rule,
                  "too many steps are waiting out a delay, so this one was skipped",
                  MAX_DELAYED_STEPS);
        return;
    }
    DelayedStep delayed = {*context, rules->core->tick + operands->delay};
    if (operands->kept && !kept_step_add(rules, operands, delayed.due)) {
        return;
    }
    delayed.context.message = 0;
    party_refresh(rules, &delayed.context.self);
    party_refresh(rules, &delayed.context.other);
    delayed.context.rule = operands->rule;
    delayed.context.depth = context->depth > 0;
    ARRAY_PUSH(&rules->delayed, delayed);
}

void steps_run(Rules *rules, SimSteps steps, RuleContext *context)
{
    for (uint32_t i = 0;
         i < steps.count && !match_is_over(rules) && context_spend(rules, context, 1); i++) {
        const SimStep *step = &steps.items[i];
        const SimOperands *operands = step->operands;
        if (operands && !rules_judge(rules, &operands->condition, context)) {
            continue;
        }
        if (operands && operands->delay) {
            put_off(rules, operands, context);
        } else {
            take_effect(rules, step, context);
        }
    }
}

/* Those that they put off in turn are added at the end, and are not yet due. */
void delayed_steps_run(Rules *rules)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < rules->delayed.count; i++) {
        DelayedStep delayed = rules->delayed.items[i];
        const SimStep *step = delayed_step(rules, &delayed);
        if (step && delayed.due > rules->core->tick) {
            party_refresh(rules, &delayed.context.self);
            party_refresh(rules, &delayed.context.other);
            rules->delayed.items[kept++] = delayed;
        } else if (step && !match_is_over(rules)) {
            take_effect(rules, step, &delayed.context);
        }
    }
    rules->delayed.count = kept;
}

/* What happened to it, or what it did, counts even if it has died since. */
static bool outlives_its_unit(SimHookEvent event)
{
    return event == SIM_ON_GOAL || event == SIM_ON_HIT || event == SIM_ON_DEATH ||
           event == SIM_ON_STRIKE || event == SIM_ON_KILL;
}

static bool may_run(Rules *rules, const SimHook *hook, RuleContext *context)
{
    Holder holder = context_holder(rules->core, context, SIM_SELF);
    bool alive = rules->core->units[holder.slot].life == LIFE_ALIVE;
    if ((context->self.who.ref && !alive && !outlives_its_unit(hook->event)) ||
        (hook->event == SIM_ON_NEAR && !unit_if_alive(rules->core, context->other.who.ref)) ||
        (hook->once && var_value(rules->stats, hook->once, holder)) ||
        (hook->units && !filter_meets(rules->crowd, hook->units, context, &context->self)) ||
        !rules_judge(rules, &hook->condition, context)) {
        return false;
    }
    if (hook->once) {
        var_write(rules->stats, hook->once, holder, 1);
    }
    return true;
}

void hooks_run(Rules *rules)
{
    RulesWork *work = rules->work;
    for (uint32_t i = 0; i < work->triggers.count && work->budget >= 0; i++) {
        Trigger trigger = work->triggers.items[i];
        if (!trigger.hook || may_run(rules, trigger.hook, &trigger.context)) {
            steps_run(rules, trigger.steps, &trigger.context);
        }
    }
    work->triggers.count = 0;
}
