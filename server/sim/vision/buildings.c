/* Each group remembers others' buildings that it has seen, until it sees that they are gone. */
#include "fog.h"

#include "common/sort.h"

#include <string.h>

/* Where the group's row for the building is or would go. */
static uint32_t index_of(const Vision *vision, UnitRef ref, SimTeamId viewer)
{
    const RememberedBuilding *rows = vision->buildings.items;
    uint32_t count = vision->buildings.count;
    uint32_t index = sort_search(rows, count, sizeof *rows, UINT32_MAX, ref);
    while (index < count && rows[index].ref == ref && rows[index].viewer < viewer) {
        index++;
    }
    return index;
}

static bool is_at(const Vision *vision, uint32_t index, UnitRef ref, SimTeamId viewer)
{
    return index < vision->buildings.count && vision->buildings.items[index].ref == ref &&
           vision->buildings.items[index].viewer == viewer;
}

SimTeamId team_viewer(const Vision *vision, SimTeamId team)
{
    const FogState *fog = vision->fog;
    return fog && team != SIM_NO_TEAM ? fog->groups[fog->group_of[team]].first_team : SIM_NO_TEAM;
}

const RememberedBuilding *team_recalls(const Vision *vision, SimTeamId team, UnitRef ref)
{
    SimTeamId viewer = team_viewer(vision, team);
    uint32_t index = index_of(vision, ref, viewer);
    return is_at(vision, index, ref, viewer) ? &vision->buildings.items[index] : NULL;
}

static void forget_those_seen_gone(Vision *vision)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < vision->buildings.count; i++) {
        RememberedBuilding row = vision->buildings.items[i];
        SimSlot slot = unit_if_alive(vision->core, row.ref);
        int side = vision->defs->types[row.type].economy.footprint;
        row.in_sight = slot && team_sees_unit(vision, row.viewer, slot);
        bool holds = row.in_sight ? vision->crowd->bodies[slot].mode == BODY_BUILT &&
                                        !(vision->defs->teams[row.viewer].friends &
                                          sim_team_bit(vision->core->units[slot].team))
                                  : !team_sees_site(vision, row.viewer, site_at(row.at, side));
        vision->buildings.items[kept] = row;
        kept += holds;
    }
    vision->buildings.count = kept;
}

static void remember(Vision *vision, SimTeamId viewer, SimSlot slot)
{
    const Unit *unit = &vision->core->units[slot];
    uint32_t index = index_of(vision, unit->ref, viewer), count = vision->buildings.count;
    if (!is_at(vision, index, unit->ref, viewer)) {
        ARRAY_PUSH(&vision->buildings, (RememberedBuilding){0});
        RememberedBuilding *rows = vision->buildings.items;
        memmove(rows + index + 1, rows + index, (count - index) * sizeof *rows);
    }
    vision->buildings.items[index] =
        (RememberedBuilding){.ref = unit->ref,
                             .at = vision->crowd->bodies[slot].position,
                             .hp = unit->hp,
                             .type = unit->type,
                             .team = unit->team,
                             .viewer = viewer,
                             .in_sight = true};
}

void buildings_update(Vision *vision)
{
    const FogState *fog = vision->fog;
    forget_those_seen_gone(vision);
    for (uint32_t i = 0; i < fog->standing_buildings.count; i++) {
        SimSlot slot = fog->standing_buildings.items[i];
        for (const VisionGroup *group = fog->groups; group < fog->groups + fog->group_count;
             group++) {
            if (!(group->friends & sim_team_bit(vision->core->units[slot].team)) &&
                team_sees_unit(vision, group->first_team, slot)) {
                remember(vision, group->first_team, slot);
            }
        }
    }
}

bool buildings_are_in_order(const Vision *vision)
{
    const RememberedBuilding *rows = vision->buildings.items;
    for (uint32_t i = 1; i < vision->buildings.count; i++) {
        if (rows[i].ref == rows[i - 1].ref ? rows[i].viewer <= rows[i - 1].viewer
                                           : rows[i].ref < rows[i - 1].ref) {
            return false;
        }
    }
    return true;
}
