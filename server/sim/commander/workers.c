/* What each worker does: finishing sites, repairing, looking for sources, or gathering. */
#include "turn.h"

/* It moves a worker to another resource only if that mends the quotas by more than this. */
static const float WORTH_MOVING = 1.6f;
static const float WORTH_REPAIRING = 0.75f; /* of its health */
static const float DANGER_RADIUS = 9;
/* One that cannot get to the others' source, such as a boat, looks this far for another. */
static const float OWN_SOURCE_RADIUS = 24;
/* It looks for the next mine when this share of one is left. */
static const float RUNNING_OUT = 0.6f;

/* What one worker brings in a tick. */
static float gathering_rate(const Turn *turn, SimVarId var)
{
    const VarFacts *facts = &turn->vars[var];
    const SimType *type = unit_type(turn->core, facts->gatherer);
    const SimGathering *gathering = sim_gathering(&type->economy, var);
    SimSlot depot = resource_depot(turn, var, facts->source.at);
    float haul = depot ? vec2_distance(place_of(turn, depot), facts->source.at) : 1;
    return (float)gathering->carry / ((float)gathering->time + 1.5f * haul / type->speed);
}

void workers_set_quotas(Turn *turn, float workers)
{
    float total = 0;
    EACH_VAR(var, turn)
    {
        VarFacts *facts = &turn->vars[var];
        facts->quota = 0;
        if (facts->source.exists && facts->has_depot) {
            int32_t stock = var_value(turn->rules->stats, var, (Holder){.team = turn->team});
            float wanted = facts->wanted + 1, plenty = float_max((float)stock, 0) / wanted;
            facts->quota = wanted / (1 + 2 * plenty * plenty) / gathering_rate(turn, var);
            total += facts->quota;
        }
    }
    EACH_VAR(var, turn)
    {
        turn->vars[var].quota *= total > 0 ? workers / total : 0;
    }
}

static bool is_being_repaired(const Turn *turn, SimSlot building)
{
    for (uint32_t i = 0; i < turn->workers.count; i++) {
        const UnitOrder *order = order_of(turn, turn->workers.items[i]);
        if (order->kind == ORDER(REPAIR) && order->target == turn->core->units[building].ref) {
            return true;
        }
    }
    return false;
}

/* A site that its builder cannot get to is given up, for the refund. */
static void tend_building(Turn *turn, SimSlot building)
{
    bool is_site = unit_is_site(turn->rules->stats, building);
    Vec2 at = place_of(turn, building);
    bool needs_work =
        is_site || (turn->level->repairs && turn->workers.count > turn->settings->workers / 2 &&
                    unit_health(turn->rules->stats, building) < WORTH_REPAIRING);
    if (!needs_work || is_being_repaired(turn, building) ||
        enemy_strength_near(turn, at, DANGER_RADIUS) > 0) {
        return;
    }
    SimSlot worker = builder_for(turn, type_of(turn, building), at);
    if (worker && reach_can_touch(turn, type_of(turn, worker), place_of(turn, worker), at,
                                  unit_type(turn->core, building)->radius)) {
        SimCommand repair = sim_command(SIM_COMMAND_REPAIR);
        repair.target = unit_id(turn->core, turn->core->units[building].ref);
        give_command(turn, repair, &worker, 1);
    } else if (worker && is_site) {
        give_command(turn, sim_command(SIM_COMMAND_CANCEL), &building, 1);
    }
}

/* Its mine is running out, if it can see that, or it knows of no source. */
static bool needs_source(const Turn *turn, SimVarId var)
{
    const VarFacts *facts = &turn->vars[var];
    SimSlot mine = facts->source.slot;
    if (!facts->gatherer || !facts->source.exists) {
        return facts->gatherer && facts->is_a_cost;
    }
    return mine && team_sees_unit(turn->rules->vision, turn->team, mine) &&
           (float)unit_stock(turn->rules->stats, mine, var) <
               RUNNING_OUT * (float)sim_value_of(unit_type(turn->core, mine)->economy.yields, var);
}

