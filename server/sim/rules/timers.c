/* `every` hooks, and statuses that run out. A unit is looked at only when something of its is due.
 */
#include "work.h"

typedef struct Timing {
    SimSlot slot;
    uint32_t next; /* the tick at which it is next due */
} Timing;

/* `node` is the status whose hooks they are, if any. */
static void run_intervals(Rules *rules, Timing *timing, SimHooks hooks, uint32_t since,
                          const ActiveStatus *node)
{
    uint32_t tick = rules->core->tick;
    for (uint32_t i = 0; hooks.events >> SIM_ON_EVERY & 1 && i < hooks.count; i++) {
        const SimHook *hook = &hooks.items[i];
        if (hook->event != SIM_ON_EVERY) {
            continue;
        }
        uint32_t phase = (tick - since) % hook->key;
        timing->next = u32_min(timing->next, tick + hook->key - phase);
        if (phase == 0 && tick != since) {
            RuleContext context = timer_context(rules, timing->slot, node);
            for (int32_t stack = 0; stack < int_max(context.amount, 1); stack++) {
                hook_trigger(rules, hook, &context);
            }
        }
    }
}

static void run_unit(Rules *rules, SimSlot slot)
{
    Stats *stats = rules->stats;
    Timing timing = {slot, UINT32_MAX};
    bool ended = false;
    run_intervals(rules, &timing, unit_hooks(stats, slot), stats->bearers[slot].born_at, NULL);
    EACH_STATUS(node, stats, slot)
    {
        run_intervals(rules, &timing, rules->defs->language.statuses.items[node->status].hooks,
                      node->since, node);
        if (node->ends_at > rules->core->tick) {
            timing.next = u32_min(timing.next, node->ends_at);
        } else if (node->ends_at) {
            status_expire(rules, slot, node);
            status_set_stacks(rules, slot, node, 0, node->team_stacks);
            ended = true;
        }
    }
    stats->due[slot] = timing.next;
    if (ended) {
        statuses_changed(rules, slot);
    }
}

void timers_run(Rules *rules)
{
    const SimHooks *hooks = &rules->defs->language.hooks;
    uint32_t tick = rules->core->tick, *due = rules->stats->due;
    for (SimSlot slot = 1, end = due ? rules->core->slot_end : 0; slot < end; slot++) {
        if (due[slot] > tick) {
            continue;
        }
        if (rules->core->units[slot].life == LIFE_ALIVE) {
            run_unit(rules, slot);
        } else {
            due[slot] = UINT32_MAX;
        }
    }
    team_statuses_expire(rules);
    for (uint32_t i = 0; i < hooks->count; i++) {
        if (hooks->items[i].event == SIM_ON_EVERY && tick % hooks->items[i].key == 0) {
            RuleContext context = context_of(NOBODY, NOBODY);
            hook_trigger_for_all(rules, &hooks->items[i], &context);
        }
    }
}
