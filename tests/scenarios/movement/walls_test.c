/* Bodies find their way round walls, and never into them: `step` checks that every tick. */
#include "field.h"

static Scene *lone_unit(const Field *field, float radius, float speed, float x, float y)
{
    return field_scene(field,
                       "'types': {'t': {'base': 'dummy', 'radius': %g, 'speed': %g}}, "
                       "'units': [{'name': 'u', 'type': 't', 'team': 'blue', 'at': [%g, %g]}]",
                       radius, speed, x, y);
}

static double walk_to(Scene *scene, float x, float y, double most_seconds)
{
    order_to(scene, "u", SIM_COMMAND_MOVE, x, y);
    double seconds = run_until_done(scene, most_seconds);
    cr_assert_leq(farthest_from(scene, "u", x, y), 0.5f);
    return seconds;
}

Test(walls, a_snug_body_rounds_a_corner)
{
    Field field = field_open(12, 12);
    field_fill(&field, 0, 1, 11, 11, '#');
    walk_to(lone_unit(&field, 0.45f, 5, 0.5f, 0.5f), 11.5f, 11.5f, 4.6);
    walk_to(lone_unit(&field, 0.5f, 5, 0.5f, 0.5f), 11.5f, 11.5f, 4.6);
}

Test(walls, a_large_body_takes_the_wide_gap)
{
    Field field = field_open(30, 40);
    field_fill(&field, 15, 0, 1, 40, '#');
    field_fill(&field, 15, 5, 1, 1, '.');
    field_fill(&field, 15, 30, 1, 3, '.');
    cr_assert_leq(walk_to(lone_unit(&field, 0.4f, 5, 5.5f, 5.5f), 25.5f, 5.5f, 20), 4.1);
    cr_assert_geq(walk_to(lone_unit(&field, 1, 5, 5.5f, 5.5f), 25.5f, 5.5f, 12), 10);
}

Test(walls, nobody_passes_between_walls_that_touch_at_a_corner)
{
    Field field = field_open(20, 20);
    for (int i = 0; i < 20; i++) {
        field_fill(&field, i, 19 - i, 1, 1, '#');
    }
    Scene *scene = field_scene(
        &field,
        "'types': {'mite': {'base': 'dummy', 'radius': 0.1, 'speed': 20}}, 'units': ["
        "{'name': 'all', 'type': 'dummy', 'team': 'blue', 'count': 60, 'area': [0, 0, 8, 8]},"
        "{'name': 'all', 'type': 'mite', 'team': 'blue', 'count': 60, 'area': [5, 5, 4, 4]}]");
    order_each(scene, "all", 10.3f, 10.3f);
    SimUnitView units[120];
    for (int tick = 0; tick < 10 * 30; tick++) {
        step(scene);
    }
    for (size_t i = 0, count = scene_units(scene, "all", units, 120); i < count; i++) {
        cr_assert_lt(units[i].position.x + units[i].position.y, 20);
    }
}

Test(walls, an_order_to_the_unreachable_ends_at_the_nearest_place)
{
    Field field = field_open(40, 20);
    field_fill(&field, 20, 5, 9, 9, '#');
    field_fill(&field, 21, 6, 7, 7, '.');
    const struct {
        Vec2 goal, nearest;
    } cases[] = {
        {{26.5f, 9.5f}, {29.4f, 9.5f}}, /* in a sealed room */
        {{20.3f, 9.5f}, {19.6f, 9.5f}}, /* in its wall */
        {{35.5f, -50}, {35.5f, 0.4f}},  /* off the map */
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Scene *scene = lone_unit(&field, 0.4f, 5, 2.5f, 9.5f);
        order_to(scene, "u", SIM_COMMAND_MOVE, cases[i].goal.x, cases[i].goal.y);
        run_until_done(scene, 8);
        run_until_still(scene, 0.5);
        cr_assert_leq(farthest_from(scene, "u", cases[i].nearest.x, cases[i].nearest.y), 0.65f);
    }
}

Test(walls, it_reroutes_for_a_new_wall_and_again_for_a_short_cut)
{
    Field field = field_open(40, 60);
    Scene *scene = lone_unit(&field, 0.4f, 5, 2.5f, 2.5f);
    order_to(scene, "u", SIM_COMMAND_MOVE, 35.5f, 2.5f);
    scene_run(scene, 2);
    for (int y = 0; y < 58; y++) {
        set_cell(scene, 15, y, CELL_WALL);
    }
    for (int tick = 0; tick < 2 * 30; tick++) {
        step(scene);
    }
    cr_assert_geq(scene_unit(scene, "u").position.y, 10);

    set_cell(scene, 15, 6, CELL_FLOOR);
    run_until_done(scene, 6);
    cr_assert_leq(farthest_from(scene, "u", 35.5f, 2.5f), 0.5f);
}

Test(walls, a_unit_on_a_cell_that_closes_is_moved_out)
{
    Field field = field_open(10, 10);
    Scene *scene = lone_unit(&field, 0.4f, 5, 5.5f, 5.5f);
    order_to(scene, "u", SIM_COMMAND_HOLD, 0, 0);
    set_cell(scene, 5, 5, CELL_WALL);
    step(scene);
    cr_assert_leq(farthest_from(scene, "u", 5.5f, 5.5f), 1.01f);
}

Test(walls, a_fast_unit_does_not_tunnel)
{
    Field field = field_open(40, 5);
    field_fill(&field, 20, 0, 1, 5, '#');
    Scene *scene =
        field_scene(&field, "'types': {'dart': {'base': 'hero', 'speed': 60, 'radius': 0.1}}, "
                            "'units': [{'name': 'u', 'type': 'dart', 'team': 'blue', 'count': 5, "
                            "'area': [1, 0, 3, 5]}]");
    for (int tick = 0; tick < 4 * 30; tick++) {
        if (tick < 2 * 30) {
            order_to(scene, "u", SIM_COMMAND_STEER, 1, 0);
        } else {
            order_to(scene, "u", SIM_COMMAND_MOVE, 21.5f, 2.5f);
        }
        step(scene);
        cr_assert_leq(farthest_from(scene, "u", -1000, 2.5f), 1020);
    }
    cr_assert_leq(farthest_from(scene, "u", 20, 2.5f), 3);
}
