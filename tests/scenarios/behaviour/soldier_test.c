/* The RTS unit: its own choices, its orders, its stances and what it does under fog. */
#include "fight.h"

Test(soldier, it_picks_an_enemy_in_sight_closes_in_and_goes_back_to_idle)
{
    Scene *s = FIGHT(.units = BLUE(a, soldier, 5, 5) RED(b, dummy, 15, 5) RED(c, dummy, 5, 15.1));
    ASSERT_STATE(s, "a", "idle");
    scene_run(s, 1);
    ASSERT_STATE(s, "a", "attack");
    ASSERT_TARGET(s, "a", "b");
    ASSERT_NEAR(place_of(s, "a").x, 10, 0.01);
    RUN_UNTIL(s, 12, is_in(s, "b", "dead"));
    ASSERT_NEAR(distance_between(s, "a", "b"), 1.92, 0.09);
    scene_tick(s);
    ASSERT_STATE(s, "a", "idle");
    ASSERT_EQ(hp_of(s, "c"), 100);
}

Test(soldier, it_ignores_an_enemy_just_beyond_its_sight)
{
    Scene *s = FIGHT(.units = BLUE(a, soldier, 5, 5) RED(b, dummy, 15.05, 5));
    RUN_WHILE(s, 2, is_in(s, "a", "idle"));
}

Test(soldier, it_gives_up_on_one_that_outruns_its_sight)
{
    Scene *s = FIGHT(.types = "'hare':{'base':'dummy','speed':9}",
                     .units = BLUE(a, soldier, 2, 5) RED(b, hare, 8, 5));
    order_to(s, "b", SIM_COMMAND_MOVE, 58, 5);
    RUN_UNTIL(s, 2, distance_between(s, "a", "b") > 10);
    ASSERT_STATE(s, "a", "attack");
    RUN_UNTIL(s, 0.5, is_in(s, "a", "idle"));
}

Test(soldier, a_move_drops_the_target_and_ignores_enemies_until_it_arrives)
{
    Scene *s = FIGHT(.units = BLUE(a, soldier, 5, 5) RED(b, post, 6, 6) RED(c, post, 20, 6.5));
    scene_tick(s);
    ASSERT_TARGET(s, "a", "b");
    order_to(s, "a", SIM_COMMAND_MOVE, 25, 5);
    while (vec2_distance(place_of(s, "a"), vec2(25, 5)) > 0.5) {
        RUN_WHILE(s, 1 / 30.0, is_in(s, "a", "move") && scene_unit(s, "a").target == 0);
        cr_assert_lt(now(s), 150);
    }
    scene_tick(s);
    ASSERT_TARGET(s, "a", "c");
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SWING, 0), 1);
}

Test(soldier, with_a_self_defence_radius_it_fights_what_is_close_and_then_resumes)
{
    Scene *s = FIGHT(.types = "'wary':{'base':'soldier','self_defence':3}",
                     .units = BLUE(a, wary, 5, 5) RED(near, dummy, 15, 6.5) RED(far, dummy, 25, 9));
    order_to(s, "a", SIM_COMMAND_MOVE, 45, 5);
    scene_run(s, 20);
    ASSERT_EQ(count_of(s, "near"), 0);
    ASSERT_EQ(hp_of(s, "far"), 100);
    ASSERT_NEAR(place_of(s, "a").x, 45, 0.5);
}

Test(soldier, an_attack_move_fights_on_the_way)
{
    Scene *s = FIGHT(.units = BLUE(a, soldier, 5, 5) RED(b, dummy, 25, 10));
    order_to(s, "a", SIM_COMMAND_ATTACK_MOVE, 45, 5);
    scene_tick(s);
    ASSERT_STATE(s, "a", "move");
    scene_run(s, 20);
    ASSERT_EQ(count_of(s, "b"), 0);
    ASSERT_NEAR(place_of(s, "a").x, 45, 0.5);
    ASSERT_STATE(s, "a", "idle");
}

