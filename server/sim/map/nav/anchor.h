/* How a body anywhere on the map gets onto the lattice. */
#pragma once

#include "hierarchy.h"

enum {
    ANCHOR_MAX_TURNS = 64
};

typedef struct Anchor {
    Point point;
    Area area; /* all that can be reached from it */
    /* On the way there from a crevice: a slanting gap that admits a round body, but no route. */
    Vec2 turns[ANCHOR_MAX_TURNS];
    int turn_count;
    int spots_tried; /* in finding that way */
} Anchor;

/*
 * A near point that the body can walk to. Where the body does not fit, one that it could reach the
 * place from. False in a closed cell, or if there is none.
 */
bool anchor_find(const Hierarchy *hierarchy, Vec2 place, float radius, Anchor *anchor);

/* Whether an area is only a few points, as a wide part of a crevice may hold. */
bool anchor_is_islet(const Hierarchy *hierarchy, Area area);
