#include "sections/sections.h"

static void read_team(Loader *loader, Json *entry, SimTeamId id)
{
    SimTeam *team = &loader->defs->teams[id];
    const Json *name = json_need(entry, "name");
    team->name = loader_copy_name(loader, name, json_text(name, ""));
    team->seats = (uint32_t)json_int(json_get(entry, "seats"), 0, SIM_MAX_SEATS, 0);
    team->friends = sim_team_bit(id);
    loader->defs->neutrals |= json_bool(json_get(entry, "neutral"), false) ? sim_team_bit(id) : 0;
    if (names_add(&loader->team_names, team->name) != id) {
        json_fail(name, "duplicate team \"%s\"", team->name);
    }
}

/* An alliance binds both sides, whichever of them states it. */
static void read_allies(Loader *loader, SimTeamId id)
{
    SimTeam *teams = loader->defs->teams;
    JSON_EACH_ITEM (item, json_get(loader->teams[id], "allies")) {
        SimTeamId ally = loader_team(loader, item, id);
        SimTeamMask neutral = loader->defs->neutrals & (sim_team_bit(id) | sim_team_bit(ally));
        if (neutral) {
            json_fail(item, "team \"%s\" is neutral, so it has no allies",
                      teams[__builtin_ctz(neutral)].name);
        }
        teams[id].friends |= sim_team_bit(ally);
        teams[ally].friends |= sim_team_bit(id);
    }
}

void teams_read(Loader *loader)
{
    SimDefs *defs = loader->defs;
    Json *teams = json_need(loader->root, "teams");
    if (!json_expect(teams, JSON_ARRAY)) {
        return;
    }
    if (teams->count == 0 || teams->count > SIM_MAX_TEAMS) {
        json_fail(teams, "there are %u teams, but there must be from 1 to %d", json_count(teams),
                  SIM_MAX_TEAMS);
        return;
    }
    defs->teams = arena_alloc(loader->arena, teams->count, sizeof *defs->teams);
    loader->teams = arena_alloc(&loader->reader->arena, teams->count, sizeof(Json *));
    JSON_EACH_ITEM (entry, teams) {
        loader->teams[defs->team_count] = entry;
        read_team(loader, entry, (SimTeamId)defs->team_count++);
    }
    for (uint32_t id = 0; id < defs->team_count; id++) {
        read_allies(loader, (SimTeamId)id);
    }
}
