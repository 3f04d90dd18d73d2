#pragma once

#include "inputs/inputs.h"
#include "sim/defs.h"

/* Fills `defs`. Mistakes and warnings are left in the reader. Returns the document, if any. */
Json *scenario_read(ScenarioInputs *inputs, JsonReader *reader, SimDefs *defs, Arena *arena);
