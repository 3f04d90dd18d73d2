/*
 * The `gather` order. Goods go from a source to a worker, and from the worker to its team, each in
 * one step, so that whatever dies they are in exactly one place.
 */
#include "work.h"

enum {
    MOST_CELLS_SEARCHED = 20000 /* in a tick, before other workers must wait for the next */
};

static bool gathers_any(const SimType *type, SimVarValues yields)
{
    for (uint32_t i = 0; i < yields.count; i++) {
        if (sim_gathering(&type->economy, yields.items[i].var)) {
            return true;
        }
    }
    return false;
}

/* Whether the worker carries something that the depot takes. */
static bool has_load_for(const Rules *rules, SimSlot worker, SimSlot depot)
{
    SimIdList vars = unit_type(rules->core, depot)->economy.depot;
    for (uint32_t i = 0; i < vars.count; i++) {
        SimVarId var = (SimVarId)vars.items[i];
        if (depot_takes(rules, depot, worker, var) && unit_load(rules->stats, worker, var)) {
            return true;
        }
    }
    return false;
}

SimRefusal gather_at(Rules *rules, const SimSlot *workers, uint32_t count, Spot source, bool queue)
{
    SlotList *able = &rules->work->found;
    able->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        SimSlot slot = workers[i];
        SimVarValues yields = spot_yields(rules, rules->core->units[slot].team, source);
        if (slot != source.slot && (gathers_any(unit_type(rules->core, slot), yields) ||
                                    (source.slot && has_load_for(rules, slot, source.slot)))) {
            ARRAY_PUSH(able, slot);
        }
    }
    SimCommand order = {.kind = SIM_COMMAND_GATHER,
                        .queue = queue,
                        .target = unit_id(rules->core, source.ref),
                        .point = source.at};
    return able->count ? orders_give(rules->orders, &order, able->items, able->count, source.slot)
                       : SIM_REFUSED_UNABLE;
}

SimRefusal command_gather(Rules *rules, const SimCommand *command)
{
    const SlotList *selection = &rules->work->selection;
    Spot source = spot_of_command(rules, command);
    return source.exists
               ? gather_at(rules, selection->items, selection->count, source, command->queue)
               : SIM_REFUSED_NO_TARGET;
}

static void raise_transfer(Rules *rules, SimEventKind kind, SimSlot worker, UnitRef other,
                           SimVarValue moved)
{
    SimEvent event = unit_event(rules->crowd, kind, worker);
    event.other = unit_id(rules->core, other);
    event.index = moved.var;
    event.amount = moved.value;
    event_raise(rules->core, event);
}

/* An obstacle breaks as it would under attack, so it may seed others. */
static void remove_if_used_up(Rules *rules, Spot source)
{
    SimVarValues yields = spot_yields(rules, SIM_NO_TEAM, source);
    for (uint32_t i = 0; i < yields.count; i++) {
        if (spot_stock(rules, source, yields.items[i].var) > 0) {
            return;
        }
    }
    if (source.slot) {
        rules_note_loss(rules, source.slot);
        rules_withdraw(rules, source.slot);
    } else {
        rules_hit_cell(rules, (int)source.at.x, (int)source.at.y, INT32_MAX);
    }
}

/* One that another has beaten to the last load keeps its time for the next source. */
static void take_load(Rules *rules, SimSlot slot, Job *job, Spot source)
{
    const SimGathering *gathering = sim_gathering(&unit_type(rules->core, slot)->economy, job->var);
    int32_t amount = !gathering
                         ? 0
                         : int_min(gathering->carry - unit_load(rules->stats, slot, job->var),
                                   spot_stock(rules, source, job->var));
    if (amount <= 0) {
        return;
    }
    if (source.slot) {
        var_add(rules->stats, rules->defs->language.vars.items[job->var].taken,
                (Holder){.slot = source.slot}, amount);
    } else {
        obstacle_take(rules, source.at, job->var, amount);
    }
    unit_add_load(rules->stats, slot, job->var, amount);
    job->worked = 0;
    raise_transfer(rules, SIM_EVENT_GATHER, slot, source.ref, (SimVarValue){job->var, amount});
    remove_if_used_up(rules, source);
}

/* As much of its load as the var's maximum leaves room for. */
static int32_t deliverable(const Rules *rules, SimSlot slot, SimVarId var)
{
    int64_t room = (int64_t)rules->defs->language.vars.items[var].max -
                   var_value(rules->stats, var, holder_of_unit(rules->core, slot));
    int32_t load = unit_load(rules->stats, slot, var);
    return load < room ? load : (int32_t)room;
}