/* One worker explores. While it has sources left, it keeps to its own side of the map. */
static void prospect(Turn *turn)
{
    SimSlot scout = 0;
    bool is_urgent = false;
    EACH_VAR(var, turn)
    {
        if (needs_source(turn, var) && !is_urgent) {
            scout = turn->vars[var].gatherer;
            is_urgent = !turn->vars[var].source.exists;
        }
    }
    bool is_needed = scout != 0;
    for (uint32_t i = 0; i < turn->workers.count; i++) {
        scout =
            role_of(turn, turn->workers.items[i]) == ROLE_SCOUT ? turn->workers.items[i] : scout;
    }
    bool exploring = role_of(turn, scout) == ROLE_SCOUT;
    if (!scout || order_of(turn, scout)->kind == ORDER(REPAIR) ||
        (exploring && is_needed && order_of(turn, scout)->kind == ORDER(MOVE))) {
        return;
    }
    Vec2 place, home = turn->state->home;
    if (is_needed && scouting_pick_place(turn, scout, home, true, &place) &&
        (is_urgent || vec2_distance(place, home) < vec2_distance(place, turn->enemy_base))) {
        set_role(turn, scout, ROLE_SCOUT);
        order_to_place(turn, SIM_COMMAND_MOVE, place, &scout, 1);
    } else if (exploring) {
        set_role(turn, scout, ROLE_HOME);
        give_command(turn, sim_command(SIM_COMMAND_STOP), &scout, 1);
    }
}

static float lack_of(const Turn *turn, SimVarId var)
{
    return turn->vars[var].quota - (float)turn->vars[var].gatherers;
}

/* Of those that it gathers, the one that is furthest below its quota; or SIM_NO_ROW. */
static SimVarId neediest_for(const Turn *turn, SimSlot worker)
{
    const SimEconomy *economy = economy_of(turn, type_of(turn, worker));
    SimVarId best = SIM_NO_ROW;
    for (uint32_t i = 0; i < economy->gathers.count; i++) {
        SimVarId var = economy->gathers.items[i].var;
        if (turn->vars[var].source.exists &&
            (best == SIM_NO_ROW || lack_of(turn, var) > lack_of(turn, best))) {
            best = var;
        }
    }
    return best;
}

static void send_to_gather(Turn *turn, SimSlot worker, SimVarId var)
{
    VarFacts *facts = &turn->vars[var];
    Spot source = facts->source;
    if (!worker_can_reach(turn->rules, worker, source)) {
        source =
            source_nearest(turn->rules, worker, var, place_of(turn, worker), OWN_SOURCE_RADIUS);
    }
    SimCommand gather = sim_command(SIM_COMMAND_GATHER);
    gather.point = source.at;
    gather.target = unit_id(turn->core, source.ref);
    facts->gatherers += source.exists && give_command(turn, gather, &worker, 1) == SIM_ACCEPTED;
}

/* One at each turn, and one that has delivered its load. */
static void rebalance(Turn *turn)
{
    for (uint32_t i = 0; i < turn->workers.count; i++) {
        SimSlot worker = turn->workers.items[i];
        SimVarId now = resource_of(turn, worker), better = neediest_for(turn, worker);
        if (now != SIM_NO_ROW && better != SIM_NO_ROW &&
            lack_of(turn, better) - lack_of(turn, now) > 2 * WORTH_MOVING &&
            unit_load(turn->rules->stats, worker, now) == 0) {
            send_to_gather(turn, worker, better);
            return;
        }
    }
}

void workers_run(Turn *turn)
{
    for (uint32_t i = 0; i < turn->buildings.count; i++) {
        tend_building(turn, turn->buildings.items[i]);
    }
    prospect(turn);
    uint32_t at_work = 0;
    for (uint32_t i = 0; i < turn->workers.count; i++) {
        SimSlot worker = turn->workers.items[i];
        at_work += is_idle(turn, worker) || resource_of(turn, worker) != SIM_NO_ROW;
    }
    workers_set_quotas(turn, (float)at_work);
    for (uint32_t i = 0; i < turn->workers.count; i++) {
        SimSlot worker = turn->workers.items[i];
        SimVarId var = is_idle(turn, worker) ? neediest_for(turn, worker) : SIM_NO_ROW;
        if (var != SIM_NO_ROW) {
            send_to_gather(turn, worker, var);
        }
    }
    rebalance(turn);
}
