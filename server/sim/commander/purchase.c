/*
 * Getting one more of a type, or else the first thing that stands in the way of that. What cannot
 * be paid for yet is saved for, so the order of a turn's purchases is their priority.
 */
#include "turn.h"

enum {
    MOST_STEPS_BACK = 32 /* a provider of supply may itself use supply, and so on in a circle */
};

static const float SECONDS_WITHOUT_SITE = 8;

static bool can_pay(const Turn *turn, SimVarValues cost, int times)
{
    for (uint32_t i = 0; i < cost.count; i++) {
        int64_t amount = (int64_t)cost.items[i].value * times;
        if (amount > 0 && turn->vars[cost.items[i].var].budget < amount) {
            return false;
        }
    }
    return true;
}

bool purchase_is_affordable(const Turn *turn, SimTypeId type, int times)
{
    return can_pay(turn, turn->types[type].recipe.cost, times);
}

/* Returns its price. */
static float set_aside(Turn *turn, SimVarValues cost, bool is_paid)
{
    float price = 0;
    for (uint32_t i = 0; i < cost.count; i++) {
        VarFacts *var = &turn->vars[cost.items[i].var];
        var->budget -= cost.items[i].value;
        var->wanted += is_paid ? 0 : (float)cost.items[i].value;
        price += (float)cost.items[i].value;
    }
    return float_max(price, 1);
}

void purchase_save_for(Turn *turn, SimTypeId type)
{
    set_aside(turn, turn->types[type].recipe.cost, false);
}

SimSlot free_trainer(const Turn *turn, SimTypeId type)
{
    for (uint32_t i = 0; i < turn->trainers.count; i++) {
        SimSlot slot = turn->trainers.items[i];
        if (sim_type_list_has(economy_of(turn, type_of(turn, slot))->trains, type)) {
            return slot;
        }
    }
    return 0;
}

static SimSlot free_caster(const Turn *turn, const Recipe *recipe)
{
    for (uint32_t i = 0; i < turn->buildings.count; i++) {
        SimSlot slot = turn->buildings.items[i];
        if (type_of(turn, slot) == recipe->maker && !unit_is_site(turn->rules->stats, slot) &&
            turn->rules->brains->casts[slot].stage == CAST_NONE) {
            return slot;
        }
    }
    return 0;
}

static bool has_free_maker(const Turn *turn, SimTypeId type)
{
    const Recipe *recipe = &turn->types[type].recipe;
    switch (recipe->method) {
    case METHOD_TRAIN:
        return free_trainer(turn, type);
    case METHOD_CONSTRUCT:
        return builder_for(turn, type, turn->state->home);
    case METHOD_MORPH:
        return free_caster(turn, recipe);
    default:
        return true;
    }
}

static bool train(Turn *turn, SimTypeId type)
{
    SimSlot trainer = free_trainer(turn, type);
    SimCommand command = sim_command(SIM_COMMAND_TRAIN);
    command.type = type;
    if (give_command(turn, command, &trainer, 1) != SIM_ACCEPTED) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < turn->trainers.count; i++) {
        turn->trainers.items[kept] = turn->trainers.items[i];
        kept += turn->trainers.items[i] != trainer;
    }
    turn->trainers.count = kept;
    return true;
}

static bool morph(Turn *turn, const Recipe *recipe)
{
    SimSlot caster = free_caster(turn, recipe);
    SimCommand command = sim_command(SIM_COMMAND_CAST);
    command.index = recipe->ability;
    return give_command(turn, command, &caster, 1) == SIM_ACCEPTED;
}

/* When home is full, it tries round one of its other buildings. */
static bool build(Turn *turn, SimTypeId type, Vec2 near)
{
    if (site_start(turn, type, near)) {
        return true;
    }
    const SlotList *others = &turn->buildings;
    if (vec2_equal(near, turn->state->home) && others->count &&
        site_start(turn, type, place_of(turn, others->items[turn->random % others->count]))) {
        return true;
    }
    turn->types[type].no_site_until = turn->tick + ticks_in(turn->core, SECONDS_WITHOUT_SITE);
    return false;
}

static Purchase pay_and_make(Turn *turn, SimTypeId type, Account account, Vec2 near)
{
    Recipe *recipe = &turn->types[type].recipe;
    if (!has_free_maker(turn, type)) {
        return PURCHASE_WAITING;
    }
    if (!can_pay(turn, recipe->cost, 1)) {
        purchase_save_for(turn, type);
        return PURCHASE_SAVING;
    }
    bool made = recipe->method == METHOD_TRAIN   ? train(turn, type)
                : recipe->method == METHOD_MORPH ? morph(turn, recipe)
                                                 : build(turn, type, near);
    if (!made) {
        *recipe = (Recipe){0};
        return PURCHASE_IMPOSSIBLE;
    }
    turn->state->spent[account] += set_aside(turn, recipe->cost, true);
    turn->types[type].coming += u32_max(economy_of(turn, type)->squad, 1);
    return PURCHASE_MADE;
}

