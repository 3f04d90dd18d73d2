/* What the outside may know of units' brains. */
#pragma once

#include "sim/defs.h"

/* States count from zero for each type, and include the shared "dead" and "stagger". */
uint32_t sim_state_count(const SimType *type);
const char *sim_state_name(const SimType *type, uint32_t state);
