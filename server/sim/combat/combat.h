/* Swings, shots, hits and deaths. */
#pragma once

#include "units.h"

typedef struct Combat {
    ARRAY(SimSlot) dying;
} Combat;

/* A hit or a healing from nobody, for scripts and directors. Serial phases only. */
void combat_damage(SimWorld *world, SimSlot victim, int32_t amount);
void combat_heal(SimWorld *world, SimSlot patient, int32_t amount);

/* Lands this tick's hits, then lets units die, then removes those that have been dead long enough. */
void combat_resolve(SimWorld *world);
