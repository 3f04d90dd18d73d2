/* The `cast` command, and what happens when a cast lands. */
#include "work.h"

SimRefusal ability_land(Rules *rules, SimSlot slot, const Cast *cast)
{
    const SimAbility *ability = &rules->defs->language.abilities.items[cast->ability];
    RuleContext context = cast_context(rules->crowd, slot, cast);
    Holder payer = {slot, context.seat_team, context.seat};
    SimRefusal refusal = refuse_for(rules, ability_lack(rules->stats, ability, payer));
    if (refusal) {
        return refusal;
    }
    SimRuleId cause = rules->core->rule;
    rules->core->rule = ability->rule;
    price_pay(rules, ability->cost, payer, -1);
    var_write(rules->stats, ability->ready_at, payer,
              rules->core->tick + u32_max(ability->cooldown, 1));
    SimEvent event = unit_event(rules->crowd, SIM_EVENT_CAST, slot);
    event.other = unit_id(rules->core, context.other.who.ref);
    event.index = cast->ability;
    event.at = context.point;
    event_raise(rules->core, event);
    rules->core->rule = cause;
    trigger_add(rules, (Trigger){context, .steps = ability->steps}, ability->rule);
    return SIM_ACCEPTED;
}

/* One that can cast it at once comes before one that has to walk, and then the nearest. */
typedef struct Caster {
    SimSlot slot;
    Cast cast;
    CastFit fit;
    float distance;
} Caster;

static void note_lack(Rules *rules, const Caster *caster, SimRefusal refusal)
{
    RuleContext context = cast_context(rules->crowd, caster->slot, &caster->cast);
    Lack lack =
        ability_lack(rules->stats, &rules->defs->language.abilities.items[caster->cast.ability],
                     (Holder){caster->slot, context.seat_team, context.seat});
    if (lack.refusal == refusal) {
        refuse_for(rules, lack);
    }
}

static SimRefusal size_up(Rules *rules, const SimCommand *command, Caster *caster)
{
    if (!sim_id_list_has(unit_type(rules->core, caster->slot)->abilities, command->index)) {
        return SIM_REFUSED_UNABLE;
    }
    bool needs_choice = !caster->cast.target &&
                        rules->defs->language.abilities.items[command->index].aim == SIM_AIM_UNIT;
    caster->distance =
        vec2_distance(rules->crowd->bodies[caster->slot].position, caster->cast.point);
    caster->fit = brain_aim_cast(rules->brains, caster->slot, &caster->cast);
    SimRefusal refusal = command->queue ? SIM_ACCEPTED
                                        : brain_check_cast(rules->brains, caster->slot,
                                                           caster->cast.ability, &caster->cast);
    if (refusal) {
        note_lack(rules, caster, refusal);
    }
    if (caster->fit == CAST_HAS_NO_TARGET && !(needs_choice && refusal)) {
        return SIM_REFUSED_NO_TARGET;
    }
    return refusal ? refusal : caster->fit == CAST_OUT_OF_REACH ? SIM_REFUSED_UNABLE : SIM_ACCEPTED;
}

/*
 * Only a cast that it has to walk or wait for takes the place of its orders. Any other ends at most
 * an order to cast, which it repeats or leaves no time for.
 */
static SimRefusal start(Rules *rules, SimCommand command, const Caster *caster)
{
    const SimAbility *ability = &rules->defs->language.abilities.items[command.index];
    Cast *current = &rules->brains->casts[caster->slot];
    if (command.queue || caster->fit != CAST_IN_RANGE) {
        if (!command.queue) {
            brain_drop_cast(rules->brains, caster->slot);
        }
        current->seat = command.seat;
        command.point = caster->cast.point;
        return orders_give(rules->orders, &command, &caster->slot, 1,
                           ref_slot(caster->cast.target));
    }
    const UnitOrder *order = &rules->orders->current[caster->slot];
    if (order->kind == ORDER(CAST) && (ability->cast_time || order->ability == command.index)) {
        brain_drop_cast(rules->brains, caster->slot);
        order_finish(rules->orders, caster->slot);
        unit_wake(rules->core, caster->slot);
    }
    if (ability->cast_time == 0 &&
        rules->combat->fighters[caster->slot].activity != FIGHTER_STAGGERED) {
        return ability_land(rules, caster->slot, &caster->cast);
    }
    brain_drop_cast(rules->brains, caster->slot);
    *current = caster->cast;
    unit_wake(rules->core, caster->slot);
    return SIM_ACCEPTED;
}

SimRefusal command_cast(Rules *rules, const SimCommand *command)
{
    const SlotList *selection = &rules->work->selection;
    if (command->index >= rules->defs->language.abilities.count) {
        return SIM_REFUSED_INVALID;
    }
    SimAim aim = rules->defs->language.abilities.items[command->index].aim;
    SimSlot target = aim == SIM_AIM_NONE ? 0 : selection_target(rules, command);
    if (aim != SIM_AIM_NONE && !target && (command->target || command->target_name)) {
        return SIM_REFUSED_NO_TARGET;
    }
    Cast cast = {aim == SIM_AIM_UNIT ? rules->core->units[target].ref : 0,
                 target ? rules->crowd->bodies[target].position
                        : nearest_on_map(rules, command->point),
                 .ability = (SimAbilityId)command->index,
                 .stage = CAST_GIVEN,
                 .seat = command->seat,
                 .cause = CAST_DIRECT};
    SimRefusal verdict = SIM_REFUSED_UNABLE;
    Caster best = {0};
    crowd_sort(rules->crowd);
    for (uint32_t i = 0; i < selection->count; i++) {
        Caster caster = {selection->items[i], .cast = cast};
        SimRefusal refusal = size_up(rules, command, &caster);
        if (!refusal && aim == SIM_AIM_NONE) {
            refusal = start(rules, *command, &caster);
        } else if (!refusal && (!best.slot || caster.fit < best.fit ||
                                (caster.fit == best.fit && caster.distance < best.distance))) {
            best = caster;
        }
        verdict = verdict == SIM_ACCEPTED || refusal == SIM_REFUSED_UNABLE ? verdict : refusal;
    }
    return best.slot ? start(rules, *command, &best) : verdict;
}
