/* The public calls that read vars, statuses and abilities. */
#include "client.h"

int32_t muster_var(const MusterClient *client, uint32_t index, MusterVar *var)
{
    return copy_out(var, definitions_var(&client->definitions, index), sizeof *var);
}

int32_t muster_effect(const MusterClient *client, uint32_t index, MusterEffect *effect)
{
    return copy_out(effect, definitions_effect(&client->definitions, index), sizeof *effect);
}

int32_t muster_ability(const MusterClient *client, uint32_t index, MusterAbility *ability)
{
    return copy_out(ability, LIST_AT(&client->definitions.abilities, MusterAbility, index),
                    sizeof *ability);
}

static bool may_know(const MusterClient *client, uint32_t team)
{
    const MusterTeam *own = definitions_team(&client->definitions, client->setup.team);
    return definitions_team(&client->definitions, team) &&
           (!(client->setup.flags & SETUP_FOG) || !own || own->friends >> team & 1);
}

static int32_t shared_value(const MusterClient *client, SharedValue which)
{
    const int32_t *value = keyed_find(&client->values, shared_value_key(which));
    return value ? *value : 0;
}

/* For a var that is not a unit's. False if it is absent or hidden. */
static bool shared_var(const MusterClient *client, uint32_t index, uint32_t team, uint32_t seat,
                       int32_t *value)
{
    uint32_t scope = definitions_var(&client->definitions, index)->scope;
    if (scope != MUSTER_OF_MATCH && (scope > MUSTER_OF_SEAT || !may_know(client, team) ||
                                     (scope == MUSTER_OF_SEAT && seat == 0))) {
        return false;
    }
    if (index < WIRE_FIRST_VAR) {
        const TeamStanding *standing = &client->standing.teams[team];
        *value = index == WIRE_VAR_GOLD ? standing->gold : standing->lives;
        return *value >= 0;
    }
    *value = shared_value(
        client, (SharedValue){.index = index,
                              .team = scope == MUSTER_OF_MATCH ? WIRE_NO_TEAM : (uint8_t)team,
                              .seat = scope == MUSTER_OF_SEAT ? (uint8_t)seat : 0});
    return true;
}

/* The three lists of a MusterDetails, which the client keeps until the next is asked for. */
enum {
    LIST_VARS,
    LIST_EFFECTS,
    LIST_COOLDOWNS
};

static void clear_lists(MusterClient *client)
{
    for (size_t i = 0; i < DETAIL_LISTS; i++) {
        client->detail_lists[i].size = 0;
    }
}

static void add_to_list(MusterClient *client, size_t list, MusterValue value)
{
    write_bytes(&client->detail_lists[list], &value, sizeof value);
}

static bool hand_out(const MusterClient *client, MusterDetails ours, MusterDetails *details)
{
    const ByteWriter *lists = client->detail_lists;
    ours.vars = LIST_ITEMS(&lists[LIST_VARS], MusterValue);
    ours.var_count = LIST_COUNT(&lists[LIST_VARS], MusterValue);
    ours.effects = LIST_ITEMS(&lists[LIST_EFFECTS], MusterValue);
    ours.effect_count = LIST_COUNT(&lists[LIST_EFFECTS], MusterValue);
    ours.cooldowns = LIST_ITEMS(&lists[LIST_COOLDOWNS], MusterValue);
    ours.cooldown_count = LIST_COUNT(&lists[LIST_COOLDOWNS], MusterValue);
    return copy_out(details, &ours, sizeof ours);
}

static int32_t unit_var(const MusterClient *client, uint32_t index, uint32_t detail)
{
    return (int32_t)(detail + (uint32_t)definitions_var(&client->definitions, index)->min);
}

