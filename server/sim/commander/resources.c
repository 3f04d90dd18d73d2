/* What the team's workers can gather, from where, and who does. */
#include "turn.h"

/* Looking for a tree costs by the cell, so it is done only this far from home and from workers. */
static const float TREE_RADIUS = 80;

SimVarId resource_of(const Turn *turn, SimSlot worker)
{
    const Job *job = unit_job(turn->rules->orders, worker);
    bool gathers = job && order_of(turn, worker)->kind == ORDER(GATHER) &&
                   job->var < turn->defs->language.declared_vars;
    return gathers ? job->var : SIM_NO_ROW;
}

SimSlot resource_depot(const Turn *turn, SimVarId var, Vec2 near)
{
    SimSlot nearest = 0;
    float least = INFINITY;
    for (uint32_t i = 0; i < turn->buildings.count; i++) {
        SimSlot slot = turn->buildings.items[i];
        float distance = vec2_distance(place_of(turn, slot), near);
        if (distance < least && sim_id_list_has(unit_type(turn->core, slot)->economy.depot, var)) {
            least = distance;
            nearest = slot;
        }
    }
    return nearest;
}

static float search_radius(const Turn *turn, SimVarId var)
{
    const SimRules *scenario = &turn->defs->rules;
    for (uint32_t i = 0; i < scenario->obstacle_count; i++) {
        if (sim_value_of(scenario->obstacles[i].yields, var)) {
            return TREE_RADIUS;
        }
    }
    return (float)(turn->defs->map.width + turn->defs->map.height);
}

/* The known source that is nearest to any depot for it. */
static Spot find_source(Turn *turn, SimVarId var)
{
    SimSlot worker = turn->vars[var].gatherer;
    float radius = search_radius(turn, var);
    Spot best = {0};
    for (uint32_t i = 0; i < turn->buildings.count; i++) {
        SimSlot depot = turn->buildings.items[i];
        if (sim_id_list_has(unit_type(turn->core, depot)->economy.depot, var)) {
            Spot source = source_nearest(turn->rules, worker, var, place_of(turn, depot), radius);
            float distance = vec2_distance(source.at, place_of(turn, depot));
            if (source.exists && (!best.exists || distance < radius)) {
                best = source;
                radius = distance;
            }
        }
    }
    return best.exists ? best
                       : source_nearest(turn->rules, worker, var, place_of(turn, worker), radius);
}

/* One that is at work stands for them all, as an idle one may be shut in somewhere. */
static void note_worker(Turn *turn, SimSlot worker)
{
    const SimEconomy *economy = economy_of(turn, type_of(turn, worker));
    SimVarId its_own = resource_of(turn, worker);
    for (uint32_t i = 0; i < economy->gathers.count; i++) {
        SimVarId var = economy->gathers.items[i].var;
        VarFacts *facts = &turn->vars[var];
        if (!facts->gatherer || (var == its_own && !facts->gatherers) ||
            (role_of(turn, worker) == ROLE_SCOUT && !facts->gatherers)) {
            facts->gatherer = worker;
        }
        facts->gatherers += var == its_own;
    }
}

static bool has_depot(const Turn *turn, SimVarId var)
{
    EACH_TYPE(type, turn)
    {
        if (type_total(turn, type) && sim_id_list_has(economy_of(turn, type)->depot, var)) {
            return true;
        }
    }
    return false;
}

void resources_survey(Turn *turn)
{
    for (uint32_t i = 0; i < turn->workers.count; i++) {
        note_worker(turn, turn->workers.items[i]);
    }
    EACH_VAR(var, turn)
    {
        VarFacts *facts = &turn->vars[var];
        if (facts->gatherer) {
            facts->source = find_source(turn, var);
            facts->has_depot = has_depot(turn, var);
            facts->is_earned |= facts->source.exists && facts->has_depot;
        }
    }
}
