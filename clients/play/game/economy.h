/* Workers, sources, sites and supply, as the player is shown them. */
#pragma once

#include "game/rules.h"

/* Empty for a type that has no part in it. */
MusterEconomy game_economy(const Game *game, uint32_t type);

/* It gathers or builds. */
bool is_worker(const Game *game, uint32_t type);
/* One of the player's, in its brain's first state. */
bool is_idle_worker(const Game *game, const MusterUnit *unit);
