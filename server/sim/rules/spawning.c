/* The `spawn` command. What a rule spawns follows its maker, and is held to the limits of a player.
 */
#include "work.h"

enum {
    MOST_BY_A_RULE = 1024,
    MOST_ON_ONE_SPOT = 64, /* within a cell of it. Spawns that double stop there */
    MOST_IN_ALL = 200000
};

static bool is_valid(const Rules *rules, const SimCommand *command)
{
    const SimDefs *defs = rules->defs;
    return is_seat(rules, command->subject_team, command->subject_seat) &&
           (command->against == SIM_NO_TEAM || is_team(rules, command->against)) &&
           command->type < defs->type_count && !defs->types[command->type].economy.is_research &&
           (!command->name || command->name < defs->name_count) &&
           (!command->route || command->route < defs->route_count) &&
           area_is_on_map(rules, command->point, command->area) && command->value >= 1 &&
           command->distance >= 0 && command->distance <= FARTHEST_POINT;
}

/* Evenly round the point, from a random angle, and short of any wall. */
static void ring_places(Rules *rules, const SimSpawn *spawn, float radius, uint32_t count)
{
    const CellMap *map = &terrain_grid(rules->terrain, spawn->type)->map;
    uint64_t angle =
        hash_mix(random_bits(rules->core, rules_source(rules, 0).ref, RANDOM_SUMMON), 0);
    float size = float_min(rules->defs->types[spawn->type].radius, 0.45f);
    bool in_the_open = cells_are_floor(map, (int)spawn->at.x, (int)spawn->at.y);
    rules->work->places.count = 0;
    for (uint32_t i = 0; i < count; i++, angle += UINT64_MAX / count) {
        Vec2 offset = vec2_scale(direction_at_random(angle), radius);
        ARRAY_PUSH(&rules->work->places, in_the_open
                                             ? cells_slide_body(map, spawn->at, offset, size)
                                             : nearest_on_map(rules, vec2_add(spawn->at, offset)));
    }
}

static float count_down(void *context, SimSlot slot, float distance_squared, float limit)
{
    (void)slot, (void)distance_squared;
    return --*(int *)context > 0 ? limit : -1;
}

static uint32_t allowed_for_rule(Rules *rules, const SimSpawn *spawn, uint32_t count)
{
    SimRuleId rule = rules->work->context->rule;
    int room = MOST_ON_ONE_SPOT;
    crowd_search(rules->crowd, (CrowdSearch){spawn->at, 1, UINT32_MAX}, count_down, &room);
    if (room <= 0) {
        rule_warn(rules, rule, "too many units stand on one spot, so no more were spawned there",
                  MOST_ON_ONE_SPOT);
        return 0;
    }
    if (rules->core->slot_end - rules->core->free_slots.count > MOST_IN_ALL) {
        rule_warn(rules, rule, "the match has too many units for a rule to spawn more",
                  MOST_IN_ALL);
        return 0;
    }
    if (count > MOST_BY_A_RULE) {
        rule_warn(rules, rule, "it asked for too many units at once", MOST_BY_A_RULE);
    }
    const SimType *type = &rules->defs->types[spawn->type];
    count = u32_min(count, u32_min(MOST_BY_A_RULE, type_is_counted(type)
                                                       ? rules_room_for_units(rules, spawn->team)
                                                       : UINT32_MAX));
    return rules_spend(rules, rule, count * SPAWN_WORK) ? count : 0;
}

/* Returns the spawner that they count toward. */
static uint32_t follow_maker(const Rules *rules, SimSpawn *spawn)
{
    const Party *maker = rules->work->context ? &rules->work->context->self : NULL;
    if (!maker || !maker->who.ref || maker->who.team != spawn->team) {
        return 0;
    }
    spawn->against = spawn->against == SIM_NO_TEAM ? maker->against : spawn->against;
    spawn->route = spawn->route ? spawn->route : maker->route;
    spawn->waypoint =
        spawn->route == maker->route && vec2_equal(spawn->at, maker->at) ? maker->waypoint : 0;
    return maker->origin <= rules->defs->rules.spawner_count ? maker->origin : 0;
}

/* Each is checked when those before it stand. */
static void build_at_places(Rules *rules, SimSpawn spawn)
{
    RulesWork *work = rules->work;
    work->squad.count = 0;
    for (uint32_t i = 0;
         i < work->places.count && rules_spend(rules, work->context->rule, SEARCH_WORK); i++) {
        spawn.at = work->places.items[i];
        SimSlot slot = building_check(rules, spawn.type, spawn.at, SIM_NO_TEAM)
                           ? 0
                           : rules_spawn(rules, &spawn);
        if (slot) {
            ARRAY_PUSH(&work->squad, slot);
        }
    }
}

SimRefusal command_spawn(Rules *rules, const SimCommand *command)
{
    bool by_rule = rules_are_acting(rules);
    if (!is_valid(rules, command) || (!by_rule && command->value > SIM_MAX_BATCH)) {
        return SIM_REFUSED_INVALID;
    }
    SimSpawn spawn = sim_command_spawn(command);
    uint32_t origin = follow_maker(rules, &spawn), count = (uint32_t)command->value;
    count = by_rule ? allowed_for_rule(rules, &spawn, count) : count;
    if (count == 0) {
        return SIM_REFUSED_UNIT_LIMIT;
    }
    if (command->distance > 0) {
        ring_places(rules, &spawn, command->distance, count);
    } else {
        places_over_area(rules, &spawn, command->area, count);
    }
    (by_rule && rules->defs->types[spawn.type].economy.footprint ? build_at_places
                                                                 : spawn_at_places)(rules, spawn);
    for (uint32_t i = 0; origin && i < rules->work->squad.count; i++) {
        rules_set_origin(rules, rules->work->squad.items[i], origin);
    }
    if (rules->work->squad.count == count) {
        return SIM_ACCEPTED;
    }
    bool full = rules->core->slot_end > SIM_MAX_UNITS && rules->core->free_slots.count == 0;
    return full ? SIM_REFUSED_UNIT_LIMIT : SIM_REFUSED_BLOCKED;
}
