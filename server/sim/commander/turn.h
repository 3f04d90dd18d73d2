/*
 * One turn of a commander that runs a whole game. commanders.c lists its steps. Only survey.c and
 * enemies.c look at units of other teams, and only at those that the team sees or remembers.
 */
#pragma once

#include "commander/commander.h"
#include "common/site.h"
#include "common/sort.h"
#include "rules/economy.h"

/* What a difficulty changes. None has more money or sight than a player. */
typedef struct Level {
    uint32_t most_trainers; /* of each type */
    float tech_share;       /* of what it spends on soldiers */
    float defence_share;
    float caution; /* it attacks when it is this many times as strong as the enemy seems */
    bool counters; /* it weighs armour, damage and reach in choosing soldiers */
    bool repairs, retreats, keeps_scouting;
} Level;

typedef enum Method {
    METHOD_NONE,
    METHOD_TRAIN,
    METHOD_CONSTRUCT,
    METHOD_PLACE, /* by the team's `builds`, with no worker */
    METHOD_MORPH
} Method;

/* How the team can get one more of a type, now or after getting other things. */
typedef struct Recipe {
    Method method;
    SimTypeId maker;
    SimAbilityId ability; /* for METHOD_MORPH */
    SimVarValues cost;
    SimRequirements requirements;
    uint32_t depth; /* one more than the most steps that it takes to get anything that it needs */
    bool is_ready;  /* it has the maker and meets the requirements */
} Recipe;

typedef struct TypeFacts {
    uint32_t finished, coming; /* the team's own */
    Recipe recipe;
    float price;    /* of one unit, in all resources together; at least 1 */
    float strength; /* see matchup.c */

    float seen;   /* among its enemies */
    bool in_view; /* it is in Turn.enemies */
    uint32_t no_site_until;

    /* For types of soldier that the team has or can get. */
    Vec2 launch; /* where one would start from */
    bool can_launch;
    float reach; /* the share of the enemy's base that it could attack from there */
    bool leads;  /* it reaches about as much as any that the team has */
    bool hurts_threat;
    float weight; /* its share of the army's price is to be in proportion to this */
} TypeFacts;

/* An enemy in sight, or a building as it was last seen. */
typedef struct Sighting {
    Vec2 at;
    SimTypeId type;
    bool is_objective; /* its death would count toward an ending */
} Sighting;

/* The strongest group of enemies that is near any of its buildings. */
typedef struct Threat {
    Vec2 at;
    float strength;
    bool is_there;
} Threat;

typedef struct VarFacts {
    int64_t budget; /* what the team has, less what it is saving for */
    float wanted;   /* by purchases that had to wait, and by those likely to come */
    bool is_earned;
    bool is_a_cost; /* of any type */

    /* For a resource. */
    bool has_depot;
    SimSlot gatherer;   /* any that can */
    uint32_t gatherers; /* that do */
    float quota;        /* that should */
    Spot source;
} VarFacts;

typedef ARRAY(uint64_t) KeyList;

typedef struct Turn {
    Commanders *commanders;
    Commander *state;
    Rules *rules;
    Core *core;
    const SimDefs *defs;
    const SimCommander *settings;
    const Level *level;
    SimTeamId team;
    uint32_t tick;
    uint64_t random;

    /* Buildings include sites. Trainers are finished, and have room in their queues. */
    SlotList buildings, trainers, workers, soldiers;
    ARRAY(Sighting) enemies;
    TypeFacts *types;
    VarFacts vars[SIM_MAX_VARS];

    Vec2 enemy_base; /* a guess, unless it knows */
    bool knows_enemy_base;
    float enemy_strength; /* of all the soldiers that it believes there are */
    Threat threat;
    Vec2 rally;
    bool all_in; /* its army can grow no more */

    SlotList group; /* scratch */
    KeyList keys;
} Turn;

#define EACH_TYPE(type, turn) for (SimTypeId type = 0; (type) < (turn)->defs->type_count; (type)++)
#define EACH_VAR(var, turn) \
    for (SimVarId var = 0; (var) < (turn)->defs->language.declared_vars; (var)++)

static inline SimTypeId type_of(const Turn *turn, SimSlot slot)
{
    return turn->core->units[slot].type;
}

static inline const SimEconomy *economy_of(const Turn *turn, SimTypeId type)
{
    return &turn->defs->types[type].economy;
}

static inline Vec2 place_of(const Turn *turn, SimSlot slot)
{
    return turn->rules->crowd->bodies[slot].position;
}

static inline const UnitOrder *order_of(const Turn *turn, SimSlot slot)
{
    return &turn->rules->orders->current[slot];
}

static inline bool is_idle(const Turn *turn, SimSlot slot)
{
    return order_of(turn, slot)->kind == ORDER_NONE || order_of(turn, slot)->kind == ORDER(HOLD);
}

static inline bool is_fighting(const Turn *turn, SimSlot slot)
{
    return unit_if_alive(turn->core, turn->rules->brains->targets[slot]) != 0;
}

static inline Role role_of(const Turn *turn, SimSlot slot)
{
    return turn->commanders->roles[slot];
}

static inline void set_role(Turn *turn, SimSlot slot, Role role)
{
    turn->commanders->roles[slot] = (uint8_t)role;
}

static inline float strength_of(const Turn *turn, SimSlot slot)
{
    return turn->types[type_of(turn, slot)].strength * sqrtf(unit_health(turn->rules->stats, slot));
}

static inline uint32_t type_total(const Turn *turn, SimTypeId type)
{
    return turn->types[type].finished + turn->types[type].coming;
}

static inline float seconds_since(const Turn *turn, uint32_t tick)
{
    return (float)(turn->tick - tick) / (float)turn->defs->tick_rate;
}

