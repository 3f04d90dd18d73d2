/* Where recruits appear, and how they gather. */
#include "layout.h"

static SimUnitView recruits[80];

static Scene *open_with_rally(float x, float y)
{
    place("blue", "camp", "barracks", 10.5f, 30.5f);
    Scene *scene = layout_open("");
    send_to_point(scene, "camp", SIM_COMMAND_RALLY, x, y);
    return scene;
}

static void train(Scene *scene, int count, double seconds)
{
    SimCommand command = {
        .kind = SIM_COMMAND_TRAIN, .type = type_id(scene, "soldier"), .value = count};
    scene_command(scene, "camp", command);
    scene_run(scene, seconds);
}

/* Leaves them in `recruits`, in the drawing's coordinates. */
static size_t find_recruits(const Scene *scene)
{
    size_t count = 0, all = scene_units(scene, NULL, recruits, COUNT_OF(recruits));
    for (size_t i = 0; i < all; i++) {
        recruits[count] = recruits[i];
        recruits[count].position = drawn(recruits[i].position);
        count += recruits[count].type == type_id(scene, "soldier");
    }
    return count;
}

static const char *const SQUADS[VARIANTS] = {
    "'soldier':{'train_time':1}", "'soldier':{'train_time':1,'squad':9}",
    "'soldier':{'train_time':1,'radius':0.2,'squad':4}", "'soldier':{'train_time':1,'radius':0.9}"};

Test(recruits, leave_by_a_side_from_which_the_rally_point_can_be_reached)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, SQUADS[variant]);
        fill(12, 28, 4, 5, '#');
        fill(12, 29, 1 + variant % 3, 3, '.');
        Scene *scene = open_with_rally(35, 30.5f);
        train(scene, 3, 20);
        cr_assert_geq(find_recruits(scene), 3);
        for (size_t i = find_recruits(scene); i-- > 0;) {
            cr_expect_lt(vec2_distance(recruits[i].position, vec2(35, 30.5f)), 6);
        }
    }
}

Test(recruits, never_appear_beyond_a_wall)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, SQUADS[variant]);
        fill(12, 0, 1 + variant / 2, SIDE, '#');
        Scene *scene = open_with_rally(35, 30.5f);
        train(scene, 3, 6);
        cr_assert_geq(find_recruits(scene), 3);
        for (size_t i = find_recruits(scene); i-- > 0;) {
            cr_expect_lt(recruits[i].position.x, 12);
        }
    }
}

Test(recruits, wait_inside_a_building_that_is_walled_in_until_a_side_opens)
{
    layout_begin(0, SQUADS[0]);
    fill(8, 28, 5, 5, '#');
    fill(9, 29, 3, 3, '.');
    Scene *scene = open_with_rally(35, 30.5f);
    train(scene, 2, 5);
    ASSERT_EQ(find_recruits(scene), 0);
    set_cell(scene, 8, 30, CELL_FLOOR);
    RUN_UNTIL(scene, 3, find_recruits(scene) == 2);
}

Test(recruits, gather_round_the_rally_point_and_not_short_of_it)
{
    EACH_VARIANT (variant) {
        layout_begin(variant, "'soldier':{'train_time':0.5}");
        Vec2 rally = vec2(38, 30.5f + 6 * (float)variant), sum = {0};
        Scene *scene = open_with_rally(rally.x, rally.y);
        for (int batch = 0; batch < 5 + variant; batch++) {
            train(scene, 8, 5);
        }
        scene_run(scene, 15);
        size_t count = find_recruits(scene);
        ASSERT_EQ(count, 40 + 8 * variant);
        for (size_t i = 0; i < count; i++) {
            sum = vec2_add(sum, recruits[i].position);
        }
        cr_expect_lt(vec2_distance(vec2_scale(sum, 1 / (float)count), rally), 2);
    }
}
