/* The part of a unit type that says how it thinks and fights. */
#pragma once

#include <stdint.h>

typedef struct SimBehaviour {
    float sight;
} SimBehaviour;
