#pragma once

#include "hierarchy.h"

/* The point of an area that is nearest to a place, which may be off the map. */
Point nearest_point_in(const Hierarchy *hierarchy, Area area, Vec2 place);