/* The cheapest for what it provides, preferring those that it can get at once. */
static bool choose_provider(const Turn *turn, SimVarId var, SimTypeId *provider)
{
    float least = INFINITY;
    EACH_TYPE(type, turn)
    {
        const TypeFacts *facts = &turn->types[type];
        const SimEconomy *economy = economy_of(turn, type);
        int32_t gain = sim_value_of(economy->provides, var) - sim_value_of(economy->uses, var);
        if (facts->recipe.method && facts->recipe.method != METHOD_MORPH && gain > 0) {
            float cost = facts->price / (float)gain * (facts->recipe.is_ready ? 1.0f : 10.0f);
            *provider = cost < least ? type : *provider;
            least = float_min(cost, least);
        }
    }
    return least < INFINITY;
}

/* What to do about a lack of supply: PURCHASE_MADE means that a provider is to be bought. */
static Purchase plan_supply(const Turn *turn, SimVarId var, int64_t room, SimTypeId *provider)
{
    Supply supply = team_supply(turn->rules->stats, turn->team, var);
    int64_t most = turn->defs->language.vars.items[var].max, soon = supply.provided;
    EACH_TYPE(type, turn)
    {
        soon +=
            (int64_t)turn->types[type].coming * sim_value_of(economy_of(turn, type)->provides, var);
    }
    if ((soon < most ? soon : most) - supply.used >= room) {
        return PURCHASE_WAITING;
    }
    return soon < most && choose_provider(turn, var, provider) ? PURCHASE_MADE
                                                               : PURCHASE_IMPOSSIBLE;
}

static const SimVarValue *supply_lacking(const Turn *turn, SimTypeId type)
{
    const SimEconomy *economy = economy_of(turn, type);
    for (uint32_t i = 0; i < economy->uses.count; i++) {
        const SimVarValue *use = &economy->uses.items[i];
        if (var_value(turn->rules->stats, use->var, (Holder){.team = turn->team}) <
            (int64_t)use->value * u32_max(economy->squad, 1)) {
            return use;
        }
    }
    return NULL;
}

/* The first thing that a recipe needs and that is not on its way. False if all are. */
static bool find_prerequisite(const Turn *turn, const Recipe *recipe, SimTypeId *needed)
{
    *needed = recipe->maker;
    if (recipe->method != METHOD_PLACE && !type_total(turn, recipe->maker)) {
        return true;
    }
    for (uint32_t i = 0; i < recipe->requirements.count; i++) {
        SimRequirement requirement = recipe->requirements.items[i];
        if (!requirement_is_met(turn->rules->stats, requirement, turn->team) &&
            recipe_for_requirement(turn, requirement, needed) && !type_total(turn, *needed)) {
            return true;
        }
    }
    return false;
}

Purchase purchase_near(Turn *turn, SimTypeId type, Account account, Vec2 near)
{
    for (int step = 0; step < MOST_STEPS_BACK && turn->types[type].recipe.method; step++) {
        const Recipe *recipe = &turn->types[type].recipe;
        const SimVarValue *lack = supply_lacking(turn, type);
        if (!recipe->is_ready) {
            if (!find_prerequisite(turn, recipe, &type)) {
                return PURCHASE_WAITING;
            }
        } else if (lack) {
            int64_t room = (int64_t)lack->value * u32_max(economy_of(turn, type)->squad, 1);
            Purchase plan = plan_supply(turn, lack->var, room, &type);
            if (plan != PURCHASE_MADE) {
                return plan;
            }
            account = ACCOUNT_ECONOMY;
        } else {
            return pay_and_make(turn, type, account, near);
        }
        near = turn->state->home;
    }
    return PURCHASE_IMPOSSIBLE;
}

Purchase purchase(Turn *turn, SimTypeId type, Account account)
{
    return purchase_near(turn, type, account, turn->state->home);
}

Purchase purchase_supply(Turn *turn, SimVarId var, int64_t room)
{
    SimTypeId provider = 0;
    Purchase plan = plan_supply(turn, var, room, &provider);
    return plan == PURCHASE_MADE ? purchase(turn, provider, ACCOUNT_ECONOMY) : plan;
}
