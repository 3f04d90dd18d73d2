/*
 * The commander of a team without workers. At each turn it keeps its buildings training, and gives
 * its idle soldiers an attack-move, a group for each sector of the map. Recruits wait by their
 * buildings until there are enough of them or an enemy comes near. It sees no more than a player in
 * its place would.
 */

#include "turn.h"

enum {
    SECTOR = 32,
    QUEUED_AHEAD = 2, /* keeps a building busy between turns without tying up gold */
    SCOUTING_TRIES = 8
};

static const float HOME_RADIUS = 32;
static const float ALARM_RADIUS = 24;

typedef struct Forces {
    SlotList producers;
    KeyList idle; /* soldiers, with a sector above each slot, sorted */
    SlotList group;
    uint32_t headcount;
    bool earning;
} Forces;

static bool is_idle_soldier(const Rules *rules, SimSlot slot)
{
    return rules->orders->current[slot].kind == ORDER_NONE && !rules->core->units[slot].route &&
           type_is_soldier(unit_type(rules->core, slot));
}

static void list_units(const Rules *rules, SimTeamId team, Forces *forces)
{
    EACH_LIVING_UNIT (slot, rules->core) {
        if (rules->core->units[slot].team != team) {
            continue;
        }
        forces->headcount += type_is_counted(unit_type(rules->core, slot));
        forces->earning |= unit_type(rules->core, slot)->economy.income.count > 0;
        if (unit_has_tag(rules->stats, slot, SIM_TAG_UNCOMMANDABLE)) {
            continue;
        }
        if (type_takes(unit_type(rules->core, slot), SIM_COMMAND_TRAIN)) {
            ARRAY_PUSH(&forces->producers, slot);
        } else if (is_idle_soldier(rules, slot)) {
            Vec2 at = rules->crowd->bodies[slot].position;
            uint64_t sector = (uint64_t)at.y / SECTOR * MAP_MAX_SIDE + (uint64_t)at.x / SECTOR;
            ARRAY_PUSH(&forces->idle, sector << 32 | slot);
        }
    }
    keys_sort(&forces->idle);
}

/* One of the wanted types that is on offer, each as likely as it is often listed. */
static bool pick_recruit(SimTypeList wanted, SimTypeList offered, uint64_t random, SimTypeId *type)
{
    wanted = wanted.count ? wanted : offered;
    uint32_t choices = 0;
    for (uint32_t i = 0; i < wanted.count; i++) {
        if (sim_type_list_has(offered, wanted.items[i]) && hash_mix(random, i) % ++choices == 0) {
            *type = wanted.items[i];
        }
    }
    return choices > 0;
}

/* Returns whether anything is in training. */
static bool recruit(Rules *rules, SimTeamId team, const SlotList *producers)
{
    SimTypeList wanted = rules->defs->teams[team].rules.commander.trains;
    uint64_t first = random_bits(rules->core, team, RANDOM_RECRUIT) >> 32;
    bool training = false;
    for (uint32_t length = 0; length < QUEUED_AHEAD; length++) {
        for (uint32_t i = 0; i < producers->count; i++) {
            SimSlot slot = producers->items[(first + i) % producers->count];
            SimCommand train = sim_command(SIM_COMMAND_TRAIN);
            if (training_queue_length(rules, slot) == length &&
                pick_recruit(wanted, unit_type(rules->core, slot)->economy.trains,
                             hash_mix(first, (uint64_t)length << 32 | i), &train.type)) {
                rules_command_for_team(rules, team, train, &slot, 1);
            }
            training |= training_queue_length(rules, slot) > 0;
        }
    }
    return training;
}

typedef struct NearestEnemy {
    const Rules *rules;
    SimTeamId team;
    SimSlot nearest;
    float distance_squared;
} NearestEnemy;

static float note_enemy(void *context, SimSlot slot, float distance_squared, float limit)
{
    NearestEnemy *search = context;
    bool nearer = distance_squared < search->distance_squared ||
                  (distance_squared == search->distance_squared && slot < search->nearest);
    if (!nearer || search->rules->core->units[slot].life != LIFE_ALIVE ||
        unit_has_tag(search->rules->stats, slot, SIM_TAG_UNTARGETABLE) ||
        !team_sees_unit(search->rules->vision, search->team, slot)) {
        return limit;
    }
    search->nearest = slot;
    search->distance_squared = distance_squared;
    return distance_squared;
}

static SimSlot nearest_enemy(const Rules *rules, SimTeamId team, Vec2 from, float radius)
{
    NearestEnemy search = {rules, team, 0, INFINITY};
    crowd_search(rules->crowd, (CrowdSearch){from, radius, team_enemies(rules->core, team)},
                 note_enemy, &search);
    return search.nearest;
}

