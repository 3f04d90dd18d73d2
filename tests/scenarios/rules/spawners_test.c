#include "support/player.h"

#include <string.h>

#define ROAD                                                                  \
    "'map': {'size': [30, 5]}, 'routes': {'road': [[0.5, 2.5], [4.5, 2.5]]}," \
    "'teams': [{'name': 'blue', 'seats': 1, 'lives': 20, 'gold': 0}, {'name': 'red'}], "
#define CREEPS "'type': 'creep', 'team': 'red', 'route': 'road', 'against': 'blue'"
#define DUMMIES "'type': 'dummy', 'team': 'red', 'area': [10, 0, 20, 5]"

Test(spawners, the_first_comes_at_start_and_count_is_the_total)
{
    Scene *scene =
        scene_open("{" ROAD "'spawners': [{" CREEPS ", 'start': 2, 'interval': 0.5, 'count': 4}]}");
    scene_run(scene, 10);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_SPAWN), "60 75 90 105");
    cr_assert(vec2_equal(scene->events.items[0].at, vec2(0.5f, 2.5f)));
}

Test(spawners, a_creep_at_its_goal_is_removed_and_costs_a_life)
{
    Scene *scene = scene_open("{" ROAD "'spawners': [{" CREEPS ", 'count': 3}]}");
    scene_run(scene, 10);
    cr_assert_eq(scene_count_events(scene, SIM_EVENT_GOAL, 0), 3);
    cr_assert_eq(count_of(scene, NULL), 0);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_LIVES), "19 18 17");
    cr_assert_eq(team_view(scene, BLUE).gold, 0);
    cr_assert_eq(team_view(scene, RED).losses, 0);
    cr_assert_not(sim_result(scene->world).over);
}

Test(spawners, max_alive_leaves_out_the_dead_and_other_spawners_units)
{
    Scene *scene =
        scene_open("{" ROAD "'units': [{" DUMMIES ", 'count': 5}],"
                   "'spawners': [{'name': 'pit', " DUMMIES ", 'max_alive': 2}],"
                   "'script': [{'time': 5, 'do': 'damage', 'units': 'pit', 'amount': 100}]}");
    scene_run(scene, 4);
    save_and_load(scene);
    scene_run(scene, 6);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_SPAWN), "0 0 0 0 0 1 31 150 180");
}

Test(spawners, a_batch_is_cut_to_what_is_left)
{
    Scene *scene = scene_open("{" ROAD "'spawners': [{" DUMMIES ", 'batch': 3, 'count': 5}]}");
    scene_run(scene, 5);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_SPAWN), "1 1 1 31 31");
}

Test(waves, timed_ones_overlap_and_the_next_waits_until_both_are_cleared)
{
    Scene *scene = scene_open(
        "{" ROAD "'waves': ["
        "{'time': 1, 'reward': 7, 'spawners': [{'name': 'slow', " DUMMIES ", 'count': 1}]},"
        "{'time': 2, 'reward': 30, 'spawners': [{" CREEPS ", 'count': 1, 'start': 0.5}]},"
        "{'delay': 3, 'spawners': [{" CREEPS ", 'count': 1}]}],"
        "'script': [{'time': 10, 'do': 'damage', 'units': 'slow', 'amount': 100}]}");
    scene_run(scene, 11);
    cr_assert_eq(sim_wave(scene->world), 2);
    save_and_load(scene);
    scene_run(scene, 9);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_WAVE), "30 60 390");
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_WAVE), "1 2 3");
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_SPAWN), "30 75 390");
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_GOLD), "30 37");
}

Test(bounty, is_paid_once_however_many_hits_land_together)
{
    Scene *scene = scene_open("{" ROAD "'types': {'tower': {'weapon': {'damage': 500}}}, 'units': ["
                              "{'type': 'tower', 'team': 'blue', 'at': [1.5, 0.5]},"
                              "{'type': 'tower', 'team': 'blue', 'at': [1.5, 4.5]}],"
                              "'spawners': [{" CREEPS ", 'count': 3, 'interval': 2}]}");
    scene_run(scene, 10);
    cr_assert_str_eq(amounts_of(scene, SIM_EVENT_GOLD), "5 10 15");
    cr_assert_eq(team_view(scene, RED).losses, 3);
    cr_assert_eq(team_view(scene, BLUE).lives, 20);
    cr_assert_lt(team_view(scene, RED).gold, 0);
}

Test(bounty, goes_to_nobody_when_the_script_kills)
{
    Scene *scene =
        scene_open("{" ROAD "'units': [{'name': 'it', " CREEPS "}],"
                   "'script': [{'time': 0, 'do': 'damage', 'units': 'it', 'amount': 100}]}");
    scene_run(scene, 1);
    cr_assert_eq(team_view(scene, RED).losses, 1);
    cr_assert_eq(team_view(scene, BLUE).gold, 0);
}

static bool redefine(Scene *scene, const Scene *edited, Error *err)
{
    SimWorld *world = sim_world_redefine(scene->world, sim_defs(edited->world), err);
    if (world) {
        sim_world_destroy(scene->world);
        scene->world = world;
    }
    return world;
}

Test(tuning, a_spawner_keeps_its_progress_by_name)
{
    Scene *scene = scene_open("{" ROAD "'spawners': [{'name': 'gone', " DUMMIES ", 'count': 1},"
                              "{'name': 'kept', " DUMMIES ", 'interval': 2, 'count': 9}]}");
    Scene *edited = scene_open(
        "{" ROAD "'spawners': [{'name': 'kept', " DUMMIES ", 'interval': 1, 'max_alive': 4},"
        "{'name': 'new', " DUMMIES ", 'count': 1}], 'units': [{'name': 'gone', " DUMMIES "}]}");
    Error err;
    scene_run(scene, 2.5);
    cr_assert(redefine(scene, edited, &err), "%s", err.text);
    scene_run(scene, 10);
    cr_assert_str_eq(ticks_of(scene, SIM_EVENT_SPAWN), "1 1 61 76 91 121");
}

Test(tuning, a_standing_building_keeps_its_footprint)
{
    const char *tower = "'units': [{'type': 'tower', 'team': 'blue', 'at': [9, 2]}]";
    Scene *scene = scene_open("{" ROAD "%s}", tower);
    Scene *edited = scene_open("{" ROAD "%s, 'types': {'tower': {'footprint': 2}}}", tower);
    Error err;
    cr_assert_not(redefine(scene, edited, &err));
    cr_assert_not_null(strstr(err.text, "footprint"), "%s", err.text);
}
