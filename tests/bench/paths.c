/* paths: the planner that units use against Detour, on every query of every Moving AI map. */
#include "run.h"

#include "common/memory.h"
#include "content/queries.h"
#include "nav/nav.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const float RADIUS = 0.4f;

/* One side's totals, over one map or all of them. */
typedef struct Score {
    double ms;
    double ratio_sum; /* of each route's length to the octile optimum */
    uint32_t queries, routes;
    uint32_t too_long; /* over 1.15 of the optimum plus one cell */
    uint32_t wrong;    /* no route where there is one, or the reverse */
} Score;

typedef struct Planner {
    Grid grid;
    Nav *nav;
    NavSearch *search;
} Planner;

/* The length of a route, or -1 if there is none. */
typedef float RouteLength(void *side, Vec2 from, Vec2 goal);

static float muster_length(void *side, Vec2 from, Vec2 goal)
{
    Planner *planner = side;
    NavPlan plan = nav_plan(planner->nav, planner->search, from, goal, RADIUS);
    float length = 0;
    for (uint32_t i = 0; i < plan.corner_count; i++) {
        length += vec2_distance(i ? plan.corners[i - 1] : from, plan.corners[i]);
    }
    return plan.corner_count ? length : -1;
}

static float peer_length(void *side, Vec2 from, Vec2 goal)
{
    return peer_path_length(side, from, goal);
}

static void score_route(Score *score, const PathQuery *query, float length)
{
    bool reachable = query->optimum > 0 || vec2_equal(query->from, query->goal);
    score->queries++;
    score->wrong += reachable != (length >= 0);
    if (query->optimum > 0 && length >= 0) {
        score->routes++;
        score->ratio_sum += length / query->optimum;
        score->too_long += length > 1.15 * query->optimum + 1;
    }
}

static Score ask_all(const Bench *bench, const PathQueries *queries, RouteLength *length,
                     void *side)
{
    Score score = {0};
    double began = bench_now_ms(bench);
    for (uint32_t i = 0; i < queries->count; i++) {
        const PathQuery *query = &queries->items[i];
        score_route(&score, query, length(side, query->from, query->goal));
    }
    score.ms = bench_now_ms(bench) - began;
    return score;
}

/* A new planner for each round, so that none gains from what an earlier one left behind. */
static Score ask_muster(const Bench *bench, const CellMap *map, const PathQueries *queries)
{
    Planner planner;
    grid_init(&planner.grid, map);
    grid_rebuild(&planner.grid);
    planner.nav = nav_create(&planner.grid);
    planner.search = nav_search_create();
    nav_prepare(planner.nav, RADIUS);

    Score score = ask_all(bench, queries, muster_length, &planner);
    nav_search_destroy(planner.search);
    nav_destroy(planner.nav);
    grid_release(&planner.grid);
    return score;
}

typedef struct Scores {
    Score peer, muster;
} Scores;

static bool take_turns(const Bench *bench, const CellMap *map, const PathQueries *queries,
                       Scores *scores, Error *err)
{
    PeerMesh *mesh = peer_mesh_create(map, err);
    if (!mesh) {
        return false;
    }
    double peer_ms[BENCH_MAX_ROUNDS], muster_ms[BENCH_MAX_ROUNDS];
    for (uint32_t round = 0; round < bench->rounds; round++) {
        scores->peer = ask_all(bench, queries, peer_length, mesh);
        scores->muster = ask_muster(bench, map, queries);
        peer_ms[round] = scores->peer.ms;
        muster_ms[round] = scores->muster.ms;
    }
    scores->peer.ms = bench_quantile(peer_ms, bench->rounds, 0.5);
    scores->muster.ms = bench_quantile(muster_ms, bench->rounds, 0.5);
    peer_mesh_destroy(mesh);
    return true;
}

static void report_scores(const char *label, const Scores *scores)
{
    const Score *peer = &scores->peer, *muster = &scores->muster;
    report_figure(label, "%7.1f us, %.3f  %7.1f us, %.3f  %6.2f times",
                  1e3 * peer->ms / peer->queries, peer->ratio_sum / peer->routes,
                  1e3 * muster->ms / muster->queries, muster->ratio_sum / muster->routes,
                  peer->ms / muster->ms);
}

static void add_score(Score *total, const Score *score)
{
    total->ms += score->ms;
    total->ratio_sum += score->ratio_sum;
    total->queries += score->queries;
    total->routes += score->routes;
    total->too_long += score->too_long;
    total->wrong += score->wrong;
}

/* The map is the file beside the queries: the path that they give for it can be wrong. */
static bool measure_file(const Bench *bench, const char *path, Scores *scores, Error *err)
{
    char map_path[4096];
    snprintf(map_path, sizeof map_path, "%.*s", (int)(strlen(path) - strlen(".scen")), path);
    const char *name = strrchr(map_path, '/') + 1;
    report_progress("%s", name);
    Scenario *scenario = load_bare_map(map_path, err);
    if (!scenario) {
        return false;
    }
    const CellMap *map = &scenario_defs(scenario)->map;
    PathQueries queries = {0};
    bool ran = path_queries_load(path, map, &queries, err) &&
               take_turns(bench, map, &queries, scores, err);
    if (ran) {
        report_scores(name, scores);
    }
    free(queries.items);
    scenario_free(scenario);
    return ran;
}

bool bench_paths(Bench *bench, Error *err)
{
    glob_t files;
    if (glob(MOVINGAI_DIR "/*.map.scen", 0, NULL, &files) != 0) {
        report_skip(bench, NO_MAP_DATA);
        return true;
    }
    report_figure("time a query, length over the optimum", "%17s  %17s  %12s", "Detour", "Muster",
                  "faster");
    Scores total = {0};
    double least_ratio = INFINITY;
    bool ran = true;
    for (size_t i = 0; ran && i < files.gl_pathc; i++) {
        Scores scores = {0};
        ran = measure_file(bench, files.gl_pathv[i], &scores, err);
        add_score(&total.peer, &scores.peer);
        add_score(&total.muster, &scores.muster);
        least_ratio = fmin(least_ratio, scores.peer.ms / scores.muster.ms);
    }
    globfree(&files);
    if (!ran) {
        return false;
    }
    const Score *muster = &total.muster;
    report_scores("all", &total);
    report_at_least(bench, "faster than Detour", total.peer.ms / muster->ms, 1, " times");
    report_at_least(bench, "the same, on Muster's worst map", least_ratio, 1, " times");
    report_at_most(bench, "mean length over the optimum", muster->ratio_sum / muster->routes, 1,
                   "");
    report_at_most(bench, "routes over 1.15 of it plus a cell", muster->too_long, 0, "");
    report_at_most(bench, "wrong about whether there is a route", muster->wrong, 0, "");
    return true;
}
