/* Attackers find the places round their target, make room for each other, and then stand still. */
#include "layout.h"

static void expect_settled(Scene *scene, const char *name, int least_hitters, int variant)
{
    Activity activity = watch(scene, name, 5);
    cr_expect_geq(activity.hitters, least_hitters, "%d hit, in variant %d", activity.hitters,
                  variant);
    cr_expect_lt(activity.farthest, 0.5f, "one walks %g, in variant %d", activity.farthest,
                 variant);
}

static Scene *besiege(const char *attacker, int count, const char *target)
{
    place_group("blue", "mob", attacker, count, 4, 25, 10, 12);
    place("red", "target", target, 32.5f, 31.5f);
    Scene *scene = layout_open("");
    order_at(scene, "mob", SIM_COMMAND_ATTACK, "target");
    scene_run(scene, 35);
    return scene;
}

Test(places, soldiers_surround_a_building_of_any_size)
{
    static const struct {
        const char *type;
        int count, hitters;
    } cases[] = {{"'fort':{'base':'barracks','hp':999999,'footprint':1}", 24, 10},
                 {"'fort':{'base':'barracks','hp':999999}", 24, 20},
                 {"'fort':{'base':'barracks','hp':999999,'footprint':7}", 60, 36}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EACH_VARIANT (variant) {
            layout_begin(variant, cases[i].type);
            expect_settled(besiege("soldier", cases[i].count, "fort"), "mob", cases[i].hitters,
                           variant);
        }
    }
}

Test(places, soldiers_surround_a_body_of_any_size)
{
    static const struct {
        const char *types;
        int hitters;
    } cases[] = {{"'boss':{'base':'post','radius':0.9}", 10},
                 {"'boss':{'base':'post','radius':1.5}", 10},
                 {"'boss':{'base':'post','radius':3.5}", 20},
                 {"'boss':{'base':'post','radius':1.5},'soldier':{'radius':0.2}", 22},
                 {"'boss':{'base':'post','radius':2},'soldier':{'radius':0.7}", 8}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        EACH_VARIANT (variant) {
            layout_begin(variant, cases[i].types);
            expect_settled(besiege("soldier", 36, "boss"), "mob", cases[i].hitters, variant);
        }
    }
}

Test(places, those_with_no_room_beside_a_wall_wait_still)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, "'imp':{'base':'brawler','speed':7,'weapon':{'range':2}}");
        fill(34 + variant % 2, 20, 1, 24, '#');
        Scene *scene = besiege("imp", 20 + 8 * variant, "post");
        scene_run(scene, 10);
        expect_settled(scene, "mob", 8, variant);
    }
}

Test(places, every_archer_of_a_crowd_gets_to_shoot)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, "");
        int count = 30 + 20 * variant;
        expect_settled(besiege("archer", count, "post"), "mob", count, variant);
    }
}

static void draw_lane(int variant, int width)
{
    layout_begin(variant, "");
    fill(0, 0, SIDE, SIDE, '#');
    fill(0, 30, SIDE, width, '.');
    place("red", "target", "post", 45, 30 + 0.5f * (float)width);
}

Test(places, archers_in_a_lane_step_up_for_those_behind)
{
    EACH_VARIANT (variant) {
        int width = 2 + variant, count = 5 * width;
        draw_lane(variant, width);
        place_group("blue", "archers", "archer", count, 2, 30, 12, width);
        Scene *scene = layout_open("");
        send_to_point(scene, "archers", SIM_COMMAND_ATTACK_MOVE, 55, 31);
        scene_run(scene, 30);
        expect_settled(scene, "archers", count, variant);
    }
}

Test(places, archers_in_a_lane_let_soldiers_through)
{
    EACH_VARIANT (variant) {
        int width = 1 + variant;
        draw_lane(variant, width);
        place_group("blue", "archers", "archer", 2 * width, 14, 30, 3, width);
        place_group("blue", "soldiers", "soldier", 2 * width, 4, 30, 3, width);
        Scene *scene = layout_open("");
        send_to_point(scene, "archers", SIM_COMMAND_ATTACK_MOVE, 55, 30.5f);
        send_to_point(scene, "soldiers", SIM_COMMAND_ATTACK_MOVE, 55, 30.5f);
        scene_run(scene, 30);
        expect_settled(scene, "soldiers", int_max(width - 1, 1), variant);
        expect_settled(scene, "archers", 2 * width, variant);
    }
}

Test(places, an_archer_shoots_from_its_own_bank_rather_than_seek_the_ford)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, "");
        fill(30, 0, 4, 60, '_');
        place("blue", "archer", "archer", 20, 8);
        place("red", "target", "post", 36, 8);
        Scene *scene = layout_open("");
        order_at(scene, "archer", SIM_COMMAND_ATTACK, "target");
        Activity activity = watch(scene, "archer", 4);
        cr_expect(activity.hitters == 1 && activity.farthest < 9);
    }
}
