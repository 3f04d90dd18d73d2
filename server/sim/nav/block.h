#pragma once

#include "nav/transit.h"

/* Sums up the sixteen chunks below a plot. `scratch` is only borrowed. */
Chunk *block_build(const Atlas *atlas, Plot plot, const PortalList *portals, Transit *scratch);
