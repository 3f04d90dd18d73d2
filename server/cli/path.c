#include "commands.h"

#include "common/integer.h"
#include "content/queries.h"
#include "content/scenario.h"
#include "sim/paths.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double NO_ROUTE = -1;

typedef struct PathOptions {
    const char *queries, *moves;
    double radius;
    bool time;
} PathOptions;

static void print_lengths(const PathQueries *queries, const double *lengths)
{
    double ratio_sum = 0;
    uint32_t compared = 0;
    for (uint32_t i = 0; i < queries->count; i++) {
        if (lengths[i] == NO_ROUTE) {
            puts("none");
            continue;
        }
        printf("%.4f\n", lengths[i]);
        if (queries->items[i].optimum > 0) {
            ratio_sum += lengths[i] / queries->items[i].optimum;
            compared++;
        }
    }
    fflush(stdout);
    if (compared > 0) {
        fprintf(stderr, "routes average %.3f of the file's optimal lengths\n",
                ratio_sum / compared);
    }
}

static void answer(const CellMap *map, const MoveClass *moves, const PathQueries *queries,
                   const PathOptions *options)
{
    double *lengths = memory_alloc(queries->count, sizeof *lengths);
    double began = clock_seconds();
    SimPaths *paths = sim_paths_create(map, moves, (float)options->radius);
    double prepared = clock_seconds();
    for (uint32_t i = 0; i < queries->count; i++) {
        SimPathSize size;
        lengths[i] = NO_ROUTE;
        if (sim_paths_measure(paths, queries->items[i].from, queries->items[i].goal, &size)) {
            lengths[i] = options->time ? size.time : size.length;
        }
    }
    double each = (clock_seconds() - prepared) / u32_max(queries->count, 1);
    print_lengths(queries, lengths);
    fprintf(stderr, "%u %s, %.1f microseconds each, after %.1f ms to prepare the map\n",
            queries->count, queries->count == 1 ? "query" : "queries", each * 1e6,
            (prepared - began) * 1e3);
    sim_paths_destroy(paths);
    free(lengths);
}

static const MoveClass *find_class(const SimDefs *defs, const char *name, Error *err)
{
    for (uint32_t i = 0; i < defs->class_count; i++) {
        if (strcmp(defs->classes[i].name, name) == 0) {
            return &defs->classes[i];
        }
    }
    error_set(err, "--moves: no terrain names the movement class \"%.80s\"", name);
    return NULL;
}

static int run(const char *map_path, const PathOptions *options)
{
    Error err;
    Scenario *scenario = scenario_load(map_path, &(ScenarioOptions){.allow_bare_map = true}, &err);
    if (!scenario) {
        return command_fail(&err, EXIT_BAD_INPUT);
    }
    const CellMap *map = &scenario_defs(scenario)->map;
    const MoveClass *moves = find_class(scenario_defs(scenario), options->moves, &err);
    PathQueries queries = {0};
    bool loaded = moves && path_queries_load(options->queries, map, &queries, &err);
    if (loaded) {
        answer(map, moves, &queries, options);
    }
    free(queries.items);
    scenario_free(scenario);
    return loaded ? EXIT_SUCCESS : command_fail(&err, EXIT_BAD_INPUT);
}

int command_path(int argc, char **argv)
{
    PathOptions options = {.moves = "ground", .radius = 0.4};
    const Flag flags[] = {
        {"scen", "FILE", "the queries", .text = &options.queries},
        {"radius", "CELLS", "of the unit (default 0.4)", .number = &options.radius, .least = 0.1,
         .most = SIM_MAX_RADIUS},
        {"moves", "CLASS", "its movement class (default ground)", .text = &options.moves},
        {"time", NULL, "print each route's seconds at a speed of 1, not its length",
         .on = &options.time}};
    const CommandLine line = {
        "muster path MAP --scen FILE [OPTIONS]",
        "For each Moving AI query, prints the length of a unit's route, or \"none\".",
        flags,
        COUNT_OF(flags),
        .least_operands = 1,
        .most_operands = 1};
    const char *map_path = flags_parse_or_exit(&line, argc, argv).items[0];
    if (!options.queries) {
        return command_failf(EXIT_BAD_INPUT, "--scen FILE is required: it holds the queries");
    }
    return run(map_path, &options);
}
