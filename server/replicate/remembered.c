/* The enemy buildings that a team has seen and that are now under fog. */
#include "viewer.h"

static void write_building(ByteWriter *out, const SimRememberedBuilding *building, bool present)
{
    remembered_write(out, &(RememberedMessage){building->id, present, building->type,
                                               building->team, building->hp, building->position});
}

static int compare_buildings(const void *a, const void *b)
{
    SimUnitId first = ((const SimRememberedBuilding *)a)->id,
              second = ((const SimRememberedBuilding *)b)->id;
    return (first > second) - (first < second);
}

void remembered_update(Perspective *perspective, const SimWorld *world)
{
    SimTeamId team = perspective->snapshot.team;
    if (team == SIM_NO_TEAM || !sim_defs(world)->fog) {
        return;
    }
    BuildingList old = perspective->remembered, now = perspective->spare_buildings;
    now.count = (uint32_t)sim_team_remembered(world, team, NULL, 0);
    ARRAY_RESERVE(&now, now.count + 1);
    sim_team_remembered(world, team, now.items, now.count);
    qsort(now.items, now.count, sizeof *now.items, compare_buildings);

    for (uint32_t i = 0, j = 0; i < old.count || j < now.count;) {
        int order = i == old.count   ? 1
                    : j == now.count ? -1
                                     : compare_buildings(&old.items[i], &now.items[j]);
        if (order < 0) {
            write_building(&perspective->value_changes, &old.items[i], false);
        } else if (order > 0 || old.items[i].hp != now.items[j].hp ||
                   old.items[i].type != now.items[j].type ||
                   old.items[i].team != now.items[j].team) {
            write_building(&perspective->value_changes, &now.items[j], true);
        }
        i += order <= 0;
        j += order >= 0;
    }
    perspective->remembered = now;
    perspective->spare_buildings = old;
}

void remembered_post_all(Viewer *viewer)
{
    const BuildingList *buildings = &viewer->perspective->remembered;
    for (uint32_t i = 0; i < buildings->count; i++) {
        write_building(&viewer->reliable.queue, &buildings->items[i], true);
    }
}
