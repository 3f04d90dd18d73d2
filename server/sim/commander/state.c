/* What commanders keep. Any finite values are safe to play on with, so there is nothing to check.
 */
#include "commander/commander.h"

static const StateField COMMANDER_FIELDS[] = {
    STATE_FIELD("home", Commander, home, STATE_POSITION),
    STATE_FIELD("spent", Commander, spent, STATE_FLOAT),
    STATE_FIELD("targets", Commander, targets, STATE_FLOAT),
    STATE_FIELD("busy_at", Commander, busy_at, STATE_NUMBER),
    STATE_FIELD("scouted_at", Commander, scouted_at, STATE_NUMBER),
    STATE_FIELD("team", Commander, team, STATE_TEAM),
    STATE_FIELD("waves", Commander, waves, STATE_NUMBER),
    STATE_FIELD("spare", Commander, spare, STATE_SPARE),
};

static const StateField TYPE_FIELDS[] = {
    STATE_FIELD("seen", TypeMemory, seen, STATE_FLOAT),
    STATE_FIELD("no_site_until", TypeMemory, no_site_until, STATE_NUMBER),
    STATE_FIELD("type", TypeMemory, type, STATE_PAST_TYPE),
    STATE_FIELD("team", TypeMemory, team, STATE_TEAM),
    STATE_FIELD("spare", TypeMemory, spare, STATE_SPARE),
};

static const StateField SECTOR_FIELDS[] = {
    STATE_FIELD("seen_at", SectorMemory, seen_at, STATE_NUMBER),
    STATE_FIELD("team", SectorMemory, team, STATE_TEAM),
    STATE_FIELD("spare", SectorMemory, spare, STATE_SPARE),
};

static const StateField ROLE_FIELDS[] = {{"role", 0, sizeof(uint8_t), STATE_NUMBER}};

const StateTable commanders_tables[] = {
    {STATE_TABLE("commanders", STATE_LIST, Commanders, teams, Commander, COMMANDER_FIELDS)},
    {STATE_TABLE("commander_types", STATE_LIST, Commanders, types, TypeMemory, TYPE_FIELDS)},
    {STATE_TABLE("commander_sectors", STATE_LIST, Commanders, sectors, SectorMemory,
                 SECTOR_FIELDS)},
    {STATE_TABLE("commander_roles", STATE_PER_UNIT_ON_USE, Commanders, roles, uint8_t,
                 ROLE_FIELDS)},
    {0},
};

void commanders_release(Commanders *commanders)
{
    if (commanders->search) {
        nav_search_destroy(commanders->search);
    }
}