Test(soldier, an_ordered_target_beats_a_nearer_one_at_any_distance)
{
    Scene *s = FIGHT(.units = BLUE(a, soldier, 5, 5) RED(near, dummy, 6, 6) RED(far, dummy, 45, 5));
    order_at(s, "a", SIM_COMMAND_ATTACK, "far");
    RUN_UNTIL(s, 20, count_of(s, "far") == 0);
    ASSERT_EQ(hp_of(s, "near"), 100);
    ASSERT_STATE(s, "a", "idle");
}

Test(soldier, it_follows_a_moving_unit_until_that_dies)
{
    Scene *s = FIGHT(.types = "'slow':{'base':'dummy','speed':3}",
                     .units = BLUE(a, soldier, 5, 5) BLUE(b, slow, 7, 5) RED(c, post, 20, 8));
    order_at(s, "a", SIM_COMMAND_FOLLOW, "b");
    order_to(s, "b", SIM_COMMAND_MOVE, 45, 5);
    RUN_WHILE(s, 15, is_in(s, "a", "follow") && distance_between(s, "a", "b") < 3.2);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SWING, 0), 0);
    order_plain(s, "b", SIM_COMMAND_DAMAGE, 100);
    RUN_UNTIL(s, 0.3, is_in(s, "a", "idle"));
}

#define THREE_ENEMIES(type) \
    BLUE(a, type, 10, 10) RED(near, dummy, 13, 10) RED(hurt, dummy, 10, 14) RED(weak, frail, 2, 10)

static void assert_pick(const char *rule, int32_t wound, const char *expected)
{
    char types[256];
    snprintf(types, sizeof types,
             "'frail':{'base':'dummy','hp':20},'picky':{'base':'soldier','targeting':'%s'}", rule);
    Scene *s = FIGHT(.types = types, .units = THREE_ENEMIES(picky));
    order_plain(s, "hurt", SIM_COMMAND_DAMAGE, wound);
    scene_tick(s);
    ASSERT_TARGET(s, "a", expected);
}

Test(soldier, each_targeting_rule_picks_its_own)
{
    assert_pick("nearest", 50, "near");
    assert_pick("weakest", 50, "weak");
    assert_pick("weakest", 81, "hurt");
    /* 100 / 4 against 100 / 5 + 50 * wounds, which are level at 10%. */
    assert_pick("priority", 9, "near");
    assert_pick("priority", 11, "hurt");
}

Test(soldier, a_gun_weighted_against_infantry_shoots_the_soldier)
{
    Scene *s = FIGHT(.types = "'tank':{'base':'soldier'},'gun':{'base':'archer',"
                              "'targeting':'priority','weights':{'soldier':20}}",
                     .units = BLUE(a, gun, 10, 10) RED(t, tank, 12, 10) RED(m, soldier, 10, 14));
    scene_tick(s);
    ASSERT_EQ(hp_of(s, "m"), 95);
    ASSERT_EQ(hp_of(s, "t"), 100);
}

static size_t most_on_one_target(const char *types)
{
    Scene *s =
        FIGHT(.types = types,
              .units = "{'name':'a','type':'bow','team':'blue','count':6,'area':[8,9,2,3]}," RED(
                  x, post, 13, 10.5) RED(y, post, 15, 9) RED(z, post, 15, 12));
    scene_run(s, 2);
    SimUnitView archers[6];
    scene_units(s, "a", archers, 6);
    size_t most = 0;
    for (size_t i = 0; i < 6; i++) {
        size_t same = 0;
        for (size_t j = 0; j < 6; j++) {
            same += archers[j].target == archers[i].target;
        }
        most = same > most ? same : most;
    }
    return most;
}

