/* What the types of a generated scene are made from. */
#pragma once

#include <stdint.h>

/* One of the things that a designer might write, and the keys that say it. */
typedef struct Choice {
    const char *name, *json;
} Choice;

typedef struct Choices {
    const Choice *items;
    uint32_t count;
} Choices;

extern const Choices RANDOM_BASES, RANDOM_SENSES, RANDOM_TARGETING, RANDOM_BODIES, RANDOM_EFFECTS;

/* What the choices refer to: keys of the scenario, and entries of its `types`. */
extern const char RANDOM_RULES[], RANDOM_TYPES[];
