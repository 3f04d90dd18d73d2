/*
 * The simulation: commands go in, state and events come out. It has no clock, file, socket or
 * thread, and gives the same bits on any machine and any number of workers.
 */
#pragma once

#include "common/error.h"
#include "common/executor.h"
#include "sim/command.h"
#include "sim/defs.h"
#include "sim/event.h"

#include <stddef.h>

typedef struct SimWorld SimWorld;

/*
 * The world at tick 0, whose events are the first spawns. `defs` must outlive it. Under fog, ids
 * are shuffled with `id_secret` so that they say nothing of hidden units; it changes nothing else,
 * not even the hash.
 */
SimWorld *sim_world_create(const SimDefs *defs, uint64_t id_secret, Error *err);
void sim_world_destroy(SimWorld *world);

/*
 * Drops the events, and has the system provide the memory that the next tick would wait for. It is
 * for a large match that is about to run by the clock, and changes no result.
 */
void sim_world_prepare(SimWorld *world);

/* Advances one tick. `executor` may be NULL. Keeps no pointer to its arguments. */
void sim_world_tick(SimWorld *world, const SimCommand *commands, size_t count,
                    const Executor *executor);

/* Has `ended` called after each phase of a tick, so that a caller with a clock can time them. */
typedef void SimPhaseHook(void *context, const char *phase);
void sim_world_watch_phases(SimWorld *world, SimPhaseHook *ended, void *context);

const SimDefs *sim_defs(const SimWorld *world);
uint32_t sim_tick(const SimWorld *world);
const CellMap *sim_cells(const SimWorld *world);

/* Those of the latest tick, valid until the next. */
const SimEvent *sim_events(const SimWorld *world, size_t *count);

typedef struct SimUnitView {
    SimUnitId id;
    SimUnitId target;
    Vec2 position;
    Vec2 facing; /* length 1 */
    int32_t hp;
    SimNameId name;
    SimTypeId type;
    SimTeamId team;
    SimSeat owner;
    uint8_t state; /* see sim_state_name */
    uint8_t stance;
    bool dead;
} SimUnitView;

/* One past the highest slot in use. */
SimSlot sim_slot_end(const SimWorld *world);
/* False if the slot is empty. Any number of threads may read a world between ticks. */
bool sim_unit_view(const SimWorld *world, SimSlot slot, SimUnitView *view);
/* Zero if the unit has been removed or never was. */
SimSlot sim_unit_slot(const SimWorld *world, SimUnitId id);

/* The corners that the unit still has to walk, ending with its goal. Returns how many it wrote. */
size_t sim_unit_route(const SimWorld *world, SimSlot slot, Vec2 *corners, size_t capacity);

/* The current order, then the queued ones. Returns how many it wrote. */
size_t sim_unit_orders(const SimWorld *world, SimSlot slot, SimOrderView *orders, size_t capacity);
