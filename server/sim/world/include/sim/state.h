/* A world's whole state: as a hash, as bytes, or moved to new definitions. */
#pragma once

#include "common/bytes.h"
#include "sim/world.h"

enum {
    /* Goes up with every release in which the same inputs can give another state. */
    SIM_REVISION = 2
};

uint64_t sim_world_hash(const SimWorld *world);

/* Appends everything but the definitions and the latest tick's events. */
void sim_world_save(const SimWorld *world, ByteWriter *out);

/* Reads all of `in`, and checks everything that it reads. `defs` must outlive the world. */
SimWorld *sim_world_load(const SimDefs *defs, ByteReader *in, Error *err);

/* The SIM_REVISION that saved this state, or zero. */
uint32_t sim_saved_revision(ByteReader state);

/*
 * A new world that carries on from `world` under edited definitions, with the same slots and ids
 * and no events. Types, routes, names and states are matched by name. NULL if the edit cannot apply
 * to a running match. Either way `world` is untouched, and is the caller's to destroy.
 */
SimWorld *sim_world_redefine(const SimWorld *world, const SimDefs *defs, Error *err);
