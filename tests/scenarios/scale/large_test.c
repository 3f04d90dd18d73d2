/* What a unit does in a large match, beside what it does in a small one. */
#include "support/units.h"

#include <stdio.h>

enum {
    ONLOOKERS = 8000 /* enough for the slowest polls */
};

/* The onlookers are blue, and stand far from the first 100 cells. */
static Scene *match_with(int onlookers, const char *types, const char *units)
{
    return scene_open("{'map':{'size':[300,100]},'teams':[{'name':'blue'},{'name':'red'}],"
                      "'types':{'post':{'base':'dummy','hp':100000},%s},'units':[%s,"
                      "{'type':'dummy','team':'blue','count':%d,'area':[190,0,110,100]}]}",
                      types, units, onlookers);
}

static uint32_t tick_of_state(Scene *scene, const char *name, const char *state)
{
    RUN_UNTIL(scene, 8, is_in(scene, name, state));
    uint32_t tick = now(scene);
    scene_close(scene);
    return tick;
}

static uint32_t tick_of_alarm(int onlookers, int start)
{
    char units[256];
    snprintf(units, sizeof units,
             "{'name':'guard','type':'knight','team':'blue','at':[20,50]},"
             "{'name':'thief','type':'post','team':'red','at':[%d.3,50]}",
             start);
    Scene *scene = match_with(onlookers, "", units);
    order_to(scene, "thief", SIM_COMMAND_MOVE, 22, 50);
    return tick_of_state(scene, "guard", "chase");
}

Test(large, a_guard_that_scans_every_tick_notices_one_who_walks_up_as_soon_as_ever)
{
    for (int start = 30; start < 34; start++) {
        ASSERT_EQ(tick_of_alarm(ONLOOKERS, start), tick_of_alarm(1, start));
    }
}

/* A red walker passes a blue watcher, who waits for the condition. */
static uint32_t tick_of_condition(int onlookers, const char *condition)
{
    char types[512];
    snprintf(types, sizeof types,
             "'watcher':{'sight':20,'brain':{'states':{'before':{'do':'obey','transitions':"
             "[{'if':{%s},'to':'after'}]},'after':{'do':'wait'}}}}",
             condition);
    Scene *scene = match_with(onlookers, types,
                              "{'name':'watcher','type':'watcher','team':'blue','at':[20,50]},"
                              "{'name':'walker','type':'post','team':'red','at':[38,53]}");
    order_to(scene, "watcher", SIM_COMMAND_ATTACK_MOVE, 30, 50);
    order_to(scene, "walker", SIM_COMMAND_MOVE, 2, 53);
    return tick_of_state(scene, "watcher", "after");
}

Test(large, a_time_or_a_chance_comes_up_in_the_same_tick)
{
    ASSERT_EQ(tick_of_condition(1, "'time':{'at_least':1.3}"), 39);
    ASSERT_EQ(tick_of_condition(ONLOOKERS, "'time':{'at_least':1.3}"), 39);
    ASSERT_EQ(tick_of_condition(ONLOOKERS, "'chance_per_second':1"),
              tick_of_condition(1, "'chance_per_second':1"));
}

Test(large, a_distance_is_noticed_within_four_ticks_and_a_count_within_half_a_second)
{
    /* A count is polled in every tick of a small match, so it tells when the distance is crossed.
     */
    uint32_t crossed = tick_of_condition(1, "'enemies':{'within':7,'at_least':1}");
    ASSERT_EQ(tick_of_condition(1, "'target_distance':{'at_most':7}"), crossed);
    ASSERT_NEAR(tick_of_condition(ONLOOKERS, "'target_distance':{'at_most':7}"), crossed + 2, 2);
    ASSERT_NEAR(tick_of_condition(ONLOOKERS, "'enemies':{'within':7,'at_least':1}"), crossed + 7,
                7);
    ASSERT_NEAR(tick_of_condition(1, "'post_distance':{'above':4}"), 26, 2);
}

