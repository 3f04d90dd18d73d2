/* What terrain does to walkers, creeps, hoppers, heroes and groups. */
#include "land.h"

#include "content/queries.h"
#include "scenes/terrain.h"
#include "sim/state.h"
#include "support/files.h"

#include <stdio.h>

#define WALKER "{'name': 'a', 'type': 'dummy', 'team': 'blue', 'at': [0.5, 0.5]}"
#define SWAMP_ROW "',,,,,,,,,,,,,,,,,,,,,,'"
#define ROAD_ROW "'======================'"

Test(speed, a_terrain_multiplies_it)
{
    ASSERT_NEAR(seconds_to(land_open(SWAMP_ROW, "'units': [" WALKER "]"), "a", 21.5f, 0.5f), 8,
                0.07);
    ASSERT_NEAR(seconds_to(land_open(ROAD_ROW, "'units': [" WALKER "]"), "a", 21.5f, 0.5f),
                20 / 7.5, 0.07);
}

Test(speed, each_class_has_its_own)
{
    Scene *scene =
        land_open("',,,,,,,,,,~~~~~~~~~~~~'",
                  "'units': [{'name': 'a', 'type': 'hover', 'team': 'blue', 'at': [0.5, 0.5]}]");
    ASSERT_NEAR(seconds_to(scene, "a", 21.5f, 0.5f), 9.5 / 5 + 10.5 / 10, 0.07);
}

static float advance_on(const char *row, const char *type, const char *keys, SimCommandKind order,
                        Vec2 point)
{
    char rest[512];
    snprintf(rest, sizeof rest,
             "'routes': {'r': [[0.5, 0.5], [21.5, 0.5]]}, 'units': [{'name': 'a', 'type': '%s', "
             "'team': 'blue', 'at': [0.5, 0.5]%s}]",
             type, keys);
    Scene *scene = land_open(row, rest);
    for (int tick = 0; tick < 60; tick++) {
        if (!*keys && (tick == 0 || order == SIM_COMMAND_STEER)) {
            order_to(scene, "a", order, point.x, point.y);
        }
        scene_tick(scene);
    }
    return place_of(scene, "a").x - 0.5f;
}

static float share_in_swamp(const char *type, const char *keys, SimCommandKind order, Vec2 point)
{
    return advance_on(SWAMP_ROW, type, keys, order, point) /
           advance_on(plain_rows(22, 1), type, keys, order, point);
}

Test(speed, creeps_heroes_and_hoppers_are_slowed_too)
{
    ASSERT_NEAR(
        share_in_swamp("creep", ", 'route': 'r', 'against': 'red'", SIM_COMMAND_STOP, vec2(0, 0)),
        0.5, 0.001);
    ASSERT_NEAR(share_in_swamp("hero", "", SIM_COMMAND_STEER, vec2(1, 0)), 0.5, 0.001);
    ASSERT_NEAR(share_in_swamp("hopper", "", SIM_COMMAND_MOVE, vec2(21.5f, 0.5f)), 0.5, 0.05);
}

Test(routes, go_round_a_swamp_and_out_of_their_way_for_a_road)
{
    Scene *scene = land_open(plain_rows(60, 30), "'units': [" WALKER "]");
    lay(scene, 5, 0, 50, 3, cell_make(CELL_FLOOR, SWAMP));
    cr_assert_lt(seconds_to(scene, "a", 59.5f, 0.5f), 60.5 / 5);
    lay(scene, 0, 7, 60, 1, cell_make(CELL_FLOOR, ROAD));
    cr_assert_lt(seconds_to(scene, "a", 0.5f, 0.5f), 51.0 / 5);
}

Test(routes, cross_a_swamp_that_is_quicker_than_the_way_round)
{
    Scene *scene = land_open(plain_rows(30, 30), "'units': [" WALKER "]");
    lay(scene, 10, 0, 4, 28, cell_make(CELL_FLOOR, SWAMP));
    ASSERT_NEAR(seconds_to(scene, "a", 29.5f, 0.5f), 32 / 5.0, 0.1);
}

Test(routes, of_hoppers_go_round_a_swamp_too)
{
    Scene *scene =
        land_open("'.,,,,,,,,,,.', '............'",
                  "'units': [{'name': 'a', 'type': 'hopper', 'team': 'blue', 'at': [0.5, 0.5]}]");
    order_to(scene, "a", SIM_COMMAND_MOVE, 11.5f, 0.5f);
    RUN_WHILE(scene, 15, cell_under(scene, "a") == CELL_FLOOR);
    cr_assert(vec2_equal(place_of(scene, "a"), vec2(11.5f, 0.5f)));
}

Test(routes, follow_a_change_of_terrain_on_the_way)
{
    Scene *scene = land_open(plain_rows(60, 30), "'units': [" WALKER "]");
    order_to(scene, "a", SIM_COMMAND_MOVE, 59.5f, 0.5f);
    scene_run(scene, 1);
    lay(scene, 20, 0, 30, 3, cell_make(CELL_FLOOR, SWAMP));
    RUN_UNTIL(scene, 11.5, place_of(scene, "a").x > 58.5f);
}

static size_t count_within(const Scene *scene, Vec2 point, float distance)
{
    SimUnitView units[200];
    size_t count = scene_units(scene, NULL, units, COUNT_OF(units)), near = 0;
    for (size_t i = 0; i < count; i++) {
        near += vec2_distance(units[i].position, point) <= distance;
    }
    return near;
}

