/* How a body anywhere on the map gets onto the lattice. */
#pragma once

#include "nav/lattice.h"

enum {
    ANCHOR_MAX_TURNS = 64
};

typedef struct Anchor {
    Point point;
    /* On the way there from a crevice, which a round body fits though no point of the lattice does.
     */
    Vec2 turns[ANCHOR_MAX_TURNS];
    int turn_count;
} Anchor;

/*
 * A near point that the body can walk to. Where the body does not fit, one that it could reach the
 * place from. False in a closed cell, or if there is none.
 */
bool anchor_find(const Lattice *lattice, Vec2 place, float radius, Anchor *anchor);