Test(large, hunters_pass_over_a_crowd_that_they_cannot_reach_for_the_nearest_that_they_can)
{
    Scene *scene = scene_open(
        "{'map':{'size':[200,200]},'teams':[{'name':'blue'},{'name':'red'}],"
        "'types':{'hunter':{'brain':{'states':{'hunt':{'do':'hunt'}}}}},"
        "'units':[{'name':'pack','type':'hunter','team':'blue','count':300,'area':[50,40,20,120]},"
        "{'type':'dummy','team':'red','count':1000,'area':[0,0,40,200]},"
        "{'type':'dummy','team':'red','at':[190,10]},{'type':'dummy','team':'red','at':[190,190]}],"
        "'script':[{'time':0,'do':'set_cell','area':[42,0,4,200],'to':'void'}]}");
    SimUnitView pack[300];
    scene_units(scene, "pack", pack, COUNT_OF(pack));
    scene_tick(scene);
    for (size_t i = 0; i < COUNT_OF(pack); i++) {
        Vec2 route[2];
        ASSERT_EQ(sim_unit_route(scene->world, sim_unit_slot(scene->world, pack[i].id), route, 2),
                  1);
        ASSERT_EQ(route[0].x, 190);
        ASSERT_NEAR(route[0].y, pack[i].position.y < 100 ? 10 : 190,
                    pack[i].position.y == 100 ? 180 : 0);
    }
}

Test(large, a_long_line_of_archers_wastes_no_shot)
{
    Scene *scene = scene_open(
        "{'map':{'size':[400,12]},'teams':[{'name':'blue'},{'name':'red'}],"
        "'types':{'bow':{'base':'archer','avoid_overkill':true,'weapon':{'projectile_speed':8}},"
        "'straw':{'base':'dummy','hp':5}},"
        "'units':[{'type':'bow','team':'blue','count':900,'area':[0,0,400,4]},"
        "{'type':'straw','team':'red','count':200,'area':[0,6,400,2]}]}");
    scene_run(scene, 2);
    ASSERT_EQ(scene_count_events(scene, SIM_EVENT_DEATH, 0), 200);
    ASSERT_EQ(scene_count_events(scene, SIM_EVENT_SHOT, 0), 200);
}

Test(large, a_huge_idle_army_takes_up_an_order_within_three_ticks)
{
    Scene *scene = scene_open("{'map':{'size':[512,512]},'teams':[{'name':'blue'}],"
                              "'units':[{'name':'army','type':'soldier','team':'blue','count':"
                              "70000,'area':[0,0,400,400]}]}");
    run_to_tick(scene, 20);
    order_to(scene, "army", SIM_COMMAND_ATTACK_MOVE, 300, 300);
    run_to_tick(scene, 23);
    size_t idle = 0;
    SimUnitView unit;
    for (SimSlot slot = 1; sim_unit_view(scene->world, slot, &unit) && slot < 70000; slot++) {
        SimOrderView order;
        idle += sim_unit_orders(scene->world, slot, &order, 1) == 1 &&
                strcmp(scene_state(scene, unit), "idle") == 0;
    }
    ASSERT_EQ(idle, 0);
}

Test(large, hunters_who_have_found_nobody_set_off_within_a_second_of_a_way_opening)
{
    Scene *scene = match_with(2000, "'hunter':{'brain':{'states':{'hunt':{'do':'hunt'}}}}",
                              "{'name':'hunter','type':'hunter','team':'blue','at':[20.5,50.5]},"
                              "{'type':'post','team':'red','at':[60.5,50.5]}");
    for (int y = 0; y < 100; y++) {
        set_cell(scene, 40, y, CELL_VOID);
    }
    RUN_WHILE(scene, 1.2, place_of(scene, "hunter").x == 20.5f);
    set_cell(scene, 40, 50, CELL_FLOOR);
    RUN_UNTIL(scene, 1, place_of(scene, "hunter").x > 20.5f);
}

static uint32_t tick_of_crossing(int onlookers)
{
    Scene *scene = match_with(onlookers, "'frog':{'base':'hopper','speed':15}",
                              "{'name':'frog','type':'frog','team':'blue','at':[2.5,50.5]}");
    for (int wall = 1; wall <= 3; wall++) {
        for (int y = 0; y < 90; y++) {
            set_cell(scene, 25 * wall, wall % 2 ? y : y + 10, CELL_WALL);
        }
        scene_tick(scene);
    }
    order_to(scene, "frog", SIM_COMMAND_MOVE, 98.5f, 50.5f);
    RUN_UNTIL(scene, 40, vec2_equal(place_of(scene, "frog"), vec2(98.5f, 50.5f)));
    uint32_t tick = now(scene);
    scene_close(scene);
    return tick;
}

Test(large, a_hopper_winds_through_walls_in_hardly_more_than_the_fewest_hops)
{
    uint32_t fewest = tick_of_crossing(1);
    ASSERT_NEAR(tick_of_crossing(2000), fewest, 0.03 * fewest);
}