static Scene *march_over(unsigned terrain, int top, int height)
{
    Scene *scene =
        land_open(plain_rows(100, 40), "'units': [{'name': 'a', 'type': 'dummy', 'team': 'blue', "
                                       "'count': 100, 'area': [2, 14, 12, 12]}]");
    lay(scene, 16, top, 84, height, cell_make(CELL_FLOOR, terrain));
    order_to(scene, "a", SIM_COMMAND_MOVE, 90, 20);
    return scene;
}

Test(groups, arrive_and_come_to_rest_on_slow_ground)
{
    Scene *scene = march_over(SWAMP, 0, 40);
    RUN_UNTIL(scene, 35, count_within(scene, vec2(90, 20), 9) == 100);
    scene_run(scene, 6);
    Vec2 rest = place_of(scene, "a");
    RUN_WHILE(scene, 2, vec2_equal(place_of(scene, "a"), rest));
}

Test(groups, lose_nothing_by_a_road_too_narrow_for_them)
{
    Scene *plain = march_over(0, 0, 1);
    RUN_UNTIL(plain, 20, count_within(plain, vec2(90, 20), 9) == 100);
    Scene *scene = march_over(ROAD, 20, 1);
    RUN_UNTIL(scene, 1.15 * now(plain) / 30, count_within(scene, vec2(90, 20), 9) == 100);
}

Test(groups, leave_nobody_wading_through_mud_that_they_go_round)
{
    Scene *scene = march_over(0, 0, 1);
    lay(scene, 35, 10, 25, 20, cell_make(CELL_FLOOR, MUD));
    RUN_UNTIL(scene, 24, count_within(scene, vec2(90, 20), 9) == 100);
}

Test(groups, go_on_alike_after_a_save)
{
    Scene *scenes[2];
    for (int i = 0; i < 2; i++) {
        scenes[i] = march_over(SWAMP, 10, 18);
        scene_run(scenes[i], 2);
        lay(scenes[i], 30, 5, 50, 2, cell_make(CELL_FLOOR, ROAD));
        scene_run(scenes[i], 1);
    }
    save_and_load(scenes[1]);
    for (int i = 0; i < 2; i++) {
        order_to(scenes[i], "a", SIM_COMMAND_MOVE, 95, 8);
        scene_run(scenes[i], 5);
    }
    cr_assert_eq(sim_world_hash(scenes[0]->world), sim_world_hash(scenes[1]->world));
}

static void expect_least_times(const char *name, Scatter scatter)
{
    char file[64];
    snprintf(file, sizeof file, "movingai/%s.map", name);
    Scene *bare = scene_open("{'map': {'file': '%s'}, 'teams': [{'name': 'a'}]}", data_path(file));
    ByteWriter text = terrain_scene(sim_cells(bare->world), scatter, 7);
    Scene *scene = scene_open("%s", (const char *)text.data);
    const SimDefs *defs = sim_defs(scene->world);
    snprintf(file, sizeof file, "movingai/%s.map.scen", name);
    Error err;
    PathQueries queries = {0};
    cr_assert(path_queries_load(data_path(file), &defs->map, &queries, &err), "%s", err.text);
    double sum = 0, count = 0;
    for (uint32_t i = 0; i < queries.count; i += queries.count / 25) {
        PathQuery query = queries.items[i];
        double least = terrain_least_time(&defs->map, defs->classes, query.from, query.goal);
        if (least > 0 && least < INFINITY) {
            sum += terrain_walked_time(scene->world, query.from, query.goal, 1.15 * least) / least;
            count++;
        }
    }
    cr_assert_leq(sum / count, 1.05, "%s, %s: %g", name, SCATTER_NAMES[scatter], sum / count);
    free(queries.items);
    writer_free(&text);
}

Test(routes, on_published_maps_take_about_the_least_time)
{
    for (Scatter scatter = 0; scatter < SCATTER_COUNT; scatter++) {
        expect_least_times("arena", scatter);
        expect_least_times("den520d", scatter);
    }
}

/* Ticks until a soldier reaches an enemy 28 cells away, beyond a swamp of that size. */
static uint32_t ticks_of_chase(int onlookers, int width, int height)
{
    char rest[512];
    snprintf(rest, sizeof rest,
             "'units': [{'name': 'a', 'type': 'soldier', 'team': 'blue', 'at': [6.5, 30.5]},"
             "{'name': 'b', 'type': 'dummy', 'team': 'red', 'at': [34.5, 30.5]},"
             "{'type': 'dummy', 'team': 'blue', 'count': %d, 'area': [60, 0, 40, 60]}]",
             onlookers);
    Scene *scene = land_open(plain_rows(100, 60), rest);
    lay(scene, 20 - width / 2, 30 - height / 2, width, height, cell_make(CELL_FLOOR, SWAMP));
    order_at(scene, "a", SIM_COMMAND_ATTACK, "b");
    RUN_UNTIL(scene, 15, scene_count_events(scene, SIM_EVENT_HIT, 0) > 0);
    return now(scene);
}

Test(routes, a_short_chase_in_a_large_match_still_goes_round_a_swamp)
{
    static const int swamps[][2] = {{4, 4}, {10, 10}, {20, 4}, {20, 12}, {4, 20}, {16, 24}};
    for (size_t i = 0; i < COUNT_OF(swamps); i++) {
        ASSERT_NEAR(ticks_of_chase(1100, swamps[i][0], swamps[i][1]),
                    ticks_of_chase(1, swamps[i][0], swamps[i][1]), 9);
    }
}
