/* What a player sees from frame to frame. A frame is one step of the testbed. */
#include "game.h"

GAME_SUITE(smoothness);

static const float STEP = 5 * TESTBED_STEP_MS / 1000.0f; /* of a unit at full speed, in a frame */

static void open_field(const char *type)
{
    game_open("{'map': {'size': [300, 20]}, 'teams': [{'name': 'blue', 'seats': 1}],"
              " 'units': [{'name': 'it', 'type': '%s', 'team': 'blue', 'at': [5, 10]}],"
              " 'script': [{'time': 0, 'do': 'set_cell', 'cell': [12, 10], 'to': 'floor'}]}",
              type);
}

Test(smoothness, jitter_and_loss_do_not_show)
{
    open_field("dummy");
    MusterClient *client =
        game_join("blue", (SimnetPath){.loss = 0.05, .delay_ms = 40, .jitter_ms = 60});
    uint32_t id = real_unit("it").id, uneven = 0;
    order_move(client, id, 290, 10);
    game_run(4);
    float x = shown(client, id).x;
    for (int frame = 0; frame < 3000; frame++) {
        game_step();
        float moved = shown(client, id).x - x;
        x += moved;
        cr_assert(moved >= 0 && moved < 2 * STEP, "moved %g in frame %d", moved, frame);
        uneven += moved < STEP / 2;
    }
    cr_assert_lt(uneven, 30);
    cr_assert_lt(real_unit("it").position.x - x, 5 * 0.35, "and it is not far behind");
}

Test(smoothness, a_good_link_shows_a_short_delay_and_no_overshoot)
{
    open_field("dummy");
    MusterClient *client = game_join("blue", PERFECT);
    uint32_t id = real_unit("it").id;
    game_run(5);
    order_move(client, id, 15, 10);
    for (float x = 5; match_of(client).tick < 300; x = shown(client, id).x) {
        game_step();
        float moved = shown(client, id).x - x;
        cr_assert(moved >= 0 && moved < 1.5f * STEP, "moved %g", moved);
        cr_assert_lt(status_of(client).delay_ms, 110);
    }
    assert_copy_is_exact(client);
}

Test(smoothness, a_unit_out_of_view_glides)
{
    open_field("dummy");
    MusterClient *client = game_join("blue", PERFECT);
    uint32_t id = real_unit("it").id;
    muster_set_view(client, 60, 0, 20, 20);
    order_move(client, id, 290, 10);
    game_run(0.5);
    uint32_t coarse = 0;
    for (float x = shown(client, id).x; x < 120;) {
        game_step();
        MusterUnit unit = shown(client, id);
        cr_assert(unit.x - x > -STEP && unit.x - x < 14 * STEP, "from %g to %g", x, unit.x);
        x = unit.x;
        coarse += (unit.flags & MUSTER_UNIT_COARSE) != 0;
        cr_assert(x < 60 || x > 80 || real_unit("it").position.x - x < 1);
    }
    cr_assert_gt(coarse, 1000);
}

Test(smoothness, the_hero_moves_at_once_and_ends_where_the_server_says)
{
    open_field("hero");
    MusterClient *client = game_join("blue", DREADFUL);
    uint32_t id = real_unit("it").id;
    RUN_UNTIL(knows(client, id) && match_of(client).phase == MUSTER_RUNNING, 10);
    game_run(1);
    float x = 5, y = 10;
    /* Down and to the right, into the map's edge and along it. */
    for (int frame = 0; frame < 800; frame++) {
        muster_steer(client, id, frame < 500, frame < 500, 0);
        game_step();
        MusterUnit unit = shown(client, id);
        cr_assert(frame != 10 || (unit.x > 5.3f && real_unit("it").position.x == 5));
        cr_assert(hypotf(unit.x - x, unit.y - y) < 1.5f * STEP, "frame %d: %g, %g to %g, %g", frame,
                  x, y, unit.x, unit.y);
        cr_assert_leq(unit.y, 19.7);
        x = unit.x;
        y = unit.y;
    }
    cr_assert_float_eq(x, 5 + 5 * 5 * sqrt(0.5), 0.5);
    assert_copy_is_exact(client);
}

Test(smoothness, a_click_between_two_ticks_attacks)
{
    game_open(
        "{'map': {'size': [20, 20]}, 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red'}],"
        " 'units': [{'name': 'it', 'type': 'hero', 'team': 'blue', 'at': [5, 10]},"
        "           {'name': 'post', 'type': 'dummy', 'team': 'red', 'at': [6, 10]}]}");
    MusterClient *client = game_join("blue", PERFECT);
    uint32_t id = real_unit("it").id, post = real_unit("post").id;
    game_run(1);
    muster_steer(client, id, 0, 0, 1);
    muster_steer(client, id, 0, 0, 0);
    RUN_UNTIL(count_events(client, MUSTER_EVENT_HIT), 2);
    cr_assert_geq(match_of(client).shown_tick,
                  events_of(client)->items[events_of(client)->count - 1].tick);
    game_run(3);
    cr_assert_eq(shown(client, post).hp, 90);
}
