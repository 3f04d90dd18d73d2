/* What the outside may know of units' brains. */
#pragma once

#include "sim/world.h"

/* States count from zero for each type, and end with the shared "stagger" and "dead". */
uint32_t sim_state_count(const SimType *type);
const char *sim_state_name(const SimType *type, uint32_t state);

/* Why a unit does what it does. The texts last as long as the definitions. */
typedef struct SimMindView {
    const char *state;
    const char *transition; /* what took it there: "from patrol, when in_range" */
    uint32_t since;         /* the tick at which that happened */
    SimUnitId target;
    Vec2 post; /* where it returns to, and what its leash is tied to */
    float sight, lose_sight;
    float range, reach; /* zero without a weapon */
    float leash;        /* zero unless its stance is defensive */
} SimMindView;

/* False if the slot is empty. */
bool sim_unit_mind(const SimWorld *world, SimSlot slot, SimMindView *view);
