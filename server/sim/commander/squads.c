/*
 * An attack. Each movement class is a squad with a target of its own, but fliers stay with those on
 * the ground. A squad is sent a short way at each turn, so that the quick wait for the slow.
 */
#include "turn.h"

enum {
    TARGETS_TRIED = 8 /* the best so many are tested for whether the squad can get at them */
};

static const float LEAST_STEP = 10;
static const float BATTLE_RADIUS = 16;
/* It turns back from an enemy that is this many times as strong. */
static const float OVERWHELMING = 1.6f;

typedef struct Squad {
    SlotList members;
    uint32_t moves;
    SimSlot leader; /* the one nearest to their middle */
    Vec2 at;
} Squad;

static bool form_squad(Turn *turn, uint32_t moves, Squad *squad)
{
    Vec2 sum = {0};
    squad->members.count = 0;
    squad->moves = moves;
    for (uint32_t i = 0; i < turn->soldiers.count; i++) {
        SimSlot slot = turn->soldiers.items[i];
        if (role_of(turn, slot) == ROLE_ATTACK && unit_type(turn->core, slot)->moves == moves) {
            ARRAY_PUSH(&squad->members, slot);
            sum = vec2_add(sum, place_of(turn, slot));
        }
    }
    if (squad->members.count == 0) {
        return false;
    }
    squad->leader =
        nearest_unit(turn, &squad->members, vec2_scale(sum, 1 / (float)squad->members.count));
    squad->at = place_of(turn, squad->leader);
    return true;
}

/* For each enemy type in sight or remembered: the member of longest range that can hurt it. */
static void find_attackers(Turn *turn, const Squad *squad, SimSlot *attackers)
{
    bool *tried = memory_alloc(turn->defs->type_count, sizeof *tried);
    for (uint32_t i = 0; i <= squad->members.count; i++) {
        SimSlot slot = i ? squad->members.items[i - 1] : squad->leader;
        SimTypeId type = type_of(turn, slot);
        for (uint32_t enemy = 0; !tried[type] && enemy < turn->defs->type_count; enemy++) {
            if (turn->types[enemy].in_view && matchup_damage(turn, type, (SimTypeId)enemy) > 0 &&
                (!attackers[enemy] || matchup_range(turn, type) >
                                          matchup_range(turn, type_of(turn, attackers[enemy])))) {
                attackers[enemy] = slot;
            }
        }
        tried[type] = true;
    }
    free(tried);
}

/* Soldiers close by come first. Beyond them it makes for buildings, which will still be there. */
static float target_cost(const Turn *turn, const Squad *squad, const Sighting *enemy)
{
    const SimType *type = &turn->defs->types[enemy->type];
    float distance = vec2_distance(enemy->at, squad->at);
    if (distance < BATTLE_RADIUS && turn->types[enemy->type].strength > 0 &&
        grid_can_see(&turn->rules->terrain->grid, squad->at, enemy->at)) {
        return distance / 64;
    }
    /* A winding route can lead away from its goal, and must not end in a change of mind. */
    distance /= vec2_equal(enemy->at, turn->state->targets[squad->moves]) ? 6 : 1;
    return distance * (enemy->is_objective                     ? 0.3f
                       : type_trains_workers(turn->defs, type) ? 0.5f
                       : type->economy.footprint               ? 1
                                                               : 3);
}

static const Sighting *choose_target(Turn *turn, const Squad *squad)
{
    SimSlot *attackers = memory_alloc(turn->defs->type_count, sizeof *attackers);
    find_attackers(turn, squad, attackers);
    KeyList *keys = &turn->keys;
    keys->count = 0;
    for (uint32_t i = 0; i < turn->enemies.count; i++) {
        if (attackers[turn->enemies.items[i].type]) {
            ARRAY_PUSH(keys, sort_key(target_cost(turn, squad, &turn->enemies.items[i]), i));
        }
    }
    keys_sort(keys);
    const Sighting *target = NULL;
    /* Units and buildings have their own tries, so that ships offshore do not use them all up. */
    uint32_t tries[2] = {0};
    for (uint32_t i = 0; i < keys->count && !target; i++) {
        const Sighting *enemy = &turn->enemies.items[sort_key_index(keys->items[i])];
        if (tries[turn->defs->types[enemy->type].speed > 0]++ < TARGETS_TRIED &&
            reach_can_attack(turn, type_of(turn, attackers[enemy->type]), squad->at, enemy)) {
            target = enemy;
        }
    }
    free(attackers);
    if (target && economy_of(turn, target->type)->footprint) {
        turn->state->targets[squad->moves] = target->at;
    }
    return target;
}

