/* The skeleton and the knight. */
#include "fight.h"

#define SQUARE "'loop':[[10,10],[20,10],[20,20],[10,20]]"

Test(guards, it_walks_its_route_in_a_loop_and_turns_within_three_tenths)
{
    static const Vec2 corners[] = {{20, 10}, {20, 20}, {10, 20}, {10, 10}, {20, 10}};
    Scene *s = FIGHT(.routes = SQUARE, .units = RED_ON(loop, g, skeleton, 10, 10));
    scene_run(s, 1);
    ASSERT_NEAR(place_of(s, "g").x, 12, 0.01);
    for (size_t i = 0; i < 5; i++) {
        RUN_UNTIL(s, 5.1, vec2_distance(place_of(s, "g"), corners[i]) <= 0.3);
        RUN_WHILE(s, 0.5,
                  is_in(s, "g", "patrol") && vec2_distance(place_of(s, "g"), corners[i]) > 0.2);
    }
}

/* Every tick, its state must be what the table says of the distance a tick before. */
static void assert_thresholds(const char *units, float starts, float gives_up, float speed)
{
    Scene *s = FIGHT(.units = units);
    unsigned changes = 0;
    for (int tick = 0; tick < 600; tick++) {
        if (tick % 300 == 0) {
            order_to(s, "h", SIM_COMMAND_MOVE, 23, 20);
        } else if (tick % 300 == 170) {
            order_to(s, "h", SIM_COMMAND_MOVE, 58, 20);
        }
        float distance = distance_between(s, "g", "h");
        Vec2 from = place_of(s, "g");
        bool was_after_it = !is_in(s, "g", "patrol");
        bool after_it = was_after_it ? distance <= gives_up : distance < starts;
        scene_tick(s);
        ASSERT_STATE(s, "g", !after_it ? "patrol" : distance <= 1.5f ? "attack" : "chase");
        if (is_in(s, "g", "attack")) {
            cr_assert(vec2_equal(place_of(s, "g"), from));
        } else if (after_it && distance > 2) {
            ASSERT_NEAR(vec2_distance(place_of(s, "g"), from), speed / 30, 0.001);
        }
        changes += after_it != was_after_it;
    }
    ASSERT_EQ(changes, 4);
    ASSERT_EQ(hp_of(s, "h"), 100 - (int)scene_count_events(s, SIM_EVENT_HIT, 0));
    cr_assert_lt(hp_of(s, "h"), 100);
}

Test(guards, a_skeleton_chases_nearer_than_six_and_gives_up_beyond_six)
{
    assert_thresholds(RED(g, skeleton, 20, 20) BLUE(h, hero, 30.03, 20), 6, 6, 2);
}

Test(guards, a_knight_chases_nearer_than_five_and_gives_up_beyond_eight)
{
    assert_thresholds(RED(g, knight, 20, 20) BLUE(h, hero, 30.03, 20), 5, 8, 3);
}

Test(guards, exactly_its_sight_is_not_nearer_than_its_sight)
{
    Scene *s = FIGHT(.units = RED(g, knight, 20, 20) BLUE(h, hero, 25, 20));
    RUN_WHILE(s, 1, is_in(s, "g", "patrol"));
}

Test(guards, its_distances_are_parameters_of_its_type)
{
    Scene *s = FIGHT(.types = "'keen':{'base':'knight','sight':9,'lose_sight':12,'speed':0.1}",
                     .units = RED(g, keen, 20, 20) BLUE(h, hero, 28.5, 20));
    order_to(s, "h", SIM_COMMAND_MOVE, 50, 20);
    scene_tick(s);
    ASSERT_STATE(s, "g", "chase");
    RUN_UNTIL(s, 2, is_in(s, "g", "patrol"));
    ASSERT_NEAR(distance_between(s, "g", "h"), 12.25, 0.1);
}

Test(guards, after_a_chase_it_goes_on_to_the_point_that_it_was_heading_for)
{
    Scene *s =
        FIGHT(.routes = SQUARE, .units = RED_ON(loop, g, knight, 10, 10) BLUE(h, dummy, 50, 35));
    RUN_UNTIL(s, 5, place_of(s, "g").y > 11);
    spawn_at(s, "h", "dummy", 0, 20, 7);
    RUN_UNTIL(s, 2, is_in(s, "g", "attack"));
    order_plain(s, "h", SIM_COMMAND_DAMAGE, 100);
    RUN_UNTIL(s, 0.1, is_in(s, "g", "patrol"));
    RUN_WHILE(s, 3, fabsf(place_of(s, "g").x - 20) < 0.4f);
    RUN_UNTIL(s, 1, vec2_distance(place_of(s, "g"), vec2(20, 20)) <= 0.3);
}

Test(guards, a_wall_hides_an_enemy_from_it)
{
    Scene *s = FIGHT(.rows = "'..#..','..#..','.....'",
                     .units = RED(g, knight, 1.5, 0.5) BLUE(h, hero, 3.5, 0.5));
    RUN_WHILE(s, 2, is_in(s, "g", "patrol"));
}