Test(soldier, a_penalty_for_each_ally_on_a_target_spreads_fire)
{
    ASSERT_EQ(most_on_one_target("'bow':{'base':'archer'}"), 6);
    ASSERT_EQ(most_on_one_target("'bow':{'base':'archer','spread':10}"), 2);
}

Test(soldier, scans_are_spread_over_ticks_and_at_most_half_a_second_apart)
{
    Scene *s = FIGHT(.units = "{'name':'a','type':'soldier','team':'blue','count':30,"
                              "'area':[20,15,8,8]}," RED(b, post, 55, 35));
    run_to_tick(s, 40);
    spawn_at(s, "b", "post", 1, 29, 19);
    size_t before = 0;
    for (int tick = 0; tick < 15; tick++) {
        scene_tick(s);
        SimUnitView units[30];
        size_t alert = 0;
        for (size_t i = scene_units(s, "a", units, 30); i-- > 0;) {
            alert += units[i].target != 0;
        }
        ASSERT_EQ(alert - before, 2);
        before = alert;
    }
}

#define DOZY "'dozy':{'base':'soldier','scan_interval':60},"

Test(soldier, being_hit_prompts_a_scan_at_once)
{
    Scene *s = FIGHT(.types = DOZY, .units = BLUE(a, dozy, 5, 5) RED(b, post, 55, 35));
    run_to_tick(s, 5);
    spawn_at(s, "b", "post", 1, 9, 5);
    RUN_WHILE(s, 1, is_in(s, "a", "idle"));
    order_plain(s, "a", SIM_COMMAND_DAMAGE, 1);
    scene_tick(s);
    ASSERT_STATE(s, "a", "attack");
}

Test(soldier, losing_the_target_prompts_a_scan_at_once)
{
    Scene *s =
        FIGHT(.types = DOZY, .units = BLUE(a, dozy, 5, 5) RED(b, dummy, 6, 5) RED(c, dummy, 9, 5));
    run_to_tick(s, 7);
    order_plain(s, "b", SIM_COMMAND_DAMAGE, 100);
    run_to_tick(s, 9);
    ASSERT_TARGET(s, "a", "c");
}

Test(soldier, it_keeps_firing_without_a_step_at_a_target_that_drifts_in_range)
{
    Scene *s = FIGHT(.types = "'gun':{'base':'soldier','weapon':{'range':5}},"
                              "'snail':{'base':'runner','speed':0.2}",
                     .units = BLUE(a, gun, 5, 5) RED(b, snail, 9, 5));
    order_to(s, "b", SIM_COMMAND_MOVE, 10.4f, 5);
    RUN_WHILE(s, 6, vec2_equal(place_of(s, "a"), vec2(5, 5)));
    ASSERT_NEAR(distance_between(s, "a", "b"), 4.92, 0.05);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_HIT, 0), 6);
}

/* From where each "a" is to where it is after that many seconds, in all. */
static float distance_walked(Scene *s, double seconds)
{
    SimUnitView before[40], after[40];
    scene_units(s, "a", before, 40);
    scene_run(s, seconds);
    float walked = 0;
    for (size_t i = scene_units(s, "a", after, 40); i-- > 0;) {
        walked += vec2_distance(before[i].position, after[i].position);
    }
    return walked;
}

static Scene *thirty_round_one(void)
{
    return FIGHT(.types = "'club':{'base':'soldier','sight':30,'weapon':{'range':1.2}}",
                 .units = "{'name':'a','type':'club','team':'blue','count':30,"
                          "'area':[15,16,6,8]}," RED(b, post, 30, 20));
}

Test(soldier, thirty_melee_units_surround_one)
{
    Scene *s = thirty_round_one();
    scene_run(s, 12);
    SimUnitView units[30];
    unsigned quarters = 0, fighting = 0;
    for (size_t i = scene_units(s, "a", units, 30); i-- > 0;) {
        Vec2 offset = vec2_sub(units[i].position, vec2(30, 20));
        if (vec2_length(offset) <= 1.21) {
            quarters |= 1u << ((offset.x > 0) + 2 * (offset.y > 0));
            fighting++;
        }
    }
    ASSERT_EQ(quarters, 15);
    cr_assert_geq(fighting, 6);

    float walked = distance_walked(s, 2);
    cr_assert_lt(walked, 5, "those with no room should wait, but they walked %g", walked);
}

