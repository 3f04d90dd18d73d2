/* Units that stand on a square of closed cells: building, selling and cancelling. */
#include "work.h"

/* Units of the teams that are not `blockers` are moved aside. */
static SimRefusal check_building(Rules *rules, SimTypeId type, Vec2 at, SimTeamId viewer,
                                 SimTeamMask blockers)
{
    Site site = site_at(at, rules->defs->types[type].economy.footprint);
    SimRefusal refusal = site_check(rules, site, sim_class_of(rules->defs, type), viewer, blockers);
    bool seals =
        !refusal && !rules->defs->rules.mazing.may_seal && mazing_would_seal(rules, site, viewer);
    return seals ? SIM_REFUSED_SEALS_WAY : refusal;
}

SimRefusal building_check(Rules *rules, SimTypeId type, Vec2 at, SimTeamId viewer)
{
    return check_building(rules, type, at, viewer, UINT32_MAX);
}

/* Fills in whose the building is, if the sender may have it built by the selection. */
static SimRefusal check_rights(const Rules *rules, const SimCommand *command, SimSpawn *spawn)
{
    const SimDefs *defs = rules->defs;
    const SlotList *builders = &rules->work->selection;
    const Unit *builder = builders->count ? &rules->core->units[builders->items[0]] : NULL;
    if (!builder && (defs->types[command->type].economy.build_time || command->target_name)) {
        return SIM_REFUSED_NEEDS_BUILDER;
    }
    if (command->team != SIM_NO_TEAM) {
        const SimTeamRules *team_rules = &defs->teams[command->team].rules;
        spawn->team = command->team;
        spawn->owner = team_rules->own_buildings ? command->seat : 0;
        return builder || sim_type_list_has(team_rules->builds, command->type)
                   ? SIM_ACCEPTED
                   : SIM_REFUSED_FORBIDDEN;
    }
    spawn->team = builder ? builder->team : command->subject_team;
    spawn->owner = command->subject_seat;
    spawn->name = command->name;
    if (builder && !spawn->owner && defs->teams[spawn->team].rules.own_buildings) {
        spawn->owner = builder->owner;
    }
    return is_seat(rules, spawn->team, spawn->owner) && spawn->name < defs->name_count
               ? SIM_ACCEPTED
               : SIM_REFUSED_INVALID;
}

/* A dock in open water would be paid for and never built. */
static bool builders_can_stand_by(const Rules *rules, const SimCommand *command)
{
    const SlotList *builders = &rules->work->selection;
    Site site = site_at(command->point, rules->defs->types[command->type].economy.footprint);
    for (uint32_t i = 0; i < builders->count; i++) {
        const MoveClass *moves =
            sim_class_of(rules->defs, rules->core->units[builders->items[i]].type);
        if (site_is_beside_ground_of(rules, site, moves, command->team)) {
            return true;
        }
    }
    return false;
}

/* The site keeps what was paid, as costs may be tuned before it is given back. */
static SimRefusal start_site(Rules *rules, const SimSpawn *spawn, bool queue)
{
    const SlotList *builders = &rules->work->selection;
    if (queue && !orders_have_room(rules->orders, builders->items, builders->count)) {
        return SIM_REFUSED_QUEUE_FULL;
    }
    SimSlot slot = rules_spawn_site(rules, spawn);
    if (!slot) {
        return SIM_REFUSED_UNIT_LIMIT;
    }
    rules->core->units[slot].hp = site_health(rules, slot, 0);
    SimVarValues cost = rules->defs->types[spawn->type].economy.cost;
    for (uint32_t i = 0; i < cost.count; i++) {
        unit_add_load(rules->stats, slot, cost.items[i].var, cost.items[i].value);
    }
    SimCommand order = {.kind = SIM_COMMAND_REPAIR, .queue = queue, .point = spawn->at};
    return orders_give(rules->orders, &order, builders->items, builders->count, slot);
}

SimRefusal command_build(Rules *rules, const SimCommand *command)
{
    const SimDefs *defs = rules->defs;
    if (command->type >= defs->type_count || !defs->types[command->type].economy.footprint) {
        return SIM_REFUSED_INVALID;
    }
    const SimEconomy *economy = &defs->types[command->type].economy;
    SimSpawn spawn = {.at = site_centre(site_at(command->point, economy->footprint)),
                      .type = command->type,
                      .against = SIM_NO_TEAM};
    selection_of_builders(rules, command);
    SimRefusal refusal = check_rights(rules, command, &spawn);
    if (refusal) {
        return refusal;
    }
    bool by_workers = rules->work->selection.count > 0;
    Holder payer = {0, spawn.team, spawn.owner ? spawn.owner : command->seat};
    refusal = refuse_for(rules, type_lack(rules, spawn.type, payer));
    refusal = refusal ? refusal
                      : check_building(rules, spawn.type, command->point, command->team,
                                       by_workers ? ~sim_team_bit(spawn.team) : UINT32_MAX);
    rules->work->budget -= rules_are_acting(rules) ? SEARCH_WORK : 0;
    if (refusal) {
        return refusal;
    }
    if (by_workers && !builders_can_stand_by(rules, command)) {
        return SIM_REFUSED_NEEDS_BUILDER;
    }
    refusal = by_workers                   ? start_site(rules, &spawn, command->queue)
              : rules_spawn(rules, &spawn) ? SIM_ACCEPTED
                                           : SIM_REFUSED_UNIT_LIMIT;
    price_pay(rules, economy->cost, payer, refusal ? 0 : -1);
    return refusal;
}

/* A site gives back all that was paid for it. */
static void take_down(Rules *rules, SimSlot slot, SimSeat sender)
{
    Holder seller = payer_for(rules, slot, sender);
    bool is_site = unit_is_site(rules->stats, slot);
    training_give_up(rules, slot, seller.seat);
    price_pay(rules, unit_type(rules->core, slot)->economy.refund, seller, !is_site);
    for (SimVarId var = 0; is_site && var < rules->defs->language.declared_vars; var++) {
        SimVarValue paid = {var, unit_load(rules->stats, slot, var)};
        price_pay(rules, (SimVarValues){&paid, 1}, seller, 1);
    }
    rules_note_loss(rules, slot);
    rules_withdraw(rules, slot);
}

SimRefusal building_sell(Rules *rules, const SimCommand *command)
{
    const SlotList *selection = &rules->work->selection;
    if (!mazing_allow_sale(rules, command->team)) {
        return SIM_REFUSED_JUGGLING;
    }
    for (uint32_t i = 0; i < selection->count; i++) {
        take_down(rules, selection->items[i], command->seat);
    }
    return SIM_ACCEPTED;
}

/* To creeps, a site that is taken down is a sale like any other. */
SimRefusal command_cancel(Rules *rules, const SimCommand *command)
{
    const SlotList *selection = &rules->work->selection;
    bool has_site = false, any = false;
    for (uint32_t i = 0; i < selection->count; i++) {
        has_site |= unit_is_site(rules->stats, selection->items[i]);
    }
    if (has_site && !mazing_allow_sale(rules, command->team)) {
        return SIM_REFUSED_JUGGLING;
    }
    for (uint32_t i = 0; i < selection->count; i++) {
        if (unit_is_site(rules->stats, selection->items[i])) {
            take_down(rules, selection->items[i], command->seat);
        } else {
            any |= training_cancel(rules, selection->items[i], command->seat) == SIM_ACCEPTED;
        }
    }
    return any || has_site ? SIM_ACCEPTED : SIM_REFUSED_UNABLE;
}
