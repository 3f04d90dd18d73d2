/* Creeps and the towers that shoot them. */
#include "fight.h"

#include "sim/standing.h"

static Vec2 along(const Vec2 *points, size_t count, double distance)
{
    for (size_t i = 1; i < count; i++) {
        double leg = vec2_distance(points[i - 1], points[i]);
        if (distance <= leg) {
            return vec2_add_scaled(points[i - 1], vec2_sub(points[i], points[i - 1]),
                                   (float)(distance / leg));
        }
        distance -= leg;
    }
    return points[count - 1];
}

Test(creeps, it_keeps_to_the_line_and_loses_no_time_at_corners)
{
    static const Vec2 points[] = {{2, 2}, {5.01f, 2}, {5.01f, 2.02f}, {5.01f, 2.02f},
                                  {8, 6}, {48, 36},   {48, 30}};
    Scene *s = FIGHT(.routes = "'r':[[2,2],[5.01,2],[5.01,2.02],[5.01,2.02],[8,6],[48,36],[48,30]]",
                     .units = RED_ON(r, c, creep, 2, 2));
    SimUnitId creep = id_of(s, "c");
    RUN_WHILE(s, 32,
              is_in(s, "c", "route") &&
                  vec2_distance(place_of(s, "c"), along(points, 7, now(s) / 15.0)) < 0.002);
    scene_tick(s);
    ASSERT_EQ(event_tick(s, SIM_EVENT_GOAL, creep, 0), 961);
    ASSERT_EQ(event_tick(s, SIM_EVENT_REMOVE, creep, 0), 961);
    ASSERT_EQ(sim_team_view(s->world, 0).lives, 19);
}

Test(creeps, a_spawned_one_is_first_seen_on_the_first_point)
{
    Scene *s = FIGHT(.routes = "'r':[[2,2],[22,2]]",
                     .more = "'spawners':[{'name':'c','type':'creep','team':'red','route':'r',"
                             "'start':1,'count':1}]");
    run_to_tick(s, 30);
    SimUnitId creep = id_of(s, "c");
    cr_assert(vec2_equal(place_of(s, "c"), vec2(2, 2)));
    scene_run(s, 11);
    ASSERT_EQ(event_tick(s, SIM_EVENT_GOAL, creep, 0), 330);
}

Test(creeps, fast_ones_overtake_slow_ones_and_pass_through_a_crowd)
{
    Scene *s = FIGHT(.types = "'quick':{'base':'creep','speed':4}", .routes = "'r':[[2,2],[22,2]]",
                     .units = RED_ON(r, slow, creep, 2, 2) RED(block, post, 12, 2),
                     .more = "'spawners':[{'name':'fast','type':'quick','team':'red','route':'r',"
                             "'start':1,'count':1}]");
    run_to_tick(s, 30);
    SimUnitId slow = id_of(s, "slow"), fast = id_of(s, "fast");
    scene_run(s, 10);
    ASSERT_EQ(event_tick(s, SIM_EVENT_GOAL, fast, 0), 180);
    ASSERT_EQ(event_tick(s, SIM_EVENT_GOAL, slow, 0), 300);
}

Test(creeps, one_killed_at_the_gate_pays_its_bounty_once_and_costs_no_life)
{
    Scene *s = FIGHT(.types = "'gun':{'base':'tower','weapon':{'damage':100,'windup':1.98}}",
                     .routes = "'r':[[10,10],[14,10]]",
                     .units = RED_ON(r, c, creep, 10, 10) BLUE(t, gun, 12.5, 12.5)
                         BLUE(u, gun, 12.5, 7.5));
    SimUnitId creep = id_of(s, "c");
    scene_run(s, 4);
    ASSERT_EQ(event_tick(s, SIM_EVENT_DEATH, creep, 0), 60);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_GOAL, 0), 0);
    ASSERT_EQ(sim_team_view(s->world, 0).gold, 105);
}

Test(creeps, it_goes_round_a_wall_that_appears_on_its_line_and_rejoins_it)
{
    Scene *s = FIGHT(.routes = "'r':[[2.5,5.5],[12.5,5.5],[12.5,15.5]]",
                     .units = RED_ON(r, c, creep, 2.5, 5.5));
    set_cell(s, 7, 5, CELL_WALL);
    RUN_WHILE(s, 7, cells_fit_body(sim_cells(s->world), place_of(s, "c"), 0.39f));
    ASSERT_EQ(place_of(s, "c").x, 12.5);
    RUN_UNTIL(s, 5, scene_count_events(s, SIM_EVENT_GOAL, 0) == 1);
}

#define GATE "'.....#.....','...........','.....#.....','.....#.....','.....#.....'"
#define MAZER(type) PLACE("red", c, type, 0.5, 4.5, "'against':'blue','goal':[10.5,4.5]")

Test(creeps, a_mazing_one_finds_its_own_way)
{
    Scene *s = FIGHT(.rows = GATE, .units = MAZER(creep));
    RUN_WHILE(s, 4, is_in(s, "c", "route"));
    RUN_UNTIL(s, 3, sim_team_view(s->world, 0).lives == 19);
}

