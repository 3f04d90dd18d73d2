/* What holds for every unit: swings, reach, walls, projectiles, splash, healing and death. */
#include "fight.h"

Test(weapons, the_first_swing_comes_at_once_and_then_one_each_cooldown)
{
    Scene *s = FIGHT(.units = BLUE(a, soldier, 5, 5) RED(b, dummy, 7, 5));
    SimUnitId a = id_of(s, "a"), b = id_of(s, "b");
    run_to_tick(s, 61);
    for (uint32_t i = 0; i < 3; i++) {
        ASSERT_EQ(event_tick(s, SIM_EVENT_SWING, a, i), 1 + 30 * i);
        ASSERT_EQ(event_tick(s, SIM_EVENT_HIT, b, i), 1 + 30 * i);
    }
    ASSERT_EQ(hp_of(s, "b"), 70);
    ASSERT_EQ(place_of(s, "a").x, 5);
}

Test(weapons, it_swings_in_the_tick_after_it_has_walked_into_range)
{
    Scene *s = FIGHT(.units = BLUE(a, soldier, 5, 5) RED(b, post, 14.05, 5));
    RUN_UNTIL(s, 3, distance_between(s, "a", "b") <= 2);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SWING, 0), 0);
    scene_tick(s);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SWING, 0), 1);
}

Test(weapons, stepping_out_of_range_and_back_earns_nothing)
{
    Scene *s = FIGHT(.types = "'slow':{'base':'soldier','weapon':{'cooldown':3}}",
                     .units = BLUE(a, slow, 10, 5) RED(b, post, 11.5, 5));
    scene_tick(s);
    order_to(s, "a", SIM_COMMAND_MOVE, 7, 5);
    scene_run(s, 4);
    ASSERT_EQ(event_tick(s, SIM_EVENT_SWING, id_of(s, "a"), 1), 91);
}

static Scene *swing_at_one_who_runs(const char *types)
{
    Scene *s = FIGHT(.types = types, .units = BLUE(a, slow, 5, 5) RED(b, quarry, 6.9, 5));
    order_to(s, "b", SIM_COMMAND_MOVE, 50, 5);
    run_to_tick(s, 13);
    return s;
}

Test(weapons, a_quick_target_dodges_a_wind_up)
{
    Scene *s = swing_at_one_who_runs("'slow':{'base':'soldier','weapon':{'windup':0.4}},"
                                     "'quarry':{'base':'hero'}");
    ASSERT_EQ(event_tick(s, SIM_EVENT_MISS, id_of(s, "a"), 0), 13);
    ASSERT_EQ(hp_of(s, "b"), 100);
}

Test(weapons, a_slow_target_is_still_within_reach)
{
    Scene *s = swing_at_one_who_runs("'slow':{'base':'soldier','weapon':{'windup':0.4}},"
                                     "'quarry':{'base':'dummy','speed':2}");
    ASSERT_EQ(event_tick(s, SIM_EVENT_HIT, id_of(s, "b"), 0), 13);
    cr_assert_gt(distance_between(s, "a", "b"), 2.5);
}

Test(weapons, reach_is_a_setting)
{
    Scene *s =
        swing_at_one_who_runs("'slow':{'base':'soldier','weapon':{'windup':0.4,'reach':2.2}},"
                              "'quarry':{'base':'dummy','speed':2}");
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_MISS, 0), 1);
}

Test(weapons, a_wind_up_as_long_as_the_cooldown_loses_no_time)
{
    Scene *s = FIGHT(.types = "'slow':{'base':'brawler','weapon':{'windup':1}}",
                     .units = BLUE(a, slow, 5, 5) RED(b, post, 6, 5));
    run_to_tick(s, 91);
    ASSERT_EQ(event_tick(s, SIM_EVENT_HIT, id_of(s, "b"), 2), 91);
}

Test(weapons, a_faster_chaser_lands_its_hits)
{
    Scene *s = FIGHT(.types = "'chaser':{'base':'brawler','weapon':{'windup':0.4}},"
                              "'slow':{'base':'runner','speed':2}",
                     .units = BLUE(a, chaser, 2, 5) RED(b, slow, 5, 5));
    order_to(s, "b", SIM_COMMAND_MOVE, 58, 5);
    scene_run(s, 20);
    cr_assert_geq(scene_count_events(s, SIM_EVENT_HIT, id_of(s, "b")), 12);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_MISS, 0), 0);
}