static double cost_to(const char *rule, SimUnitView seeker, SimUnitView prey)
{
    double distance = vec2_distance(seeker.position, prey.position);
    return strcmp(rule, "weakest") == 0 ? prey.hp + distance / 8192
                                        : -100 / (distance + 1) - 50 * (1 - prey.hp / 100.0);
}

static void assert_all_pick_the_best(const char *rule)
{
    Scene *scene = scene_open(
        "{'map':{'size':[100,100]},'teams':[{'name':'blue'},{'name':'red'}],"
        "'types':{'seeker':{'base':'soldier','sight':150,'targeting':'%s'},'prey':{'base':'dummy',"
        "'hp':100,'on':[{'event':'spawn','steps':[{'if':{'chance':0.3},'do':'damage','amount':20},"
        "{'if':{'chance':0.1},'do':'damage','amount':30},"
        "{'if':{'chance':0.2},'do':'damage','amount':7}]}]}},"
        "'units':[{'name':'seekers','type':'seeker','team':'blue','count':200,'area':[0,0,40,100]},"
        "{'name':'prey','type':'prey','team':'red','count':1000,'area':[45,0,55,100]}]}",
        rule);
    static SimUnitView seekers[200], prey[1000];
    scene_units(scene, "seekers", seekers, COUNT_OF(seekers));
    scene_units(scene, "prey", prey, COUNT_OF(prey));
    scene_tick(scene);
    for (size_t i = 0; i < COUNT_OF(seekers); i++) {
        SimUnitView after;
        sim_unit_view(scene->world, sim_unit_slot(scene->world, seekers[i].id), &after);
        double least = INFINITY, chosen = INFINITY;
        for (size_t j = 0; j < COUNT_OF(prey); j++) {
            double cost = cost_to(rule, seekers[i], prey[j]);
            least = fmin(least, cost);
            chosen = prey[j].id == after.target ? cost : chosen;
        }
        ASSERT_NEAR(chosen, least, 1e-6);
    }
    scene_close(scene);
}

Test(large, those_who_share_a_search_still_pick_the_best_by_their_rule)
{
    assert_all_pick_the_best("weakest");
    assert_all_pick_the_best("priority");
}

static uint32_t tick_of_first_hit(int onlookers, const char *keys)
{
    Scene *scene = scene_open(
        "{'map':{'size':[400,100]},'teams':[{'name':'blue'},{'name':'red'}],'abilities':{'zap':"
        "{'target':{'side':'enemy'},'range':6,'auto':true,'cooldown':9,'steps':[{'do':'damage',"
        "'amount':1,'units':'$other'}]}},'types':{'it':{%s}},'units':[{'type':'it','team':'blue',"
        "'at':[20,50]},{'name':'walker','type':'dummy','team':'red','at':[40,50]},"
        "{'type':'dummy','team':'blue','count':%d,'area':[190,0,210,100]}]}",
        keys, onlookers);
    order_to(scene, "walker", SIM_COMMAND_MOVE, 23, 50);
    int32_t full = hp_of(scene, "walker");
    RUN_UNTIL(scene, 6, hp_of(scene, "walker") < full);
    uint32_t tick = now(scene);
    scene_close(scene);
    return tick;
}

Test(large, a_unit_casts_by_itself_within_a_scan_whether_or_not_it_looks_for_targets)
{
    const char *const casters[] = {"'base':'soldier','abilities':['zap']",
                                   "'base':'dummy','abilities':['zap']"};
    for (size_t i = 0; i < COUNT_OF(casters); i++) {
        ASSERT_NEAR(tick_of_first_hit(2000, casters[i]), tick_of_first_hit(1, casters[i]), 15);
    }
}

Test(large, a_chaser_in_a_huge_match_swings_at_most_three_ticks_late)
{
    ASSERT_NEAR(tick_of_first_hit(17000, "'base':'soldier'"),
                tick_of_first_hit(1, "'base':'soldier'") + 1.5, 1.5);
}

