/* The public calls that read vars, statuses and abilities. */
#include "economy.h"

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

/* The lists of a MusterDetails, which the client keeps until the next is asked for. */
enum {
    LIST_VARS,
    LIST_EFFECTS,
    LIST_COOLDOWNS,
    LIST_LOADS,
    LIST_YIELDS,
    LIST_SUPPLIES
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
    ours.loads = LIST_ITEMS(&lists[LIST_LOADS], MusterValue);
    ours.load_count = LIST_COUNT(&lists[LIST_LOADS], MusterValue);
    ours.yields = LIST_ITEMS(&lists[LIST_YIELDS], MusterValue);
    ours.yield_count = LIST_COUNT(&lists[LIST_YIELDS], MusterValue);
    ours.supplies = LIST_ITEMS(&lists[LIST_SUPPLIES], MusterValue);
    ours.supply_count = LIST_COUNT(&lists[LIST_SUPPLIES], MusterValue);
    return copy_out(details, &ours, sizeof ours);
}

int32_t muster_details(MusterClient *client, uint32_t id, MusterDetails *details)
{
    const Track *track = tracks_find(&client->tracks, id);
    const UnitType *type = track ? definitions_type(&client->definitions, track->type) : NULL;
    if (!type) {
        return 0;
    }
    clear_lists(client);
    bool known = client_may_know(client, track->team);
    for (uint32_t column = 0; column < type->detail_count; column++) {
        Detail what = type->details[column];
        uint32_t detail = track_detail(track, column);
        MusterValue effect;
        if (what.kind == DETAIL_VAR && known) {
            add_to_list(client, LIST_VARS,
                        (MusterValue){what.index, client_unit_var(client, what.index, detail)});
        } else if (what.kind == DETAIL_COOLDOWN && known) {
            add_to_list(client, LIST_COOLDOWNS, (MusterValue){what.index, (int32_t)detail});
        } else if (what.kind == DETAIL_STATUS &&
                   detail_effect(&client->definitions, detail, &effect)) {
            add_to_list(client, LIST_EFFECTS, effect);
        } else if ((what.kind == DETAIL_LOAD || what.kind == DETAIL_STOCK) && detail > 0) {
            add_to_list(client, what.kind == DETAIL_LOAD ? LIST_LOADS : LIST_YIELDS,
                        (MusterValue){what.index, (int32_t)detail});
        }
    }
    UnitStats stats = track_stats(&client->definitions, type, track);
    return hand_out(client,
                    (MusterDetails){.speed = stats.speed,
                                    .sight = stats.sight,
                                    .range = stats.range,
                                    .progress = stats.progress},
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
        if (client_shared_var(client, var.index, team, seat, &var.amount)) {
            add_to_list(client, LIST_VARS, var);
            if (definitions_var(definitions, var.index)->is_supply) {
                var.amount = client_shared_value(
                    client, (SharedValue){SHARED_PROVIDED, var.index, .team = (uint8_t)team});
                add_to_list(client, LIST_SUPPLIES, var);
            }
        }
    }
    for (MusterValue effect = {0}; definitions_effect(definitions, effect.index); effect.index++) {
        effect.amount = client_shared_value(
            client,
            (SharedValue){.kind = SHARED_STATUS, .index = effect.index, .team = (uint8_t)team});
        if (effect.amount > 0) {
            add_to_list(client, LIST_EFFECTS, effect);
        }
    }
    return hand_out(client, (MusterDetails){0}, details);
}

int32_t muster_can_cast(MusterClient *client, uint32_t id, uint32_t ability)
{
    const Track *track = tracks_find(&client->tracks, id);
    const UnitType *type = track ? definitions_type(&client->definitions, track->type) : NULL;
    uint32_t ready;
    if (!type || !client_may_know(client, track->team) ||
        !track_find_detail(type, track, (Detail){DETAIL_COOLDOWN, ability}, &ready)) {
        return 0;
    }
    const MusterAbility *found = LIST_AT(&client->definitions.abilities, MusterAbility, ability);
    return ready <= client->timeline.tick && !(track_newest(track)->flags & UNIT_FLAG_DEAD) &&
           !(track_stats(&client->definitions, type, track).effect_flags &
             MUSTER_EFFECT_STOPS_CASTING) &&
           track_stats(&client->definitions, type, track).progress == 1 &&
           !client_requirements_lack(
                client, track->team,
                *LIST_AT(&client->definitions.ability_requirements, Requirements, ability))
                .refusal &&
           !client_price_lack(client, track, (Amounts){found->costs, found->cost_count}).refusal;
}
