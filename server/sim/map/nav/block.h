#pragma once

#include "transit.h"

/* Sums up the sixteen chunks below a chunk. `scratch` is only borrowed. */
Chunk *block_build(const Hierarchy *hierarchy, ChunkId id, const PortalList *portals,
                   Transit *scratch);
