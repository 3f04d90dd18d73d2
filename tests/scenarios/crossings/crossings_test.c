/* Crowds that change ends, in the benchmark and on other maps, must meet their figures for arrival
 * and overlap. */
#include "common/integer.h"
#include "common/memory.h"
#include "content/queries.h"
#include "content/scenario.h"
#include "scenes/quality.h"
#include "scenes/scene.h"
#include "support/files.h"

#include <criterion/criterion.h>
#include <stdio.h>

enum {
    WALKING_SPEED = 5
};

static void expect_a_clean_crossing(BenchScene scene, int most_seconds, double most_overlap)
{
    Error err;
    Scenario *scenario = scenario_parse((char *)scene.text.data, &err);
    cr_assert_not_null(scenario, "%s", err.text);
    SimWorld *world = sim_world_create(scenario_defs(scenario), 0, &err);
    Vec2 *positions = memory_alloc(sim_slot_end(world), sizeof *positions);
    double arrived = 0;
    for (int second = 1; second <= most_seconds && arrived < 1; second++) {
        for (int tick = 0; tick < SCENE_TICK_RATE; tick++) {
            sim_world_tick(world, NULL, 0, NULL);
        }
        uint32_t count = quality_positions(world, positions);
        double overlap = quality_overlap(sim_cells(world), positions, count);
        cr_assert_leq(overlap, most_overlap, "%.1f%% overlap at %d s", 100 * overlap, second);
        cr_assert_eq(quality_in_walls(sim_cells(world), positions, count), 0);
        cr_assert(second > 1 || quality_under_way(positions, scene.starts, count) == count);
        arrived = quality_arrived(positions, scene.goals, count);
    }
    cr_assert_geq(arrived, 0.99, "%.1f%% arrived", 100 * arrived);
    free(positions);
    sim_world_destroy(world);
    scenario_free(scenario);
    scene_free(&scene);
}

Test(crossings, two_blocks_swap_places)
{
    expect_a_clean_crossing(scene_swap(CROSSING_UNITS), 50, 0.05);
}

static Scenario *load_map(const char *name)
{
    char file[64];
    snprintf(file, sizeof file, "movingai/%s.map", name);
    Error err;
    ScenarioOptions options = {.allow_bare_map = true};
    Scenario *map = scenario_load(data_path(file), &options, &err);
    cr_assert_not_null(map, "%s", err.text);
    return map;
}

static void expect_a_clean_choke(uint32_t units)
{
    Scenario *map = load_map("Aftershock");
    expect_a_clean_crossing(scene_choke(&scenario_defs(map)->map, units), 150, 0.10);
    scenario_free(map);
}

Test(crossings, two_armies_change_ends_through_a_choke)
{
    expect_a_clean_choke(CROSSING_UNITS);
}

/* These reach their first corner all at once, at full speed. */
Test(crossings, smaller_crowds_change_ends_through_a_choke)
{
    expect_a_clean_choke(700);
    expect_a_clean_choke(1500);
}

/* The two ends of the longest of the map's published routes that is under a limit. */
static PathQuery longest_query(const char *name, const CellMap *map, float limit)
{
    char file[64];
    snprintf(file, sizeof file, "movingai/%s.map.scen", name);
    Error err;
    PathQueries queries = {0};
    cr_assert(path_queries_load(data_path(file), map, &queries, &err), "%s", err.text);
    PathQuery longest = {0};
    for (uint32_t i = 0; i < queries.count; i++) {
        bool longer = queries.items[i].optimum > longest.optimum;
        longest = longer && queries.items[i].optimum < limit ? queries.items[i] : longest;
    }
    free(queries.items);
    return longest;
}

Test(crossings, two_groups_change_ends_of_any_map_in_four_times_a_lone_walk)
{
    /* The limits keep the test short. The `maps` benchmark goes the whole way, in more sizes. */
    static const struct {
        const char *name;
        float limit;
    } maps[] = {{"den520d", 400},     {"Aftershock", 250}, {"Berlin_0_512", 250},
                {"maze512-8-0", 200}, {"16room_000", 200}, {"lak203d", 200},
                {"arena", 200}};
    for (size_t i = 0; i < COUNT_OF(maps); i++) {
        Scenario *bare = load_map(maps[i].name);
        const CellMap *map = &scenario_defs(bare)->map;
        PathQuery ends = longest_query(maps[i].name, map, maps[i].limit);
        BenchScene scene = scene_crossing(map, ends.from, ends.goal, 600);
        expect_a_clean_crossing(scene, (int)(4 * ends.optimum / WALKING_SPEED), 0.10);
        scenario_free(bare);
    }
}
