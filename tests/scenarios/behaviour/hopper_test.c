/* The tile-map chaser. */
#include "fight.h"

static bool is_on(const Scene *s, const char *name, int x, int y)
{
    return vec2_equal(place_of(s, name), cell_centre(x, y));
}

/* Each pair of digits is the cell that it must land on, half a second after the one before. */
static void assert_hops(Scene *s, const char *cells)
{
    for (; *cells; cells += cells[2] ? 3 : 2) {
        scene_run(s, 0.5);
        cr_assert(is_on(s, "h", cells[0] - '0', cells[1] - '0'), "at %g, %g instead of %.2s",
                  place_of(s, "h").x, place_of(s, "h").y, cells);
    }
}

Test(hopper, it_hops_from_centre_to_centre_each_half_second_and_strikes_from_beside)
{
    Scene *s = FIGHT(.units = RED(h, hopper, 1.3, 1.8) BLUE(t, post, 4.5, 2.6));
    cr_assert(is_on(s, "h", 1, 1));
    assert_hops(s, "21 31 32");
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SWING, 0), 0);
    RUN_WHILE(s, 2, is_on(s, "h", 3, 2) && is_in(s, "h", "attack"));
    ASSERT_EQ(event_tick(s, SIM_EVENT_HIT, id_of(s, "t"), 0), 46);
}

Test(hopper, it_does_not_reach_a_diagonal_neighbour)
{
    Scene *s =
        FIGHT(.rows = "'._','_.'", .units = RED(h, hopper, 0.5, 0.5) BLUE(t, post, 1.5, 1.5));
    RUN_WHILE(s, 3, is_on(s, "h", 0, 0));
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SWING, 0), 0);
}

Test(hopper, it_takes_the_next_best_cell_and_leaves_obstacles_alone)
{
    Scene *s = FIGHT(.rows = "'.....','.o...','.....'",
                     .units = RED(h, hopper, 0.5, 1.5) BLUE(t, post, 4.5, 1.4));
    assert_hops(s, "00 10 20 30 40");
    ASSERT_EQ(cell_kind(cells_at(sim_cells(s->world), 1, 1)), CELL_OBSTACLE);
}

Test(hopper, it_goes_back_only_when_nothing_else_is_open)
{
    Scene *s = FIGHT(.rows = "'..._.','.____','.....'",
                     .units = RED(h, hopper, 0.5, 0.5) BLUE(t, post, 4.5, 0.5));
    assert_hops(s, "10 20 10 00 01 02");
}

#define TRAP                                                                           \
    .rows = "'.........','._____...','....._...','....._...','....._...','._____...'", \
    .units = RED(h, chaser, 3.5, 3.5) BLUE(t, post, 7.5, 3.5)

Test(hopper, the_shortest_path_escapes_a_trap_that_holds_the_greedy_rule)
{
    Scene *s = FIGHT(TRAP, .types = "'chaser':{'base':'hopper'}");
    RUN_WHILE(s, 20, place_of(s, "h").x < 5);
    s = FIGHT(TRAP, .types = "'chaser':{'base':'hopper','hop':'shortest'}");
    scene_run(s, 9);
    ASSERT_EQ(event_tick(s, SIM_EVENT_HIT, id_of(s, "t"), 0), 15 * 15 + 1);
}

static void assert_apart_and_on_floor(const Scene *s)
{
    SimUnitView units[40];
    bool taken[16][16] = {0};
    for (size_t i = scene_units(s, "h", units, 40); i-- > 0;) {
        Vec2 at = units[i].position;
        int x = (int)at.x, y = (int)at.y;
        if (taken[y][x] || !cells_are_floor(sim_cells(s->world), x, y) ||
            (at.x != (float)x + 0.5f && at.y != (float)y + 0.5f)) {
            cr_assert_fail("tick %u: a hopper is at %g, %g", now(s), at.x, at.y);
        }
        taken[y][x] = true;
    }
}

