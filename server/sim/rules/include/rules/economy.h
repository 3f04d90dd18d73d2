/* Questions about the economy, for the rules and for those who play by them. */
#pragma once

#include "rules/rules.h"

/* Why one cannot be built, or a squad trained: requirements, research, price and then supply. */
Lack type_lack(const Rules *rules, SimTypeId type, Holder payer);

static inline SimVarValues obstacle_yields(const SimDefs *defs, Cell cell)
{
    return cell_kind(cell) == CELL_OBSTACLE && cell_obstacle_type(cell) < defs->rules.obstacle_count
               ? defs->rules.obstacles[cell_obstacle_type(cell)].yields
               : (SimVarValues){0};
}

/* What is left to gather from the cell. */
int32_t obstacle_stock(const Rules *rules, Vec2 at, SimVarId var);

/* Something to work at: a unit, a cell, or a building that is gone but still remembered. */
typedef struct Spot {
    SimSlot slot;
    UnitRef ref; /* zero for a cell */
    Vec2 at;
    SimTypeId type; /* unless it is a cell */
    bool exists;
} Spot;

/* These go by what the team knows. Navigation must be settled. */
Spot spot_of_unit(const Rules *rules, SimSlot slot);
/* The unit, alive or remembered; or without a ref, the obstacle at the point. */
Spot spot_find(const Rules *rules, SimTeamId viewer, UnitRef ref, Vec2 point);
/* Its target, or else whatever covers the cell at its point. */
Spot spot_of_command(Rules *rules, const SimCommand *command);
/* What it yields when new. */
SimVarValues spot_yields(const Rules *rules, SimTeamId viewer, Spot spot);
/* What it truly has left. */
int32_t spot_stock(const Rules *rules, Spot spot, SimVarId var);
/* A var that the worker can take from it, `wanted` if possible; or SIM_NO_ROW. */
SimVarId spot_offer(const Rules *rules, Spot spot, SimSlot worker, SimVarId wanted);
/* Gives a near place beside it that the worker can walk to, if there is one. */
bool spot_find_place(Rules *rules, SimSlot worker, Spot spot, Vec2 *place);
bool worker_can_reach(Rules *rules, SimSlot worker, Spot spot);
/* With SIM_NO_ROW, of any var that the worker gathers. */
Spot source_nearest(Rules *rules, SimSlot worker, SimVarId var, Vec2 near, float radius);
bool depot_takes(const Rules *rules, SimSlot depot, SimSlot worker, SimVarId var);
/* By the length of the walk. Zero if it can reach none. */
SimSlot depot_nearest(Rules *rules, SimSlot worker, SimVarId var);