static bool is_outmatched(const Turn *turn, const Squad *squad)
{
    float own = 0;
    for (uint32_t i = 0; i < turn->soldiers.count; i++) {
        SimSlot slot = turn->soldiers.items[i];
        own += vec2_distance(place_of(turn, slot), squad->at) < 1.5f * BATTLE_RADIUS
                   ? strength_of(turn, slot)
                   : 0;
    }
    return enemy_strength_near(turn, squad->at, BATTLE_RADIUS) > OVERWHELMING * own &&
           vec2_distance(squad->at, turn->state->home) > 2 * BATTLE_RADIUS;
}

static void retreat(Turn *turn, const Squad *squad)
{
    for (uint32_t i = 0; i < squad->members.count; i++) {
        set_role(turn, squad->members.items[i], ROLE_HOME);
    }
    order_to_place(turn, SIM_COMMAND_MOVE, turn->rally, squad->members.items, squad->members.count);
}

/* A new order would take the target from those that have one. */
static void advance(Turn *turn, const Squad *squad, Vec2 goal)
{
    turn->group.count = 0;
    for (uint32_t i = 0; i < squad->members.count; i++) {
        if (!is_fighting(turn, squad->members.items[i])) {
            ARRAY_PUSH(&turn->group, squad->members.items[i]);
        }
    }
    order_to_place(turn, SIM_COMMAND_ATTACK_MOVE, goal, turn->group.items, turn->group.count);
}

static Vec2 next_stop(const Turn *turn, const Squad *squad, const Sighting *target)
{
    float a_turn = unit_type(turn->core, squad->leader)->speed * (float)turn->settings->interval;
    float step = float_max(LEAST_STEP, 2 * a_turn) + sqrtf((float)squad->members.count);
    return reach_step(turn, type_of(turn, squad->leader), squad->at, target->at, step);
}

/* With no target, it searches the map. */
static void search(Turn *turn, const Squad *squad)
{
    Vec2 place;
    Vec2 near = turn->knows_enemy_base ? squad->at : turn->enemy_base;
    const UnitOrder *order = &turn->rules->orders->current[squad->leader];
    bool arrived =
        !order_goes_to_a_place(order) || vec2_distance(order->point, squad->at) < LEAST_STEP / 2;
    if (arrived && scouting_pick_place(turn, squad->leader, near, false, &place)) {
        advance(turn, squad, place);
    }
}

void squads_run(Turn *turn)
{
    Squad squad = {0};
    Vec2 ground_stop = {0};
    uint32_t marching = 0; /* on the ground */
    for (uint32_t moves = 0; moves < turn->defs->class_count; moves++) {
        if (!form_squad(turn, moves, &squad)) {
            continue;
        }
        if (turn->level->retreats && !turn->all_in && is_outmatched(turn, &squad)) {
            retreat(turn, &squad);
            continue;
        }
        const Sighting *target = choose_target(turn, &squad);
        bool escorts = moves == CLASS_AIR && 2 * marching >= squad.members.count &&
                       !(target && vec2_distance(target->at, squad.at) < BATTLE_RADIUS);
        if (target || escorts) {
            Vec2 stop = escorts ? ground_stop : next_stop(turn, &squad, target);
            advance(turn, &squad, stop);
            if (moves == CLASS_GROUND) {
                ground_stop = stop;
                marching = squad.members.count;
            }
        } else {
            search(turn, &squad);
        }
    }
    free(squad.members.items);
}