int32_t muster_details(MusterClient *client, uint32_t id, MusterDetails *details)
{
    const Track *track = tracks_find(&client->tracks, id);
    const UnitType *type = track ? definitions_type(&client->definitions, track->type) : NULL;
    if (!type) {
        return 0;
    }
    clear_lists(client);
    bool known = may_know(client, track->team);
    for (uint32_t column = 0; column < type->detail_count; column++) {
        Detail what = type->details[column];
        uint32_t detail = track_detail(track, column);
        MusterValue effect;
        if (what.kind == DETAIL_VAR && known) {
            add_to_list(client, LIST_VARS,
                        (MusterValue){what.index, unit_var(client, what.index, detail)});
        } else if (what.kind == DETAIL_COOLDOWN && known) {
            add_to_list(client, LIST_COOLDOWNS, (MusterValue){what.index, (int32_t)detail});
        } else if (what.kind == DETAIL_STATUS &&
                   detail_effect(&client->definitions, detail, &effect)) {
            add_to_list(client, LIST_EFFECTS, effect);
        }
    }
    UnitStats stats = track_stats(&client->definitions, type, track);
    return hand_out(
        client, (MusterDetails){.speed = stats.speed, .sight = stats.sight, .range = stats.range},
        details);
}

int32_t muster_team_details(MusterClient *client, uint32_t team, uint32_t seat,
                            MusterDetails *details)
{
    const Definitions *definitions = &client->definitions;
    if (!client->definitions_revision || seat > UINT8_MAX ||
        (team != MUSTER_NO_TEAM && !definitions_team(definitions, team))) {
        return 0;
    }
    clear_lists(client);
    for (MusterValue var = {0}; definitions_var(definitions, var.index); var.index++) {
        if (shared_var(client, var.index, team, seat, &var.amount)) {
            add_to_list(client, LIST_VARS, var);
        }
    }
    for (MusterValue effect = {0}; definitions_effect(definitions, effect.index); effect.index++) {
        effect.amount = shared_value(
            client, (SharedValue){.is_status = true, .index = effect.index, .team = (uint8_t)team});
        if (effect.amount > 0) {
            add_to_list(client, LIST_EFFECTS, effect);
        }
    }
    return hand_out(client, (MusterDetails){0}, details);
}

/* False if its type has no such column. */
static bool find_detail(const UnitType *type, const Track *track, Detail wanted, uint32_t *detail)
{
    for (uint32_t column = 0; column < type->detail_count; column++) {
        if (type->details[column].kind == wanted.kind &&
            type->details[column].index == wanted.index) {
            *detail = track_detail(track, column);
            return true;
        }
    }
    return false;
}

/* `payer` is a unit of a known type, or NULL for this client's own team and seat. */
static bool can_pay(const MusterClient *client, const Track *payer, const MusterValue *costs,
                    uint32_t count)
{
    uint32_t team = payer ? payer->team : client->setup.team;
    uint32_t seat = payer && payer->owner ? payer->owner : client->setup.seat;
    for (const MusterValue *cost = costs; cost < costs + count; cost++) {
        int32_t has = 0;
        uint32_t detail;
        if (payer && find_detail(definitions_type(&client->definitions, payer->type), payer,
                                 (Detail){DETAIL_VAR, cost->index}, &detail)) {
            has = unit_var(client, cost->index, detail);
        } else if (!shared_var(client, cost->index, team, seat, &has)) {
            has = 0;
        }
        if ((int64_t)has - cost->amount < definitions_var(&client->definitions, cost->index)->min) {
            return false;
        }
    }
    return true;
}

int32_t muster_can_cast(MusterClient *client, uint32_t id, uint32_t ability)
{
    const Track *track = tracks_find(&client->tracks, id);
    const UnitType *type = track ? definitions_type(&client->definitions, track->type) : NULL;
    uint32_t ready;
    if (!type || !may_know(client, track->team) ||
        !find_detail(type, track, (Detail){DETAIL_COOLDOWN, ability}, &ready)) {
        return 0;
    }
    const MusterAbility *found = LIST_AT(&client->definitions.abilities, MusterAbility, ability);
    return ready <= client->timeline.tick && !(track_newest(track)->flags & UNIT_FLAG_DEAD) &&
           !(track_stats(&client->definitions, type, track).effect_flags &
             MUSTER_EFFECT_STOPS_CASTING) &&
           can_pay(client, track, found->costs, found->cost_count);
}

int32_t muster_can_afford(const MusterClient *client, uint32_t type)
{
    const UnitType *found = definitions_type(&client->definitions, type);
    return found && can_pay(client, NULL, found->info.costs, found->info.cost_count);
}
