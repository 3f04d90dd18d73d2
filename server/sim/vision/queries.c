/* The questions that are asked of the fog. */
#include "fog.h"

static bool knows_all(const Vision *vision, SimTeamId team)
{
    return !vision->fog || team == SIM_NO_TEAM;
}

bool team_sees_cell(const Vision *vision, SimTeamId team, int x, int y)
{
    return cells_contain(&vision->terrain->grid.map, x, y) &&
           (knows_all(vision, team) || group_sees_cell(vision->fog, group_of(vision, team), x, y));
}

/* A site is smaller than a tile, so its corners touch every tile that it does. */
static SimTeamMask teams_near_site(const FogState *fog, Site site)
{
    SimTeamMask teams = 0;
    for (int i = 0; i < 4; i++) {
        int x = int_clamp(site.x + i % 2 * (site.side - 1), 0, fog->cells.width - 1);
        int y = int_clamp(site.y + i / 2 * (site.side - 1), 0, fog->cells.height - 1);
        teams |= fog_tile(fog, x, y)->teams;
    }
    return teams;
}

bool team_sees_site(const Vision *vision, SimTeamId team, Site site)
{
    if (!knows_all(vision, team) &&
        !(teams_near_site(vision->fog, site) & group_of(vision, team)->friends)) {
        return false;
    }
    for (int i = 0; i < site.side * site.side; i++) {
        if (team_sees_cell(vision, team, site.x + i % site.side, site.y + i / site.side)) {
            return true;
        }
    }
    return false;
}

typedef struct Detection {
    const Vision *vision;
    bool found;
} Detection;

static float try_detector(void *context, SimSlot slot, float distance_squared, float limit)
{
    Detection *search = context;
    float range = unit_stats(search->vision->stats, slot)->detect;
    search->found |= range > 0 && distance_squared <= range * range + 0.001f &&
                     search->vision->core->units[slot].life == LIFE_ALIVE;
    return search->found ? -1 : limit;
}

static bool is_hidden_from(const Vision *vision, SimTeamId team, SimSlot slot)
{
    if (team == SIM_NO_TEAM || !unit_has_tag(vision->stats, slot, SIM_TAG_HIDDEN)) {
        return false;
    }
    SimTeamMask friends = vision->defs->teams[team].friends;
    Detection search = {vision, friends & sim_team_bit(vision->core->units[slot].team)};
    if (!search.found) {
        CrowdSearch near = {vision->crowd->bodies[slot].position,
                            vision->stats->largest_detect + 0.1f, friends};
        crowd_search(vision->crowd, near, try_detector, &search);
    }
    return !search.found;
}

bool team_sees_unit(const Vision *vision, SimTeamId team, SimSlot slot)
{
    if (slot >= vision->core->slot_end || vision->core->units[slot].life == LIFE_NONE ||
        is_hidden_from(vision, team, slot)) {
        return false;
    }
    if (knows_all(vision, team)) {
        return true;
    }
    const VisionGroup *group = group_of(vision, team);
    if (group->friends & sim_team_bit(vision->core->units[slot].team)) {
        return true;
    }
    const Body *body = &vision->crowd->bodies[slot];
    int x = (int)body->position.x, y = (int)body->position.y;
    if (body_flies(vision->crowd, body) ? group_sees_above(vision->fog, group, x, y)
                                        : group_sees_cell(vision->fog, group, x, y)) {
        return true;
    }
    int side = unit_type(vision->core, slot)->economy.footprint;
    return side > 1 && team_sees_site(vision, team, site_at(body->position, side));
}

SimTeamMask teams_near_unit(const Vision *vision, SimSlot slot)
{
    const Body *body = &vision->crowd->bodies[slot];
    if (!vision->fog) {
        return UINT32_MAX;
    }
    int side = vision->defs->types[body->type].economy.footprint;
    return sim_team_bit(vision->core->units[slot].team) |
           (side > 1 ? teams_near_site(vision->fog, site_at(body->position, side))
                     : fog_tile(vision->fog, (int)body->position.x, (int)body->position.y)->teams);
}

const uint32_t *team_cell_changes(const Vision *vision, SimTeamId team, size_t *count)
{
    if (knows_all(vision, team)) {
        *count = vision->terrain->grid.changed.count;
        return vision->terrain->grid.changed.items;
    }
    *count = group_of(vision, team)->changes.count;
    return group_of(vision, team)->changes.items;
}
