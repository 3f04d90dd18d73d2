/*
 * A simple opponent. At each turn it keeps its buildings training, and gives its idle soldiers an
 * attack-move, a group for each sector of the map. Recruits wait by their buildings until there are
 * enough of them or an enemy comes near. It sees no more than a player in its place would.
 */
#include "common/sort.h"
#include "rules/work.h"
#include "sim/fog.h"

enum {
    SECTOR = 32,
    QUEUED_AHEAD = 2, /* keeps a building busy between turns without tying up gold */
    SCOUTING_TRIES = 8
};

static const float HOME_RADIUS = 32;
static const float ALARM_RADIUS = 24;

/* Heroes are left to their autoplay. */
static bool is_idle_soldier(const SimWorld *world, SimSlot slot)
{
    const SimType *type = unit_type(world, slot);
    return world->orders.current[slot].kind == ORDER_NONE && type->behaviour.armed &&
           !world->units[slot].route && type_takes(type, SIM_COMMAND_ATTACK_MOVE) &&
           !type_takes(type, SIM_COMMAND_STEER);
}

/* Fills work->teachers, and work->idle with a sector above each slot, sorted. */
static void take_stock(SimWorld *world, SimTeamId team)
{
    RulesWork *work = world->rules.work;
    work->teachers.count = work->idle.count = 0;
    for (SimSlot slot = 1; slot < world->roster.end; slot++) {
        if (world->units[slot].life != LIFE_ALIVE || world->units[slot].team != team) {
            continue;
        }
        if (type_takes(unit_type(world, slot), SIM_COMMAND_TRAIN)) {
            ARRAY_PUSH(&work->teachers, slot);
        } else if (is_idle_soldier(world, slot)) {
            Vec2 at = world->bodies[slot].position;
            uint64_t sector = (uint64_t)at.y / SECTOR * MAP_MAX_SIDE + (uint64_t)at.x / SECTOR;
            ARRAY_PUSH(&work->idle, sector << 32 | slot);
        }
    }
    if (work->idle.count) {
        ARRAY_RESERVE(&work->idle, 2 * work->idle.count);
        sort_keys(work->idle.items, work->idle.items + work->idle.count, work->idle.count);
    }
}

/* One of the wanted types that is on offer, each as likely as it is often listed. */
static bool pick_recruit(SimTypeList wanted, SimTypeList offered, uint64_t dice, SimTypeId *type)
{
    wanted = wanted.count ? wanted : offered;
    uint32_t choices = 0;
    for (uint32_t i = 0; i < wanted.count; i++) {
        if (sim_type_list_has(offered, wanted.items[i]) && hash_mix(dice, i) % ++choices == 0) {
            *type = wanted.items[i];
        }
    }
    return choices > 0;
}

/* Returns whether anything is in training. */
static bool recruit(SimWorld *world, SimTeamId team)
{
    const SlotList *teachers = &world->rules.work->teachers;
    SimTypeList wanted = world->defs->teams[team].rules.commander.trains;
    uint64_t first = world_dice(world, team, DICE_RECRUIT) >> 32;
    bool training = false;
    for (uint32_t length = 0; length < QUEUED_AHEAD; length++) {
        for (uint32_t i = 0; i < teachers->count; i++) {
            SimSlot slot = teachers->items[(first + i) % teachers->count];
            SimTypeId type = 0;
            if (training_queue_length(world, slot) == length &&
                pick_recruit(wanted, unit_type(world, slot)->economy.trains,
                             hash_mix(first, (uint64_t)length << 32 | i), &type)) {
                training_add(world, &slot, 1, type, 1);
            }
            training |= training_queue_length(world, slot) > 0;
        }
    }
    return training;
}

typedef struct Sighting {
    const SimWorld *world;
    SimTeamId team;
    SimSlot nearest;
    float distance_squared;
} Sighting;

static float note_enemy(void *context, SimSlot slot, float distance_squared, float limit)
{
    Sighting *sighting = context;
    bool nearer = distance_squared < sighting->distance_squared ||
                  (distance_squared == sighting->distance_squared && slot < sighting->nearest);
    if (!nearer || sighting->world->units[slot].life != LIFE_ALIVE ||
        !sim_team_sees_unit(sighting->world, sighting->team, slot)) {
        return limit;
    }
    sighting->nearest = slot;
    sighting->distance_squared = distance_squared;
    return distance_squared;
}

static SimSlot nearest_enemy(const SimWorld *world, SimTeamId team, Vec2 from, float radius)
{
    Sighting sighting = {world, team, 0, INFINITY};
    crowd_search(world, (CrowdSearch){from, radius, team_enemies(world, team)}, note_enemy,
                 &sighting);
    return sighting.nearest;
}

