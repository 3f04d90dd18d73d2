/* The steered hero, and the orders that every type obeys. */
#include "fight.h"

static void steer(Scene *s, float x, float y, bool attack)
{
    scene_command(s, "h",
                  (SimCommand){.kind = SIM_COMMAND_STEER, .point = vec2(x, y), .value = attack});
}

Test(hero, a_client_can_predict_every_step_of_a_steered_hero)
{
    Scene *s = FIGHT(.rows = "'............','.....#......','.....#......','............'",
                     .units = BLUE(h, hero, 1.5, 1.5));
    static const Vec2 sticks[] = {{1, 0}, {0.6f, 0.8f}, {0, 0}, {0.3f, -0.2f}, {-1, 0}};
    Vec2 expected = place_of(s, "h");
    for (int tick = 0; tick < 150; tick++) {
        Vec2 stick = sticks[tick / 30];
        if (tick % 30 == 0) {
            steer(s, stick.x, stick.y, tick == 90);
        }
        scene_tick(s);
        expected = cells_slide_body(sim_cells(s->world), expected,
                                    vec2_scale(stick, (float)(5.0 / 30)), 0.4f);
        ASSERT_NEAR(vec2_distance(place_of(s, "h"), expected), 0, 1e-4);
        ASSERT_STATE(s, "h", tick / 30 == 2 ? "idle" : tick / 30 == 3 ? "attack" : "move");
    }
}

Test(hero, it_never_picks_a_fight_by_itself)
{
    Scene *s = FIGHT(.units = BLUE(h, hero, 5, 5) RED(e, soldier, 6, 5));
    RUN_WHILE(s, 3, is_in(s, "h", "idle") && hp_of(s, "e") == 100);
}

Test(hero, a_held_button_swings_each_cooldown_at_the_nearest_in_range)
{
    Scene *s = FIGHT(.units = BLUE(h, hero, 5, 5) RED(near, dummy, 4, 5) RED(far, dummy, 6.8, 5));
    steer(s, 0, 0, true);
    run_to_tick(s, 61);
    steer(s, 0, 0, false);
    scene_run(s, 2);
    ASSERT_EQ(hp_of(s, "near"), 70);
    ASSERT_EQ(hp_of(s, "far"), 100);
    ASSERT_STATE(s, "h", "idle");
}

Test(hero, a_tap_within_one_tick_swings_once_if_only_at_the_air)
{
    Scene *s = FIGHT(.units = BLUE(h, hero, 5, 5) RED(e, dummy, 9, 5));
    steer(s, 0, 0, true);
    steer(s, 0, 0, false);
    RUN_WHILE(s, 3, place_of(s, "h").x == 5);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_SWING, 0), 1);
    ASSERT_EQ(scene_count_events(s, SIM_EVENT_MISS, 0), 1);
}

Test(hero, its_button_breaks_the_obstacle_in_front_of_it)
{
    Scene *s = FIGHT(.rows = "'..o...'", .units = BLUE(h, hero, 0.5, 0.5));
    steer(s, 1, 0, true);
    RUN_UNTIL(s, 15, place_of(s, "h").x > 4);
}

Test(hero, the_stick_ends_an_order_and_an_order_the_stick_but_a_neutral_stick_nothing)
{
    Scene *s = FIGHT(.units = BLUE(h, hero, 20, 20));
    order_to(s, "h", SIM_COMMAND_MOVE, 50, 20);
    steer(s, 0, 0, false);
    scene_run(s, 1);
    ASSERT_NEAR(place_of(s, "h").x, 25, 0.01);
    steer(s, 0, 1, false);
    scene_run(s, 1);
    steer(s, 0, 0, false);
    scene_run(s, 1);
    cr_assert_lt(vec2_distance(place_of(s, "h"), vec2(25, 25)), 0.01);
    steer(s, 0, 1, false);
    order_to(s, "h", SIM_COMMAND_MOVE, 20, 25);
    scene_run(s, 2);
    cr_assert_leq(vec2_distance(place_of(s, "h"), vec2(20, 25)), 0.5);
}

#define AUTOPLAY                                                                \
    .types = "'bot':{'base':'hero','brain':'autoplay','weapon':{'damage':50}}", \
    .units =                                                                    \
        BLUE(h, bot, 5, 5) RED(e, brawler, 50, 30) RED(e, skeleton, 50, 5) RED(e, dummy, 8, 38)

Test(hero, autoplay_hunts_down_every_enemy)
{
    Scene *s = FIGHT(AUTOPLAY);
    RUN_UNTIL(s, 60, count_of(s, "e") == 0);
    cr_assert_geq(hp_of(s, "h"), 90);
}

Test(hero, autoplay_stands_down_while_a_player_is_seated)
{
    Scene *s = FIGHT(AUTOPLAY);
    scene_command(s, NULL, (SimCommand){.kind = SIM_COMMAND_SEAT, .subject_seat = 1, .value = 1});
    spawn_at(s, "e", "dummy", 1, 6, 5);
    RUN_WHILE(s, 2, is_in(s, "h", "idle") && place_of(s, "h").x == 5);
}

