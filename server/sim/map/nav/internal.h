#pragma once

#include "hierarchy.h"
#include "nav/nav.h"
#include "patch.h"

/* For a radius that has been prepared. */
const Hierarchy *nav_hierarchy(const Nav *nav, float radius);

/* Likewise. NULL if the speed is the same wherever such a body can go. */
const PatchMap *nav_patches(const Nav *nav, float radius);