/* As the team last saw it. What it sees includes the sites that it has begun in this turn. */
static inline Cell known_cell(const Turn *turn, int x, int y)
{
    const Vision *vision = turn->rules->vision;
    return team_sees_cell(vision, turn->team, x, y)
               ? cells_at(&turn->rules->terrain->grid.map, x, y)
               : team_cell(vision, turn->team, x, y);
}

static inline bool type_is_worker(const SimType *type)
{
    return type->speed > 0 && (type->economy.gathers.count || type->economy.builds.count);
}

/* units.c */
/* Heroes are left to their autoplay, and what fights only when ordered is no soldier. */
bool type_is_soldier(const SimType *type);
/* A soldier, or an unarmed type that the settings list to go along with them. */
bool type_joins_army(const Turn *turn, SimTypeId type);
/* A building that does is a hall. */
bool type_trains_workers(const SimDefs *defs, const SimType *type);
SimSlot nearest_unit(const Turn *turn, const SlotList *units, Vec2 place);
SimRefusal give_command(Turn *turn, SimCommand command, const SimSlot *slots, uint32_t count);
void order_to_place(Turn *turn, SimCommandKind kind, Vec2 place, const SimSlot *slots,
                    uint32_t count);
void keys_sort(KeyList *keys);

/* matchup.c */
/* Zero if the one can never hurt the other. */
float matchup_damage(const Turn *turn, SimTypeId attacker, SimTypeId victim);
float matchup_strength(const Turn *turn, SimTypeId type);
float matchup_strength_against(const Turn *turn, SimTypeId type, SimTypeId enemy);
/* The farthest that it both sees and shoots. */
float matchup_range(const Turn *turn, SimTypeId type);

/* reach.c */
/* As nav_region and nav_nearest_reachable. */
uint32_t reach_region(const Turn *turn, SimTypeId type, Vec2 place);
Vec2 reach_nearest(const Turn *turn, SimTypeId type, Vec2 from, Vec2 goal);
bool reach_can_touch(const Turn *turn, SimTypeId type, Vec2 from, Vec2 centre, float radius);
bool reach_can_attack(const Turn *turn, SimTypeId type, Vec2 from, const Sighting *enemy);
/* The place that is so far along the route toward a goal. */
Vec2 reach_step(const Turn *turn, SimTypeId type, Vec2 from, Vec2 goal, float length);
bool reach_launch_place(const Turn *turn, SimTypeId type, Vec2 *place);

/* survey.c: the team's own units, its money, and its home. */
void survey_team(Turn *turn);

/* enemies.c */
void enemies_survey(Turn *turn);
float enemy_strength_near(const Turn *turn, Vec2 place, float radius);

/* memory.c: between Commanders.types and Turn.types. */
void memory_recall(Turn *turn);
void memory_store(const Turn *turn);

/* resources.c */
void resources_survey(Turn *turn);
/* The var that the worker is gathering, or SIM_NO_ROW. */
SimVarId resource_of(const Turn *turn, SimSlot worker);
/* The team's nearest, sites included, or zero. */
SimSlot resource_depot(const Turn *turn, SimVarId var, Vec2 near);

/* recipes.c */
void recipes_find(Turn *turn);
/* The type to get in order to meet it. False if there is none. */
bool recipe_for_requirement(const Turn *turn, SimRequirement requirement, SimTypeId *type);
/* The type that an ability turns its caster into. */
bool ability_morphs_into(const SimAbility *ability, SimTypeId *type);

/* sites.c: starts a building near a place. False if there is no room for it. */
bool site_start(Turn *turn, SimTypeId type, Vec2 near);
/* The nearest that is free to build or repair the type, or zero. */
SimSlot builder_for(const Turn *turn, SimTypeId type, Vec2 near);

/* purchase.c */
typedef enum Purchase {
    PURCHASE_MADE,    /* of it, or of something that it needs */
    PURCHASE_SAVING,  /* its price is kept from later purchases of this turn */
    PURCHASE_WAITING, /* for a maker, or for something on its way */
    PURCHASE_IMPOSSIBLE
} Purchase;

Purchase purchase(Turn *turn, SimTypeId type, Account account);
Purchase purchase_near(Turn *turn, SimTypeId type, Account account, Vec2 near);
/* Gets more of a supply var, unless there is room for this much with what is on its way. */
Purchase purchase_supply(Turn *turn, SimVarId var, int64_t room);
void purchase_save_for(Turn *turn, SimTypeId type);
bool purchase_is_affordable(const Turn *turn, SimTypeId type, int times);
SimSlot free_trainer(const Turn *turn, SimTypeId type);

/* mix.c: fills in the facts about types of soldier. */
void mix_choose(Turn *turn);
/* The type to counter an enemy that too few of its soldiers can hurt. False if there is no need. */
bool mix_find_answer(const Turn *turn, SimTypeId *type);
/* What it is worth against the enemies that have been seen, for its price. */
float mix_merit(const Turn *turn, SimTypeId type);

/* economy.c and production.c: purchases, the most urgent first. */
void economy_plan(Turn *turn);
void production_plan(Turn *turn);

/* workers.c */
void workers_run(Turn *turn);
/* Shares the workers that it means to have among the resources, by what is wanted of each. */
void workers_set_quotas(Turn *turn, float workers);

/* scouting.c */
void scouting_note_sight(Turn *turn);
/* A place that the unit can get to, near another and long unseen. */
bool scouting_pick_place(Turn *turn, SimSlot slot, Vec2 near, bool only_unseen, Vec2 *place);
void scouting_run(Turn *turn);

/* army.c and squads.c */
void army_run(Turn *turn);
void squads_run(Turn *turn);

/* simple.c: the whole turn of a commander that only trains and attacks. */
void simple_take_turn(Rules *rules, SimTeamId team);
