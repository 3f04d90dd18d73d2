#pragma once

#include "inputs/inputs.h"
#include "sim/defs.h"

/* Fills `defs`. Mistakes and warnings are left in the reader. */
void scenario_read(ScenarioInputs *inputs, JsonReader *reader, SimDefs *defs, Arena *arena);
