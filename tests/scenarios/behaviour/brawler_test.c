/* The action-game enemy: wind-up, cancel, stagger, knock-back and facing. */
#include "fight.h"

#define SPARRING RED(b, brawler, 20, 20) BLUE(h, post, 21.2, 20)

Test(brawler, it_is_in_attack_for_its_swing_and_idle_for_the_rest_of_its_cooldown)
{
    Scene *s = FIGHT(.units = SPARRING);
    for (uint32_t tick = 1; tick <= 70; tick++) {
        scene_tick(s);
        ASSERT_STATE(s, "b", (tick - 1) % 30 <= 9 ? "attack" : "idle");
        cr_assert(vec2_equal(place_of(s, "b"), vec2(20, 20)));
    }
    ASSERT_EQ(event_tick(s, SIM_EVENT_SWING, id_of(s, "b"), 1), 31);
    ASSERT_EQ(event_tick(s, SIM_EVENT_HIT, id_of(s, "h"), 1), 40);
}

Test(brawler, it_does_not_move_in_a_swing_though_its_target_does)
{
    Scene *s = FIGHT(.units = RED(b, brawler, 20, 20) BLUE(h, hero, 21.2, 20));
    order_to(s, "h", SIM_COMMAND_MOVE, 40, 20);
    RUN_WHILE(s, 10 / 30.0, is_in(s, "b", "attack") && place_of(s, "b").x == 20);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_MISS, id_of(s, "b")), 1);
    RUN_WHILE(s, 1, is_in(s, "b", "move"));
    ASSERT_NEAR(place_of(s, "b").x, 23, 0.01);
}

Test(brawler, it_sees_thirty_cells_and_keeps_the_target_that_it_found)
{
    Scene *s = FIGHT(.units = RED(b, brawler, 5, 20) BLUE(first, post, 34.9, 20)
                         BLUE(other, post, 36, 30));
    scene_tick(s);
    spawn_at(s, "other", "post", 0, 8, 23);
    RUN_WHILE(s, 3, scene_unit(s, "b").target == id_of(s, "first"));
}

Test(brawler, it_turns_by_ten_times_the_remaining_angle_a_second)
{
    static const Vec2 ways[] = {{0, 1}, {-1, 0}};
    for (size_t i = 0; i < 2; i++) {
        Scene *s = FIGHT(.types = "'alert':{'base':'brawler','scan_interval':0}",
                         .units = RED(b, alert, 10, 20) BLUE(h, post, 59, 20));
        Vec2 way = ways[i];
        scene_tick(s);
        spawn_at(s, "h", "post", 0, 10 + 1.2f * way.x, 20 + 1.2f * way.y);
        double expected = M_PI / 2 * (double)(i + 1);
        for (int tick = 0; tick < 10; tick++) {
            Vec2 facing = scene_unit(s, "b").facing;
            ASSERT_NEAR(fabsf(atan2f(vec2_cross(facing, way), vec2_dot(facing, way))), expected,
                        0.002);
            scene_tick(s);
            expected *= 1 - 10 / 30.0;
        }
    }
}

Test(brawler, a_hit_cancels_its_swing_and_staggers_it_backward)
{
    Scene *s = FIGHT(.units = SPARRING);
    run_to_tick(s, 4);
    order_plain(s, "b", SIM_COMMAND_DAMAGE, 5);
    RUN_WHILE(s, 0.2, is_in(s, "b", "stagger"));
    ASSERT_EQ(event_tick(s, SIM_EVENT_CANCEL, id_of(s, "b"), 0), 5);
    scene_tick(s);
    ASSERT_STATE(s, "b", "idle");
    ASSERT_NEAR(place_of(s, "b").x, 19.2, 0.001);
    run_to_tick(s, 39);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_HIT, id_of(s, "h")), 0);
    ASSERT_EQ(event_tick(s, SIM_EVENT_SWING, id_of(s, "b"), 1), 31);
}

