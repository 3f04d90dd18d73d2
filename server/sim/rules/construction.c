/* The `repair` order, which is also how workers raise a site. Each adds a tick of work a tick. */
#include "work.h"

enum {
    FIRST_SHARE = 10, /* a new site has one part in this of its health */
    REPAIR_SHARE = 2  /* mending all its health costs one part in this of its price */
};

int32_t site_health(const Rules *rules, SimSlot slot, uint32_t done)
{
    int32_t full = unit_stats(rules->stats, slot)->hp, first = int_max(full / FIRST_SHARE, 1);
    return first +
           (int32_t)((int64_t)(full - first) * done / site_work(unit_type(rules->core, slot)));
}

static bool is_damaged(const Rules *rules, SimSlot slot)
{
    return rules->core->units[slot].hp < unit_stats(rules->stats, slot)->hp;
}

/* Any builder can mend a friend that has a build_time, but raises only what it `builds`. */
static bool may_work_on(const Rules *rules, SimSlot worker, SimSlot target)
{
    const Unit *unit = &rules->core->units[target];
    SimTypeList builds = unit_type(rules->core, worker)->economy.builds;
    if (!target || target == worker || builds.count == 0 ||
        !(rules->defs->teams[rules->core->units[worker].team].friends & sim_team_bit(unit->team))) {
        return false;
    }
    return unit_is_site(rules->stats, target) ? sim_type_list_has(builds, unit->type)
                                              : rules->defs->types[unit->type].economy.build_time;
}

/*
 * Each part is the difference between the prices of two levels of health, so no rounding adds up.
 * `parts` has room for SIM_MAX_VARS.
 */
static SimVarValues repair_price(const Rules *rules, SimSlot slot, int32_t hp, SimVarValue *parts)
{
    SimVarValues cost = unit_type(rules->core, slot)->economy.cost;
    int64_t whole = (int64_t)REPAIR_SHARE * unit_stats(rules->stats, slot)->hp;
    for (uint32_t i = 0; i < cost.count; i++) {
        int64_t price = cost.items[i].value;
        parts[i] = (SimVarValue){
            cost.items[i].var,
            (int32_t)(price * hp / whole - price * rules->core->units[slot].hp / whole)};
    }
    return (SimVarValues){parts, cost.count};
}

static Holder repair_payer(const Rules *rules, SimSlot worker, SimSlot target)
{
    const Unit *units = rules->core->units;
    return payer_for(rules, worker,
                     units[target].team == units[worker].team ? units[target].owner : 0);
}

/* An order is refused only if there is none at all of something that the repair will take. */
static SimRefusal check_repair(Rules *rules, SimSlot worker, SimSlot target)
{
    if (!is_damaged(rules, target)) {
        return SIM_REFUSED_UNABLE;
    }
    SimVarValue parts[SIM_MAX_VARS];
    SimVarValues price = repair_price(rules, target, unit_stats(rules->stats, target)->hp, parts);
    for (uint32_t i = 0; i < price.count; i++) {
        parts[i].value = int_min(parts[i].value, 1);
    }
    return refuse_for(rules, price_lack(rules->stats, price, repair_payer(rules, worker, target)));
}

SimRefusal command_repair(Rules *rules, const SimCommand *command)
{
    SlotList *workers = &rules->work->selection;
    Spot spot = spot_of_command(rules, command);
    if (!spot.ref) {
        return SIM_REFUSED_NO_TARGET;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < workers->count; i++) {
        workers->items[kept] = workers->items[i];
        kept += may_work_on(rules, workers->items[i], spot.slot);
    }
    SimRefusal refusal = kept == 0 ? SIM_REFUSED_UNABLE
                         : command->queue || unit_is_site(rules->stats, spot.slot)
                             ? SIM_ACCEPTED
                             : check_repair(rules, workers->items[0], spot.slot);
    SimCommand order = {.kind = SIM_COMMAND_REPAIR, .queue = command->queue, .point = spot.at};
    return refusal ? refusal : orders_give(rules->orders, &order, workers->items, kept, spot.slot);
}

/* Damage that it took meanwhile stays. */
static void raise_site(Rules *rules, SimSlot slot)
{
    Unit *unit = &rules->core->units[slot];
    uint32_t all = site_work(unit_type(rules->core, slot));
    uint32_t left = u32_min(rules->stats->work_left[slot], all), done = all - left;
    int32_t gain = site_health(rules, slot, done + 1) - site_health(rules, slot, done);
    unit->hp = int_min(unit->hp + gain, unit_stats(rules->stats, slot)->hp);
    if (left > 1) {
        rules->stats->work_left[slot] = left - 1;
    } else {
        rules_finish_site(rules, slot);
    }
}

/* Without the price, the worker stands by until there is some. */
static void mend(Rules *rules, SimSlot worker, SimSlot slot)
{
    Unit *unit = &rules->core->units[slot];
    int64_t full = unit_stats(rules->stats, slot)->hp,
            all = site_work(unit_type(rules->core, slot));
    int64_t done = (rules->orders->jobs[worker].worked - 1) % all;
    int32_t gain = (int32_t)(full * (done + 1) / all - full * done / all);
    int32_t hp = int_min(unit->hp + gain, (int32_t)full);
    SimVarValue parts[SIM_MAX_VARS];
    SimVarValues price = repair_price(rules, slot, hp, parts);
    Holder payer = repair_payer(rules, worker, slot);
    if (!price_lack(rules->stats, price, payer).refusal) {
        price_pay(rules, price, payer, -1);
        unit->hp = hp;
    }
}

/* One that came to build does not stay to pay for mending. */
static JobStage stage_wanted(const Rules *rules, SimSlot worker, SimSlot target)
{
    if (!may_work_on(rules, worker, target)) {
        return JOB_NONE;
    }
    if (unit_is_site(rules->stats, target)) {
        return JOB_BUILDING;
    }
    bool came_to_build = rules->orders->jobs[worker].stage == JOB_BUILDING;
    return is_damaged(rules, target) && !came_to_build ? JOB_REPAIRING : JOB_NONE;
}

bool construction_advance(Rules *rules, SimSlot slot, bool done)
{
    SimSlot target = unit_if_alive(rules->core, rules->orders->current[slot].target);
    JobStage stage = stage_wanted(rules, slot, target);
    if (stage == JOB_NONE || !done) {
        return stage != JOB_NONE && job_assign(rules, slot, stage, spot_of_unit(rules, target));
    }
    if (stage == JOB_BUILDING) {
        raise_site(rules, target);
    } else {
        mend(rules, slot, target);
    }
    return stage_wanted(rules, slot, target) != JOB_NONE;
}
