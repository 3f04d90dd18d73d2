/* Whom a unit picks by itself, and whom it passes over. */
#include "layout.h"

Test(targets, those_at_an_unarmed_building_turn_on_an_archer_unless_ordered_onto_it)
{
    EACH_VARIANT (variant) {
        for (int ordered = 0; ordered < 2; ordered++) {
            layout_begin(
                variant,
                "'brawler':{'stagger':0,'interruptible':false},"
                "'barracks':{'hp':50000},'archer':{'hp':30,'sight':20,'weapon':{'range':14}}");
            place_group("blue", "squad", variant % 2 ? "brawler" : "soldier", 1 + variant, 20, 29,
                        3, 3);
            place("red", "hut", "barracks", 28.5f, 30.5f);
            place("red", "archer", "archer", 22, 63);
            Scene *scene = layout_open("");
            order_plain(scene, "archer", SIM_COMMAND_STANCE, SIM_STANCE_HOLD_FIRE);
            if (ordered) {
                order_at(scene, "squad", SIM_COMMAND_ATTACK, "hut");
            }
            scene_run(scene, 4);
            send_to_point(scene, "archer", SIM_COMMAND_MOVE, 24, 43 - 2 * (float)variant);
            scene_run(scene, 6);
            order_plain(scene, "archer", SIM_COMMAND_STANCE, SIM_STANCE_HOLD_GROUND);
            scene_run(scene, 17);
            cr_expect_eq(count_of(scene, "archer"), (size_t)ordered, "in variant %d", variant);
        }
    }
}

Test(targets, range_and_sight_count_to_the_edge_of_a_building)
{
    EACH_VARIANT (variant) {
        for (int beyond = 0; beyond < 2; beyond++) {
            ByteWriter types = {0};
            int half = 1 + variant;
            write_format(&types, "'keep':{'base':'barracks','footprint':%d},'soldier':{'sight':3}",
                         2 * half);
            layout_begin(variant, (char *)types.data);
            writer_free(&types);
            place("red", "keep", "keep", 32, 32);
            place("blue", "tower", "tower", (float)(32 - half - beyond) - 5.5f, 32.5f);
            place("blue", "soldier", "soldier", (float)(32 + half + beyond) + 2.8f, 32);
            Scene *scene = layout_open("");
            cr_expect_eq(watch(scene, "tower", 2).hitters, !beyond);
            cr_expect_eq(watch(scene, "soldier", 2).hitters, !beyond);
        }
    }
}

static void draw_river(int variant, const char *types, int length)
{
    layout_begin(variant, types);
    fill(30, 0, 3, length, '_');
    place("blue", "guard", "soldier", 28, 2);
    place("red", "across", "post", 35, 2);
}

Test(targets, a_defender_stays_when_the_ford_is_beyond_its_leash)
{
    EACH_VARIANT (variant) {
        draw_river(variant, "'soldier':{'stance':'defensive'}", 9 + 3 * variant);
        cr_expect_eq(watch(layout_open(""), "guard", 15).farthest, 0);
        draw_river(variant, "'soldier':{'stance':'defensive'}", 3);
        cr_expect_eq(watch(layout_open(""), "guard", 5).hitters, 1);
    }
}

Test(targets, no_defender_paces_to_a_target_at_the_end_of_its_leash)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, "'soldier':{'stance':'defensive'}");
        place_group("blue", "guards", "soldier", 12, 24, 29, 3, 5);
        place("red", "target", "post", 31.5f + 0.4f * (float)variant, 31.5f);
        Scene *scene = layout_open("");
        scene_run(scene, 20);
        Activity activity = watch(scene, "guards", 10);
        cr_expect(activity.hitters > 0 && activity.farthest < 0.5f, "%g", activity.farthest);
    }
}

Test(targets, an_enemy_far_off_on_foot_is_passed_over_unless_ordered)
{
    EACH_VARIANT (variant) {
        draw_river(variant, "", 30 + 10 * variant);
        Scene *scene = layout_open("");
        cr_expect_eq(watch(scene, "guard", 10).farthest, 0);
        order_at(scene, "guard", SIM_COMMAND_ATTACK, "across");
        cr_expect_eq(watch(scene, "guard", 28).hitters, 1);
    }
}

Test(targets, the_nearest_is_the_nearest_on_foot)
{
    EACH_VARIANT (variant) {
        draw_river(variant, "", variant % 2 ? 12 : 50);
        fill(24, 1, 1, 3, '_');
        place("red", "round_the_pit", "post", 19, 2);
        Scene *scene = layout_open("");
        scene_run(scene, 4);
        ASSERT_TARGET(scene, "guard", "round_the_pit");
    }
}

Test(targets, a_trapped_greedy_hopper_stands_until_its_target_moves)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, "");
        fill(24, 27 - variant, 7, 7 + 2 * variant, '_');
        fill(24, 28 - variant, 6, 5 + 2 * variant, '.');
        place("blue", "hopper", "hopper", 20.5f, 30.5f);
        place("red", "target", "post", 35.5f, 30.5f);
        Scene *scene = layout_open("");
        scene_run(scene, 25);
        cr_expect_eq(watch(scene, "hopper", 10).farthest, 0);
        send_to_point(scene, "target", SIM_COMMAND_MOVE, 15.5f, 30.5f);
        cr_expect_eq(watch(scene, "hopper", 25).hitters, 1);
    }
}

Test(targets, a_hopper_with_no_cell_left_is_removed)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, "");
        fill(0, 0, SIDE, SIDE, '#');
        fill(10, 10, 2 + variant, 1, '.');
        place_group("blue", "hoppers", "hopper", 2 + variant, 10, 10, 2 + variant, 1);
        Scene *scene = layout_open("");
        Vec2 cell = turned(10.5f, 10.5f);
        set_cell(scene, (int)cell.x, (int)cell.y, CELL_WALL);
        cr_expect_eq(watch(scene, "hoppers", 1).overlap, 0);
        cr_expect_eq(count_of(scene, "hoppers"), (size_t)(1 + variant));
    }
}
