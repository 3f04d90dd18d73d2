/* Runs each unit's state machine. */
#pragma once

#include "units.h"

typedef struct Brains {
    struct Mind *minds; /* by slot */
} Brains;

/* Sets up a unit that has just spawned. */
void brain_start(SimWorld *world, SimSlot slot);

/* Every unit that is due decides what to do. */
void brains_think(SimWorld *world);

/* Applies a checked SIM_COMMAND_STEER to one unit. */
SimRefusal brain_steer(SimWorld *world, SimSlot slot, Vec2 direction, bool attack);

/* Fills in state, target and facing. */
void brain_describe(const SimWorld *world, SimSlot slot, SimUnitView *view);
