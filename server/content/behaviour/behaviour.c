/* A type's weapon, senses and reactions, and which brain it has. */
#include "behaviour/behaviour.h"

#include "behaviour/compiler.h"
#include "common/integer.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_BRAINS = 1024,
    MAX_DAMAGE = 1000000000
};

static const double MAX_SPEED = 1000, MAX_WEIGHT = 1e6, MAX_SPLASH = 256;
static const double DEFAULT_SIGHT = 10, DEFAULT_RANGE = 2, DEFAULT_LEASH = 6;
static const float LARGEST_HOPPER = 0.5f;

static const char *const TARGETING_NAMES[SIM_TARGETING_COUNT] = {
    [SIM_TARGETING_NEAREST] = "nearest",
    [SIM_TARGETING_WEAKEST] = "weakest",
    [SIM_TARGETING_PRIORITY] = "priority",
    [SIM_TARGETING_FIRST] = "first",
};

/* The brains that types can name. A scenario's takes the place of a built-in one of its name. */
typedef struct BrainTable {
    Names names;
    ARRAY(Json *) sources;
} BrainTable;

static float read_distance(Json *object, const char *key, double fallback)
{
    return (float)json_number(json_get(object, key), 0, LARGEST_DISTANCE, fallback);
}

static float read_per_tick(const Loader *loader, Json *object, const char *key, double fallback)
{
    return (float)(json_number(json_get(object, key), 0, MAX_SPEED, fallback) /
                   loader->defs->tick_rate);
}

static uint32_t read_ticks(const Loader *loader, Json *object, const char *key, double fallback)
{
    return loader_ticks(loader, json_get(object, key), fallback);
}

static SimWeapon read_weapon(Loader *loader, Json *object)
{
    SimWeapon weapon = {0};
    weapon.range = read_distance(object, "range", DEFAULT_RANGE);
    weapon.reach = float_max(read_distance(object, "reach", weapon.range + 1), weapon.range);
    weapon.damage = (int32_t)json_int(json_get(object, "damage"), 0, MAX_DAMAGE, 10);
    weapon.cooldown = u32_max(read_ticks(loader, object, "cooldown", 1), 1);
    weapon.windup = read_ticks(loader, object, "windup", 0);
    weapon.splash = (float)json_number(json_get(object, "splash"), 0, MAX_SPLASH, 0);
    weapon.friendly_fire = json_bool(json_get(object, "friendly_fire"), false);
    weapon.projectile_speed = read_per_tick(loader, object, "projectile_speed", 0);
    weapon.homing = json_bool(json_get(object, "homing"), true);
    weapon.while_moving = json_bool(json_get(object, "while_moving"), false);
    weapon.kind = damage_kind_read(loader, json_get(object, "kind"));
    weapon.min_range = (float)json_number(json_get(object, "min_range"), 0, weapon.range, 0);
    weapon.targets =
        filter_read(&(RuleScope){loader, HAS_UNIT, .where = "the \"targets\" of a weapon"},
                    json_get(object, "targets"));
    return weapon;
}

/* Without a "weapon", the first of its "weapons" is its main one. */
static void read_weapons(Loader *loader, Json *main, Json *list, SimBehaviour *behaviour)
{
    list = json_limit(json_is(list, JSON_NULL) ? NULL : list, SIM_MAX_FURTHER_WEAPONS,
                      "further weapons");
    SimWeapon *weapons = arena_alloc(loader->arena, json_count(list) + 1, sizeof *weapons);
    uint32_t count = 0;
    if (main && main->kind != JSON_NULL) {
        weapons[count++] = read_weapon(loader, main);
    }
    JSON_EACH_ITEM (item, list) {
        weapons[count++] = read_weapon(loader, item);
    }
    behaviour->armed = count > 0;
    behaviour->weapon = weapons[0];
    behaviour->weapons.items = weapons + 1;
    behaviour->weapons.count = count - behaviour->armed;
    behaviour->selective = count > 1 || weapons[0].targets || weapons[0].min_range > 0;
    behaviour->fires_by_itself = count > 1 || weapons[0].while_moving;
}

static void read_senses(const Loader *loader, Json *object, SimBehaviour *behaviour)
{
    Json *sight = json_get(object, "sight");
    bool as_range = json_is(sight, JSON_TEXT) && strcmp(sight->text, "$range") == 0;
    behaviour->sight =
        as_range ? behaviour->weapon.range : read_distance(object, "sight", DEFAULT_SIGHT);
    behaviour->sees_its_range = as_range;
    behaviour->lose_sight = float_max(read_distance(object, "lose_sight", 0), behaviour->sight);
    /* Rounded down, since it is the longest that an enemy may go unnoticed. */
    double seconds = json_number(json_get(object, "scan_interval"), 0, 60, 0.5);
    behaviour->scan_interval = u32_max((uint32_t)(seconds * loader->defs->tick_rate + 1e-6), 1);
}