Test(soldier, a_mob_comes_to_rest_at_any_tick_rate)
{
    static const int rates[] = {10, 15, 20, 60};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        char rate[32];
        snprintf(rate, sizeof rate, "'tick_rate':%d", rates[i]);
        Scene *s =
            FIGHT(.more = rate, .units = "{'name':'a','type':'soldier','team':'blue','count':40,"
                                         "'area':[3,13,12,14]}," RED(b, post, 30.5, 20.5));
        order_at(s, "a", SIM_COMMAND_ATTACK, "b");
        scene_run(s, 30);
        cr_assert_lt(distance_walked(s, 2), 5, "at %d ticks a second", rates[i]);
    }
}

/* Kills those that fight, and returns the ticks until as many others have set off. */
static uint32_t ticks_to_step_up(Scene *s)
{
    SimUnitView before[30], after[30];
    SimUnitId fallen[30];
    size_t count = scene_units(s, "a", before, 30);
    SimCommand kill = {.kind = SIM_COMMAND_DAMAGE, .units = fallen, .value = 1000};
    for (size_t i = 0; i < count; i++) {
        fallen[kill.unit_count] = before[i].id;
        kill.unit_count += vec2_distance(before[i].position, vec2(30, 20)) <= 1.21;
    }
    scene_command(s, NULL, kill);
    uint32_t start = now(s), stirred = 0;
    while (stirred < kill.unit_count && now(s) < start + 60) {
        scene_tick(s);
        stirred = 0;
        for (size_t i = scene_units(s, "a", after, 30); i-- > 0;) {
            stirred += vec2_distance(before[i].position, after[i].position) > 0.25;
        }
    }
    return now(s) - start;
}

Test(soldier, those_who_wait_for_room_step_up_within_half_a_second)
{
    for (uint32_t tick = 400; tick < 430; tick += 7) {
        Scene *s = thirty_round_one();
        run_to_tick(s, tick);
        cr_assert_leq(ticks_to_step_up(s), 15, "from tick %u", tick);
    }
}

#define RIVER "'.........__.....','.........__.....','.........__.....'"

Test(soldier, it_passes_over_a_nearer_enemy_that_it_cannot_reach)
{
    Scene *s = FIGHT(.rows = RIVER, .units = BLUE(a, soldier, 8, 1.5) RED(across, dummy, 12, 1.5)
                                        RED(ashore, dummy, 1, 1.5));
    scene_tick(s);
    ASSERT_TARGET(s, "a", "ashore");
    scene_run(s, 15);
    ASSERT_EQ(count_of(s, "ashore"), 0);
    ASSERT_STATE(s, "a", "idle");
}

Test(soldier, it_walks_to_the_shore_to_shoot_what_is_in_range_from_there)
{
    Scene *s = FIGHT(.rows = RIVER, .types = "'gun':{'base':'soldier','weapon':{'range':4}}",
                     .units = BLUE(a, gun, 4, 1.5) RED(b, dummy, 12, 1.5));
    scene_run(s, 3);
    cr_assert_lt(hp_of(s, "b"), 100);
}

#define DEFENDER "'defender':{'base':'soldier','stance':'defensive','leash':6},"

Test(stances, a_defender_turns_at_its_leash_and_goes_home)
{
    Scene *s = FIGHT(.types = DEFENDER, .units = BLUE(a, defender, 10, 5) RED(b, runner, 14, 5));
    order_to(s, "b", SIM_COMMAND_MOVE, 19.5f, 5);
    float furthest = 0;
    for (int i = 0; i < 120; i++) {
        scene_tick(s);
        furthest = float_max(furthest, place_of(s, "a").x - 10);
    }
    ASSERT_NEAR(furthest, 6.08, 0.1);
    RUN_WHILE(s, 3, is_in(s, "a", "idle") && fabsf(place_of(s, "a").x - 10) <= 0.3f);
}

