/* Keeps rules that feed each other from holding up a tick, and says when it has had to. */
#include "work.h"

#include <stdio.h>

uint32_t keep_text(Rules *rules, const char *text)
{
    size_t size = strlen(text) + 1;
    ARRAY_RESERVE(&rules->texts, rules->texts.count + size);
    memcpy(rules->texts.items + rules->texts.count, text, size);
    rules->texts.count += (uint32_t)size;
    return rules->texts.count - (uint32_t)size;
}

void raise_text(Rules *rules, SimEvent event, const char *text)
{
    event.amount = (int32_t)keep_text(rules, text);
    event_raise(rules->core, event);
}

void rule_warn(Rules *rules, SimRuleId rule, const char *problem, int limit)
{
    if (rules->work->warned[rule]) {
        return;
    }
    rules->work->warned[rule] = true;
    char text[512];
    snprintf(text, sizeof text, "%s: %s (the limit is %d)",
             rule ? rules->defs->language.rules.items[rule].name : "the script", problem, limit);
    raise_text(rules, (SimEvent){.kind = SIM_EVENT_WARNING, .team = SIM_NO_TEAM, .rule = rule},
               text);
}

void rules_reset_budget(Rules *rules)
{
    RulesWork *work = rules->work;
    work->budget = work->full_budget = WORK_A_TICK + WORK_A_UNIT * (int64_t)rules->core->slot_end;
    work->is_cut = work->crowd_moved = work->after_thinking = false;
    work->draws = rules->texts.count = 0;
}

bool rules_spend(Rules *rules, SimRuleId rule, uint32_t amount)
{
    RulesWork *work = rules->work;
    work->budget -= amount;
    if (work->budget < 0 && !work->is_cut) {
        work->is_cut = true;
        rule_warn(rules, rule, "the rules did too much work in one tick, so the rest were skipped",
                  (int)work->full_budget);
    }
    return work->budget >= 0;
}
