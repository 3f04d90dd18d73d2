#pragma once

#include "nav/atlas.h"

/* Replaces the list with the portals that a chunk should have, given the level below it. */
void border_find_portals(const Atlas *atlas, Plot plot, PortalList *portals);
