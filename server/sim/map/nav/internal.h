#pragma once

#include "hierarchy.h"
#include "nav/nav.h"

/* For a radius that has been prepared. */
const Hierarchy *nav_hierarchy(const Nav *nav, float radius);
