/* Builds the patches over a lattice, and keeps them in step with it. */
#pragma once

#include "gate_search.h"

/* `lattice` must outlive it. `search` is only scratch. */
PatchMap *patch_map_create(const Lattice *lattice, GateSearch *search);
void patch_map_destroy(PatchMap *map);

/* After these cells have changed, and the lattice with them. */
void patch_map_repair(PatchMap *map, GateSearch *search, const Point *cells, uint32_t count);
