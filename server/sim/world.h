/* The inside of a world, shared by the simulation's modules. */
#pragma once

#include "brain/brain.h"
#include "combat/combat.h"
#include "crowd/crowd.h"
#include "grid/grid.h"
#include "nav/nav.h"
#include "orders/orders.h"
#include "rules/rules.h"
#include "travel/travel.h"
#include "units.h"
#include "vision/vision.h"

#include "common/hash.h"
#include "common/integer.h"

struct SimWorld {
    const SimDefs *defs;
    uint32_t tick;

    /* By slot. Row zero is an empty slot, so "no unit" can be looked up like any other. */
    Unit *units;
    Body *bodies;
    uint32_t *wake; /* the tick at which the unit next has to think */
    Roster roster;

    Grid grid;
    Nav *nav;
    ARRAY(Vec2) unsettled_cells; /* opened or closed since terrain_settle */
    Crowd crowd;
    Travel travel;
    Orders orders;
    Brains brains;
    Combat combat;
    Rules rules;
    Vision vision;

    ARRAY(SimEvent) events;
    const Executor *executor; /* during a tick */
    SimPhaseHook *phase_ended;
    void *phase_context;
};

/* A world with the definitions' map and no units, not yet rebuilt: where creating and loading
 * start. */
SimWorld *world_allocate(const SimDefs *defs);

/* Calls each module's `rebuild`. */
void world_rebuild(SimWorld *world);

/* Changes a cell and raises its event. Serial phases only. */
void terrain_set_cell(SimWorld *world, int x, int y, Cell cell);

/* Brings navigation up to date with the cells, and moves units out of those that closed. */
void terrain_settle(SimWorld *world);

/* Makes navigation ready for bodies of this radius. Serial phases only. */
void terrain_prepare(SimWorld *world, float radius);

/* An event about a unit in this tick, for the caller to finish and raise. */
SimEvent world_unit_event(const SimWorld *world, SimEventKind kind, SimSlot slot);

/* Serial phases only. */
static inline void world_raise(SimWorld *world, SimEvent event)
{
    event.tick = world->tick;
    ARRAY_PUSH(&world->events, event);
}

static inline const SimType *unit_type(const SimWorld *world, SimSlot slot)
{
    return &world->defs->types[world->units[slot].type];
}

/* The slot of a living unit, or zero. */
static inline SimSlot unit_if_alive(const SimWorld *world, UnitRef ref)
{
    const Unit *unit = &world->units[ref_slot(ref)];
    return unit->ref == ref && unit->life == LIFE_ALIVE ? ref_slot(ref) : 0;
}

/* Makes the unit think at its next chance. Serial phases, or the unit itself. */
static inline void unit_wake(SimWorld *world, SimSlot slot)
{
    world->wake[slot] = 0;
}

static inline SimTeamMask team_enemies(const SimWorld *world, SimTeamId team)
{
    return ~world->defs->teams[team].friends;
}

/* A duration of the simulation's own, in whole ticks and at least one. */
static inline uint32_t world_ticks(const SimWorld *world, float seconds)
{
    return (uint32_t)float_max(seconds * (float)world->defs->tick_rate + 0.5f, 1);
}

/* Random bits that depend on the seed, the tick and the arguments, never on the order of calls. */
static inline uint64_t world_dice(const SimWorld *world, uint32_t subject, uint32_t purpose)
{
    uint64_t moment = hash_mix(world->defs->seed, world->tick);
    return hash_mix(moment, (uint64_t)purpose << 32 | subject);
}