Test(stances, a_defender_goes_home_after_a_kill_to_where_it_was_last_sent)
{
    Scene *s = FIGHT(.units = BLUE(a, soldier, 5, 5) RED(b, dummy, 36, 5));
    order_to(s, "a", SIM_COMMAND_MOVE, 30, 5);
    order_plain(s, "a", SIM_COMMAND_STANCE, SIM_STANCE_DEFENSIVE);
    scene_run(s, 18);
    ASSERT_EQ(count_of(s, "b"), 0);
    ASSERT_NEAR(place_of(s, "a").x, 30, 0.6);
}

Test(stances, a_defender_answers_a_shot_from_just_beyond_its_leash)
{
    Scene *s = FIGHT(.types = DEFENDER "'sniper':{'base':'soldier','sight':14,"
                                       "'weapon':{'range':12,'damage':2}}",
                     .units = BLUE(a, defender, 10, 5) RED(b, sniper, 21, 5));
    scene_run(s, 18);
    ASSERT_EQ(count_of(s, "b"), 0);
    ASSERT_NEAR(place_of(s, "a").x, 10, 0.3);
}

Test(stances, a_defender_withdraws_from_a_shot_that_it_cannot_answer)
{
    Scene *s = FIGHT(.rows = RIVER, .types = DEFENDER,
                     .units = BLUE(a, defender, 7, 1.5) RED(b, archer, 13, 1.5));
    order_plain(s, "b", SIM_COMMAND_HOLD, 0);
    scene_run(s, 10);
    cr_assert_gt(distance_between(s, "a", "b"), 8);
    cr_assert_geq(hp_of(s, "a"), 90);
}

Test(stances, holding_ground_fires_at_what_is_in_range_and_never_steps)
{
    static const SimCommand ways[] = {
        {.kind = SIM_COMMAND_HOLD}, {.kind = SIM_COMMAND_STANCE, .value = SIM_STANCE_HOLD_GROUND}};
    for (size_t i = 0; i < 2; i++) {
        Scene *s = FIGHT(.units = BLUE(a, soldier, 5, 5) RED(b, dummy, 7, 5) RED(c, dummy, 5, 7.5));
        scene_command(s, "a", ways[i]);
        RUN_WHILE(s, 13, vec2_equal(place_of(s, "a"), vec2(5, 5)));
        ASSERT_EQ(count_of(s, "b"), 0);
        ASSERT_EQ(hp_of(s, "c"), 100);
        ASSERT_STATE(s, "a", "idle");
    }
}

Test(stances, holding_fire_attacks_only_when_ordered)
{
    Scene *s = FIGHT(.types = "'meek':{'base':'soldier','stance':'hold_fire'}",
                     .units = BLUE(a, meek, 5, 5) RED(b, soldier, 6, 5));
    RUN_WHILE(s, 3, hp_of(s, "b") == 100 && is_in(s, "a", "idle"));
    order_at(s, "a", SIM_COMMAND_ATTACK, "b");
    scene_tick(s);
    ASSERT_EQ(hp_of(s, "b"), 90);
}

Test(fog, a_chaser_goes_to_the_last_known_place_and_no_further)
{
    Scene *s = FIGHT(.more = "'fog':true", .types = "'hare':{'base':'dummy','speed':20}",
                     .units = BLUE(a, soldier, 5, 5) RED(b, hare, 13, 5));
    order_at(s, "a", SIM_COMMAND_ATTACK, "b");
    order_to(s, "b", SIM_COMMAND_MOVE, 55, 5);
    scene_run(s, 0.5);
    ASSERT_STATE(s, "a", "attack");
    ASSERT_EQ(scene_unit(s, "a").target, 0);
    scene_run(s, 6);
    ASSERT_STATE(s, "a", "idle");
    ASSERT_NEAR(place_of(s, "a").x, 14.5, 2);
}

