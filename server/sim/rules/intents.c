/* Applies what units intend, and hands each hit and death on to those whom it concerns. */
#include "work.h"

enum {
    PREFETCH_DISTANCE = 8
};

static void apply_hit(Rules *rules, const Hit *hit, bool before_thinking)
{
    if (combat_apply_hit(rules->combat, hit)) {
        brain_note_hit(rules->brains, hit, before_thinking);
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
            apply_hit(rules, &buffer->hits.items[backward ? count - 1 - turn : turn], false);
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
        Death death = rules->combat->deaths.items[i];
        unit_kill(rules->lifecycle, death.victim, death.by);
        rules_note_death(rules, death.victim, death.team);
        if (unit_type(rules->core, death.victim)->behaviour.corpse_time == 0) {
            unit_remove(rules->lifecycle, death.victim);
        }
    }
    rules->combat->deaths.count = 0;
}

void rules_damage(Rules *rules, SimSlot victim, int32_t amount)
{
    Hit hit = {.victim = victim,
               .damage = int_max(amount, 0),
               .team = SIM_NO_TEAM,
               .from = rules->crowd->bodies[victim].position};
    apply_hit(rules, &hit, true);
    apply_deaths(rules);
}

/* They take up its route where it has got to, so that a creep's summons can reach the goal. */
static void summon(Rules *rules, SimSlot slot, const SimBrainState *state)
{
    const Unit caller = rules->core->units[slot];
    const Body body = rules->crowd->bodies[slot];
    uint16_t waypoint = caller.route ? rules->travel->lanes[slot].waypoint : 0;
    uint64_t random = random_bits(rules->core, caller.ref, RANDOM_SUMMON);
    uint32_t count = u32_min((uint32_t)state->amount, rules_room_for_units(rules, caller.team));
    for (uint32_t i = 0; i < count; i++) {
        Vec2 offset =
            vec2_scale(direction_at_random(hash_mix(random, (uint64_t)i)), state->distance);
        SimSpawn spawn = {
            .at = cells_slide_body(&body_grid(rules->crowd, &body)->map, body.position, offset,
                                   body.radius),
            .type = state->type,
            .route = caller.route,
            .team = caller.team,
            .against = caller.against,
            .owner = caller.owner,
        };
        SimSlot made = rules_spawn(rules, &spawn);
        if (made && waypoint > 1) {
            rules->travel->lanes[made] = (Lane){.waypoint = waypoint};
        }
    }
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
    case INTENT_SUMMON:
        summon(rules, intent.slot,
               &unit_type(rules->core, intent.slot)->behaviour.brain.states[intent.subject]);
        break;
    case INTENT_GOAL:
        if (rules->core->units[intent.slot].life == LIFE_ALIVE) {
            rules->brains->lost_targets |= slot_run_bit(intent.slot);
            rules_reach_goal(rules, intent.slot);
        }
        break;
    case INTENT_REMOVE:
        unit_remove(rules->lifecycle, intent.slot);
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
    apply_intents(rules, false);
    apply_hits(rules);
    apply_deaths(rules);
    apply_intents(rules, true);
}
