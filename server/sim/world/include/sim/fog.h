/* What each team knows. Allies share it, and without fog every team knows everything. */
#pragma once

#include "sim/world.h"

bool sim_team_sees_cell(const SimWorld *world, SimTeamId team, int x, int y);
bool sim_team_sees_unit(const SimWorld *world, SimTeamId team, SimSlot slot);

/* Copies a run of one row of the map, from (x, y) on, as the team last saw it. */
void sim_team_cells(const SimWorld *world, SimTeamId team, int x, int y, int count, Cell *cells);

/* Indices of the cells that changed for the team in the latest tick. */
const uint32_t *sim_team_cell_changes(const SimWorld *world, SimTeamId team, size_t *count);

/* An enemy building that is out of sight, as it was last seen. It may have fallen since. */
typedef struct SimRememberedBuilding {
    SimUnitId id;
    Vec2 position;
    int32_t hp;
    SimTypeId type;
    SimTeamId team;
} SimRememberedBuilding;

/* Returns how many the team has, and writes what fits. They keep their order from call to call. */
size_t sim_team_remembered(const SimWorld *world, SimTeamId team, SimRememberedBuilding *buildings,
                           size_t capacity);