/* Where an enemy started, if chance finds such a place out of sight; or else anywhere. */
static Vec2 place_to_scout(const Rules *rules, SimTeamId team)
{
    const SimDefs *defs = rules->defs;
    uint64_t random = random_bits(rules->core, team, RANDOM_SCOUT);
    for (uint32_t i = 0; i < SCOUTING_TRIES && defs->placement_count; i++) {
        const SimPlacement *start = &defs->placements[hash_mix(random, i) % defs->placement_count];
        Vec2 at = vec2_add_scaled(start->spawn.at, start->area, 0.5f);
        if (team_enemies(rules->core, team) & sim_team_bit(start->spawn.team) &&
            !team_sees_cell(rules->vision, team, (int)at.x, (int)at.y)) {
            return at;
        }
    }
    return vec2(hash_fraction(random) * (float)defs->map.width,
                hash_fraction(random << 32) * (float)defs->map.height);
}

/* Moves the idle soldiers of one sector, from `*next` on, into its group. */
static void gather_group(Forces *forces, uint32_t *next)
{
    uint64_t sector = forces->idle.items[*next] >> 32;
    forces->group.count = 0;
    for (; *next < forces->idle.count && forces->idle.items[*next] >> 32 == sector; ++*next) {
        ARRAY_PUSH(&forces->group, sort_key_index(forces->idle.items[*next]));
    }
}

static Vec2 group_place(const Rules *rules, const SlotList *group)
{
    return rules->crowd->bodies[group->items[group->count / 2]].position;
}

static bool is_home(const Rules *rules, const SlotList *producers, Vec2 place)
{
    for (uint32_t i = 0; i < producers->count; i++) {
        if (vec2_distance(rules->crowd->bodies[producers->items[i]].position, place) <
            HOME_RADIUS) {
            return true;
        }
    }
    return false;
}

static uint32_t count_recruits(const Rules *rules, Forces *forces)
{
    uint32_t recruits = 0;
    for (uint32_t next = 0; next < forces->idle.count;) {
        gather_group(forces, &next);
        recruits += is_home(rules, &forces->producers, group_place(rules, &forces->group))
                        ? forces->group.count
                        : 0;
    }
    return recruits;
}

/* The nearest enemy in sight whose death would count toward an ending. */
static SimSlot nearest_objective(Rules *rules, SimTeamId team, Vec2 from)
{
    const SimRules *scenario = &rules->defs->rules;
    NearestEnemy search = {rules, team, 0, INFINITY};
    for (uint32_t i = 0; i < scenario->ending_count; i++) {
        if (scenario->endings[i].kind != SIM_ENDING_DEATH) {
            continue;
        }
        EACH_LIVING_UNIT (slot, rules->core) {
            const Unit *unit = &rules->core->units[slot];
            if (sim_ending_counts(&scenario->endings[i], unit->name, unit->type) &&
                team_enemies(rules->core, team) & sim_team_bit(unit->team)) {
                note_enemy(&search, slot,
                           vec2_distance_squared(rules->crowd->bodies[slot].position, from), 0);
            }
        }
    }
    return search.nearest;
}

static SimSlot choose_target(Rules *rules, SimTeamId team, Vec2 from)
{
    SimSlot objective = nearest_objective(rules, team, from);
    float anywhere = (float)(rules->terrain->grid.map.width + rules->terrain->grid.map.height);
    return objective ? objective : nearest_enemy(rules, team, from, anywhere);
}

static void send_group(Rules *rules, SimTeamId team, const Forces *forces, bool gathered)
{
    const SlotList *group = &forces->group;
    Vec2 from = group_place(rules, group);
    bool home = is_home(rules, &forces->producers, from);
    bool attacking = rules->core->tick >= rules->defs->teams[team].rules.commander.first_attack &&
                     (gathered || !home);
    SimSlot enemy = home || !attacking ? nearest_enemy(rules, team, from, ALARM_RADIUS) : 0;
    if (!enemy && attacking) {
        enemy = choose_target(rules, team, from);
    }
    if (enemy || (attacking && rules->defs->fog)) {
        SimCommand order = sim_command(SIM_COMMAND_ATTACK_MOVE);
        order.point = enemy ? rules->crowd->bodies[enemy].position : place_to_scout(rules, team);
        rules_command_for_team(rules, team, order, group->items, group->count);
    }
}

void simple_take_turn(Rules *rules, SimTeamId team)
{
    const SimTeamRules *team_rules = &rules->defs->teams[team].rules;
    Forces forces = {.earning = team_rules->income.count > 0};
    list_units(rules, team, &forces);
    bool full = team_rules->max_units && 2 * forces.headcount > team_rules->max_units;
    bool more_to_come = recruit(rules, team, &forces.producers) || (forces.earning && !full);
    bool gathered =
        !more_to_come || count_recruits(rules, &forces) >= team_rules->commander.attack_size;
    for (uint32_t next = 0; next < forces.idle.count;) {
        gather_group(&forces, &next);
        send_group(rules, team, &forces, gathered);
    }
    free(forces.producers.items);
    free(forces.idle.items);
    free(forces.group.items);
}
