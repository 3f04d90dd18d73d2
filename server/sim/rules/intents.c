/* Applies what units intend, and hands each hit and death on to those whom it concerns. */
#include "work.h"

enum {
    PREFETCH_DISTANCE = 8
};

/* `theirs` is the victim's event, and `its` the attacker's. */
static void raise_both_ways(Rules *rules, const Hit *hit, SimHookEvent theirs, SimHookEvent its,
                            bool both)
{
    const SimLanguage *language = &rules->defs->language;
    if (!(language->hooked_events & (1u << theirs | 1u << its))) {
        return;
    }
    SimSlot slot = party_slot(rules->core, &(Party){.who = hit->by});
    bool to_victim = unit_is_hooked(rules, hit->victim, theirs);
    bool to_attacker = both && hit->by.ref && (!slot || unit_is_hooked(rules, slot, its));
    if (!to_victim && !to_attacker) {
        return;
    }
    Party victim = rules_party(rules, hit->victim);
    Party attacker =
        slot ? rules_party(rules, slot) : party_of_source(rules->crowd, hit->by, hit->from);
    RuleContext contexts[] = {context_of(victim, attacker), context_of(attacker, victim)};
    contexts[0].amount = contexts[1].amount = hit->damage;
    contexts[1].point = victim.at;
    if (to_victim) {
        hooks_raise(rules, theirs, SIM_ANY_KEY, &contexts[0]);
    }
    if (to_attacker) {
        hooks_raise(rules, its, SIM_ANY_KEY, &contexts[1]);
    }
}

static void apply_hit(Rules *rules, Hit *hit)
{
    if (combat_apply_hit(rules->combat, hit)) {
        brain_note_hit(rules->brains, hit, !rules->work->after_thinking);
        raise_both_ways(rules, hit, SIM_ON_HIT, SIM_ON_STRIKE, hit->by_weapon);
    }
}

static void prefetch_victim(const Rules *rules, SimSlot slot)
{
    memory_prefetch(&rules->core->units[slot]);
    memory_prefetch(&rules->crowd->bodies[slot]);
    memory_prefetch(&rules->core->wake[slot]);
    memory_prefetch(&rules->combat->fighters[slot].attacker);
}

static void apply_buffer(Rules *rules, IntentBuffer *buffer, bool backward)
{
    uint32_t count = buffer->hits.count;
    for (uint32_t h = 0; h < count + PREFETCH_DISTANCE; h++) {
        if (h < count) {
            prefetch_victim(rules, buffer->hits.items[backward ? count - 1 - h : h].victim);
        }
        if (h >= PREFETCH_DISTANCE) {
            uint32_t turn = h - PREFETCH_DISTANCE;
            apply_hit(rules, &buffer->hits.items[backward ? count - 1 - turn : turn]);
        }
    }
    buffer->hits.count = 0;
}

/* The order decides who gets the credit for a shared kill, so it must not follow from the slots. */
static void apply_hits(Rules *rules)
{
    bool backward = random_coin(rules->core, RANDOM_HIT_ORDER);
    uint32_t count = rules->core->buffers.count;
    for (uint32_t i = 0; i < count; i++) {
        apply_buffer(rules, &rules->core->buffers.items[backward ? count - 1 - i : i], backward);
    }
}

static void apply_deaths(Rules *rules)
{
    for (uint32_t i = 0; i < rules->combat->deaths.count; i++) {
        Hit death = rules->combat->deaths.items[i];
        raise_both_ways(rules, &death, SIM_ON_DEATH, SIM_ON_KILL, true);
        unit_kill(rules->lifecycle, death.victim, death.by.ref);
        rules_note_death(rules, &death);
        if (unit_type(rules->core, death.victim)->behaviour.corpse_time == 0) {
            rules_remove(rules, death.victim);
        }
    }
    rules->combat->deaths.count = 0;
}

void rules_damage(Rules *rules, SimSlot victim, int32_t amount, uint8_t kind)
{
    Source source = rules_source(rules, victim);
    Party by = party_of_source(rules->crowd, source, rules->crowd->bodies[victim].position);
    Hit hit = {victim, source, int_max(amount, 0), by.at, .kind = kind};
    apply_hit(rules, &hit);
    apply_deaths(rules);
}

/* $other is its target, or else its attacker. */
static void run_state_steps(Rules *rules, SimSlot slot, const SimBrainState *state)
{
    SimSlot other = unit_if_alive(rules->core, rules->brains->targets[slot]);
    other = other ? other : unit_if_alive(rules->core, rules->combat->fighters[slot].attacker);
    RuleContext context = context_of(rules_party(rules, slot), rules_party(rules, other));
    trigger_add(rules, (Trigger){context, .steps = state->steps}, state->rule);
}

static void apply_intent(Rules *rules, Intent intent)
{
    int width = rules->terrain->grid.map.width;
    switch (intent.kind) {
    case INTENT_HEAL:
        combat_heal(rules->combat, intent.subject, rules->core->units[intent.slot].ref,
                    intent.amount);
        break;
    case INTENT_HIT_CELL:
        rules_hit_cell(rules, (int)intent.subject % width, (int)intent.subject / width,
                       intent.amount);
        break;
    case INTENT_CAST:
        ability_land(rules, intent.slot,
                     &(Cast){intent.subject, intent.point, .ability = (SimAbilityId)intent.amount,
                             .seat = (SimSeat)(intent.amount >> 8)});
        break;
    case INTENT_ENTER:
        run_state_steps(
            rules, intent.slot,
            &unit_type(rules->core, intent.slot)->behaviour.brain.states[intent.subject]);
        break;
    case INTENT_WORK:
        ARRAY_PUSH(&rules->work->reports,
                   (WorkReport){rules->core->units[intent.slot].ref, intent.amount});
        break;
    case INTENT_GOAL:
        if (rules->core->units[intent.slot].life == LIFE_ALIVE) {

            rules_reach_goal(rules, intent.slot);
        }
        break;
    case INTENT_REMOVE:
        (rules->core->units[intent.slot].life == LIFE_ALIVE ? rules_withdraw
                                                            : rules_remove)(rules, intent.slot);
        break;
    }
}

/* Those that free slots come last, so that no slot changes hands under another intent. */
static void apply_intents(Rules *rules, bool leaving)
{
    for (uint32_t b = 0; b < rules->core->buffers.count; b++) {
        IntentBuffer *buffer = &rules->core->buffers.items[b];
        for (uint32_t i = 0; i < buffer->intents.count; i++) {
            Intent intent = buffer->intents.items[i];
            if (leaving == (intent.kind == INTENT_GOAL || intent.kind == INTENT_REMOVE)) {
                apply_intent(rules, intent);
            }
        }
        if (leaving) {
            buffer->intents.count = 0;
        }
    }
}

void rules_resolve_intents(Rules *rules)
{
    rules->work->after_thinking = rules->work->crowd_moved = true;
    apply_intents(rules, false);
    apply_hits(rules);
    apply_deaths(rules);
    apply_intents(rules, true);
    jobs_run(rules);
}
