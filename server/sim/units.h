/* Who exists: slots, references and ids. */
#pragma once

#include "common/memory.h"
#include "sim/world.h"

/* A slot, and above it the slot's generation, so that it goes stale when its unit is removed. */
typedef uint32_t UnitRef;

typedef enum Life {
    LIFE_NONE, /* an empty slot */
    LIFE_ALIVE,
    LIFE_DEAD /* shown until it is removed */
} Life;

/* Only serial phases write it, so any unit may read another's while thinking. */
typedef struct Unit {
    UnitRef ref; /* in an empty slot, that of its last unit */
    int32_t hp;
    SimNameId name;
    SimTypeId type;
    SimRouteId route;
    SimTeamId team;
    SimTeamId against;
    SimSeat owner;
    uint8_t life; /* Life */
} Unit;

typedef struct Roster {
    SimSlot end; /* one past the highest slot ever used */
    uint32_t capacity;
    ARRAY(SimSlot) free_slots;
    uint32_t alive[SIM_MAX_TEAMS];
    uint64_t id_secret; /* saved, but not hashed */
} Roster;

/* Makes room for slots below `end`, which costs no memory until they are used. */
void units_reserve(SimWorld *world, SimSlot end);

/* Sizes every per-unit table for slots below `end`, zeroing the new rows. */
void units_extend(SimWorld *world, SimSlot end);

/*
 * Makes a unit at the nearest place to spawn->at where its body fits, and raises its event. Zero at
 * the unit limit, or if it fits nowhere. Moves the per-unit tables, so drop pointers into them.
 */
SimSlot unit_spawn(SimWorld *world, const SimSpawn *spawn);

/* From now on it is not found, counted or bumped into. The caller raises the event. */
void unit_mark_dead(SimWorld *world, SimSlot slot);

/* Frees the slot of a living or dead unit, and raises its event. */
void unit_remove(SimWorld *world, SimSlot slot);

/* The id that the outside knows it by. Zero for zero. */
SimUnitId unit_id(const SimWorld *world, UnitRef ref);

static inline SimSlot ref_slot(UnitRef ref)
{
    return ref & SIM_MAX_UNITS;
}
