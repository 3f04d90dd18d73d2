#include "game/economy.h"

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
