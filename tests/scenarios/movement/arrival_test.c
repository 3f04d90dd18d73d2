/* Groups arrive, keep or lose their shape as suits the order, and come to a dead stop. */
#include "field.h"

#include "sim/state.h"

static Scene *crowd_on_a_field(int count, float radius)
{
    Field field = field_open(120, 70);
    int side = (int)(sqrt(count) * radius * 4) + 2;
    return field_scene(
        &field,
        "'types': {'body': {'base': 'dummy', 'radius': %g}}, 'units': [{'name': "
        "'all', 'type': 'body', 'team': 'blue', 'count': %d, 'area': [1, 5, %d, %d]}]",
        radius, count, side, side);
}

static void expect_a_settled_crowd(Scene *scene, int count, float radius, float spread)
{
    run_until_done(scene, 40);
    run_until_still(scene, 8);
    cr_assert_str_eq(scene_state(scene, scene_unit(scene, "all")), "idle");
    cr_assert_geq(narrowest_gap(scene), -0.02f * radius);
    cr_assert_leq(farthest_from(scene, "all", 90.5f, 35.5f), spread * radius * sqrtf(count) + 4);
}

Test(arrival, a_group_goes_idle_round_its_point_and_stops_dead)
{
    const struct {
        int count;
        float radius;
    } crowds[] = {{2, 0.4f}, {30, 0.4f}, {1000, 0.4f}, {100, 0.15f}, {20, 1.5f}};
    for (size_t i = 0; i < COUNT_OF(crowds); i++) {
        Scene *scene = crowd_on_a_field(crowds[i].count, crowds[i].radius);
        order_to(scene, "all", SIM_COMMAND_MOVE, 90.5f, 35.5f);
        expect_a_settled_crowd(scene, crowds[i].count, crowds[i].radius, 1.6f);
    }
}

Test(arrival, units_sent_to_a_point_one_by_one_go_idle_round_it)
{
    const int counts[] = {2, 5, 30, 200, 600, 1000};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        Scene *scene = crowd_on_a_field(counts[i], 0.4f);
        order_each(scene, "all", 90.5f, 35.5f);
        expect_a_settled_crowd(scene, counts[i], 0.4f, 2.7f);
    }
}

Test(arrival, a_group_fills_a_dead_end_corridor)
{
    Field field = field_open(60, 15);
    field_fill(&field, 20, 0, 40, 15, '#');
    field_fill(&field, 20, 7, 35, 1, '.');
    Scene *scene = field_scene(&field, "'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', "
                                       "'count': 20, 'area': [1, 1, 12, 12]}]");
    order_to(scene, "all", SIM_COMMAND_MOVE, 54.5f, 7.5f);
    run_until_done(scene, 40);
    run_until_still(scene, 20);
    cr_assert_leq(farthest_from(scene, "all", 54.5f, 7.5f), 24);
    cr_assert_geq(narrowest_gap(scene), -0.03f, "%g", narrowest_gap(scene));
}

Test(arrival, a_cross_keeps_its_shape)
{
    Field field = field_open(40, 20);
    Scene *scene =
        field_scene(&field, "'units': ["
                            "{'name': 'x', 'type': 'dummy', 'team': 'blue', 'at': [8, 10]},"
                            "{'name': 'x', 'type': 'dummy', 'team': 'blue', 'at': [6, 10]},"
                            "{'name': 'x', 'type': 'dummy', 'team': 'blue', 'at': [10, 10]},"
                            "{'name': 'x', 'type': 'dummy', 'team': 'blue', 'at': [8, 8]},"
                            "{'name': 'x', 'type': 'dummy', 'team': 'blue', 'at': [8, 12]}]");
    SimUnitView before[5], after[5];
    scene_units(scene, "x", before, 5);
    order_to(scene, "x", SIM_COMMAND_MOVE, 28, 10);
    run_until_done(scene, 5);
    scene_units(scene, "x", after, 5);
    Vec2 shift = vec2_sub(after[0].position, before[0].position);
    cr_assert_leq(vec2_distance(shift, vec2(20, 0)), 0.5f);
    for (int i = 1; i < 5; i++) {
        cr_assert_leq(vec2_distance(vec2_add(before[i].position, shift), after[i].position), 0.2f);
    }
}

