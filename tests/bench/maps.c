/* maps: two groups change ends of every Moving AI map. It judges movement, and takes no times. */
#include "run.h"

#include "common/integer.h"
#include "content/queries.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SECONDS = 3600
};

static const uint32_t GROUP_SIZES[] = {300, 500, 1000};

typedef struct Worst {
    double overlap, lone_walks;
    uint32_t in_walls;
} Worst;

/* Leaves the run without units if the map does not hold that many. */
static bool cross(const Bench *bench, const CellMap *map, PathQuery ends, uint32_t group, Run *run,
                  Error *err)
{
    *run = (Run){0};
    LoadedScene loaded = {.scene = scene_crossing(map, ends.from, ends.goal, 2 * group)};
    bool ran = true;
    if (loaded.scene.unit_count == 2 * group) {
        RunPlan plan = {
            .seconds = MOST_SECONDS, .threads = 1, .judge = true, .until_arrived = 0.99};
        loaded.scenario = scenario_parse((const char *)loaded.scene.text.data, err);
        ran = loaded.scenario && run_muster(bench, &loaded, plan, run, err);
    }
    loaded_scene_close(&loaded);
    return ran;
}

static bool cross_in_each_size(const Bench *bench, const char *name, const CellMap *map,
                               PathQuery ends, Worst *worst, Error *err)
{
    Run lone, run;
    if (!cross(bench, map, ends, 1, &lone, err)) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(GROUP_SIZES); i++) {
        if (!cross(bench, map, ends, GROUP_SIZES[i], &run, err)) {
            return false;
        }
        if (run.units == 0) {
            report_figure(name, "%4u a side do not fit", GROUP_SIZES[i]);
            continue;
        }
        double lone_walks = (double)run.seconds / lone.seconds;
        report_figure(name, "%4u a side: overlap %4.1f%%, 99%% arrived in %4u s, %.2f lone walks",
                      GROUP_SIZES[i], 100 * run.overlap, run.seconds, lone_walks);
        worst->overlap = fmax(worst->overlap, run.overlap);
        worst->lone_walks = fmax(worst->lone_walks, lone_walks);
        worst->in_walls = u32_max(worst->in_walls, run.in_walls);
    }
    return true;
}

/* A map's ends are those of the longest of its published routes. */
static bool cross_map(const Bench *bench, const char *path, Worst *worst, Error *err)
{
    Scenario *scenario = load_bare_map(path, err);
    if (!scenario) {
        return false;
    }
    char queries_path[4096];
    snprintf(queries_path, sizeof queries_path, "%s.scen", path);
    const CellMap *map = &scenario_defs(scenario)->map;
    PathQueries queries = {0};
    bool ran = path_queries_load(queries_path, map, &queries, err);
    PathQuery ends = {0};
    for (uint32_t i = 0; i < queries.count; i++) {
        ends = queries.items[i].optimum > ends.optimum ? queries.items[i] : ends;
    }
    ran = ran && cross_in_each_size(bench, strrchr(path, '/') + 1, map, ends, worst, err);
    free(queries.items);
    scenario_free(scenario);
    return ran;
}

bool bench_maps(Bench *bench, Error *err)
{
    glob_t files;
    if (glob(MOVINGAI_DIR "/*.map", 0, NULL, &files) != 0) {
        report_skip(bench, NO_MAP_DATA);
        return true;
    }
    Worst worst = {0};
    bool ran = true;
    for (size_t i = 0; ran && i < files.gl_pathc; i++) {
        ran = cross_map(bench, files.gl_pathv[i], &worst, err);
    }
    globfree(&files);
    if (ran) {
        report_at_most(bench, "worst overlap", 100 * worst.overlap, 10, "%");
        report_at_most(bench, "slowest, in lone walks", worst.lone_walks, 4, "");
        report_at_most(bench, "units in a wall", worst.in_walls, 0, "");
    }
    return ran;
}