static Vec2 slide_when_shot_from_the_side(const char *types)
{
    Scene *s = FIGHT(.types = types, .units = RED(b, victim, 20, 20) BLUE(h, post, 21.2, 20)
                                         BLUE(a, archer, 20, 25));
    RUN_WHILE(s, 0.2, is_in(s, "b", "stagger"));
    scene_tick(s);
    ASSERT_STATE(s, "b", "idle");
    return vec2_sub(place_of(s, "b"), vec2(20, 20));
}

Test(brawler, it_slides_against_its_facing_or_by_a_setting_away_from_the_attacker)
{
    Vec2 slide = slide_when_shot_from_the_side("'victim':{'base':'brawler'}");
    cr_assert_lt(vec2_distance(slide, vec2(-0.8f, 0)), 0.001);
    slide =
        slide_when_shot_from_the_side("'victim':{'base':'brawler','knockback_from':'attacker'}");
    cr_assert_lt(vec2_distance(slide, vec2(0, -0.8f)), 0.001);
}

Test(brawler, a_second_hit_restarts_the_stagger)
{
    Scene *s = FIGHT(.units = SPARRING);
    order_plain(s, "b", SIM_COMMAND_DAMAGE, 5);
    run_to_tick(s, 4);
    order_plain(s, "b", SIM_COMMAND_DAMAGE, 5);
    RUN_WHILE(s, 0.2, is_in(s, "b", "stagger"));
    scene_tick(s);
    ASSERT_STATE(s, "b", "idle");
    ASSERT_NEAR(place_of(s, "b").x, 20 - 10 * 4 / 30.0, 0.001);
}

static size_t hits_landed_under_a_barrage(const char *types)
{
    Scene *s = FIGHT(.types = types, .units = RED(b, victim, 20, 20) BLUE(h, post, 21.2, 20));
    for (int i = 0; i < 30; i++) {
        order_plain(s, "b", SIM_COMMAND_DAMAGE, 1);
        scene_run(s, 0.3);
    }
    return scene_count_events(s, SIM_EVENT_HIT, id_of(s, "h"));
}

Test(brawler, immunity_prevents_a_stun_lock)
{
    ASSERT_EQ(hits_landed_under_a_barrage("'victim':{'base':'brawler','stagger':0.5}"), 0);
    cr_assert_geq(
        hits_landed_under_a_barrage("'victim':{'base':'brawler','stagger':0.5,'immunity':1.2}"), 4);
}

Test(brawler, a_lethal_hit_kills_at_once_and_the_slide_plays_out)
{
    Scene *s = FIGHT(.units = SPARRING);
    SimUnitId b = id_of(s, "b");
    run_to_tick(s, 4);
    order_plain(s, "b", SIM_COMMAND_DAMAGE, 100);
    RUN_WHILE(s, 0.5, is_in(s, "b", "dead"));
    ASSERT_NEAR(place_of(s, "b").x, 19.2, 0.001);
    scene_tick(s);
    ASSERT_EQ(event_tick(s, SIM_EVENT_REMOVE, b, 0), 20);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_CANCEL, b), 1);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_HIT, id_of(s, "h")), 0);
}

Test(brawler, it_is_never_knocked_into_a_wall)
{
    Scene *s = FIGHT(.rows = "'.#......'", .types = "'light':{'base':'brawler','knockback':90}",
                     .units = RED(b, light, 2.6, 0.5) BLUE(h, post, 3.8, 0.5));
    order_plain(s, "b", SIM_COMMAND_DAMAGE, 5);
    RUN_WHILE(s, 0.2, place_of(s, "b").x >= 2.399f && place_of(s, "b").x < 2.5f);
}

Test(brawler, a_stagger_outranks_an_order_which_waits_for_it)
{
    Scene *s =
        FIGHT(.types = "'frail':{'base':'soldier','stagger':1}", .units = BLUE(a, frail, 5, 5));
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 5);
    order_to(s, "a", SIM_COMMAND_MOVE, 15, 5);
    RUN_WHILE(s, 1, is_in(s, "a", "stagger") && place_of(s, "a").x == 5);
    scene_run(s, 2.2);
    ASSERT_NEAR(place_of(s, "a").x, 15, 0.5);
}
