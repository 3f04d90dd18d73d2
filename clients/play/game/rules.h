/* The scenario's vars, statuses and abilities, as the player is shown them. */
#pragma once

#include "game/game.h"

enum {
    MAX_PRICE_PARTS = 6
};

/* What something costs or brings. */
typedef struct Price {
    MusterValue parts[MAX_PRICE_PARTS];
    uint32_t count;
} Price;

void price_add(Price *price, const MusterValue *parts, uint32_t count);

/* The index is one that the library gave. */
MusterVar game_var(const Game *game, uint32_t index);
MusterEffect game_effect(const Game *game, uint32_t index);
MusterAbility game_ability(const Game *game, uint32_t index);

/* Without private vars. Its lists last until the next call, and are empty for an unknown unit. */
MusterDetails game_details(const Game *game, uint32_t id);

/* The scenario's own bookkeeping, which a player is not shown. */
static inline bool var_is_private(const MusterVar *var)
{
    return var->name[0] == '_';
}

/* Whether it has a maximum of its own, and so is shown as a bar. */
bool var_is_bounded(const MusterVar *var);
float var_fraction(const MusterVar *var, int32_t amount);

/* For a name with a word such as "poison" in it. Zero for any other. */
Colour usual_colour(const char *name);
/* For a var, status, ability or item: the usual one, or else any. */
Colour colour_for_name(const char *name);
