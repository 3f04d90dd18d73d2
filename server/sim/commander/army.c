/* Which soldiers stay at home and which attack, and what those at home do. */
#include "turn.h"

/* A lesser threat than this share of the soldiers at home does not hold up an attack. */
static const float NUISANCE = 0.25f;
/* Recruits follow an attack once they are this share of its number. */
static const float REINFORCEMENT = 0.3f;
static const float GROWTH_A_WAVE = 0.25f;
static const float RALLY_SPREAD = 6;

typedef struct Force {
    uint32_t count;
    float strength;
} Force;

/* Ships that wait at home say little of what the army can do, and so on for any class. */
static Force force_of(const Turn *turn, Role role)
{
    Force force = {0};
    for (uint32_t i = 0; i < turn->soldiers.count; i++) {
        SimSlot slot = turn->soldiers.items[i];
        if (role_of(turn, slot) == role && turn->types[type_of(turn, slot)].leads) {
            force.count++;
            force.strength += strength_of(turn, slot);
        }
    }
    return force;
}

static bool is_ready(const Turn *turn, Force home, Force away)
{
    if (turn->tick < turn->settings->first_attack ||
        turn->threat.strength > NUISANCE * home.strength) {
        return false;
    }
    float size = (float)turn->settings->attack_size;
    bool strong = home.strength + away.strength >= turn->level->caution * turn->enemy_strength;
    if (2 * (float)away.count >= size) {
        return (float)home.count >= REINFORCEMENT * (float)away.count;
    }
    size *= 1 + GROWTH_A_WAVE * (float)turn->state->waves;
    return turn->all_in || (strong && (float)home.count >= size);
}

static void launch(Turn *turn)
{
    for (uint32_t i = 0; i < turn->soldiers.count; i++) {
        if (role_of(turn, turn->soldiers.items[i]) == ROLE_HOME) {
            set_role(turn, turn->soldiers.items[i], ROLE_ATTACK);
        }
    }
}

/* Those that are nearer to the enemy's base than to their own would be too late. */
static void recall(Turn *turn)
{
    for (uint32_t i = 0; i < turn->soldiers.count; i++) {
        SimSlot slot = turn->soldiers.items[i];
        Vec2 at = place_of(turn, slot);
        if (role_of(turn, slot) == ROLE_ATTACK &&
            vec2_distance(at, turn->threat.at) < 2 * vec2_distance(at, turn->enemy_base)) {
            set_role(turn, slot, ROLE_HOME);
        }
    }
}

/* Sends those at home that can hurt an intruder. */
static void defend(Turn *turn)
{
    turn->group.count = 0;
    for (uint32_t i = 0; i < turn->soldiers.count; i++) {
        SimSlot slot = turn->soldiers.items[i];
        if (role_of(turn, slot) == ROLE_HOME && !is_fighting(turn, slot) &&
            turn->types[type_of(turn, slot)].hurts_threat) {
            ARRAY_PUSH(&turn->group, slot);
        }
    }
    order_to_place(turn, SIM_COMMAND_ATTACK_MOVE, turn->threat.at, turn->group.items,
                   turn->group.count);
}

/* A class that cannot stand at the rally point, such as ships, waits where it was launched. */
static Vec2 waiting_place(const Turn *turn, SimSlot slot)
{
    const TypeFacts *facts = &turn->types[type_of(turn, slot)];
    const MoveClass *moves = sim_class_of(turn->defs, type_of(turn, slot));
    return moves->flies || moves->speeds[0] > 0 || !facts->can_launch ? turn->rally : facts->launch;
}

static void regroup(Turn *turn, uint32_t moves)
{
    float spread = RALLY_SPREAD + sqrtf((float)turn->soldiers.count);
    turn->group.count = 0;
    for (uint32_t i = 0; i < turn->soldiers.count; i++) {
        SimSlot slot = turn->soldiers.items[i];
        if (unit_type(turn->core, slot)->moves == moves && role_of(turn, slot) == ROLE_HOME &&
            is_idle(turn, slot) && !is_fighting(turn, slot) &&
            vec2_distance(place_of(turn, slot), waiting_place(turn, slot)) > spread) {
            ARRAY_PUSH(&turn->group, slot);
        }
    }
    if (turn->group.count) {
        order_to_place(turn, SIM_COMMAND_ATTACK_MOVE, waiting_place(turn, turn->group.items[0]),
                       turn->group.items, turn->group.count);
    }
}

void army_run(Turn *turn)
{
    Force home = force_of(turn, ROLE_HOME), away = force_of(turn, ROLE_ATTACK);
    if (turn->threat.strength > float_max(home.strength, NUISANCE * away.strength)) {
        recall(turn);
    } else if (is_ready(turn, home, away)) {
        turn->state->waves += away.count == 0 && home.count > 0 && turn->state->waves < UINT8_MAX;
        launch(turn);
    }
    if (turn->threat.is_there) {
        defend(turn);
    }
    for (uint32_t moves = 0; moves < turn->defs->class_count; moves++) {
        regroup(turn, moves);
    }
    squads_run(turn);
}
