/* The whole of a world. Each layer points to those below it that it uses. */
#pragma once

#include "commander/commander.h"
#include "common/bytes.h"
#include "sim/world.h"

struct SimWorld {
    const SimDefs *defs;
    Core core;
    Terrain terrain;
    Stats stats;
    Crowd crowd;
    Travel travel;
    Vision vision;
    Combat combat;
    Orders orders;
    Brains brains;
    Lifecycle lifecycle;
    Rules rules;
    Commanders commanders;

    SimPhaseHook *phase_ended;
    void *phase_context;
};

/* A world with the definitions' map and zeroed rows for the slots below `end`, not yet rebuilt. */
SimWorld *world_allocate(const SimDefs *defs, SimSlot end);

/* As sim_world_load. If the state is that of `old`, `defs` may be an edit of its definitions. */
SimWorld *world_load(const SimDefs *defs, ByteReader state, const SimWorld *old, Error *err);

/* Fits tables that were copied from `old`, and renumbered, to new definitions. */
bool world_carry_over(SimWorld *world, const SimWorld *old, Error *err);

/* Checks what a field's meaning cannot, since a save may hold anything, and derives the rest. */
bool world_check_and_rebuild(SimWorld *world, Error *err);