Test(arrival, a_group_sent_to_a_point_within_itself_gathers)
{
    Field field = field_open(40, 40);
    Scene *scene = field_scene(&field, "'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', "
                                       "'count': 9, 'area': [15, 15, 10, 10]}]");
    order_to(scene, "all", SIM_COMMAND_MOVE, 20, 20);
    run_until_done(scene, 5);
    cr_assert_leq(farthest_from(scene, "all", 20, 20), 2.2f);
}

Test(arrival, units_spawned_on_one_point_spread_out)
{
    Field field = field_open(30, 30);
    Scene *scene = field_scene(&field, "'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', "
                                       "'count': 50, 'at': [1.5, 15]}]");
    run_until_still(scene, 6);
    cr_assert_geq(narrowest_gap(scene), -0.01f);
    cr_assert_leq(farthest_from(scene, "all", 1.5f, 15), 8);
}

/* So many that each is pushed by only a sample of the others. */
Test(arrival, a_heap_spreads_out_and_does_the_same_across_saves)
{
    Field field = field_open(64, 64);
    const char *units = "'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', "
                        "'count': 600, 'at': [31.9, 32]}]";
    Scene *kept = field_scene(&field, "%s", units), *reloaded = field_scene(&field, "%s", units);
    for (int tick = 0; tick < 60; tick++) {
        scene_tick(kept);
        scene_tick(reloaded);
        save_and_load(reloaded);
        cr_assert_eq(sim_world_hash(kept->world), sim_world_hash(reloaded->world), "tick %d", tick);
    }
    run_until_still(kept, 40);
    cr_assert_geq(narrowest_gap(kept), -0.05f);
    cr_assert_leq(farthest_from(kept, "all", 32, 32), 16);
}

Test(arrival, queued_moves_are_visited_in_order_until_a_plain_one)
{
    Field field = field_open(40, 20);
    Scene *scene = field_scene(
        &field, "'units': [{'name': 'u', 'type': 'dummy', 'team': 'blue', 'at': [1, 1]}]");
    Vec2 stops[10];
    for (int i = 0; i < 10; i++) {
        stops[i] = vec2((float)(3 + i * 7 % 30), i % 2 ? 4 : 16);
        order_queued(scene, "u", SIM_COMMAND_MOVE, stops[i].x, stops[i].y);
    }
    int visited = 0;
    for (int tick = 0; tick < 60 * 30 && visited < 10; tick++) {
        step(scene);
        visited += farthest_from(scene, "u", stops[visited].x, stops[visited].y) <= 0.5f;
    }
    cr_assert_eq(visited, 10);

    order_queued(scene, "u", SIM_COMMAND_MOVE, 38, 2);
    order_queued(scene, "u", SIM_COMMAND_MOVE, 38, 18);
    scene_run(scene, 0.5);
    order_to(scene, "u", SIM_COMMAND_MOVE, 2, 10);
    run_until_done(scene, 5);
    cr_assert_leq(farthest_from(scene, "u", 2, 10), 0.5f);
}

Test(arrival, a_full_queue_refuses_the_next_order_and_keeps_the_rest)
{
    Field field = field_open(40, 20);
    Scene *scene = field_scene(
        &field, "'units': [{'name': 'u', 'type': 'dummy', 'team': 'blue', 'at': [1, 1]}]");
    SimOrderView orders[SIM_MAX_QUEUED_ORDERS + 2];
    /* Enough rounds for the dropped queues to be swept away under the living one. */
    for (size_t round = 1; round <= 12; round++) {
        order_to(scene, "u", SIM_COMMAND_MOVE, 30, 10);
        for (int i = 0; i <= SIM_MAX_QUEUED_ORDERS; i++) {
            order_queued(scene, "u", SIM_COMMAND_MOVE, 5, (float)i / 4);
        }
        step(scene);
        cr_assert_eq(scene_count_events(scene, SIM_EVENT_REFUSED, 0), round);
        cr_assert_eq(sim_unit_orders(scene->world, 1, orders, COUNT_OF(orders)),
                     SIM_MAX_QUEUED_ORDERS + 1);
        for (int i = 0; i < SIM_MAX_QUEUED_ORDERS; i++) {
            cr_assert_eq(orders[i + 1].point.y, (float)i / 4);
        }
    }
}
