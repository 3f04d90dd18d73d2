/* terrain: routes of least time on the Moving AI maps, against Dijkstra's and in Detour's time. */
#include "run.h"

#include "content/queries.h"
#include "nav/nav.h"
#include "scenes/terrain.h"

#include <glob.h>
#include <stdio.h>

static const float RADIUS = 0.4f;

enum {
    TIMED_QUERIES = 300, /* of each map, evenly from its shortest to its longest */
    WALKS = 100
};

typedef struct TerrainScore {
    double peer_ms, muster_ms, prepare_ms;
    double ratio_sum, worst_ratio; /* of walked time to the least */
    uint32_t queries, walks;
} TerrainScore;

typedef struct TerrainTrial {
    const Bench *bench;
    const SimDefs *defs;
    const PathQueries *queries;
    TerrainScore score;
} TerrainTrial;

static const PathQuery *sample(const TerrainTrial *trial, uint32_t index, uint32_t count)
{
    return &trial->queries->items[(uint64_t)index * trial->queries->count / count];
}

static double time_peer(const TerrainTrial *trial, PeerMesh *mesh)
{
    double began = bench_now_ms(trial->bench);
    for (uint32_t i = 0; i < TIMED_QUERIES; i++) {
        const PathQuery *query = sample(trial, i, TIMED_QUERIES);
        peer_path_length(mesh, query->from, query->goal);
    }
    return bench_now_ms(trial->bench) - began;
}

static double time_muster(const TerrainTrial *trial, const Nav *nav)
{
    double began = bench_now_ms(trial->bench);
    NavSearch *search = nav_search_create();
    for (uint32_t i = 0; i < TIMED_QUERIES; i++) {
        const PathQuery *query = sample(trial, i, TIMED_QUERIES);
        nav_plan(nav, search, query->from, query->goal, RADIUS);
    }
    nav_search_destroy(search);
    return bench_now_ms(trial->bench) - began;
}

static bool time_queries(TerrainTrial *trial, Error *err)
{
    const MoveClass *ground = &trial->defs->classes[CLASS_GROUND];
    PeerMesh *mesh = peer_mesh_create(&trial->defs->map, err);
    if (!mesh) {
        return false;
    }
    peer_mesh_set_speeds(mesh, ground->speeds);
    double began = bench_now_ms(trial->bench);
    Grid grid;
    grid_init_view(&grid, &trial->defs->map, ground);
    grid_rebuild(&grid);
    Nav *nav = nav_create(&grid);
    nav_prepare(nav, RADIUS);
    trial->score.prepare_ms = bench_now_ms(trial->bench) - began;

    double peer_ms[BENCH_MAX_ROUNDS], muster_ms[BENCH_MAX_ROUNDS];
    for (uint32_t round = 0; round < trial->bench->rounds; round++) {
        peer_ms[round] = time_peer(trial, mesh);
        muster_ms[round] = time_muster(trial, nav);
    }
    trial->score.peer_ms = bench_quantile(peer_ms, trial->bench->rounds, 0.5);
    trial->score.muster_ms = bench_quantile(muster_ms, trial->bench->rounds, 0.5);
    trial->score.queries = TIMED_QUERIES;
    nav_destroy(nav);
    grid_release(&grid);
    peer_mesh_destroy(mesh);
    return true;
}

static bool walk_queries(TerrainTrial *trial, Error *err)
{
    SimWorld *world = sim_world_create(trial->defs, 0, err);
    for (uint32_t i = 0; world && i < WALKS; i++) {
        const PathQuery *query = sample(trial, i, WALKS);
        double least = terrain_least_time(&trial->defs->map, &trial->defs->classes[CLASS_GROUND],
                                          query->from, query->goal);
        if (least > 0 && least < INFINITY) {
            double ratio = terrain_walked_time(world, query->from, query->goal, 3 * least) / least;
            trial->score.ratio_sum += ratio;
            trial->score.worst_ratio = fmax(trial->score.worst_ratio, ratio);
            trial->score.walks++;
        }
    }
    sim_world_destroy(world);
    return world != NULL;
}

