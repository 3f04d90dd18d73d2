/* Training queues and rally points. The price is paid on joining a queue. */
#include "work.h"

uint32_t training_queue_length(const Rules *rules, SimSlot slot)
{
    const Trainer *trainer = trainer_find(rules, slot);
    return trainer ? trainer->count : 0;
}

/* The units that a team has paid for and not yet got. */
static uint32_t headcount(const Rules *rules, SimTeamId team)
{
    uint64_t count = 0;
    for (uint32_t i = 0; i < rules->trainers.count; i++) {
        const Trainer *trainer = &rules->trainers.items[i];
        for (int k = 0;
             k < trainer->count && rules->core->units[ref_slot(trainer->ref)].team == team; k++) {
            count += squad_size(rules, trainer->queue[k]);
        }
    }
    return count < SIM_MAX_UNITS ? (uint32_t)count : SIM_MAX_UNITS;
}

uint32_t rules_room_for_units(const Rules *rules, SimTeamId team)
{
    uint32_t limit = rules->defs->teams[team].rules.max_units;
    if (!limit) {
        return UINT32_MAX;
    }
    return limit - u32_min(team_headcount(rules, team) + headcount(rules, team), limit);
}

static SimRefusal enqueue(Rules *rules, SimSlot slot, SimTypeId type, SimSeat sender)
{
    Holder payer = payer_for(rules, slot, sender);
    SimVarValues cost = rules->defs->types[type].economy.cost;
    SimRefusal refusal = refuse_for(rules, type_lack(rules, type, payer));
    if (refusal) {
        return refusal;
    }
    if (type_is_counted(&rules->defs->types[type]) &&
        squad_size(rules, type) > rules_room_for_units(rules, payer.team)) {
        return SIM_REFUSED_UNIT_LIMIT;
    }
    price_pay(rules, cost, payer, -1);
    Trainer *trainer = trainer_make(rules, slot);
    if (trainer->count == 0) {
        trainer->started = rules->core->tick;
    }
    trainer_count(rules, trainer, -1);
    trainer->paid[trainer->count] = sim_value_of(cost, SIM_VAR_GOLD);
    trainer->queue[trainer->count++] = type;
    trainer_count(rules, trainer, 1);
    return SIM_ACCEPTED;
}

/* Going round the queues once for each length gives every order to one of the least busy. */
SimRefusal training_add(Rules *rules, const SimSlot *slots, uint32_t count, SimTypeId type,
                        uint32_t wanted, SimSeat payer)
{
    SimRefusal refusal = SIM_REFUSED_UNABLE;
    uint32_t added = 0;
    for (uint32_t length = 0; length < SIM_MAX_TRAINING_QUEUE; length++) {
        for (uint32_t i = 0; i < count && added < wanted; i++) {
            if (!sim_type_list_has(unit_type(rules->core, slots[i])->economy.trains, type) ||
                unit_is_site(rules->stats, slots[i])) {
                continue;
            }
            refusal = SIM_REFUSED_QUEUE_FULL;
            if (training_queue_length(rules, slots[i]) == length) {
                refusal = enqueue(rules, slots[i], type, payer);
                if (refusal) {
                    return added ? SIM_ACCEPTED : refusal;
                }
                added++;
            }
        }
    }
    return added ? SIM_ACCEPTED : refusal;
}

static void dequeue(Rules *rules, Trainer *trainer, uint32_t index)
{
    trainer_count(rules, trainer, -1);
    trainer->count--;
    for (uint32_t i = index; i < trainer->count; i++) {
        trainer->queue[i] = trainer->queue[i + 1];
        trainer->paid[i] = trainer->paid[i + 1];
    }
    trainer->queue[trainer->count] = 0;
    trainer->paid[trainer->count] = 0;
    trainer_count(rules, trainer, 1);
}

SimRefusal training_cancel(Rules *rules, SimSlot slot, SimSeat payer)
{
    Trainer *trainer = trainer_find(rules, slot);
    if (!trainer || trainer->count == 0) {
        return SIM_REFUSED_UNABLE;
    }
    Holder holder = payer_for(rules, slot, payer);
    SimVarValues cost = rules->defs->types[trainer->queue[trainer->count - 1]].economy.cost;
    var_add(rules->stats, SIM_VAR_GOLD, holder, trainer->paid[trainer->count - 1]);
    for (uint32_t i = 0; i < cost.count; i++) {
        price_pay(rules, (SimVarValues){&cost.items[i], cost.items[i].var != SIM_VAR_GOLD}, holder,
                  1);
    }
    dequeue(rules, trainer, trainer->count - 1u);
    return SIM_ACCEPTED;
}

