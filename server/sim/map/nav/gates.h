/* Where gates stand. Each choice is made alike from both sides of a border, so they pair up. */
#pragma once

#include "patch.h"

/* Those of a large patch depend on the small patches in and round it. */
GateSet gates_choose(const PatchMap *map, ChunkId id);

/* Whether they stand as they do amid open ground of one speed. */
bool gates_are_plain(const GateSet *set, int level);
