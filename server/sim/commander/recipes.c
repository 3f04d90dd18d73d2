/*
 * The tech tree, as seen from what the team has. A type gets a recipe only once its maker and its
 * requirements have theirs or are there already, so following recipes back always ends.
 */
#include "turn.h"

bool ability_morphs_into(const SimAbility *ability, SimTypeId *type)
{
    for (uint32_t i = 0; ability->aim == SIM_AIM_NONE && i < ability->steps.count; i++) {
        const SimStep *step = &ability->steps.items[i];
        if (step->command.kind == SIM_COMMAND_MORPH && step->operands &&
            step->operands->units.role == SIM_SELF) {
            *type = step->command.type;
            return true;
        }
    }
    return false;
}

static bool is_attainable(const Turn *turn, SimTypeId type)
{
    return type_total(turn, type) || turn->types[type].recipe.method;
}

static uint32_t steps_to(const Turn *turn, SimTypeId type)
{
    return type_total(turn, type) ? 0 : turn->types[type].recipe.depth;
}

bool recipe_for_requirement(const Turn *turn, SimRequirement requirement, SimTypeId *type)
{
    EACH_TYPE(candidate, turn)
    {
        const SimEconomy *economy = economy_of(turn, candidate);
        bool meets = candidate == requirement.type ||
                     (economy->is_research && economy->research == requirement.status);
        if (meets && is_attainable(turn, candidate)) {
            *type = candidate;
            return true;
        }
    }
    return false;
}

static bool can_ever_pay(const Turn *turn, SimVarValues cost)
{
    for (uint32_t i = 0; i < cost.count; i++) {
        const VarFacts *var = &turn->vars[cost.items[i].var];
        if (!var->is_earned && var->budget < cost.items[i].value) {
            return false;
        }
    }
    return true;
}

static bool is_researched(const Turn *turn, SimTypeId type)
{
    const SimEconomy *economy = economy_of(turn, type);
    if (!economy->is_research) {
        return false;
    }
    const TeamStatus *status = team_status_find(turn->rules->stats, turn->team, economy->research);
    return (status ? status->stacks : 0) + turn->types[type].coming >=
           turn->defs->language.statuses.items[economy->research].stacks;
}

/* Returns whether the type had no recipe before. One that is ready replaces one that is not. */
static bool offer(Turn *turn, SimTypeId type, Recipe recipe)
{
    TypeFacts *facts = &turn->types[type];
    if (facts->recipe.is_ready || facts->no_site_until > turn->tick ||
        !can_ever_pay(turn, recipe.cost) || is_researched(turn, type)) {
        return false;
    }
    recipe.is_ready = recipe.method == METHOD_PLACE || turn->types[recipe.maker].finished;
    recipe.depth = recipe.is_ready ? 1 : 1 + steps_to(turn, recipe.maker);
    for (uint32_t i = 0; i < recipe.requirements.count; i++) {
        SimRequirement requirement = recipe.requirements.items[i];
        SimTypeId needed;
        if (!requirement_is_met(turn->rules->stats, requirement, turn->team)) {
            recipe.is_ready = false;
            if (!recipe_for_requirement(turn, requirement, &needed)) {
                return false;
            }
            recipe.depth = u32_max(recipe.depth, 1 + steps_to(turn, needed));
        }
    }
    bool is_new = !facts->recipe.method;
    if (is_new || recipe.is_ready) {
        facts->recipe = recipe;
    }
    return is_new;
}

static bool offer_all(Turn *turn, SimTypeList types, Method method, SimTypeId maker)
{
    bool any = false;
    for (uint32_t i = 0; i < types.count; i++) {
        const SimEconomy *economy = economy_of(turn, types.items[i]);
        if (method != METHOD_PLACE || !economy->build_time) {
            any |= offer(turn, types.items[i],
                         (Recipe){method, maker, .cost = economy->cost,
                                  .requirements = economy->requirements});
        }
    }
    return any;
}

static bool offer_morphs(Turn *turn, SimTypeId maker)
{
    const SimType *row = &turn->defs->types[maker];
    bool any = false;
    for (uint32_t i = 0; row->economy.footprint && i < row->abilities.count; i++) {
        SimAbilityId id = (SimAbilityId)row->abilities.items[i];
        const SimAbility *ability = &turn->defs->language.abilities.items[id];
        SimTypeId type;
        if (ability_morphs_into(ability, &type)) {
            any |= offer(turn, type,
                         (Recipe){METHOD_MORPH, maker, id, ability->cost,
                                  .requirements = ability->requirements});
        }
    }
    return any;
}

void recipes_find(Turn *turn)
{
    for (bool grew = true; grew;) {
        grew = false;
        EACH_TYPE(maker, turn)
        {
            if (is_attainable(turn, maker)) {
                const SimEconomy *economy = economy_of(turn, maker);
                grew |= offer_all(turn, economy->trains, METHOD_TRAIN, maker);
                grew |= type_is_worker(&turn->defs->types[maker]) &&
                        offer_all(turn, economy->builds, METHOD_CONSTRUCT, maker);
                grew |= offer_morphs(turn, maker);
            }
        }
        grew |= offer_all(turn, turn->defs->teams[turn->team].rules.builds, METHOD_PLACE, 0);
    }
}