static void report_score(const char *label, const TerrainScore *score)
{
    if (score->queries == 0) {
        report_figure(label, "%33s   %.3f, %.3f", "", score->ratio_sum / score->walks,
                      score->worst_ratio);
        return;
    }
    report_figure(label, "%8.1f us %7.1f us %7.1f ms   %.3f, %.3f",
                  1e3 * score->peer_ms / score->queries, 1e3 * score->muster_ms / score->queries,
                  score->prepare_ms, score->ratio_sum / score->walks, score->worst_ratio);
}

static void add_score(TerrainScore *total, const TerrainScore *score)
{
    total->peer_ms += score->peer_ms;
    total->muster_ms += score->muster_ms;
    total->prepare_ms += score->prepare_ms;
    total->ratio_sum += score->ratio_sum;
    total->worst_ratio = fmax(total->worst_ratio, score->worst_ratio);
    total->queries += score->queries;
    total->walks += score->walks;
}

static Scenario *load_scattered(const char *path, Scatter scatter, Error *err)
{
    Scenario *bare = load_bare_map(path, err);
    if (!bare) {
        return NULL;
    }
    ByteWriter text = terrain_scene(&scenario_defs(bare)->map, scatter, 1);
    Scenario *scenario = scenario_parse((const char *)text.data, err);
    writer_free(&text);
    scenario_free(bare);
    return scenario;
}

/* Specks are not timed: Recast takes many minutes to mesh them, and Detour 20 ms a query. */
static bool measure_file(const Bench *bench, const char *path, Scatter scatter, TerrainScore *score,
                         Error *err)
{
    char map_path[4096], label[256];
    snprintf(map_path, sizeof map_path, "%.*s", (int)(strlen(path) - strlen(".scen")), path);
    snprintf(label, sizeof label, "%.200s, %s", strrchr(map_path, '/') + 1, SCATTER_NAMES[scatter]);
    report_progress("%s", label);
    Scenario *scenario = load_scattered(map_path, scatter, err);
    if (!scenario) {
        return false;
    }
    PathQueries queries = {0};
    TerrainTrial trial = {bench, scenario_defs(scenario), .queries = &queries};
    bool ran = path_queries_load(path, &trial.defs->map, &queries, err) &&
               (scatter == SCATTER_SPECKS || time_queries(&trial, err)) &&
               walk_queries(&trial, err);
    if (ran) {
        report_score(label, &trial.score);
    }
    *score = trial.score;
    free(queries.items);
    scenario_free(scenario);
    return ran;
}

bool bench_terrain(Bench *bench, Error *err)
{
    glob_t files;
    if (glob(MOVINGAI_DIR "/*.map.scen", 0, NULL, &files) != 0) {
        report_skip(bench, NO_MAP_DATA);
        return true;
    }
    report_figure("a query; walked time over the least", "%11s %10s %10s   %s", "Detour", "Muster",
                  "to prepare", "mean, worst");
    TerrainScore total = {0};
    double least_ratio = INFINITY;
    bool ran = true;
    for (size_t i = 0; ran && i < files.gl_pathc * SCATTER_COUNT; i++) {
        TerrainScore score = {0};
        ran = measure_file(bench, files.gl_pathv[i % files.gl_pathc], (Scatter)(i / files.gl_pathc),
                           &score, err);
        add_score(&total, &score);
        least_ratio =
            score.queries ? fmin(least_ratio, score.peer_ms / score.muster_ms) : least_ratio;
    }
    globfree(&files);
    if (ran) {
        report_score("all", &total);
        report_at_least(bench, "faster than Detour", total.peer_ms / total.muster_ms, 1, " times");
        report_at_least(bench, "the same, on Muster's worst map", least_ratio, 1, " times");
        report_at_most(bench, "mean walked time over the least", total.ratio_sum / total.walks,
                       1.05, "");
        report_at_most(bench, "the worst", total.worst_ratio, 1.15, "");
    }
    return ran;
}
