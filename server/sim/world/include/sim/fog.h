/* What each team knows. Allies share it, and without fog every team knows everything. */
#pragma once

#include "sim/world.h"

bool sim_team_sees_cell(const SimWorld *world, SimTeamId team, int x, int y);
bool sim_team_sees_unit(const SimWorld *world, SimTeamId team, SimSlot slot);

/* The grid as the team last saw it. */
const CellMap *sim_team_cells(const SimWorld *world, SimTeamId team);

/* Indices into sim_team_cells that changed in the latest tick. */
const uint32_t *sim_team_cell_changes(const SimWorld *world, SimTeamId team, size_t *count);
