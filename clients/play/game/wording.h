/* The scenario's names and numbers, put into sentences for the player. */
#pragma once

#include "common/error.h"
#include "game/game.h"

typedef struct Sentence {
    char text[400];
} Sentence;

PRINTF_LIKE(1, 2) Sentence sentence(const char *format, ...);

/* "call_wave" is "call wave". */
Sentence words_of(const char *name);

/* Its health, speed, armour and weapon. */
Sentence describe_stats(const Game *game, const MusterType *type);
/* Its range and cooldown. It is empty if it has neither. */
Sentence describe_limits(const Game *game, const MusterAbility *ability);

/* Once it is over: "Your thief has fallen." */
Sentence describe_ending(const Game *game);

/* Why the player cannot build or train it now: "Not enough wood". Empty if nothing is missing. */
Sentence describe_lack(const Game *game, uint32_t type);
