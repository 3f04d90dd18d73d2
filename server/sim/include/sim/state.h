/* A world's whole state, as a hash or as bytes. */
#pragma once

#include "common/bytes.h"
#include "sim/world.h"

uint64_t sim_world_hash(const SimWorld *world);

void sim_world_save(const SimWorld *world, ByteWriter *out);

/* Checks everything that it reads. `defs` must outlive the world. */
SimWorld *sim_world_load(const SimDefs *defs, ByteReader *in, Error *err);