Test(creeps, an_armed_one_breaks_the_building_that_seals_its_way_and_no_other)
{
    Scene *s = FIGHT(.rows = GATE, .more = "'mazing':{'sealing':'attack'}",
                     .types = "'sapper':{'base':'creep','weapon':{'range':1,'damage':50}},"
                              "'block':{'base':'tower','weapon':null}",
                     .units = MAZER(sapper) BLUE(by, block, 3.5, 3.5),
                     .script = "{'time':0,'do':'build','name':'plug','type':'block','team':'blue','"
                               "at':[5.5,1.5]}");
    RUN_UNTIL(s, 5, is_in(s, "c", "attack"));
    RUN_UNTIL(s, 12, sim_team_view(s->world, 0).lives == 19);
    ASSERT_EQ(count_of(s, "plug"), 0);
    ASSERT_EQ(hp_of(s, "by"), 100);
}

Test(towers, it_fires_in_the_tick_after_a_creep_comes_in_range_and_does_not_move)
{
    Scene *s = FIGHT(.types = "'long':{'base':'tower','weapon':{'range':12}}",
                     .routes = "'r':[[2,10],[50,10]]",
                     .units = RED_ON(r, c, creep, 2, 10) BLUE(t, long, 20.5, 12.5));
    RUN_UNTIL(s, 5, distance_between(s, "c", "t") <= 12);
    ASSERT_EQ(hp_of(s, "c"), 100);
    ASSERT_STATE(s, "t", "idle");
    scene_tick(s);
    ASSERT_EQ(hp_of(s, "c"), 90);
    RUN_WHILE(s, 5, is_in(s, "t", "attack") && place_of(s, "t").x == 20.5f);
}

Test(towers, first_is_the_creep_with_the_least_distance_left)
{
    /* The leader is on its way round the loop, further from the exit than the latecomer. */
    Scene *s = FIGHT(.types = "'gun':{'base':'tower','targeting':'first','stance':'hold_fire',"
                              "'weapon':{'range':30}}",
                     .routes = "'r':[[10,10],[30,10],[30,13],[11,13]]",
                     .units = RED_ON(r, leader, creep, 10, 10) BLUE(t, gun, 11.5, 11.5),
                     .more = "'spawners':[{'name':'late','type':'creep','team':'red','route':'r',"
                             "'start':7,'count':1}]");
    scene_run(s, 8);
    order_plain(s, "t", SIM_COMMAND_STANCE, SIM_STANCE_AGGRESSIVE);
    scene_tick(s);
    ASSERT_EQ(hp_of(s, "leader"), 90);
    ASSERT_EQ(hp_of(s, "late"), 100);
}

Test(towers, first_measures_a_mazing_creeps_way_and_not_the_straight_line)
{
    Scene *s =
        FIGHT(.rows = "'.............','._________...','.............'",
              .types = "'gun':{'base':'tower','targeting':'first','stance':'hold_fire',"
                       "'weapon':{'range':30}},'slow':{'base':'creep','speed':0.1}",
              .units = PLACE("red", across, slow, 5.5, 0.5, "'goal':[5.5,2.5]")
                  PLACE("red", along, slow, 10.5, 2.5, "'goal':[5.5,2.5]") BLUE(t, gun, 12.5, 0.5));
    scene_run(s, 1);
    order_plain(s, "t", SIM_COMMAND_STANCE, SIM_STANCE_AGGRESSIVE);
    scene_tick(s);
    ASSERT_TARGET(s, "t", "along");
}

static size_t shots_at_five_creeps(const char *weapon, const char *avoid)
{
    char types[256];
    snprintf(types, sizeof types,
             "'gun':{'base':'tower','avoid_overkill':%s,'weapon':{'range':20,'damage':100,%s}}",
             avoid, weapon);
    Scene *s = FIGHT(.types = types, .routes = "'r':[[10,10],[50,10]]",
                     .units = "{'type':'gun','team':'blue','count':5,'area':[10,14,10,2]},"
                              "{'name':'c','type':'creep','team':'red','route':'r','count':5}");
    RUN_UNTIL(s, 20, count_of(s, "c") == 0);
    return scene_count_events(s, SIM_EVENT_SWING, 0);
}

Test(towers, five_towers_that_avoid_overkill_take_one_shot_each)
{
    ASSERT_EQ(shots_at_five_creeps("'projectile_speed':3", "true"), 5);
    ASSERT_EQ(shots_at_five_creeps("'windup':0.5", "true"), 5);
    ASSERT_EQ(shots_at_five_creeps("", "true"), 5);
    cr_assert_gt(shots_at_five_creeps("'projectile_speed':3", "false"), 9);
}

Test(towers, it_keeps_to_an_ordered_target_only_while_that_is_in_range)
{
    Scene *s = FIGHT(.routes = "'r':[[14,10],[50,10]]", .units = RED_ON(r, c, creep, 14, 10)
                                                            RED(near, post, 10.5, 9)
                                                                BLUE(t, tower, 10.5, 10.5));
    order_at(s, "t", SIM_COMMAND_ATTACK, "c");
    scene_run(s, 2.1);
    ASSERT_EQ(hp_of(s, "c"), 80);
    ASSERT_EQ(event_tick(s, SIM_EVENT_HIT, id_of(s, "near"), 0), 61);
}

Test(creeps, one_that_has_left_its_line_reaches_a_goal_where_its_body_does_not_fit)
{
    Scene *s = FIGHT(.routes = "'r':[[50,5.5],[59.9,5.5]]", .units = RED_ON(r, c, creep, 50, 5.5));
    set_cell(s, 54, 5, CELL_WALL);
    RUN_UNTIL(s, 7, scene_count_events(s, SIM_EVENT_GOAL, 0) == 1);
}