static void read_weights(Loader *loader, Json *table, SimBehaviour *behaviour)
{
    const Names *types = &loader->type_names;
    table = json_limit(table, SIM_MAX_TYPES, "weights");
    SimWeight *weights = arena_alloc(loader->arena, json_count(table), sizeof *weights);
    behaviour->weights = weights;
    JSON_EACH_MEMBER (member, table) {
        uint32_t type = names_find(types, member->key);
        if (type == NAMES_NONE) {
            json_fail_unknown(member, "type", member->key, types->list.items, types->list.count);
        }
        weights[behaviour->weight_count++] =
            (SimWeight){(SimTypeId)type, (float)json_number(member, -MAX_WEIGHT, MAX_WEIGHT, 0)};
    }
    if (behaviour->weight_count && behaviour->targeting != SIM_TARGETING_PRIORITY &&
        !table->opaque) {
        json_warn(table, "weights do nothing unless \"targeting\" is \"priority\"");
    }
}

static void read_targeting(Loader *loader, Json *object, SimBehaviour *behaviour)
{
    behaviour->targeting =
        (SimTargeting)json_choice(json_get(object, "targeting"), "targeting rule", TARGETING_NAMES,
                                  SIM_TARGETING_COUNT, SIM_TARGETING_NEAREST);
    read_weights(loader, json_get(object, "weights"), behaviour);
    behaviour->spread = (float)json_number(json_get(object, "spread"), 0, MAX_WEIGHT, 0);
    behaviour->avoids_overkill = json_bool(json_get(object, "avoid_overkill"), false);
    behaviour->keeps_target = json_bool(json_get(object, "keep_target"), false);
    behaviour->retaliates = json_bool(json_get(object, "retaliate"), true);
    behaviour->stance = (SimStance)json_choice(json_get(object, "stance"), "stance", STANCE_NAMES,
                                               SIM_STANCE_COUNT, SIM_STANCE_AGGRESSIVE);
    behaviour->leash = read_distance(object, "leash", DEFAULT_LEASH);
    behaviour->self_defence = read_distance(object, "self_defence", 0);
}

static void read_movement(const Loader *loader, Json *object, SimType *type)
{
    static const char *const rules[] = {"greedy", "shortest"};
    SimBehaviour *behaviour = &type->behaviour;
    Json *hop = json_get(object, "hop");
    if (hop && hop->kind != JSON_NULL) {
        behaviour->gait = json_choice(hop, "way of hopping", rules, COUNT_OF(rules), 0) == 0
                              ? SIM_GAIT_HOP_GREEDY
                              : SIM_GAIT_HOP_SHORTEST;
        if (type->radius > LARGEST_HOPPER) {
            json_fail(json_get(object, "radius"), "a hopper must fit one cell: %g at most",
                      LARGEST_HOPPER);
        }
        if (json_number(json_get(object, "footprint"), 0, SIM_MAX_FOOTPRINT, 0) > 0) {
            json_fail(object, "a building cannot hop");
        }
    }
    behaviour->follow_distance = read_distance(object, "follow_distance", 2);
    behaviour->turn_share = float_min(read_per_tick(loader, object, "turn_rate", 0), 1);
}

static void read_reactions(const Loader *loader, Json *object, SimBehaviour *behaviour)
{
    static const char *const sources[] = {"facing", "attacker"};
    behaviour->interruptible = json_bool(json_get(object, "interruptible"), false);
    behaviour->stagger = read_ticks(loader, object, "stagger", 0);
    behaviour->immunity = read_ticks(loader, object, "immunity", 0);
    behaviour->knockback = read_per_tick(loader, object, "knockback", 0);
    behaviour->knocked_from_attacker = json_choice(json_get(object, "knockback_from"), "direction",
                                                   sources, COUNT_OF(sources), 0) == 1;
    behaviour->corpse_time = read_ticks(loader, object, "corpse_time", 0.5);
}

static bool has_any_action(const SimBrain *brain, SimAction a, SimAction b)
{
    return sim_brain_has_action(brain, a) || sim_brain_has_action(brain, b);
}

static bool fights(const SimBrain *brain)
{
    return has_any_action(brain, SIM_ACTION_ATTACK, SIM_ACTION_STRIKE);
}

static bool tests_a_target(const SimBrain *brain)
{
    for (unsigned i = 0; i < brain->transition_count; i++) {
        for (unsigned t = 0; t < brain->transitions[i].condition.tests.count; t++) {
            SimMeasure measure = brain->transitions[i].condition.tests.items[t].measure;
            if (measure == SIM_MEASURE_TARGET_DISTANCE || measure == SIM_MEASURE_TARGET_HEALTH) {
                return true;
            }
        }
    }
    return brain->facts & (1u << SIM_FACT_TARGET | 1u << SIM_FACT_IN_RANGE);
}

