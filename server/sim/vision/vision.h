/* Fog of war: what each team sees, and remembers. */
#pragma once

#include "units.h"

/* What is seen follows from where units stand, so only what is misremembered is state. */
typedef struct Vision {
    ARRAY(struct Memory) memories;
    struct Fog *fog; /* NULL without fog */
} Vision;

/* Looks again from where units now stand. */
void vision_update(SimWorld *world);
