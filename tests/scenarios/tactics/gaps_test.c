/* Gaps that bodies plug or jam, and gaps that only just fit. */
#include "layout.h"

static Scene *plugged_door(int variant, int other_door)
{
    layout_begin(variant, "");
    fill(30, 0, 1 + variant, SIDE, '#');
    fill(30, 20, 1 + variant, 1, '.');
    fill(30, 20 + other_door, 1 + variant, 1, '.');
    place("blue", "plug", "dummy", 30.5f, 20.5f);
    place_group("blue", "walkers", "dummy", 1 + 3 * variant, 18, 18, 5, 5);
    Scene *scene = layout_open("");
    order_plain(scene, "plug", SIM_COMMAND_HOLD, 0);
    send_to_point(scene, "walkers", SIM_COMMAND_MOVE, 45, 20.5f);
    return scene;
}

static int count_beyond(const Scene *scene, const char *name, float x)
{
    SimUnitView units[256];
    int count = 0;
    for (size_t i = scene_units(scene, name, units, COUNT_OF(units)); i-- > 0;) {
        count += drawn(units[i].position).x > x;
    }
    return count;
}

Test(gaps, walkers_rest_at_a_plugged_door_and_go_on_when_it_opens)
{
    EACH_VARIANT (variant) {
        Scene *scene = plugged_door(variant, 0);
        scene_run(scene, 15);
        float walked = watch(scene, "walkers", 30).farthest;
        cr_expect_lt(walked, 0.5f, "%g, in variant %d", walked, variant);
        cr_expect_eq(count_beyond(scene, "walkers", 30), 0);

        send_to_point(scene, "plug", SIM_COMMAND_MOVE, 50, 50);
        RUN_UNTIL(scene, 12, count_beyond(scene, "walkers", 40) == 1 + 3 * variant);
    }
}

Test(gaps, a_plugged_door_is_left_for_an_open_one)
{
    EACH_VARIANT (variant) {
        Scene *scene = plugged_door(variant, 4 + 7 * variant);
        RUN_UNTIL(scene, 45, count_beyond(scene, "walkers", 40) == 1 + 3 * variant);
        ASSERT_NEAR(drawn(place_of(scene, "plug")).x, 30.5, 0.01);
    }
}

static uint32_t ticks_to_pass(int variant, int other_door)
{
    layout_begin(variant, "");
    fill(30, 0, 1, SIDE, '#');
    fill(30, 20, 1, 1, '.');
    fill(30, 20 + other_door, 1, other_door ? 3 : 1, '.');
    place_group("blue", "crowd", "dummy", 200, 8, 8, 18, 18);
    Scene *scene = layout_open("");
    send_to_point(scene, "crowd", SIM_COMMAND_MOVE, 52, 14);
    RUN_UNTIL(scene, 120, count_beyond(scene, "crowd", 31) == 200);
    return now(scene);
}

Test(gaps, a_jammed_door_is_left_for_another_that_is_quicker)
{
    EACH_VARIANT (variant) {
        uint32_t alone = ticks_to_pass(variant, 0), both = ticks_to_pass(variant, 14 + 2 * variant);
        cr_expect_lt(both, 0.7 * alone, "%u ticks against %u", both, alone);
    }
}

static float ends_at(int variant, const char *types)
{
    layout_begin(variant, types);
    fill(33, 28, 31, 2, '#');
    fill(0, 31, 32, 2, '#');
    place("blue", "wide", "wide", 12, 20);
    Scene *scene = layout_open("");
    send_to_point(scene, "wide", SIM_COMMAND_MOVE, 44 + 3 * (float)variant, 40);
    scene_run(scene, 25);
    cr_expect(is_in(scene, "wide", "idle"));
    return drawn(place_of(scene, "wide")).y;
}

Test(gaps, a_slanting_gap_passes_a_body_that_fits_and_no_wider)
{
    EACH_VARIANT (variant) {
        ASSERT_NEAR(ends_at(variant, "'wide':{'base':'dummy','radius':0.55}"), 40, 0.5);
        ASSERT_NEAR(ends_at(variant, "'wide':{'base':'dummy','radius':0.68}"), 40, 0.5);
        cr_expect_lt(ends_at(variant, "'wide':{'base':'dummy','radius':0.75}"), 31);
    }
}
