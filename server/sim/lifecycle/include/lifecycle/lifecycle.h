/* Units that come and go, and cells that change: what every layer below has to be told of. */
#pragma once

#include "ai/brains.h"

typedef struct Lifecycle {
    const SimDefs *defs;
    Core *core;
    Terrain *terrain;
    Stats *stats;
    Crowd *crowd;
    Travel *travel;
    Brains *brains;
} Lifecycle;

/*
 * Makes a unit at the nearest place to spawn->at where its body fits, and raises its event. Zero at
 * the unit limit, or if it fits nowhere. Moves the per-unit tables, so drop pointers into them.
 */
SimSlot unit_spawn(Lifecycle *lifecycle, const SimSpawn *spawn);

/* Raises its death. It is shown until it is removed, but not found, counted or bumped into. */
void unit_kill(Lifecycle *lifecycle, SimSlot slot, UnitRef by);

/* The same with no death, for one that is about to be removed. */
void unit_end_life(Lifecycle *lifecycle, SimSlot slot);

/* The nearest place where a unit of the type can be. */
bool unit_find_place(Lifecycle *lifecycle, const SimType *type, Vec2 near, Vec2 *place);
/* Lets go of the cells that it holds, so that a place can be found for it, and takes them again. */
void unit_lift(Lifecycle *lifecycle, SimSlot slot);
void unit_put_down(Lifecycle *lifecycle, SimSlot slot, Vec2 place);

/* Call it after a change of statuses, and after either of the next two. */
void unit_restat(Lifecycle *lifecycle, SimSlot slot);
/* Where the new type needs other cells, the unit must have been lifted. */
void unit_morph(Lifecycle *lifecycle, SimSlot slot, SimTypeId id);
void unit_convert(Lifecycle *lifecycle, SimSlot slot, SimTeamId team, SimSeat owner);

/* Frees the slot of a living or dead unit, and raises its event. */
void unit_remove(Lifecycle *lifecycle, SimSlot slot);

/* Brings navigation up to date with the cells, and moves units out of those that closed. */
void cells_settle(Lifecycle *lifecycle);