/* Where an enemy started, if the dice find such a place out of sight; or else anywhere. */
static Vec2 place_to_scout(const SimWorld *world, SimTeamId team)
{
    const SimDefs *defs = world->defs;
    uint64_t dice = world_dice(world, team, DICE_SCOUT);
    for (uint32_t i = 0; i < SCOUTING_TRIES && defs->placement_count; i++) {
        const SimPlacement *start = &defs->placements[hash_mix(dice, i) % defs->placement_count];
        Vec2 at = vec2_add_scaled(start->spawn.at, start->area, 0.5f);
        if (team_enemies(world, team) & sim_team_bit(start->spawn.team) &&
            !sim_team_sees_cell(world, team, (int)at.x, (int)at.y)) {
            return at;
        }
    }
    return vec2(hash_fraction(dice) * (float)defs->map.width,
                hash_fraction(dice << 32) * (float)defs->map.height);
}

/* Moves the idle soldiers of one sector, from `*next` on, into work->selection. */
static void gather_group(RulesWork *work, uint32_t *next)
{
    uint64_t sector = work->idle.items[*next] >> 32;
    work->selection.count = 0;
    for (; *next < work->idle.count && work->idle.items[*next] >> 32 == sector; ++*next) {
        ARRAY_PUSH(&work->selection, sort_key_index(work->idle.items[*next]));
    }
}

static Vec2 group_place(const SimWorld *world)
{
    const SlotList *group = &world->rules.work->selection;
    return world->bodies[group->items[group->count / 2]].position;
}

static bool is_home(const SimWorld *world, Vec2 place)
{
    const SlotList *teachers = &world->rules.work->teachers;
    for (uint32_t i = 0; i < teachers->count; i++) {
        if (vec2_distance(world->bodies[teachers->items[i]].position, place) < HOME_RADIUS) {
            return true;
        }
    }
    return false;
}

static uint32_t count_recruits(SimWorld *world)
{
    RulesWork *work = world->rules.work;
    uint32_t recruits = 0;
    for (uint32_t next = 0; next < work->idle.count;) {
        gather_group(work, &next);
        recruits += is_home(world, group_place(world)) ? work->selection.count : 0;
    }
    return recruits;
}

/* The nearest enemy in sight whose death would count toward an ending. */
static SimSlot nearest_objective(SimWorld *world, SimTeamId team, Vec2 from)
{
    const SimRules *rules = &world->defs->rules;
    Sighting sighting = {world, team, 0, INFINITY};
    for (uint32_t i = 0; i < rules->ending_count; i++) {
        if (rules->endings[i].kind != SIM_ENDING_DEATH) {
            continue;
        }
        const SlotList *named = namesakes_of(world, rules->endings[i].name);
        for (uint32_t k = 0; k < named->count; k++) {
            SimSlot slot = named->items[k];
            if (team_enemies(world, team) & sim_team_bit(world->units[slot].team)) {
                note_enemy(&sighting, slot,
                           vec2_distance_squared(world->bodies[slot].position, from), 0);
            }
        }
    }
    return sighting.nearest;
}

static SimSlot choose_quarry(SimWorld *world, SimTeamId team, Vec2 from)
{
    SimSlot objective = nearest_objective(world, team, from);
    float anywhere = (float)(world->grid.map.width + world->grid.map.height);
    return objective ? objective : nearest_enemy(world, team, from, anywhere);
}

static void send_group(SimWorld *world, SimTeamId team, bool mustered)
{
    const SlotList *group = &world->rules.work->selection;
    Vec2 from = group_place(world);
    bool home = is_home(world, from);
    bool attacking =
        world->tick >= world->defs->teams[team].rules.commander.first_attack && (mustered || !home);
    SimSlot enemy = home || !attacking ? nearest_enemy(world, team, from, ALARM_RADIUS) : 0;
    if (!enemy && attacking) {
        enemy = choose_quarry(world, team, from);
    }
    if (enemy || (attacking && world->defs->fog)) {
        SimCommand order = sim_command(SIM_COMMAND_ATTACK_MOVE);
        order.point = enemy ? world->bodies[enemy].position : place_to_scout(world, team);
        orders_give(world, &order, group->items, group->count, 0);
    }
}

static void take_turn(SimWorld *world, SimTeamId team)
{
    RulesWork *work = world->rules.work;
    const SimTeamRules *rules = &world->defs->teams[team].rules;
    terrain_settle(world);
    crowd_sort(world);
    take_stock(world, team);
    bool earning = rules->income + work->unit_income[team] > 0;
    bool full = rules->max_units && 2 * world->roster.alive[team] > rules->max_units;
    bool more_to_come = recruit(world, team) || (earning && !full);
    bool mustered = !more_to_come || count_recruits(world) >= rules->commander.attack_size;
    for (uint32_t next = 0; next < work->idle.count;) {
        gather_group(work, &next);
        send_group(world, team, mustered);
    }
}

void commanders_run(SimWorld *world)
{
    for (SimTeamId team = 0; team < world->defs->team_count; team++) {
        uint32_t interval = world->defs->teams[team].rules.commander.interval;
        if (interval && (world->tick - 1) % interval == 0 && !team_has_player(world, team) &&
            !team_is_defeated(world, team)) {
            take_turn(world, team);
        }
    }
}