Test(hopper, no_two_ever_share_a_cell_and_four_get_beside_their_target)
{
    static const char *const types[] = {
        "'a':{'base':'hopper'},'b':{'base':'hopper','speed':5}",
        "'a':{'base':'hopper','hop':'shortest'},'b':{'base':'a','speed':5}"};
    for (size_t i = 0; i < 2; i++) {
        Scene *s = FIGHT(.rows = "'......_.......','......_.......','..............',"
                                 "'......o.......','......_.......','......_.......'",
                         .types = types[i],
                         .units = PLACE("red", h, a, 2.5, 2.5, "'count':12")
                             PLACE("red", h, b, 2.5, 2.5, "'count':6") BLUE(t, post, 10.5, 2.5));
        while (now(s) < 1200) {
            assert_apart_and_on_floor(s);
            scene_tick(s);
        }
        size_t before = scene_count_events(s, SIM_EVENT_HIT, 0);
        scene_run(s, 1);
        ASSERT_EQ(scene_count_events(s, SIM_EVENT_HIT, 0) - before, 4);
    }
}

Test(hopper, it_breaks_an_obstacle_when_ordered_and_then_passes)
{
    Scene *s = FIGHT(.rows = "'...o..'", .units = RED(h, hopper, 0.5, 0.5) BLUE(t, post, 5.5, 0.5));
    order_to(s, "h", SIM_COMMAND_ATTACK_CELL, 3.5f, 0.5f);
    RUN_UNTIL(s, 15, cells_are_floor(sim_cells(s->world), 3, 0));
    cr_assert(is_on(s, "h", 2, 0));
    assert_hops(s, "30 40");
}

Test(hopper, it_enters_ground_that_is_added_and_leaves_ground_that_goes)
{
    Scene *s = FIGHT(.rows = "'._...'", .units = RED(h, hopper, 0.5, 0.5) BLUE(t, post, 4.5, 0.5));
    RUN_WHILE(s, 1, is_on(s, "h", 0, 0));
    set_cell(s, 1, 0, CELL_FLOOR);
    RUN_UNTIL(s, 1, is_on(s, "h", 1, 0));
    scene_run(s, 0.1);
    set_cell(s, 2, 0, CELL_VOID);
    RUN_WHILE(s, 2, place_of(s, "h").x <= 1.71f);
}

Test(hopper, a_group_that_is_sent_somewhere_arrives_and_stops)
{
    Scene *s = FIGHT(.rows = "'......_.......','......_.......','..............',"
                             "'......_.......','......_.......','......_.......'",
                     .units = PLACE("red", h, hopper, 2.5, 2.5, "'count':9"));
    order_to(s, "h", SIM_COMMAND_MOVE, 11.5f, 3.5f);
    scene_run(s, 30);
    SimUnitView units[9];
    for (size_t i = scene_units(s, "h", units, 9); i-- > 0;) {
        cr_assert_str_eq(scene_state(s, units[i]), "idle");
        cr_assert_lt(vec2_distance(units[i].position, vec2(11.5f, 3.5f)), 3.5);
    }
}

Test(hopper, it_stays_on_its_centre_when_a_body_presses_on_it)
{
    Scene *s = FIGHT(.units = RED(h, hopper, 2.5, 2.5) BLUE(t, soldier, 4.05, 2.5));
    order_plain(s, "t", SIM_COMMAND_HOLD, 0);
    assert_hops(s, "32");
    RUN_WHILE(s, 3, is_on(s, "h", 3, 2));
}

Test(hopper, a_long_way_is_the_shortest_too)
{
    Scene *s = FIGHT(.units = RED(h, hopper, 2.5, 10.5),
                     .script = "{'time':0,'do':'set_cell','area':[30,0,1,30],'to':'wall'}");
    order_to(s, "h", SIM_COMMAND_MOVE, 57.5f, 5.5f);
    RUN_UNTIL(s, 60, is_on(s, "h", 57, 5));
    ASSERT_EQ(now(s), 15 * (55 + 20 + 25));
}

Test(hopper, a_spawner_on_a_full_island_waits_for_room)
{
    Scene *scene =
        FIGHT(.rows = "'..__....'", .more = "'spawners':[{'name':'h','type':'hopper','team':'red',"
                                            "'at':[0.5,0.5],'count':3}]");
    run_to_tick(scene, 150);
    ASSERT_EQ(count_of(scene, "h"), 2);
    set_cell(scene, 2, 0, CELL_FLOOR);
    RUN_UNTIL(scene, 2, count_of(scene, "h") == 3);
    scene_close(scene);
}
