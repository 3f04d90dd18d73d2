#pragma once

#include "hierarchy.h"

/* Replaces the list with the portals that a chunk should have, given the level below it. */
void border_find_portals(const Hierarchy *hierarchy, ChunkId id, PortalList *portals);
