#include "game.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static MusterClient *client;
static double now;

static void close_client(void)
{
    muster_close(client);
}

TestSuite(playing, .fini = close_client);

static void start(MusterOptions options)
{
    client = open_text(DUEL, options);
    muster_update(client, now);
}

static void run_frames(int count)
{
    while (count-- > 0) {
        muster_update(client, now += 1.0 / 60);
    }
}

Test(playing, the_first_update_gives_a_running_match_with_no_second_player)
{
    start((MusterOptions){0});
    cr_assert_eq(status_of(client).state, MUSTER_JOINED, "%s", status_of(client).reason_text);
    MusterMatch match = match_of(client);
    cr_assert(match.phase == MUSTER_RUNNING && match.flags & MUSTER_MATCH_LOADED);
    cr_assert(match.tick == 0 && match.team == 0 && match.seat == 1);
    cr_assert_eq(muster_units(client, NULL, 0, sizeof(MusterUnit)), 3);
}

Test(playing, a_spectator_and_a_director_need_no_player)
{
    for (uint32_t role = MUSTER_SPECTATOR; role <= MUSTER_DIRECTOR; role++) {
        muster_close(client);
        start((MusterOptions){.role = role});
        cr_assert(muster_local_step(client, 7));
        cr_assert(match_of(client).tick == 7 && match_of(client).role == role);
    }
}

Test(playing, units_move_evenly_from_frame_to_frame)
{
    start((MusterOptions){0});
    cr_assert(order_move(client, find_unit(client, 0, "knight").id, 40.5f, 2.5f));
    run_frames(60);
    float first = find_unit(client, 0, "knight").x;
    run_frames(60);
    float x = find_unit(client, 0, "knight").x, stride = (x - first) / 60;
    cr_assert_gt(stride, 0.01);
    for (int frame = 0; frame < 60; frame++) {
        run_frames(1);
        float next = find_unit(client, 0, "knight").x;
        cr_assert_float_eq(next - x, stride, 0.02);
        x = next;
    }
    cr_assert_float_eq(match_of(client).shown_tick, 90, 0.01);
}

Test(playing, speed_scales_time_and_a_pause_is_not_made_up_for)
{
    start((MusterOptions){0});
    muster_local_set_speed(client, 4);
    run_frames(60);
    cr_assert_eq(match_of(client).tick, 120);
    muster_local_pause(client, 1);
    run_frames(60);
    now += 100;
    muster_local_pause(client, 0);
    muster_local_set_speed(client, 0.5);
    run_frames(1 + 60);
    cr_assert_eq(match_of(client).tick, 135);

    MusterLocal local = {.size = sizeof local};
    muster_local_set_speed(client, NAN);
    cr_assert(muster_local(client, &local) && local.speed == 0.5 && !local.is_paused);
    muster_local_set_speed(client, 1e9);
    cr_assert(muster_local(client, &local) && local.speed == 64);
}

Test(playing, a_paused_match_keeps_any_number_of_orders_and_can_be_inspected)
{
    start((MusterOptions){0});
    muster_local_pause(client, 1);
    uint32_t knight = find_unit(client, 0, "knight").id;
    for (int i = 0; i <= 2000; i++) {
        cr_assert(order_move(client, knight, (float)i / 100, 9.5f));
    }
    muster_local_step(client, 1);
    muster_inspect(client, knight);
    run_frames(1);
    MusterInspection seen = {.size = sizeof seen};
    cr_assert(muster_inspection(client, &seen) && seen.tick == 1 && seen.order_count == 1);
    cr_assert_float_eq(seen.orders[0].x, 20, 0.01);
}

Test(playing, a_long_step_gives_every_event_and_the_last_places)
{
    start((MusterOptions){0});
    uint32_t red = find_unit(client, 1, "knight").id;
    order_move(client, find_unit(client, 0, "knight").id, 30.5f, 2.5f);
    uint32_t tag = order_move(client, red, 1, 1), refusals = 0;
    cr_assert(muster_local_step(client, 1000));
    cr_assert(match_of(client).tick == 1000 && match_of(client).shown_tick == 1000);
    cr_assert_float_eq(find_unit(client, 0, "knight").x, 30.5, 0.5);
    for (MusterEvent event = {.size = sizeof event}; muster_next_event(client, &event);) {
        refusals += event.kind == MUSTER_EVENT_REFUSED && event.other == tag;
    }
    cr_assert_eq(refusals, 1);
    run_frames(10);
    cr_assert_eq(match_of(client).tick, 1000);
}

Test(playing, a_hero_is_steered_at_once_and_in_every_tick)
{
    start((MusterOptions){0});
    muster_steer(client, find_unit(client, 0, "hero").id, 1, 0, 0);
    muster_local_step(client, 1);
    cr_assert_float_eq(find_unit(client, 0, "hero").x, 2.5 + 0.2, 0.03);
    muster_local_step(client, 149);
    cr_assert_float_eq(find_unit(client, 0, "hero").x, 2.5 + 30, 0.03);
    muster_local_pause(client, 0);
    run_frames(1 + 60);
    cr_assert_float_eq(find_unit(client, 0, "hero").x, 2.5 + 36, 0.03);
}

Test(playing, a_bot_sees_each_tick_once)
{
    start((MusterOptions){.flags = MUSTER_RAW});
    uint32_t seen = 0;
    for (int frame = 1; frame <= 10; frame++) {
        while (muster_update(client, frame / 10.0)) {
            cr_assert_eq(match_of(client).tick, seen++);
        }
    }
    cr_assert_eq(seen, 30);
}

Test(playing, a_rule_that_meets_a_limit_is_among_the_warnings)
{
    client = open_text("{'map': {'size': [9, 9]}, 'teams': [{'name': 'blue'}],"
                       " 'types': {'bomb': {'base': 'dummy', 'on': [{'event': 'spawn',"
                       "     'steps': [{'do': 'spawn', 'type': 'bomb', 'at': '$self'}]}]}},"
                       " 'units': [{'type': 'bomb', 'team': 'blue', 'at': [2.5, 2.5]}]}",
                       (MusterOptions){0});
    cr_assert(muster_local_step(client, 3), "%s", status_of(client).reason_text);
    MusterLocal local = {.size = sizeof local};
    muster_local(client, &local);
    cr_assert(strstr(local.warnings, "game: at tick ") && strstr(local.warnings, "the limit is"),
              "%s", local.warnings);
}

Test(playing, fog_hides_the_enemy)
{
    client = open_text("{'map': {'size': [80, 9]}, 'fog': true,"
                       " 'teams': [{'name': 'blue', 'seats': 1}, {'name': 'red'}],"
                       " 'units': [{'type': 'knight', 'team': 'blue', 'at': [2.5, 2.5]},"
                       "           {'type': 'knight', 'team': 'red', 'at': [70.5, 2.5]}]}",
                       (MusterOptions){0});
    muster_local_step(client, 5);
    cr_assert_eq(muster_units(client, NULL, 0, sizeof(MusterUnit)), 1);
}

Test(playing, the_calls_leave_an_online_client_alone)
{
    client = open_address("127.0.0.1:no-port", (MusterOptions){0});
    muster_local_pause(client, 1);
    cr_assert(!muster_local(client, NULL) && !muster_local_step(client, 1));
    cr_assert(!muster_local_save(client, NULL) && !muster_local_add_file(client, "a", "", 0));
}
