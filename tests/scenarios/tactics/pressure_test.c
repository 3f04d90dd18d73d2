/* Those behind do not crush or shove those in front. */
#include "layout.h"

#include <stdio.h>

Test(pressure, lines_of_any_depth_meet_without_overlapping)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, variant % 2 ? "'soldier':{'hp':1000}" : "");
        int width = 12 + 4 * variant, depth = 6 + 4 * variant;
        fill(0, width, SIDE, SIDE - width, '#');
        place_group("blue", "west", "soldier", width * depth, 1, 0, depth + 2, width);
        place_group("red", "east", "soldier", width * depth, 61 - depth, 0, depth + 2, width);
        Scene *scene = layout_open("");
        send_to_point(scene, "west", SIM_COMMAND_ATTACK_MOVE, 52, 0.5f * (float)width);
        send_to_point(scene, "east", SIM_COMMAND_ATTACK_MOVE, 12, 0.5f * (float)width);
        Activity activity = watch(scene, "west", 14);
        cr_expect_leq(activity.overlap, 0.15, "%g, in variant %d", activity.overlap, variant);
        cr_expect_geq(activity.hitters, 3 * width / 4);
    }
}

Test(pressure, followers_do_not_push_their_leader_nor_hem_it_in)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, "'leader':{'base':'dummy','speed':3}");
        int width = 1 + variant;
        fill(0, width, SIDE, SIDE - width, '#');
        place("blue", "leader", "leader", 14, 0.5f);
        place_group("blue", "escort", "soldier", 5 * width, 0, 0, 12, width);
        Scene *scene = layout_open("");
        order_at(scene, "escort", SIM_COMMAND_FOLLOW, "leader");
        send_to_point(scene, "leader", SIM_COMMAND_MOVE, 30, 0.5f);
        scene_run(scene, 20);
        ASSERT_NEAR(drawn(place_of(scene, "leader")).x, 30, 1.5);
        cr_expect_lt(watch(scene, "escort", 5).farthest, 0.5f);

        send_to_point(scene, "leader", SIM_COMMAND_MOVE, 5, 0.5f);
        RUN_UNTIL(scene, 40, drawn(place_of(scene, "leader")).x < 6);
    }
}

Test(pressure, a_mob_that_hunts_or_seeks_a_unit_does_not_shove_it)
{
    EACH_VARIANT (variant) {
        for (int friendly = 0; friendly < 2; friendly++) {
            char types[128];
            snprintf(types, sizeof types,
                     "'mob':{'base':'dummy','brain':{'states':{'go':{'do':'%s','within':%d,"
                     "'type':'hero'}}}}",
                     friendly ? "seek" : "hunt", variant % 3);
            layout_begin(variant, types);
            place("blue", "hero", "hero", 28, 30);
            place_group(friendly ? "blue" : "red", "mob", "mob", 50 + 30 * variant, 12, 24, 12, 12);
            Scene *scene = layout_open("");
            scene_run(scene, 25);
            float shoved = vec2_distance(place_of(scene, "hero"), turned(28, 30));
            cr_expect_lt(shoved, 1, "%g, in variant %d", shoved, variant);
            cr_expect_lt(watch(scene, "mob", 5).farthest, 0.5f);
        }
    }
}

Test(pressure, a_stream_does_not_merge_in_a_door)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, "");
        fill(30, 0, 1 + variant, SIDE, '#');
        fill(30, 31, 1 + variant, 1, '.');
        place_group("blue", "crowd", "dummy", 120, 10, 24, 14, 14);
        Scene *scene = layout_open("");
        send_to_point(scene, "crowd", SIM_COMMAND_MOVE, 52, 31);
        double overlap = watch(scene, "crowd", 30).overlap;
        cr_expect_leq(overlap, 0.15, "%g, in variant %d", overlap, variant);
    }
}
