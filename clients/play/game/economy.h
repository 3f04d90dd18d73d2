/* Workers, sources, sites and supply, as the player is shown them. */
#pragma once

#include "game/rules.h"

/* Empty for a type that has no part in it. */
MusterEconomy game_economy(const Game *game, uint32_t type);

typedef struct LackText {
    char text[160];
} LackText;

/* Why the player cannot build or train it now: "Not enough wood". Empty if nothing is missing. */
LackText lack_text(const Game *game, uint32_t type);
