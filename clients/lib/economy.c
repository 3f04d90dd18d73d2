/* The public calls about workers, prices, supply and requirements. */
#include "economy.h"

int32_t muster_economy(const MusterClient *client, uint32_t type, MusterEconomy *economy)
{
    const UnitType *found = definitions_type(&client->definitions, type);
    return copy_out(economy, found ? &found->economy : NULL, sizeof *economy);
}

static bool list_has(const uint32_t *items, uint32_t count, uint32_t wanted)
{
    for (uint32_t i = 0; i < count; i++) {
        if (items[i] == wanted) {
            return true;
        }
    }
    return false;
}

MusterLack client_price_lack(const MusterClient *client, const Track *payer, Amounts price)
{
    uint32_t team = payer ? payer->team : client->setup.team;
    uint32_t seat = payer && payer->owner ? payer->owner : client->setup.seat;
    for (uint32_t i = 0; i < price.count; i++) {
        MusterValue cost = price.items[i];
        int32_t has = 0;
        uint32_t detail;
        if (payer && track_find_detail(definitions_type(&client->definitions, payer->type), payer,
                                       (Detail){DETAIL_VAR, cost.index}, &detail)) {
            has = client_unit_var(client, cost.index, detail);
        } else if (!client_shared_var(client, cost.index, team, seat, &has)) {
            has = 0;
        }
        if ((int64_t)has - cost.amount < definitions_var(&client->definitions, cost.index)->min) {
            return (MusterLack){.refusal = cost.index == MUSTER_VAR_GOLD
                                               ? MUSTER_REFUSED_NO_GOLD
                                               : MUSTER_REFUSED_CANNOT_PAY,
                                .index = cost.index};
        }
    }
    return (MusterLack){0};
}

/* Its type, if it is a living unit of the team and no site. */
static const UnitType *finished_type(const MusterClient *client, const Track *track, uint32_t team)
{
    const UnitType *type = definitions_type(&client->definitions, track->type);
    uint32_t site = 0;
    if (!type || track->team != team || !track->holders ||
        track_newest(track)->flags & UNIT_FLAG_DEAD) {
        return NULL;
    }
    track_find_detail(type, track, (Detail){DETAIL_SITE, 0}, &site);
    return site ? NULL : type;
}

static bool has_finished(const MusterClient *client, uint32_t team, uint32_t type)
{
    for (uint32_t row = 0; row < client->tracks.count; row++) {
        const Track *track = tracks_at(&client->tracks, row);
        if (track->type == type && finished_type(client, track, team)) {
            return true;
        }
    }
    return false;
}

uint32_t client_builder_classes(const MusterClient *client, uint32_t team, uint32_t type)
{
    uint32_t classes = 0;
    for (uint32_t row = 0; row < client->tracks.count; row++) {
        const UnitType *builder = finished_type(client, tracks_at(&client->tracks, row), team);
        if (builder && list_has(builder->economy.builds, builder->economy.build_count, type)) {
            classes |= 1u << builder->info.moves;
        }
    }
    return classes;
}

static int32_t team_stacks(const MusterClient *client, uint32_t team, uint32_t effect)
{
    return client_shared_value(client, (SharedValue){SHARED_STATUS, effect, .team = (uint8_t)team});
}

MusterLack client_requirements_lack(const MusterClient *client, uint32_t team,
                                    Requirements requirements)
{
    for (uint32_t i = 0; i < requirements.count; i++) {
        Requirement one = requirements.items[i];
        if (!(one.type && has_finished(client, team, one.type - 1)) &&
            !(one.effect && team_stacks(client, team, one.effect - 1) > 0)) {
            return one.type ? (MusterLack){0, MUSTER_REFUSED_NEEDS_TYPE, one.type - 1}
                            : (MusterLack){0, MUSTER_REFUSED_NEEDS_STATUS, one.effect - 1};
        }
    }
    return (MusterLack){0};
}

/* A player is told only of its own team's queues. */
static bool is_researched(const MusterClient *client, int32_t effect)
{
    int64_t level = team_stacks(client, client->setup.team, (uint32_t)effect);
    for (uint32_t row = 0; row < client->tracks.count; row++) {
        const Track *track = tracks_at(&client->tracks, row);
        const Training *training = finished_type(client, track, client->setup.team)
                                       ? keyed_find(&client->trainings, track->id)
                                       : NULL;
        for (uint32_t i = 0; training && i < training->count; i++) {
            const UnitType *queued = definitions_type(&client->definitions, training->queue[i]);
            level += queued && queued->economy.research == effect;
        }
    }
    return level >= definitions_effect(&client->definitions, (uint32_t)effect)->max_stacks;
}