static Scene *with_one(const char *type)
{
    char units[512];
    snprintf(units, sizeof units,
             "{'name':'u','type':'%s','team':'blue','at':[5.5,5.5]}," BLUE(friend, dummy, 5.5, 15.5)
                 RED(foe, frail, 58.5, 38.5),
             type);
    return FIGHT(.units = units, .types = "'frail':{'base':'dummy','hp':2}");
}

static const char *const MOBILE_TYPES[] = {"soldier", "archer", "mortar", "skeleton", "knight",
                                           "brawler", "hopper", "hero",   "dummy"};
/* Runs the body with `s` as a scene of one unit of each type in turn. */
#define FOR_EACH_MOBILE_TYPE(body)                        \
    for (size_t i = 0; i < COUNT_OF(MOBILE_TYPES); i++) { \
        Scene *s = with_one(MOBILE_TYPES[i]);             \
        body;                                             \
    }

static bool is_at(const Scene *s, float x, float y)
{
    return vec2_distance(place_of(s, "u"), vec2(x, y)) <= 0.5;
}

static void check_moves_and_stops(Scene *s)
{
    order_to(s, "u", SIM_COMMAND_MOVE, 10.5f, 5.5f);
    scene_command(
        s, "u",
        (SimCommand){.kind = SIM_COMMAND_ATTACK_MOVE, .point = {10.5f, 9.5f}, .queue = true});
    RUN_UNTIL(s, 3, is_at(s, 10.5f, 5.5f));
    RUN_UNTIL(s, 3, is_at(s, 10.5f, 9.5f));
    RUN_WHILE(s, 2, is_at(s, 10.5f, 9.5f));
    static const SimCommandKind halts[] = {SIM_COMMAND_STOP, SIM_COMMAND_HOLD};
    for (size_t i = 0; i < 2; i++) {
        order_to(s, "u", SIM_COMMAND_MOVE, 30.5f, 9.5f);
        scene_run(s, 1);
        order_plain(s, "u", halts[i], 0);
        scene_run(s, 0.5);
        Vec2 rest = place_of(s, "u");
        RUN_WHILE(s, 1, vec2_equal(place_of(s, "u"), rest));
    }
}

static void check_patrols(Scene *s)
{
    order_to(s, "u", SIM_COMMAND_PATROL, 10.5f, 5.5f);
    for (int lap = 0; lap < 3; lap++) {
        RUN_UNTIL(s, 3.2, is_at(s, 10.5f, 5.5f));
        RUN_UNTIL(s, 3.2, is_at(s, 5.5f, 5.5f));
    }
}

static void check_follows(Scene *s)
{
    order_at(s, "u", SIM_COMMAND_FOLLOW, "friend");
    order_to(s, "friend", SIM_COMMAND_MOVE, 15.5f, 15.5f);
    scene_run(s, 12);
    cr_assert_leq(distance_between(s, "u", "friend"), 2.5);
}

static void check_attacks(Scene *s, bool armed)
{
    set_cell(s, 9, 5, CELL_OBSTACLE);
    order_to(s, "u", SIM_COMMAND_ATTACK_CELL, 9.5f, 5.5f);
    scene_command(
        s, "u", (SimCommand){.kind = SIM_COMMAND_ATTACK, .target = id_of(s, "foe"), .queue = true});
    scene_run(s, 160);
    ASSERT_EQ(cells_are_floor(sim_cells(s->world), 9, 5), armed);
    ASSERT_EQ(count_of(s, "foe"), !armed);
}

Test(orders, every_type_that_walks_moves_queues_stops_and_holds)
{
    FOR_EACH_MOBILE_TYPE(check_moves_and_stops(s));
}

Test(orders, every_type_that_walks_patrols)
{
    FOR_EACH_MOBILE_TYPE(check_patrols(s));
}

Test(orders, every_type_that_walks_follows)
{
    FOR_EACH_MOBILE_TYPE(check_follows(s));
}

Test(orders, every_type_with_a_weapon_attacks_obstacles_and_units)
{
    FOR_EACH_MOBILE_TYPE(check_attacks(s, strcmp(MOBILE_TYPES[i], "dummy") != 0));
}

Test(orders, a_dummy_shows_idle_move_and_follow)
{
    Scene *s = with_one("dummy");
    RUN_WHILE(s, 1, is_in(s, "u", "idle"));
    order_to(s, "u", SIM_COMMAND_MOVE, 15.5f, 5.5f);
    RUN_WHILE(s, 1, is_in(s, "u", "move"));
    ASSERT_NEAR(place_of(s, "u").x, 10.5, 0.01);
    order_at(s, "u", SIM_COMMAND_FOLLOW, "friend");
    RUN_WHILE(s, 5, is_in(s, "u", "follow"));
}