Test(weapons, equal_duellists_kill_each_other)
{
    static const char *const duels[] = {
        BLUE(a, soldier, 5, 5) RED(b, soldier, 6.5, 5),
        BLUE(a, soldier, 25.5, 20) RED(b, soldier, 34.5, 20),
        BLUE(a, archer, 10, 20) RED(b, archer, 50, 20),
        BLUE(a, brawler, 27, 20) RED(b, brawler, 33, 20),
    };
    for (size_t i = 0; i < COUNT_OF(duels); i++) {
        Scene *s = FIGHT(.units = duels[i]);
        SimUnitId a = id_of(s, "a"), b = id_of(s, "b");
        order_to(s, "a", SIM_COMMAND_ATTACK_MOVE, place_of(s, "b").x, place_of(s, "b").y);
        order_to(s, "b", SIM_COMMAND_ATTACK_MOVE, place_of(s, "a").x, place_of(s, "a").y);
        scene_run(s, 30);
        ASSERT_EQ(event_tick(s, SIM_EVENT_DEATH, a, 0), event_tick(s, SIM_EVENT_DEATH, b, 0));
    }
}

Test(weapons, a_weapon_reaches_any_body_that_its_owner_touches)
{
    Scene *s = FIGHT(.types = "'giant':{'base':'post','radius':3},"
                              "'stub':{'base':'soldier','weapon':{'range':0.1}}",
                     .units = BLUE(a, stub, 5, 10) RED(b, giant, 12, 10));
    scene_run(s, 3);
    cr_assert_geq(scene_count_events(s, SIM_EVENT_HIT, id_of(s, "b")), 2);
    ASSERT_NEAR(distance_between(s, "a", "b"), 3.45, 0.1);
}

Test(weapons, melee_reaches_a_square_building_from_a_side_or_a_corner)
{
    Scene *s = FIGHT(.types = "'stub':{'base':'soldier','weapon':{'range':0.1}}",
                     .units = BLUE(side, stub, 15, 20.5) BLUE(corner, stub, 26, 26)
                         RED(b, barracks, 20.5, 20.5));
    scene_run(s, 4);
    cr_assert_geq(scene_count_events(s, SIM_EVENT_SWING, id_of(s, "side")), 2);
    cr_assert_geq(scene_count_events(s, SIM_EVENT_SWING, id_of(s, "corner")), 2);
}

Test(weapons, only_walls_block_sight_and_weapons)
{
    static const struct {
        const char *rows;
        int32_t hp;
    } cases[] = {{"'.#.'", 100}, {"'._.'", 80}, {"'.o.'", 80}};
    for (size_t i = 0; i < 3; i++) {
        Scene *s = FIGHT(.rows = cases[i].rows,
                         .units = BLUE(a, soldier, 0.5, 0.5) RED(b, dummy, 2.5, 0.5));
        scene_run(s, 2);
        ASSERT_EQ(hp_of(s, "b"), cases[i].hp);
        ASSERT_STATE(s, "a", cases[i].hp == 100 ? "idle" : "attack");
    }
}

Test(weapons, an_ordered_attack_goes_round_a_wall_instead_of_through)
{
    Scene *s = FIGHT(.rows = "'.#.','.#.','.#.','...'",
                     .units = BLUE(a, archer, 0.5, 0.5) RED(b, post, 2.5, 0.5));
    order_at(s, "a", SIM_COMMAND_ATTACK, "b");
    RUN_UNTIL(s, 4, scene_count_events(s, SIM_EVENT_HIT, 0) > 0);
    cr_assert_gt(place_of(s, "a").y, 2.9);
}

Test(weapons, a_wall_that_appears_in_the_wind_up_makes_it_a_miss)
{
    Scene *s = FIGHT(.rows = "'...'", .types = "'slow':{'base':'soldier','weapon':{'windup':0.5}}",
                     .units = BLUE(a, slow, 0.5, 0.5) RED(b, dummy, 2.5, 0.5));
    run_to_tick(s, 5);
    set_cell(s, 1, 0, CELL_WALL);
    scene_run(s, 2);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_MISS, 0), 1);
    ASSERT_EQ(hp_of(s, "b"), 100);
    ASSERT_STATE(s, "a", "idle");
}

Test(weapons, a_projectile_takes_its_flight_time)
{
    Scene *s = FIGHT(.types = "'bow':{'base':'archer','weapon':{'projectile_speed':12}}",
                     .units = BLUE(a, bow, 5, 5) RED(b, post, 11, 5));
    scene_run(s, 1);
    ASSERT_EQ(event_tick(s, SIM_EVENT_SHOT, id_of(s, "a"), 0), 1);
    ASSERT_EQ(event_tick(s, SIM_EVENT_HIT, id_of(s, "b"), 0), 16);
}

Test(weapons, a_shot_lands_after_its_shooter_is_gone)
{
    Scene *s = FIGHT(.types = "'bow':{'base':'archer','weapon':{'projectile_speed':3}}",
                     .units = BLUE(a, bow, 5, 5) RED(b, dummy, 11, 5));
    scene_tick(s);
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 100);
    scene_run(s, 3);
    ASSERT_EQ(count_of(s, "a"), 0);
    ASSERT_EQ(hp_of(s, "b"), 95);
}

