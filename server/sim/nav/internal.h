#pragma once

#include "nav/atlas.h"
#include "nav/nav.h"

/* For a radius that has been prepared. */
const Atlas *nav_atlas(const Nav *nav, float radius);