void training_give_up(Rules *rules, SimSlot slot, SimSeat payer)
{
    while (training_queue_length(rules, slot)) {
        training_cancel(rules, slot, payer);
    }
    trainer_forget(rules, slot);
}

void training_set_rally(Rules *rules, SimSlot slot, Vec2 point)
{
    SimCommand here = {.team = rules->core->units[slot].team, .point = point};
    bool on_source = rules->defs->rules.has_sources &&
                     spot_yields(rules, here.team, spot_of_command(rules, &here)).count;
    Trainer *trainer = trainer_make(rules, slot);
    trainer->rally = point;
    trainer->has_rally = on_source ? RALLY_ON_SOURCE : RALLY_ON_GROUND;
}

/* A squad makes for the rally point, or else faces the middle of the map. */
static void form_up(Rules *rules, const Trainer *trainer)
{
    const CellMap *map = &rules->terrain->grid.map;
    Vec2 middle = vec2(0.5f * (float)map->width, 0.5f * (float)map->height);
    door_find_places(rules, ref_slot(trainer->ref), trainer->queue[0],
                     trainer->has_rally ? trainer->rally : middle,
                     squad_size(rules, trainer->queue[0]));
}

/* Once the source at the rally point is used up, they take the next. False if there is none. */
static bool send_to_work(Rules *rules, const Trainer *trainer, const SlotList *squad)
{
    if (trainer->has_rally != RALLY_ON_SOURCE ||
        !type_takes(unit_type(rules->core, squad->items[0]), SIM_COMMAND_GATHER)) {
        return false;
    }
    SimCommand here = {.team = rules->core->units[squad->items[0]].team, .point = trainer->rally};
    Spot source = spot_of_command(rules, &here);
    if (!spot_yields(rules, here.team, source).count) {
        source = source_nearest(rules, squad->items[0], SIM_NO_ROW, here.point, NEXT_SOURCE_RADIUS);
    }
    return source.exists && !gather_at(rules, squad->items, squad->count, source, false);
}

static void finish_research(Rules *rules, Trainer *trainer)
{
    SimEvent event = unit_event(rules->crowd, SIM_EVENT_FINISH, ref_slot(trainer->ref));
    event.index = trainer->queue[0];
    event_raise(rules->core, event);
    trainer->started = rules->core->tick;
    dequeue(rules, trainer, 0);

    SimCommand apply = sim_command(SIM_COMMAND_APPLY);
    apply.subject_team = event.team;
    apply.index = rules->defs->types[event.index].economy.research;
    rules->work->selection.count = 0;
    command_change_status(rules, &apply);
}

static void finish(Rules *rules, Trainer *trainer)
{
    const Unit *producer = &rules->core->units[ref_slot(trainer->ref)];
    const SimType *type = &rules->defs->types[trainer->queue[0]];
    const SlotList *squad = &rules->work->squad;
    cells_settle(rules->lifecycle);
    form_up(rules, trainer);
    spawn_at_places(rules, (SimSpawn){.type = trainer->queue[0],
                                      .team = producer->team,
                                      .owner = producer->owner,
                                      .against = SIM_NO_TEAM});
    trainer->started = rules->core->tick;
    if (squad->count == 0) {
        return; /* there is no room: it tries again after another train_time */
    }
    dequeue(rules, trainer, 0);
    bool fights =
        type->behaviour.armed && !type->economy.gathers.count && !type->economy.builds.count;
    SimCommand order = sim_command(fights ? SIM_COMMAND_ATTACK_MOVE : SIM_COMMAND_MOVE);
    if (trainer->has_rally && !send_to_work(rules, trainer, squad) &&
        type_takes(type, order.kind)) {
        order.point = trainer->rally;
        orders_give(rules->orders, &order, squad->items, squad->count, 0);
    }
}

void training_run(Rules *rules)
{
    for (uint32_t i = 0; i < rules->trainers.count; i++) {
        Trainer *trainer = &rules->trainers.items[i];
        const SimEconomy *first = &rules->defs->types[trainer->queue[0]].economy;
        if (trainer->count && rules->core->tick - trainer->started >= first->train_time) {
            (first->is_research ? finish_research : finish)(rules, trainer);
        }
    }
}