Test(weapons, only_a_homing_shot_follows_its_target)
{
    Scene *s = FIGHT(.types = "'homing':{'base':'archer','weapon':{'projectile_speed':6}},"
                              "'straight':{'base':'homing','weapon':{'homing':false}}",
                     .units = BLUE(a, homing, 5, 5) BLUE(c, straight, 17, 5) RED(b, dummy, 11, 5));
    order_to(s, "b", SIM_COMMAND_MOVE, 11, 30);
    run_to_tick(s, 31);
    ASSERT_EQ(hp_of(s, "b"), 95);
    ASSERT_EQ(event_tick(s, SIM_EVENT_MISS, id_of(s, "c"), 0), 31);
}

#define UNDER_FIRE(type)    \
    BLUE(a, type, 5, 10)    \
    RED(aim, dummy, 10, 10) \
    RED(near, dummy, 11.9, 10) RED(far, dummy, 10, 12.1) BLUE(friend, dummy, 10, 8.5)

Test(weapons, splash_hits_enemies_within_its_radius)
{
    Scene *s = FIGHT(.units = UNDER_FIRE(mortar));
    scene_tick(s);
    ASSERT_EQ(hp_of(s, "aim"), 90);
    ASSERT_EQ(hp_of(s, "near"), 90);
    ASSERT_EQ(hp_of(s, "far"), 100);
    ASSERT_EQ(hp_of(s, "friend"), 100);
}

Test(weapons, friendly_fire_is_a_setting)
{
    Scene *s = FIGHT(.types = "'careless':{'base':'mortar','weapon':{'friendly_fire':true}}",
                     .units = UNDER_FIRE(careless));
    scene_tick(s);
    ASSERT_EQ(hp_of(s, "friend"), 90);
}

Test(weapons, a_wall_shelters_from_splash)
{
    Scene *s = FIGHT(.rows = "'.....#.'", .units = BLUE(a, mortar, 0.5, 0.5)
                                              RED(aim, dummy, 4.5, 0.5) RED(safe, dummy, 6.5, 0.5));
    scene_tick(s);
    ASSERT_EQ(hp_of(s, "aim"), 90);
    ASSERT_EQ(hp_of(s, "safe"), 100);
}

Test(weapons, healing_stops_at_full_health_and_does_not_raise_the_dead)
{
    Scene *s = FIGHT(.units = BLUE(a, dummy, 5, 5));
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 30);
    order_plain(s, "a", SIM_COMMAND_HEAL, 50);
    scene_tick(s);
    ASSERT_EQ(hp_of(s, "a"), 100);
    ASSERT_EQ(s->events.items[s->events.count - 1].amount, 30);

    order_plain(s, "a", SIM_COMMAND_DAMAGE, 500);
    order_plain(s, "a", SIM_COMMAND_HEAL, 50);
    scene_tick(s);
    ASSERT_EQ(hp_of(s, "a"), 0);
    ASSERT_STATE(s, "a", "dead");
}

Test(weapons, the_dead_do_not_act_block_or_get_targeted)
{
    Scene *s =
        FIGHT(.rows = "'..........'", .types = "'lingering':{'base':'soldier','corpse_time':10}",
              .units = BLUE(a, soldier, 1.5, 0.5) RED(b, lingering, 4.5, 0.5));
    order_plain(s, "b", SIM_COMMAND_DAMAGE, 100);
    scene_tick(s);
    Vec2 grave = place_of(s, "b");
    RUN_WHILE(s, 1, scene_unit(s, "a").target == 0 && is_in(s, "a", "idle"));
    order_to(s, "a", SIM_COMMAND_MOVE, 9.5f, 0.5f);
    scene_run(s, 2);
    cr_assert_gt(place_of(s, "a").x, 8.9);
    cr_assert(vec2_equal(place_of(s, "b"), grave));
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SWING, 0), 0);
}

Test(weapons, a_corpse_is_removed_after_half_a_second)
{
    Scene *s = FIGHT(.types = "'brief':{'base':'dummy','corpse_time':0}",
                     .units = BLUE(a, dummy, 5, 5) BLUE(b, brief, 9, 5));
    SimUnitId a = id_of(s, "a"), b = id_of(s, "b");
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 100);
    order_plain(s, "b", SIM_COMMAND_DAMAGE, 100);
    scene_run(s, 1);
    ASSERT_EQ(event_tick(s, SIM_EVENT_DEATH, a, 0), 1);
    ASSERT_EQ(event_tick(s, SIM_EVENT_REMOVE, a, 0), 16);
    ASSERT_EQ(event_tick(s, SIM_EVENT_REMOVE, b, 0), 1);
}

Test(weapons, a_hit_without_a_stagger_leaves_a_swing_alone)
{
    Scene *s = FIGHT(.types = "'slow':{'base':'soldier','weapon':{'windup':0.5}}",
                     .units = BLUE(a, slow, 5, 5) RED(b, dummy, 6, 5));
    run_to_tick(s, 5);
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 1);
    run_to_tick(s, 16);
    ASSERT_EQ(hp_of(s, "b"), 90);
}
