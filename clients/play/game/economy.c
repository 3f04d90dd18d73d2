#include "game/economy.h"

#include "game/wording.h"

#include <stdio.h>

MusterEconomy game_economy(const Game *game, uint32_t type)
{
    MusterEconomy economy = {.size = sizeof economy, .research = -1};
    muster_economy(game->client, type, &economy);
    return economy;
}

bool is_worker(const Game *game, uint32_t type)
{
    MusterEconomy economy = game_economy(game, type);
    return economy.gather_count + economy.build_count > 0;
}

bool is_idle_worker(const Game *game, const MusterUnit *unit)
{
    return is_mine(unit) && !is_dead(unit) && unit->state == 0 && is_worker(game, unit->type);
}

static LackText phrase(const char *words, const char *name)
{
    LackText out;
    snprintf(out.text, sizeof out.text, "%s%.130s", words, words_of(name).text);
    return out;
}

LackText lack_text(const Game *game, uint32_t type)
{
    MusterLack lack = {.size = sizeof lack};
    muster_lack(game->client, type, &lack);
    switch (lack.refusal) {
    case MUSTER_REFUSED_NO_GOLD:
    case MUSTER_REFUSED_CANNOT_PAY:
        return phrase("Not enough ", game_var(game, lack.index).name);
    case MUSTER_REFUSED_NO_SUPPLY:
        return phrase("Needs more ", game_var(game, lack.index).name);
    case MUSTER_REFUSED_NEEDS_TYPE:
        return phrase("Requires a finished ", game_type_name(game, lack.index));
    case MUSTER_REFUSED_NEEDS_STATUS:
        return phrase("Requires ", game_effect(game, lack.index).name);
    case MUSTER_REFUSED_RESEARCHED:
        return phrase("Done or under way", "");
    default:
        return phrase("", "");
    }
}