Test(large, every_unit_can_ask_after_a_few_without_using_up_the_budget)
{
    const char *const filters[] = {"'type':['boss','boss']", "'name':'king'", "'tags':['royal']",
                                   "'type':'boss','within':200"};
    for (size_t i = 0; i < COUNT_OF(filters); i++) {
        Scene *scene = scene_open(
            "{'map':{'size':[100,100]},'teams':[{'name':'blue'}],'types':{'boss':{'base':'dummy',"
            "'tags':['royal']},'minion':{'base':'dummy','on':[{'event':'every','interval':0.1,"
            "'if':{'count':{%s,'at_least':1,'at_most':1}},'steps':[{'do':'damage','amount':1}]}]}},"
            "'units':[{'type':'minion','team':'blue','count':5000,'area':[0,0,100,100]},"
            "{'name':'king','type':'boss','team':'blue','at':[50,50]}],"
            "'script':[{'time':0.15,'do':'remove','units':'king'}]}",
            filters[i]);
        run_to_tick(scene, 7);
        ASSERT_EQ(scene_count_events(scene, SIM_EVENT_WARNING, 0), 0);
        ASSERT_EQ(scene_count_events(scene, SIM_EVENT_HIT, 0), 5000);
        scene_close(scene);
    }
}

Test(large, a_filter_finds_a_unit_by_the_type_that_it_has_become_and_a_tag_that_it_has_gained)
{
    Scene *scene = scene_open(
        "{'map':{'size':[20,20]},'teams':[{'name':'blue'}],'statuses':{'crown':{'tags':['royal']}},"
        "'types':{'boss':{'base':'dummy','tags':['royal']},'serf':{'base':'dummy','hp':100}},"
        "'units':[{'name':'heir','type':'boss','team':'blue','at':[5,5]},"
        "{'name':'upstart','type':'serf','team':'blue','at':[9,9]}],'script':["
        "{'time':0,'do':'morph','units':'heir','type':'serf'},"
        "{'time':0,'do':'apply','units':'upstart','status':'crown'},"
        "{'time':0,'do':'damage','units':{'type':'serf'},'amount':1},"
        "{'time':0,'do':'damage','units':{'type':'boss'},'amount':10},"
        "{'time':0,'do':'damage','units':{'tags':['royal']},'amount':20}]}");
    scene_tick(scene);
    ASSERT_EQ(hp_of(scene, "heir"), 99);
    ASSERT_EQ(hp_of(scene, "upstart"), 79);
}

Test(large, all_who_queued_for_an_enemy_move_on_within_half_a_second_of_its_death)
{
    Scene *scene = match_with(
        2000, "'biter':{'base':'soldier','sight':60,'keep_target':true,'weapon':{'range':1}}",
        "{'name':'pack','type':'biter','team':'blue','count':60,'area':[20,45,10,10]},"
        "{'name':'first','type':'post','team':'red','at':[35,50]},"
        "{'name':'second','type':'post','team':'red','at':[70,50]}");
    scene_run(scene, 6);
    order_plain(scene, "first", SIM_COMMAND_DAMAGE, 100000);
    scene_run(scene, 0.55);
    SimUnitView pack[60];
    scene_units(scene, "pack", pack, COUNT_OF(pack));
    for (size_t i = 0; i < COUNT_OF(pack); i++) {
        ASSERT_EQ(pack[i].target, id_of(scene, "second"));
    }
}

Test(large, a_huge_army_wakes_up_over_several_ticks_even_if_it_has_statuses)
{
    Scene *scene = scene_open(
        "{'map':{'size':[300,200]},'teams':[{'name':'blue'},{'name':'red'}],'statuses':{'s':{}},"
        "'units':[{'type':'dummy','team':'blue','count':33000,'area':[50,0,250,200]},"
        "{'name':'last','type':'soldier','team':'blue','at':[5,5],'statuses':['s']},"
        "{'type':'dummy','team':'red','at':[6,5]}]}");
    run_to_tick(scene, 3);
    ASSERT_EQ(event_tick(scene, SIM_EVENT_SWING, id_of(scene, "last"), 0), 3);
}

Test(large, a_hunter_with_far_to_go_turns_to_nearer_prey_within_four_polls)
{
    Scene *scene = match_with(ONLOOKERS, "'hunter':{'brain':{'states':{'hunt':{'do':'hunt'}}}}",
                              "{'name':'hunter','type':'hunter','team':'blue','at':[20,50]},"
                              "{'name':'prey','type':'post','team':'red','at':[188,50]}");
    scene_run(scene, 0.2);
    spawn_at(scene, "prey", "post", 1, 2, 50);
    scene_run(scene, 2.1);
    float before = place_of(scene, "hunter").x;
    scene_run(scene, 0.2);
    cr_assert_lt(place_of(scene, "hunter").x, before - 0.5f);
}
