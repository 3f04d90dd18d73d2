#include "details.h"

TypeDetails *details_plan(const SimDefs *defs, Arena *arena)
{
    TypeDetails *types = arena_alloc(arena, defs->type_count, sizeof *types);
    for (uint32_t type = 0; type < defs->type_count; type++) {
        types[type].shape.capacity = BLOCK_SAFE_UNITS;
    }
    return types;
}

void details_read(const TypeDetails *type, const SimWorld *world, SimSlot slot, bool friendly,
                  uint32_t *values)
{
    (void)type, (void)world, (void)slot, (void)friendly, (void)values;
}
