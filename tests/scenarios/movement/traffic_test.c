/* Bodies get past each other. */
#include "field.h"

static Scene *walkers_and_a_bystander(const char *team)
{
    Field field = field_open(50, 21);
    return field_scene(
        &field,
        "'units': [{'name': 'one', 'type': 'dummy', 'team': '%s', 'at': [22.5, 10.5]},"
        "{'name': 'many', 'type': 'dummy', 'team': 'blue', 'count': 20, 'area': [2, 8, 5, 5]}]",
        team);
}

/* Walks the twenty through the bystander's place, and returns how far that was ever moved. */
static float walk_through(Scene *scene)
{
    float displaced = 0;
    order_to(scene, "many", SIM_COMMAND_MOVE, 42.5f, 10.5f);
    for (int tick = 0; tick < 12 * 30; tick++) {
        step(scene);
        displaced = fmaxf(displaced, farthest_from(scene, "one", 22.5f, 10.5f));
    }
    cr_assert_leq(farthest_from(scene, "many", 42.5f, 10.5f), 4.5f);
    return displaced;
}

Test(traffic, a_holding_unit_is_not_displaced)
{
    Scene *scene = walkers_and_a_bystander("blue");
    order_to(scene, "one", SIM_COMMAND_HOLD, 0, 0);
    cr_assert_eq(walk_through(scene), 0);
}

Test(traffic, an_idle_friend_steps_aside)
{
    float displaced = walk_through(walkers_and_a_bystander("blue"));
    cr_assert(displaced > 0.3f && displaced < 4, "moved by %g", displaced);
}

Test(traffic, an_idle_enemy_does_not)
{
    cr_assert_eq(walk_through(walkers_and_a_bystander("red")), 0);
}

Test(traffic, an_idle_friend_in_a_doorway_is_no_plug)
{
    Field field = field_open(30, 11);
    field_fill(&field, 15, 0, 1, 11, '#');
    field_fill(&field, 15, 5, 1, 1, '.');
    Scene *scene =
        field_scene(&field, "'units': [{'type': 'dummy', 'team': 'blue', 'at': [15.5, 5.5]},"
                            "{'name': 'u', 'type': 'dummy', 'team': 'blue', 'at': [3.5, 5.5]}]");
    order_to(scene, "u", SIM_COMMAND_MOVE, 27.5f, 5.5f);
    run_until_done(scene, 8);
    cr_assert_leq(farthest_from(scene, "u", 27.5f, 5.5f), 0.5f);
}

Test(traffic, walkers_go_round_a_line_of_holding_units)
{
    Field field = field_open(40, 40);
    Scene *scene = field_scene(
        &field,
        "'units': ["
        "{'name': 'line', 'type': 'dummy', 'team': 'blue', 'count': 16, 'area': [20, 12, 1, 16]},"
        "{'name': 'few', 'type': 'dummy', 'team': 'blue', 'count': 6, 'area': [4, 18, 3, 4]}]");
    order_to(scene, "line", SIM_COMMAND_HOLD, 0, 0);
    order_to(scene, "few", SIM_COMMAND_MOVE, 34, 20);
    run_until_done(scene, 20);
    cr_assert_leq(farthest_from(scene, "few", 34, 20), 3);
}

Test(traffic, no_speed_or_tick_rate_gets_a_walker_through_a_holding_enemy)
{
    const struct {
        int rate;
        float speed, radius;
    } cases[] = {{30, 5, 0.4f}, {10, 5, 0.4f}, {15, 5, 0.4f}, {30, 5, 0.2f}, {30, 25, 0.4f}};
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        bool down = i % 2;
        Field field = field_open(down ? 1 : 20, down ? 20 : 1);
        Scene *scene =
            field_scene(&field,
                        "'tick_rate': %d, 'types': {'t': {'base': 'dummy', 'speed': %g, 'radius': "
                        "%g}}, 'units': ["
                        "{'name': 'u', 'type': 't', 'team': 'blue', 'at': [0.5, 0.5]},"
                        "{'name': 'plug', 'type': 'dummy', 'team': 'red', 'at': [%g, %g]}]",
                        cases[i / 2].rate, cases[i / 2].speed, cases[i / 2].radius,
                        down ? 0.5 : 9.5, down ? 9.5 : 0.5);
        order_to(scene, "plug", SIM_COMMAND_HOLD, 0, 0);
        order_to(scene, "u", SIM_COMMAND_MOVE, down ? 0.5f : 19.5f, down ? 19.5f : 0.5f);
        for (int tick = 0; tick < 30 * cases[i / 2].rate; tick++) {
            step(scene);
            cr_assert_lt(farthest_from(scene, "u", 0.5f, 0.5f), 9, "case %zu", i);
        }
    }
}

