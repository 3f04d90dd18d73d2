/* Workers only report. What they have done takes effect here, after the tick's deaths. */
#include "work.h"

static void end_order(Rules *rules, SimSlot slot)
{
    rules->orders->jobs[slot] = (Job){0};
    order_finish(rules->orders, slot);
    rules->orders->current[slot].fresh = true;
    unit_wake(rules->core, slot);
}

static void answer(Rules *rules, SimSlot slot, bool done)
{
    const UnitOrder *order = &rules->orders->current[slot];
    cells_settle(rules->lifecycle);
    if (order_is_work(order) && !order->fresh &&
        !(order->kind == ORDER(GATHER) ? gathering_advance : construction_advance)(rules, slot,
                                                                                   done)) {
        end_order(rules, slot);
    }
    /* Dozens share one line and one tree, where bodies would jam. */
    crowd_set_passing(rules->crowd, slot,
                      order->kind == ORDER(GATHER) &&
                          rules->orders->jobs[slot].stage > JOB_WAITING);
}

/* Whoever comes first gets a source's last load, so a coin decides from which end they go. */
void jobs_run(Rules *rules)
{
    RulesWork *work = rules->work;
    uint32_t count = match_is_over(rules) ? 0 : work->reports.count;
    work->cells_searched = 0;
    bool backward = count && random_coin(rules->core, RANDOM_WORKPLACE);
    for (uint32_t i = 0; i < count; i++) {
        WorkReport report = work->reports.items[backward ? count - 1 - i : i];
        SimSlot slot = unit_if_alive(rules->core, report.worker);
        if (slot) {
            answer(rules, slot, report.done);
        }
    }
    work->reports.count = 0;
}
