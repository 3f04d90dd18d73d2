/* Units that fly, and ghosts. */
#include "land.h"

#include "sim/fog.h"
#include "sim/state.h"

#include <stdio.h>

#define WALLED "'....#....', '....#....', '....#....'"

Test(air, crosses_every_cell_in_a_straight_line)
{
    Scene *scene =
        land_open("'.##__oo~~,,==.....', '..................'",
                  "'units': [{'name': 'a', 'type': 'bird', 'team': 'blue', 'at': [1.5, 0.5]},"
                  "{'type': 'hut', 'team': 'red', 'at': [14.5, 0.5]}]");
    ASSERT_NEAR(seconds_to(scene, "a", 17.5f, 0.5f), 3, 0.04);
    ASSERT_NEAR(place_of(scene, "a").y, 0.5, 0.001);
}

static bool is_hit_over_a_wall(const char *shooter, const char *victim)
{
    char rest[256];
    snprintf(rest, sizeof rest,
             "'units': [{'name': 'a', 'type': '%s', 'team': 'blue', 'at': [2.5, 1.5]}, {'name': "
             "'b', 'type': '%s', 'team': 'red', 'at': [6.5, 1.5]}]",
             shooter, victim);
    Scene *scene = land_open(WALLED, rest);
    scene_run(scene, 2);
    cr_assert_lt(place_of(scene, "a").x, 4);
    return scene_count_events(scene, SIM_EVENT_HIT, id_of(scene, "b")) > 0;
}

Test(air, shoots_and_is_shot_over_walls)
{
    cr_assert(is_hit_over_a_wall("hawk", "dummy") && is_hit_over_a_wall("archer", "bird"));
    cr_assert_not(is_hit_over_a_wall("archer", "dummy"));
}

Test(air, sees_and_is_seen_over_walls_under_fog)
{
    Scene *scene = land_open(
        WALLED, "'fog': true, 'units': [{'type': 'soldier', 'team': 'red', 'at': [2.5, 1.5]},"
                "{'type': 'bird', 'team': 'blue', 'at': [6.5, 1.5]}, {'type': 'dummy', 'team': "
                "'blue', 'at': [6.5, 0.5]}]");
    cr_assert(sim_team_sees_unit(scene->world, 0, 1) && sim_team_sees_cell(scene->world, 0, 0, 0));
    cr_assert(sim_team_sees_unit(scene->world, 1, 2));
    cr_assert_not(sim_team_sees_unit(scene->world, 1, 3) ||
                  sim_team_sees_cell(scene->world, 1, 6, 1));
}

Test(air, neither_it_nor_its_route_forbids_a_building)
{
    Scene *scene =
        land_open(WALLED, "'routes': {'r': [[0.5, 1.5], [8.5, 1.5]]}, 'units': [{'name': 'a', "
                          "'type': 'bird', 'team': 'blue', 'at': [2.5, 1.5]}],"
                          "'spawners': [{'type': 'bat', 'team': 'blue', 'route': 'r', 'against': "
                          "'red', 'start': 0.5, 'count': 1}]");
    ASSERT_EQ(build_at(scene, "hut", 2.5f, 1.5f), SIM_ACCEPTED);
    ASSERT_NEAR(place_of(scene, "a").x, 2.5, 0);
    RUN_UNTIL(scene, 10, scene_count_events(scene, SIM_EVENT_GOAL, 0) == 1);
}

/* How far apart two units come to rest that begin almost on one spot. */
static float gap_between(const char *first, const char *second)
{
    Scene *scene =
        scene_open("{'map': {'size': [9, 9]}, 'teams': [{'name': 'blue'}],"
                   "'types': {'bird': {'base': 'dummy', 'moves': 'air'}, 'ghost': {'base': "
                   "'dummy', 'tags': ['ghost']}},"
                   "'units': [{'name': 'a', 'type': '%s', 'team': 'blue', 'at': [4, 4]}, {'name': "
                   "'b', 'type': '%s', 'team': 'blue', 'at': [4.125, 4]}]}",
                   first, second);
    scene_run(scene, 2);
    return distance_between(scene, "a", "b");
}

