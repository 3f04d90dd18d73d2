/* Fog of war: what each team sees, and remembers. */
#pragma once

#include "units.h"

typedef struct Vision {
    struct TeamSight *teams;
} Vision;

/* Looks again from where units now stand. */
void vision_update(SimWorld *world);
