/* Buying what keeps money coming and room free: depots, workers and supply. */
#include "turn.h"

/* A source that is further than this from the edge of any depot deserves one of its own. */
static const float LONG_HAUL = 11;
/* It keeps room for at least this many recruits from each of its trainers. */
static const float RECRUITS_AHEAD = 1.5f;
static const float SECONDS_TO_A_SITE = 2;
/* What earns by itself is worth buying if it pays for itself this soon. */
static const float PAYBACK_SECONDS = 150;
/* And it counts as this many workers. */
enum {
    WORKERS_AN_EARNER = 3
};

typedef bool TypeTest(const Turn *turn, SimTypeId type, SimVarId var);

static bool is_depot(const Turn *turn, SimTypeId type, SimVarId var)
{
    return sim_id_list_has(economy_of(turn, type)->depot, var) &&
           turn->types[type].recipe.method != METHOD_MORPH;
}

static bool is_gatherer(const Turn *turn, SimTypeId type, SimVarId var)
{
    return turn->types[type].can_launch && sim_gathering(economy_of(turn, type), var);
}

static bool is_provider(const Turn *turn, SimTypeId type, SimVarId var)
{
    return sim_value_of(economy_of(turn, type)->provides, var) > 0;
}

static bool is_earner(const Turn *turn, SimTypeId type, SimVarId var)
{
    float income = (float)sim_value_of(economy_of(turn, type)->income, var);
    return income * PAYBACK_SECONDS >= turn->types[type].price;
}

/* Preferring those that it can get at once. */
static bool cheapest(const Turn *turn, TypeTest *test, SimVarId var, SimTypeId *found)
{
    float least = INFINITY;
    EACH_TYPE(type, turn)
    {
        const TypeFacts *facts = &turn->types[type];
        float cost = facts->price * (facts->recipe.is_ready ? 1.0f : 10.0f);
        if (facts->recipe.method && cost < least && test(turn, type, var)) {
            least = cost;
            *found = type;
        }
    }
    return least < INFINITY;
}

static uint32_t count_of(const Turn *turn, TypeTest *test, SimVarId var)
{
    uint32_t count = 0;
    EACH_TYPE(type, turn)
    {
        count += type_total(turn, type) && test(turn, type, var) ? type_total(turn, type) : 0;
    }
    return count;
}

/* Without a gatherer and a depot nothing comes in at all. */
static void secure_resource(Turn *turn, SimVarId var)
{
    const VarFacts *facts = &turn->vars[var];
    SimTypeId type = 0;
    if (!facts->gatherer && !count_of(turn, is_gatherer, var) &&
        cheapest(turn, is_gatherer, var, &type) && facts->is_a_cost) {
        purchase(turn, type, ACCOUNT_ECONOMY);
    } else if (facts->source.exists && !facts->has_depot && cheapest(turn, is_depot, var, &type)) {
        bool in_sight = team_sees_cell(turn->rules->vision, turn->team, (int)facts->source.at.x,
                                       (int)facts->source.at.y);
        purchase_near(turn, type, ACCOUNT_ECONOMY, in_sight ? facts->source.at : turn->state->home);
    }
}

/* In ticks, from wanting more of a supply to having it. */
static float supply_delay(const Turn *turn, SimVarId var)
{
    SimTypeId type = 0;
    if (!cheapest(turn, is_provider, var, &type)) {
        return 0;
    }
    const SimEconomy *provider = economy_of(turn, type);
    return (float)(turn->settings->interval + ticks_in(turn->core, SECONDS_TO_A_SITE) +
                   (provider->footprint ? provider->build_time : provider->train_time));
}

/* For the recruits that its trainers could start before a new provider is ready. */
static void keep_room(Turn *turn, SimVarId var)
{
    float room = 0, delay = supply_delay(turn, var);
    EACH_TYPE(trainer, turn)
    {
        SimTypeList trains = economy_of(turn, trainer)->trains;
        float most = 0;
        for (uint32_t i = 0; turn->types[trainer].finished && i < trains.count; i++) {
            const SimEconomy *recruit = economy_of(turn, trains.items[i]);
            float uses =
                (float)sim_value_of(recruit->uses, var) * (float)u32_max(recruit->squad, 1);
            uint32_t each = u32_max(recruit->train_time, turn->settings->interval);
            uses *= float_max(RECRUITS_AHEAD, delay / (float)each);
            most = float_max(most, turn->types[trains.items[i]].recipe.is_ready ? uses : 0);
        }
        room += most * (float)turn->types[trainer].finished;
    }
    if (room > 0) {
        purchase_supply(turn, var, (int64_t)room + 1);
    }
}