/* A disarmed fighter picks no targets, but a unit that only runs from them still does. */
static bool needs_targets(const SimBehaviour *behaviour)
{
    const SimBrain *brain = &behaviour->brain;
    if (fights(brain)) {
        return behaviour->armed;
    }
    return tests_a_target(brain) || has_any_action(brain, SIM_ACTION_CHASE, SIM_ACTION_FLEE);
}

static uint32_t commands_obeyed(const SimBehaviour *behaviour, bool mobile)
{
    const SimBrain *brain = &behaviour->brain;
    bool obeys = has_any_action(brain, SIM_ACTION_OBEY, SIM_ACTION_PATROL) ||
                 has_any_action(brain, SIM_ACTION_CHASE, SIM_ACTION_ATTACK);
    uint32_t commands = 0;
    if (obeys && mobile) {
        commands |= 1u << NEEDS_MOVING;
    }
    if (fights(brain) && behaviour->armed) {
        commands |= 1u << NEEDS_ATTACKING;
    }
    if (obeys || commands) {
        commands |= 1u << NEEDS_OBEYING;
    }
    if (brain->facts & (1u << SIM_FACT_STICK | 1u << SIM_FACT_BUTTON)) {
        commands |= 1u << NEEDS_STEERING;
    }
    return commands;
}

static void read_brain(Loader *loader, const BrainTable *brains, Json *object, SimType *type)
{
    SimBehaviour *behaviour = &type->behaviour;
    Json *source = json_get(object, "brain");
    bool written_here = json_is(source, JSON_OBJECT) && !source->opaque;
    if (!json_is(source, JSON_OBJECT)) {
        source = brains->sources.items[json_lookup(source, "brain", &brains->names, 0)];
    }
    behaviour->brain = brain_compile(loader, source, object, behaviour, written_here);
    bool chosen = json_get(object, "brain") && !source->opaque;
    if (chosen && fights(&behaviour->brain) && !behaviour->armed && !json_get(object, "weapon")) {
        json_warn(object, "its brain attacks, but it has no weapon: give it a \"weapon\", or a "
                          "\"base\" that has one");
    }

    bool building = json_number(json_get(object, "footprint"), 0, SIM_MAX_FOOTPRINT, 0) > 0;
    behaviour->watches = needs_targets(behaviour);
    behaviour->commands = commands_obeyed(behaviour, type->speed > 0 && !building);
}

static void read_type(Loader *loader, const BrainTable *brains, Json *object, SimType *type)
{
    SimBehaviour *behaviour = &type->behaviour;
    Json *weapon = json_get(object, "weapon");
    SimTypeId id = (SimTypeId)(type - loader->defs->types);
    double fov = json_number(loader_type_key(loader, id, "fov"), 0, 360, 360);
    behaviour->cone = fov == 360 ? -1 : (float)cosine_of_degrees(fov / 2);
    read_weapons(loader, weapon, loader_type_key(loader, id, "weapons"), behaviour);
    read_senses(loader, object, behaviour);
    read_targeting(loader, object, behaviour);
    read_movement(loader, object, type);
    read_reactions(loader, object, behaviour);
    read_brain(loader, brains, object, type);

    const SimBrain *brain = &behaviour->brain;
    if (weapon && behaviour->armed && !weapon->opaque && !behaviour->weapon.while_moving &&
        !fights(brain) && !sim_brain_has_action(brain, SIM_ACTION_BREACH)) {
        json_warn(weapon, "its brain never uses this: it has no \"attack\" or \"strike\" action");
    }
}

/* Each is compiled once by itself, so that one that no type has yet is checked too. */
static void add_brains(Loader *loader, BrainTable *brains, Json *table)
{
    const SimBehaviour defaults = {.sight = (float)DEFAULT_SIGHT};
    table = json_limit(table, MAX_BRAINS, "brains");
    JSON_EACH_MEMBER (source, table) {
        uint32_t rule_count = loader->language.rules.count;
        brain_compile(loader, source, NULL, &defaults, true);
        loader->language.rules.count = rule_count;
        uint32_t index = names_add(&brains->names, source->key);
        if (index == brains->sources.count) {
            ARRAY_PUSH(&brains->sources, source);
        }
        brains->sources.items[index] = source;
    }
}

void behaviour_read(Loader *loader)
{
    BrainTable brains = {0};
    Json *built_in = json_need(loader->built_in, "brains");
    add_brains(loader, &brains, built_in);
    add_brains(loader, &brains, json_get(loader->root, "brains"));
    if (brains.sources.count == 0) {
        json_fail(built_in, "there must be a first brain, for types that name none");
    }
    for (uint32_t i = 0; i < loader->defs->type_count && brains.sources.count > 0 &&
                         !json_reader_failed(loader->reader);
         i++) {
        read_type(loader, &brains, loader->types[i], &loader->defs->types[i]);
    }
    names_free(&brains.names);
    free(brains.sources.items);
}