Test(fog, a_unit_shot_from_the_dark_has_no_target_until_its_team_sees_one)
{
    Scene *s = FIGHT(.more = "'fog':true",
                     .types = "'sniper':{'base':'soldier','sight':20,'weapon':{'range':20}}",
                     .units = BLUE(a, soldier, 5, 5) RED(b, sniper, 23, 5));
    RUN_WHILE(s, 1, scene_unit(s, "a").target == 0);
    RUN_UNTIL(s, 2, scene_unit(s, "a").target == id_of(s, "b"));
    cr_assert_lt(distance_between(s, "a", "b"), 11);
}

Test(stances, a_defender_that_holds_is_idle_after_its_kill)
{
    Scene *s = FIGHT(.types = DEFENDER, .units = BLUE(a, defender, 5, 5) RED(b, dummy, 6, 5));
    order_plain(s, "a", SIM_COMMAND_HOLD, 0);
    scene_run(s, 11);
    ASSERT_STATE(s, "a", "idle");
}

Test(stances, a_brain_that_never_goes_home_still_fights_after_its_leash)
{
    Scene *s = FIGHT(.types = DEFENDER "'rooted':{'base':'defender','brain':{"
                                       "'any':[{'if':{'target':true},'to':'on'},{'to':'off'}],"
                                       "'states':{'off':{'do':'wait'},'on':{'do':'attack'}}}}",
                     .units = BLUE(a, rooted, 10, 5) RED(b, runner, 14, 5));
    order_to(s, "b", SIM_COMMAND_MOVE, 25, 5);
    scene_run(s, 4);
    ASSERT_STATE(s, "a", "off");
    order_to(s, "b", SIM_COMMAND_MOVE, 17.5f, 5);
    RUN_UNTIL(s, 3, hp_of(s, "b") < 100000);
}

Test(soldier, it_keeps_a_still_target_on_a_detour_that_leads_out_of_sight)
{
    Scene *s = FIGHT(.units = BLUE(a, soldier, 26, 3) RED(b, dummy, 34, 3),
                     .script = "{'time':0,'do':'set_cell','area':[28,0,4,25],'to':'void'}");
    RUN_UNTIL(s, 13, hp_of(s, "b") < 100);
}

Test(soldier, crowded_away_from_the_weakest_it_fights_what_is_in_range)
{
    Scene *s =
        FIGHT(.rows = "'............'", .types = "'picky':{'base':'soldier','targeting':'weakest'}",
              .units =
                  BLUE(a, picky, 1.5, 0.5) RED(plug, post, 5.5, 0.5) RED(weak, dummy, 9.5, 0.5));
    scene_tick(s);
    ASSERT_TARGET(s, "a", "weak");
    RUN_UNTIL(s, 6, hp_of(s, "plug") < 100000);
    RUN_WHILE(s, 3, scene_unit(s, "a").target == id_of(s, "plug"));
}

Test(soldier, it_walks_past_other_enemies_to_the_weakest)
{
    for (int start = 0; start < 15; start++) {
        char units[512];
        snprintf(units, sizeof units,
                 "{'name':'a','type':'picky','team':'blue','at':[%g,5]}," RED(e, post, 12, 5)
                     RED(e, post, 14, 5) RED(weak, dummy, 19, 5),
                 9 + start / 7.0);
        Scene *s =
            FIGHT(.types = "'picky':{'base':'soldier','targeting':'weakest'}", .units = units);
        RUN_WHILE(s, 4, scene_unit(s, "a").target == id_of(s, "weak"));
        cr_assert_lt(hp_of(s, "weak"), 100);
    }
}
