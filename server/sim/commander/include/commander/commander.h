/* Plays for teams whose seats are all empty, through the commands that a player has. */
#pragma once

#include "rules/rules.h"

typedef struct Commanders {
    Rules *rules;
} Commanders;

/* Each commander whose turn it is looks at what its team sees, and gives orders. */
void commanders_run(Commanders *commanders);