/* False if it had nothing that the depot could take. */
static bool deliver(Rules *rules, SimSlot slot, SimSlot depot)
{
    SimIdList vars = unit_type(rules->core, depot)->economy.depot;
    bool any = false;
    for (uint32_t i = 0; i < vars.count; i++) {
        SimVarId var = (SimVarId)vars.items[i];
        SimVarValue load = {var, deliverable(rules, slot, var)};
        if (load.value > 0 && depot_takes(rules, depot, slot, var)) {
            any = true;
            unit_add_load(rules->stats, slot, var, -load.value);
            price_pay(rules, (SimVarValues){&load, 1}, holder_of_unit(rules->core, slot), 1);
            raise_transfer(rules, SIM_EVENT_DELIVER, slot, rules->core->units[depot].ref, load);
        }
    }
    return any;
}

static bool head_for_depot(Rules *rules, SimSlot slot, SimVarId var)
{
    SimSlot depot = deliverable(rules, slot, var) > 0 ? depot_nearest(rules, slot, var) : 0;
    return depot && job_assign(rules, slot, JOB_DELIVERING, spot_of_unit(rules, depot));
}

/* A tree that falls in this tick may open the way to the next one. */
static bool must_search_later(const Rules *rules)
{
    return rules->work->broken.count > 0 || rules->work->cells_searched > MOST_CELLS_SEARCHED;
}

/* Of a source out of sight, it takes it that nothing has changed until it has tried it. */
static bool head_for_source(Rules *rules, SimSlot slot, Spot source, bool tried)
{
    Job *job = &rules->orders->jobs[slot];
    UnitOrder *order = &rules->orders->current[slot];
    SimVarId offer = spot_offer(rules, source, slot, job->var);
    bool believed =
        !tried && !source.slot && job->var != SIM_NO_ROW &&
        sim_value_of(spot_yields(rules, rules->core->units[slot].team, source), job->var) &&
        !team_sees_cell(rules->vision, rules->core->units[slot].team, (int)source.at.x,
                        (int)source.at.y);
    if ((offer == SIM_NO_ROW && !believed) || !worker_can_reach(rules, slot, source)) {
        if (must_search_later(rules)) {
            job->stage = JOB_SEARCHING;
            unit_wake(rules->core, slot);
            return true;
        }
        source = source_nearest(rules, slot, job->var, order->point, NEXT_SOURCE_RADIUS);
        offer = spot_offer(rules, source, slot, job->var);
    }
    if (!source.exists) {
        return false;
    }
    job->var = offer == SIM_NO_ROW ? job->var : offer;
    order->target = source.ref;
    order->point = source.at;
    return job_assign(rules, slot, JOB_GATHERING, source);
}

/* The first that it gathers of what the source yields, or SIM_NO_ROW. */
static SimVarId choose_var(const Rules *rules, SimSlot slot, Spot source)
{
    SimVarId offer = spot_offer(rules, source, slot, SIM_NO_ROW);
    SimVarValues yields = spot_yields(rules, rules->core->units[slot].team, source);
    for (uint32_t i = 0; offer == SIM_NO_ROW && i < yields.count; i++) {
        if (sim_gathering(&unit_type(rules->core, slot)->economy, yields.items[i].var)) {
            offer = yields.items[i].var;
        }
    }
    return offer;
}

/* With no source left, it still brings home what it has of other vars. */
static bool choose_job(Rules *rules, SimSlot slot, Spot source, bool tried)
{
    Job *job = &rules->orders->jobs[slot];
    const SimEconomy *economy = &unit_type(rules->core, slot)->economy;
    if (job->stage == JOB_NONE || !sim_gathering(economy, job->var)) {
        job->var = choose_var(rules, slot, source);
    }
    if (job->var == SIM_NO_ROW && unit_type(rules->core, source.slot)->economy.depot.count &&
        source.slot) {
        return !tried && has_load_for(rules, slot, source.slot) &&
               job_assign(rules, slot, JOB_DELIVERING, source);
    }
    if (job->var != SIM_NO_ROW && unit_load(rules->stats, slot, job->var) > 0) {
        if (!head_for_depot(rules, slot, job->var)) {
            job->stage = JOB_WAITING;
        }
        return true;
    }
    bool busy = head_for_source(rules, slot, source, tried && job->stage == JOB_GATHERING);
    for (uint32_t i = 0; !busy && i < economy->gathers.count; i++) {
        busy = head_for_depot(rules, slot, economy->gathers.items[i].var);
    }
    return busy;
}

/* It would go on for ever, so an order that is queued behind it follows the next delivery. */
bool gathering_advance(Rules *rules, SimSlot slot, bool done)
{
    Job *job = &rules->orders->jobs[slot];
    const UnitOrder *order = &rules->orders->current[slot];
    SimTeamId team = rules->core->units[slot].team;
    SimSlot depot = unit_if_alive(rules->core, job->target);
    if (done && job->stage == JOB_GATHERING) {
        take_load(rules, slot, job, spot_find(rules, team, order->target, order->point));
        cells_settle(rules->lifecycle);
    } else if (done && depot && deliver(rules, slot, depot) && order->next) {
        return false;
    }
    return choose_job(rules, slot, spot_find(rules, team, order->target, order->point), done);
}