Test(traffic, all_queue_through_the_near_gap)
{
    Field field = field_open(40, 80);
    field_fill(&field, 20, 0, 1, 80, '#');
    field_fill(&field, 20, 10, 1, 1, '.');
    field_fill(&field, 20, 70, 1, 1, '.');
    Scene *scene = field_scene(&field, "'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', "
                                       "'count': 40, 'area': [3, 5, 10, 10]}]");
    order_to(scene, "all", SIM_COMMAND_MOVE, 32.5f, 10.5f);
    for (int tick = 0; tick < 25 * 30; tick++) {
        step(scene);
        cr_assert_leq(farthest_from(scene, "all", 20.5f, 10.5f), 20);
    }
    run_until_done(scene, 0);
    cr_assert_leq(farthest_from(scene, "all", 32.5f, 10.5f), 7);
}

Test(traffic, squads_cross_at_right_angles)
{
    Field field = field_open(60, 60);
    Scene *scene = field_scene(
        &field,
        "'units': ["
        "{'name': 'east', 'type': 'dummy', 'team': 'blue', 'count': 64, 'area': [4, 26, 8, 8]},"
        "{'name': 'south', 'type': 'dummy', 'team': 'blue', 'count': 64, 'area': [26, 4, 8, 8]}]");
    order_to(scene, "east", SIM_COMMAND_MOVE, 50, 30);
    order_to(scene, "south", SIM_COMMAND_MOVE, 30, 50);
    run_until_done(scene, 20);
    cr_assert_leq(farthest_from(scene, "east", 50, 30), 6.5f);
    cr_assert_leq(farthest_from(scene, "south", 30, 50), 6.5f);
}

static void swap_ends(int width, int count, double seconds, float within)
{
    Field field = field_open(60, width);
    float middle = (float)width / 2;
    Scene *scene = field_scene(
        &field,
        "'units': ["
        "{'name': 'a', 'type': 'dummy', 'team': 'blue', 'count': %d, 'area': [1, 0, 10, %d]},"
        "{'name': 'b', 'type': 'dummy', 'team': 'blue', 'count': %d, 'area': [49, 0, 10, %d]}]",
        count, width, count, width);
    order_to(scene, "a", SIM_COMMAND_MOVE, 54, middle);
    order_to(scene, "b", SIM_COMMAND_MOVE, 6, middle);
    run_until_done(scene, seconds);
    cr_assert_leq(farthest_from(scene, "a", 54, middle), within);
    cr_assert_leq(farthest_from(scene, "b", 6, middle), within);
}

Test(traffic, two_units_swap_ends_of_a_row)
{
    swap_ends(9, 1, 10.5, 0.5f);
}

Test(traffic, two_units_swap_ends_of_a_corridor_as_wide_as_one)
{
    swap_ends(1, 1, 16, 0.5f);
}

Test(traffic, groups_pass_in_a_corridor)
{
    swap_ends(3, 20, 22, 6.5f);
    swap_ends(2, 12, 30, 6.5f);
}

Test(traffic, streams_share_a_doorway)
{
    Field field = field_open(50, 30);
    field_fill(&field, 24, 0, 2, 30, '#');
    field_fill(&field, 24, 14, 2, 1, '.');
    Scene *scene = field_scene(
        &field,
        "'units': ["
        "{'name': 'a', 'type': 'dummy', 'team': 'blue', 'count': 15, 'area': [4, 10, 8, 8]},"
        "{'name': 'b', 'type': 'dummy', 'team': 'blue', 'count': 15, 'area': [38, 10, 8, 8]}]");
    order_to(scene, "a", SIM_COMMAND_MOVE, 42, 14);
    order_to(scene, "b", SIM_COMMAND_MOVE, 8, 14);
    run_until_done(scene, 60);
    cr_assert_leq(farthest_from(scene, "a", 42, 14), 6);
    cr_assert_leq(farthest_from(scene, "b", 8, 14), 6);
}

Test(traffic, a_giant_wades_through_small_friends)
{
    Field field = field_open(70, 30);
    Scene *scene = field_scene(
        &field, "'types': {'giant': {'base': 'dummy', 'radius': 4}}, 'units': ["
                "{'name': 'giant', 'type': 'giant', 'team': 'blue', 'at': [6, 15]},"
                "{'type': 'dummy', 'team': 'blue', 'count': 200, 'area': [25, 3, 16, 24]}]");
    order_to(scene, "giant", SIM_COMMAND_MOVE, 62, 15);
    run_until_done(scene, 20);
    run_until_still(scene, 8);
    cr_assert_geq(narrowest_gap(scene), -0.02f);
}
