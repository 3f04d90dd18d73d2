/* What kinds of unit a commander tells apart, and how it orders them. */
#include "turn.h"

bool type_is_soldier(const SimType *type)
{
    return type->behaviour.armed && type->behaviour.brain.fights != SIM_FIGHTS_WHEN_ORDERED &&
           type_takes(type, SIM_COMMAND_ATTACK_MOVE) && !type_takes(type, SIM_COMMAND_STEER) &&
           !type_is_worker(type) && !type->economy.is_research;
}

bool type_joins_army(const Turn *turn, SimTypeId type)
{
    const SimType *row = &turn->defs->types[type];
    return type_is_soldier(row) ||
           (!row->behaviour.armed && !type_is_worker(row) && !row->economy.is_research &&
            type_takes(row, SIM_COMMAND_ATTACK_MOVE) &&
            sim_type_list_has(turn->settings->trains, type));
}

bool type_trains_workers(const SimDefs *defs, const SimType *type)
{
    bool trains_workers = false;
    for (uint32_t i = 0; i < type->economy.trains.count; i++) {
        trains_workers |= type_is_worker(&defs->types[type->economy.trains.items[i]]);
    }
    return trains_workers;
}

SimSlot nearest_unit(const Turn *turn, const SlotList *units, Vec2 place)
{
    SimSlot nearest = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < units->count; i++) {
        float distance = vec2_distance_squared(place_of(turn, units->items[i]), place);
        if (distance < least) {
            least = distance;
            nearest = units->items[i];
        }
    }
    return nearest;
}

SimRefusal give_command(Turn *turn, SimCommand command, const SimSlot *slots, uint32_t count)
{
    return rules_command_for_team(turn->rules, turn->team, command, slots, count);
}

void order_to_place(Turn *turn, SimCommandKind kind, Vec2 place, const SimSlot *slots,
                    uint32_t count)
{
    SimCommand command = sim_command(kind);
    command.point = place;
    give_command(turn, command, slots, count);
}

void keys_sort(KeyList *keys)
{
    if (keys->count) {
        ARRAY_RESERVE(keys, 2 * keys->count);
        sort_keys(keys->items, keys->items + keys->count, keys->count);
    }
}
