/* The parts of the definitions that make a game of a fight: money, waves, scripts and endings. */
#pragma once

#include <stdint.h>

typedef struct SimEconomy {
    int32_t cost;
    int32_t bounty;
    uint8_t footprint; /* side of the square of cells that a building covers; 0 for other units */
} SimEconomy;

typedef struct SimTeamRules {
    int32_t lives; /* negative if the team has none to lose */
    int32_t gold;  /* negative if the scenario gives it no purse */
} SimTeamRules;

typedef struct SimRules {
    uint32_t min_players;
} SimRules;