static MusterLack supply_lack(const MusterClient *client, const UnitType *type)
{
    for (uint32_t i = 0; i < type->economy.use_count; i++) {
        MusterValue use = type->economy.uses[i];
        int32_t room = 0;
        client_shared_var(client, use.index, client->setup.team, 0, &room);
        if ((int64_t)use.amount * type->squad > room) {
            return (MusterLack){0, MUSTER_REFUSED_NO_SUPPLY, use.index};
        }
    }
    return (MusterLack){0};
}

static MusterLack type_lack(const MusterClient *client, const UnitType *type)
{
    MusterLack lack = client_requirements_lack(client, client->setup.team, type->requirements);
    if (!lack.refusal && type->economy.research >= 0 &&
        is_researched(client, type->economy.research)) {
        lack = (MusterLack){0, MUSTER_REFUSED_RESEARCHED, (uint32_t)type->economy.research};
    }
    Amounts price = {type->info.costs, type->info.cost_count};
    lack = lack.refusal ? lack : client_price_lack(client, NULL, price);
    return lack.refusal ? lack : supply_lack(client, type);
}

int32_t muster_lack(const MusterClient *client, uint32_t type, MusterLack *lack)
{
    const UnitType *found = definitions_type(&client->definitions, type);
    MusterLack ours =
        found ? type_lack(client, found) : (MusterLack){.refusal = MUSTER_REFUSED_INVALID};
    copy_out(lack, &ours, sizeof ours);
    return ours.refusal != MUSTER_ACCEPTED;
}

int32_t muster_can_afford(const MusterClient *client, uint32_t type)
{
    const UnitType *found = definitions_type(&client->definitions, type);
    return found &&
           !client_price_lack(client, NULL, (Amounts){found->info.costs, found->info.cost_count})
                .refusal;
}

static bool gathers_any(const UnitType *worker, Amounts yields)
{
    for (uint32_t i = 0; i < worker->economy.gather_count; i++) {
        for (uint32_t k = 0; k < yields.count; k++) {
            if (worker->economy.gathers[i].index == yields.items[k].index) {
                return true;
            }
        }
    }
    return false;
}

static Amounts yields_of(const UnitType *type)
{
    return type ? (Amounts){type->economy.yields, type->economy.yield_count} : (Amounts){0};
}

static bool has_load_for(const UnitType *type, const Track *worker, const UnitType *depot)
{
    for (uint32_t i = 0; i < depot->economy.deposit_count; i++) {
        uint32_t load = 0;
        if (track_find_detail(type, worker, (Detail){DETAIL_LOAD, depot->economy.deposits[i]},
                              &load) &&
            load > 0) {
            return true;
        }
    }
    return false;
}

static uint32_t work_on_unit(const MusterClient *client, const Track *worker, const Track *target)
{
    const Definitions *definitions = &client->definitions;
    const UnitType *own = definitions_type(definitions, worker->type),
                   *its = definitions_type(definitions, target->type);
    const MusterTeam *team = definitions_team(definitions, worker->team);
    if (!its || !team || target == worker) {
        return MUSTER_MOVE;
    }
    UnitStats stats = track_stats(definitions, its, target);
    bool friendly = target->team < WIRE_MAX_TEAMS && team->friends >> target->team & 1;
    if (stats.progress < 1) {
        return friendly && list_has(own->economy.builds, own->economy.build_count, target->type)
                   ? MUSTER_REPAIR
                   : MUSTER_MOVE;
    }
    if (gathers_any(own, yields_of(its)) ||
        (target->team == worker->team && has_load_for(own, worker, its))) {
        return MUSTER_GATHER;
    }
    return friendly && own->economy.build_count && its->economy.build_time &&
                   track_newest(target)->hp < stats.max_hp
               ? MUSTER_REPAIR
               : MUSTER_MOVE;
}

uint32_t muster_work_order(const MusterClient *client, uint32_t worker, uint32_t target, float x,
                           float y)
{
    const Definitions *definitions = &client->definitions;
    const Track *own = tracks_find(&client->tracks, worker),
                *other = tracks_find(&client->tracks, target);
    const UnitType *type = own ? definitions_type(definitions, own->type) : NULL;
    if (!type) {
        return MUSTER_MOVE;
    }
    if (other) {
        return work_on_unit(client, own, other);
    }
    const RememberedMessage *remembered = keyed_find(&client->remembered, target);
    Cell cell = cells_at_point(&client->map, vec2(x, y));
    Amounts yields = remembered ? yields_of(definitions_type(definitions, remembered->type))
                     : !target && cell_kind(cell) == CELL_OBSTACLE
                         ? definitions->obstacle_yields[cell_obstacle_type(cell)]
                         : (Amounts){0};
    return gathers_any(type, yields) ? MUSTER_GATHER : MUSTER_MOVE;
}
