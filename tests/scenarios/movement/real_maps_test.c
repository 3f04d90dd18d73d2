/* What a lone unit really walks on the published maps, against their published optima. */
#include "field.h"

#include "content/queries.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

enum {
    WALKS_A_MAP = 25
};

/* The distance walked, and the last half cell that an order leaves out. */
static double walk(Scene *scene, PathQuery query)
{
    SimTypeId dummy = 0;
    while (strcmp(sim_defs(scene->world)->types[dummy].name, "dummy") != 0) {
        dummy++;
    }
    scene_command(
        scene, NULL,
        (SimCommand){.kind = SIM_COMMAND_SPAWN, .type = dummy, .point = query.from, .value = 1});
    step(scene);
    SimUnitView walker;
    cr_assert(sim_unit_view(scene->world, 1, &walker) && vec2_equal(walker.position, query.from));
    SimUnitId id = walker.id;
    scene_command(
        scene, NULL,
        (SimCommand){.kind = SIM_COMMAND_MOVE, .units = &id, .unit_count = 1, .point = query.goal});
    double walked = 0;
    for (int ticks = 0; vec2_distance(walker.position, query.goal) > 0.5f; ticks++) {
        if (ticks > 8 * query.optimum + 30) {
            cr_assert_fail("stuck at (%g, %g)", walker.position.x, walker.position.y);
        }
        Vec2 before = walker.position;
        step(scene);
        sim_unit_view(scene->world, 1, &walker);
        walked += vec2_distance(before, walker.position);
    }
    scene_command(
        scene, NULL,
        (SimCommand){.kind = SIM_COMMAND_DAMAGE, .units = &id, .unit_count = 1, .value = 1000});
    scene_run(scene, 1);
    return walked + vec2_distance(walker.position, query.goal);
}

static double mean_share_of_optimum(const char *name)
{
    char file[64];
    snprintf(file, sizeof file, "movingai/%s.map", name);
    Scene *scene = scene_open("{'map': {'file': '%s'}, 'teams': [{'name': 'a'}]}", data_path(file));
    snprintf(file, sizeof file, "movingai/%s.map.scen", name);
    Error err;
    PathQueries queries = {0};
    cr_assert(path_queries_load(data_path(file), sim_cells(scene->world), &queries, &err), "%s",
              err.text);
    double shares = 0;
    int walks = 0;
    for (uint32_t i = 0; i < queries.count; i += queries.count / WALKS_A_MAP) {
        if (queries.items[i].optimum > 0) {
            shares += walk(scene, queries.items[i]) / queries.items[i].optimum;
            walks++;
        }
    }
    free(queries.items);
    scene_close(scene);
    return shares / walks;
}

Test(real_maps, a_lone_unit_walks_within_3_percent_of_the_optimum)
{
    const char *const maps[] = {"arena",      "lak203d",      "den520d",     "Aftershock",
                                "16room_000", "Berlin_0_512", "maze512-8-0", "TheFrozenSea"};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        double share = mean_share_of_optimum(maps[i]);
        cr_log_info("%s: %.3f of the optimum", maps[i], share);
        cr_expect(share > 0.9 && share <= 1.03, "%s: %.3f of the optimum", maps[i], share);
    }
}