/* For the resource that is furthest below its quota, of those that it knows a source of. */
static void hire_workers(Turn *turn)
{
    uint32_t workers = 0;
    EACH_TYPE(type, turn)
    {
        workers += economy_of(turn, type)->gathers.count ? type_total(turn, type) : 0;
    }
    workers_set_quotas(turn, (float)turn->settings->workers);
    for (; workers < turn->settings->workers; workers++) {
        float most = -INFINITY;
        SimTypeId best = 0, type = 0;
        EACH_VAR(var, turn)
        {
            float lack = turn->vars[var].quota - (float)turn->vars[var].gatherers;
            if (turn->vars[var].quota > 0 && lack > most &&
                cheapest(turn, is_gatherer, var, &type)) {
                most = lack;
                best = type;
            }
        }
        if (most == -INFINITY || !turn->types[best].recipe.is_ready ||
            purchase(turn, best, ACCOUNT_ECONOMY) != PURCHASE_MADE) {
            return;
        }
    }
}

/* A site has to be in sight, so it saves until its workers are at the source. */
static void shorten_haul(Turn *turn, SimVarId var)
{
    const VarFacts *facts = &turn->vars[var];
    SimSlot depot = facts->gatherers ? resource_depot(turn, var, facts->source.at) : 0;
    SimTypeId type = 0;
    if (!depot || !facts->source.exists || !cheapest(turn, is_depot, var, &type)) {
        return;
    }
    float haul = vec2_distance(place_of(turn, depot), facts->source.at) -
                 unit_type(turn->core, depot)->radius;
    if (haul <= LONG_HAUL || enemy_strength_near(turn, facts->source.at, LONG_HAUL) > 0) {
        return;
    }
    SimSlot worker = nearest_unit(turn, &turn->workers, facts->source.at);
    if (vec2_distance(place_of(turn, worker), facts->source.at) < LONG_HAUL / 2) {
        purchase_near(turn, type, ACCOUNT_ECONOMY, facts->source.at);
    } else {
        purchase_save_for(turn, type);
    }
}

static void add_earner(Turn *turn, SimVarId var)
{
    SimTypeId type = 0;
    if (cheapest(turn, is_earner, var, &type) && !turn->types[type].coming &&
        count_of(turn, is_earner, var) * WORKERS_AN_EARNER < turn->settings->workers) {
        purchase(turn, type, ACCOUNT_ECONOMY);
    }
}

/* So that workers are at a resource before it runs short: a few recruits of the army's mix. */
static void expect_spending(Turn *turn)
{
    static const float RECRUITS = 5;
    float total = 0;
    EACH_TYPE(type, turn)
    {
        total += turn->types[type].weight;
    }
    EACH_TYPE(type, turn)
    {
        const TypeFacts *facts = &turn->types[type];
        const SimEconomy *economy = economy_of(turn, type);
        bool routine = economy->provides.count || economy->gathers.count;
        float count = facts->weight > 0 ? RECRUITS * facts->weight / total : routine ? 0.5f : 0.1f;
        for (uint32_t i = 0; facts->recipe.method && i < facts->recipe.cost.count; i++) {
            SimVarValue part = facts->recipe.cost.items[i];
            turn->vars[part.var].wanted += count * (float)part.value;
        }
    }
}

void economy_plan(Turn *turn)
{
    expect_spending(turn);
    EACH_VAR(var, turn)
    {
        secure_resource(turn, var);
    }
    EACH_VAR(var, turn)
    {
        if (turn->defs->language.vars.items[var].is_supply) {
            keep_room(turn, var);
        }
    }
    hire_workers(turn);
    EACH_VAR(var, turn)
    {
        if (!turn->threat.strength) {
            shorten_haul(turn, var);
            add_earner(turn, var);
        }
    }
}
