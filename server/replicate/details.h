/*
 * A unit's details are the columns after its fields: the stats that statuses can change, its vars
 * and cooldowns, and its statuses. Each type has only those that the scenario can give it.
 */
#pragma once

#include "common/memory.h"
#include "proto/block.h"
#include "proto/game.h"
#include "sim/world.h"

/* Only units whose columns are as wide share a block, so that it is sure to fit a datagram. */
typedef struct BlockShape {
    uint64_t key; /* a hash of the widths; zero without details */
    uint32_t details, capacity;
} BlockShape;

typedef struct TypeDetails {
    BlockShape shape;
    Detail *columns;
    const SimType *type;
} TypeDetails;

/* One for each type. */
TypeDetails *details_plan(const SimDefs *defs, Arena *arena);

/* Unless `friendly`, vars and cooldowns are zeros. Any number of threads may call it. */
void details_read(const TypeDetails *type, const SimWorld *world, SimSlot slot, bool friendly,
                  uint32_t *values);
