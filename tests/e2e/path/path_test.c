#include "content/queries.h"
#include "content/scenario.h"
#include "support/files.h"
#include "support/process.h"

#include <criterion/criterion.h>
#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *small_map(void)
{
    return temp_file("small.map", "type octile\nheight 4\nwidth 7\nmap\n"
                                  "..@..@.\n"
                                  "..@..@.\n"
                                  ".....@.\n"
                                  "..@..@.\n");
}

Test(path, prints_a_length_or_none_for_each_query)
{
    const char *queries = temp_file("small.scen", "version 1\n"
                                                  "0 small.map 7 4 0 2 4 2 4\n"
                                                  "0 small.map 7 4 1 0 3 0 6\n"
                                                  "0 small.map 7 4 1 1 1 1 0\n"
                                                  "0 small.map 7 4 0 0 6 0 0\n"
                                                  "0 small.map 7 4 0 0 2 0 0\n");
    Process *run = PROCESS_RUN(PROGRAM("muster"), "path", small_map(), "--scen", queries);
    cr_assert_eq(process_status(run), 0, "%s", process_stderr(run));
    cr_assert_str_eq(process_stdout(run), "4.0000\n6.0000\n0.0000\nnone\nnone\n");
    cr_assert(strstr(process_stderr(run), "5 queries"));

    run = PROCESS_RUN(PROGRAM("muster"), "path", small_map(), "--scen", queries, "--radius", "0.6");
    cr_assert_str_eq(process_stdout(run), "none\nnone\nnone\nnone\nnone\n");
}

static void expect_refusal(Process *run, const char *cause)
{
    cr_assert_eq(process_status(run), 2);
    cr_assert_str_empty(process_stdout(run));
    cr_assert(strstr(process_stderr(run), cause), "%s", process_stderr(run));
}

Test(path, bad_input_is_refused_with_its_cause)
{
    const char *map = small_map(), *muster = PROGRAM("muster");
    const char *bad = temp_file("bad.scen", "version 1\n0 m 7 4 0 0 1 1 1\n0 m 7 4 0 0 7 1 1\n");
    expect_refusal(PROCESS_RUN(muster, "path", map), "--scen FILE is required");
    expect_refusal(PROCESS_RUN(muster, "path", map, "--scen", bad), "bad.scen:3: goal x");
    expect_refusal(PROCESS_RUN(muster, "path", map, "--scen", temp_path("lost.scen")),
                   "lost.scen: cannot open");
    expect_refusal(PROCESS_RUN(muster, "path", temp_path("lost.map"), "--scen", bad), "lost.map");
    expect_refusal(PROCESS_RUN(muster, "path", map, "--scen", bad, "--radius", "5"), "radius");

    const char *huge = temp_file("huge.scen", "version 1\n");
    cr_assert_eq(truncate(huge, PATH_QUERIES_MAX_BYTES + 1), 0);
    expect_refusal(PROCESS_RUN(muster, "path", map, "--scen", huge), "the limit is 64 MiB");
}

static void check_lengths(const char *name, const PathQueries *queries, const char *line)
{
    double ratio_sum = 0;
    int routes = 0;
    for (uint32_t i = 0; i < queries->count; i++, line = strchr(line, '\n') + 1) {
        const PathQuery *query = &queries->items[i];
        bool reachable = query->optimum > 0 || vec2_equal(query->from, query->goal);
        double length = strtod(line, NULL), straight = vec2_distance(query->from, query->goal);
        bool right = reachable ? length >= straight - 0.001 && length <= 1.15 * query->optimum + 1
                               : strncmp(line, "none\n", 5) == 0;
        if (!right || !strchr(line, '\n')) {
            cr_assert_fail("%s, query %u: %.10s for %g", name, i + 1, line, query->optimum);
        }
        if (query->optimum > 0) {
            ratio_sum += length / query->optimum;
            routes++;
        }
    }
    cr_assert_str_empty(line);
    /* With room to spare, since a unit walks a little further than its route. */
    cr_assert_lt(ratio_sum / routes, 0.98, "%s", name);
}

static void check_published(const char *queries_path)
{
    char *map_path = strndup(queries_path, strlen(queries_path) - strlen(".scen"));
    Error err;
    Scenario *scenario = scenario_load(map_path, &(ScenarioOptions){.allow_bare_map = true}, &err);
    PathQueries queries = {0};
    cr_assert(scenario &&
                  path_queries_load(queries_path, &scenario_defs(scenario)->map, &queries, &err),
              "%s", err.text);
    Process *run = PROCESS_RUN(PROGRAM("muster"), "path", map_path, "--scen", queries_path);
    cr_assert_eq(process_status(run), 0, "%s", process_stderr(run));
    check_lengths(map_path, &queries, process_stdout(run));
    free(queries.items);
    scenario_free(scenario);
    free(map_path);
}

Test(path, routes_beat_the_published_octile_optima)
{
    cr_assert_eq(chdir(data_path("movingai")), 0);
    glob_t files;
    cr_assert_eq(glob("*.map.scen", 0, NULL, &files), 0);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        check_published(files.gl_pathv[i]);
    }
    globfree(&files);
}
