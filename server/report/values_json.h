/* Vars and statuses as members of a JSON object. Each member begins with a comma. */
#pragma once

#include "common/bytes.h"
#include "sim/effects.h"

void put_unit_values(ByteWriter *out, const SimWorld *world, SimSlot slot);
/* Those of a team, with its seats', or of the match for SIM_NO_TEAM. */
void put_shared_values(ByteWriter *out, const SimWorld *world, SimTeamId team);

/* The declared ones of that scope that are present. `vars` has room for SIM_MAX_VARS. */
size_t shared_vars(const SimWorld *world, SimTeamId team, SimSeat seat, SimVarValue *vars);