Test(collisions, air_meets_only_air_and_a_ghost_nobody)
{
    cr_assert(gap_between("dummy", "dummy") > 0.79f && gap_between("bird", "bird") > 0.79f);
    ASSERT_EQ(gap_between("bird", "dummy"), 0.125);
    ASSERT_EQ(gap_between("ghost", "dummy"), 0.125);
    ASSERT_EQ(gap_between("ghost", "ghost"), 0.125);
}

Test(collisions, a_flier_and_a_ghost_pass_straight_through_an_army_and_stop_in_it)
{
    static const char *const keys[] = {"'moves': 'air'", "'tags': ['ghost']",
                                       "'moves': 'air', 'speed': 20"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        Scene *scene = scene_open(
            "{'map': {'size': [30, 9]}, 'teams': [{'name': 'blue'}, {'name': 'red'}], 'types': "
            "{'t': {'base': 'dummy', %s}},"
            "'units': [{'name': 'a', 'type': 't', 'team': 'blue', 'at': [1, 4.5]}, {'name': 'b', "
            "'type': 'dummy', 'team': 'red', 'count': 150, 'area': [10, 0, 20, 9]}]}",
            keys[i]);
        cr_assert_leq(seconds_to(scene, "a", 25, 4.5f), 23 / 5.0 + 0.04, "%s", keys[i]);
        scene_run(scene, 1);
        ASSERT_NEAR(place_of(scene, "a").y, 4.5, 0.001);
        ASSERT_NEAR(place_of(scene, "a").x, 25, 0.5);
    }
}

Test(collisions, a_status_makes_a_ghost_for_as_long_as_it_lasts)
{
    Scene *scene =
        scene_open("{'map': {'size': [9, 9]}, 'teams': [{'name': 'blue'}], 'statuses': {'fade': "
                   "{'duration': 1, 'tags': ['ghost']}},"
                   "'units': [{'name': 'a', 'type': 'dummy', 'team': 'blue', 'at': [4, 4]}, "
                   "{'name': 'b', 'type': 'dummy', 'team': 'blue', 'at': [4.125, 4]}],"
                   "'script': [{'time': 0, 'do': 'apply', 'status': 'fade', 'units': 'a'}]}");
    RUN_WHILE(scene, 0.9, distance_between(scene, "a", "b") == 0.125f);
    RUN_UNTIL(scene, 1, distance_between(scene, "a", "b") > 0.79f);
}

Test(air, a_flier_that_morphs_into_a_walker_lands_on_floor)
{
    Scene *scene = land_open(
        WALLED, "'units': [{'name': 'a', 'type': 'bird', 'team': 'blue', 'at': [4.25, 1.5]}],"
                "'script': [{'time': 0, 'do': 'morph', 'type': 'dummy', 'units': 'a'}]");
    scene_run(scene, 0.1);
    ASSERT_NEAR(place_of(scene, "a").x, 3.6, 0.01);
}

Test(air, a_class_is_a_tag)
{
    Scene *scene = land_open(
        WALLED,
        "'units': [{'name': 'a', 'type': 'bird', 'team': 'blue', 'at': [1, 1]}, {'name': 'b', "
        "'type': 'dummy', 'team': 'blue', 'at': [1, 1]}],"
        "'script': [{'time': 0, 'do': 'damage', 'amount': 1, 'units': {'tags': ['air']}},"
        "           {'time': 0, 'do': 'damage', 'amount': 2, 'units': {'tags': ['ground']}}]");
    int32_t full = hp_of(scene, "a");
    scene_run(scene, 0.1);
    cr_assert(hp_of(scene, "a") == full - 1 && hp_of(scene, "b") == full - 2);
}
