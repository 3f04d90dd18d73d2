/*
 * What types are worth in a fight, from their keys. Strength is the square root of hit points times
 * damage a second, so that by Lanchester's square law an army's is the sum of its soldiers'.
 */
#include "turn.h"

/* A weapon of this range is worth as much as a second one that has none. */
static const float DOUBLING_RANGE = 14;
static const float VICTIMS_A_CELL_OF_SPLASH = 0.7f;
/* From this range up, a soldier on the shore can answer a ship. */
static const float SHORE_RANGE = 4;
/* Being out of an enemy's reach counts for this much more health, at most. */
static const float MOST_SAFETY = 2.5f;

static uint32_t weapon_count(const SimType *type)
{
    return type->behaviour.armed ? 1 + type->behaviour.weapons.count : 0;
}

static const SimWeapon *weapon_of(const SimType *type, uint32_t number)
{
    return number ? &type->behaviour.weapons.items[number - 1] : &type->behaviour.weapon;
}

static float weapon_worth(const Turn *turn, const SimWeapon *weapon, int32_t damage)
{
    float rate = (float)damage * (float)turn->defs->tick_rate / (float)weapon->cooldown;
    return rate * (1 + weapon->range / DOUBLING_RANGE) *
           (1 + VICTIMS_A_CELL_OF_SPLASH * weapon->splash);
}

/* Only a filter's types and tags can be judged without a unit. */
static bool weapon_takes(const SimWeapon *weapon, const UnitStats *victim)
{
    if (!weapon->targets) {
        return true;
    }
    const SimFilter *targets = weapon->targets;
    SimFilter kind = {.types = targets->types, .tags = targets->tags, .without = targets->without};
    return filter_meets_kind(&kind, &(Unit){.type = victim->type}, &victim->tags);
}

static bool classes_meet(const SimDefs *defs, const MoveClass *a, const MoveClass *b)
{
    bool meet = a->flies || b->flies;
    for (uint32_t terrain = 0; terrain < defs->terrain_count; terrain++) {
        meet |= a->speeds[terrain] > 0 && b->speeds[terrain] > 0;
    }
    return meet;
}

/* The share of the time in which the weapon can be brought to bear. */
static float chance_to_engage(const Turn *turn, SimTypeId attacker, const SimWeapon *weapon,
                              SimTypeId victim)
{
    const SimDefs *defs = turn->defs;
    if (classes_meet(defs, sim_class_of(defs, attacker), sim_class_of(defs, victim))) {
        return 1;
    }
    return weapon->range >= SHORE_RANGE ? 0.6f : 0;
}

float matchup_damage(const Turn *turn, SimTypeId attacker, SimTypeId victim)
{
    const SimType *type = &turn->defs->types[attacker];
    const UnitStats *defences = &turn->rules->stats->blocks.items[victim];
    float total = 0;
    for (uint32_t i = 0; i < weapon_count(type); i++) {
        const SimWeapon *weapon = weapon_of(type, i);
        if (weapon_takes(weapon, defences)) {
            int32_t damage = stats_reduce_damage(defences, weapon->damage, weapon->kind);
            total += weapon_worth(turn, weapon, damage) *
                     chance_to_engage(turn, attacker, weapon, victim);
        }
    }
    return total;
}

static float full_damage(const Turn *turn, const SimType *type)
{
    float total = 0;
    for (uint32_t i = 0; i < weapon_count(type); i++) {
        total += weapon_worth(turn, weapon_of(type, i), weapon_of(type, i)->damage);
    }
    return total;
}

float matchup_strength(const Turn *turn, SimTypeId type)
{
    const SimType *row = &turn->defs->types[type];
    return sqrtf((float)row->hp * full_damage(turn, row));
}

float matchup_strength_against(const Turn *turn, SimTypeId type, SimTypeId enemy)
{
    float full = full_damage(turn, &turn->defs->types[enemy]);
    float taken = float_max(matchup_damage(turn, enemy, type), full / MOST_SAFETY);
    float health = (float)turn->defs->types[type].hp * (full > 0 ? full / taken : 1);
    return sqrtf(health * matchup_damage(turn, type, enemy));
}

float matchup_range(const Turn *turn, SimTypeId type)
{
    const SimType *row = &turn->defs->types[type];
    float range = 0;
    for (uint32_t i = 0; i < weapon_count(row); i++) {
        range = float_max(range, weapon_of(row, i)->range);
    }
    return float_min(range, row->behaviour.sight);
}
