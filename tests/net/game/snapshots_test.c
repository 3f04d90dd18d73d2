/* What arrives, and at what cost, over good and bad connections. */
#include "game.h"

#include "client.h"
#include "common/hash.h"

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define LONG_RUN_MINUTES 0.5
#endif
#endif
#ifndef LONG_RUN_MINUTES
#define LONG_RUN_MINUTES 10
#endif

GAME_SUITE(snapshots);

static void open_patrols(int tick_rate, int count)
{
    game_open(
        "{'tick_rate': %d, 'map': {'size': [512, 256]}, 'teams': [{'name': 'blue', 'seats': 4}],"
        " 'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', 'count': %d,"
        "            'area': [10, 10, 200, 230]}],"
        " 'script': [{'time': 0, 'do': 'patrol', 'units': 'all', 'to': [400, 125]}]}",
        tick_rate, count);
}

/* The share of the units in a box that are no more than `ticks` behind the newest snapshot. */
static double share_fresh(MusterClient *client, float left, float right, uint32_t ticks)
{
    static MusterUnit units[20000];
    uint32_t count = muster_units(client, units, 20000, sizeof *units), within = 0, fresh = 0;
    uint32_t tick = match_of(client).tick;
    for (uint32_t i = 0; i < count; i++) {
        bool inside = units[i].x >= left && units[i].x < right;
        within += inside;
        fresh += inside && tick - units[i].as_of <= ticks;
    }
    return (double)fresh / within;
}

static uint64_t bytes_in(double seconds, uint32_t machine)
{
    uint64_t before = simnet_machine(machine)->received.bytes;
    game_run(seconds);
    return simnet_machine(machine)->received.bytes - before;
}

static uint32_t budget(void)
{
    MemberView first;
    cr_assert(match_find_member(testbed_match(&testbed), 1, &first));
    return first.budget;
}

Test(snapshots, movers_under_loss_are_never_fragmented_or_resent)
{
    open_patrols(15, 2000);
    MusterClient *client = game_join_as((MusterOptions){.flags = MUSTER_RAW},
                                        (SimnetPath){.loss = 0.05, .delay_ms = 50});
    game_run(5);
    const SimnetTraffic *traffic = &simnet_machine(0)->received;
    uint64_t reliable = traffic->reliable_bytes, bytes = traffic->bytes;
    for (int second = 0; second < 60 * LONG_RUN_MINUTES; second++) {
        game_run(1);
        cr_assert_leq(sim_tick(testbed_world(&testbed)) - match_of(client).tick, 6);
        cr_assert_eq(unit_count(client), 2000);
    }
    cr_assert_eq(traffic->fragments, 0);
    cr_assert_leq(traffic->largest, 1200);
    cr_assert_eq(traffic->reliable_bytes, reliable);
    cr_assert_gt(traffic->bytes - bytes, 60 * LONG_RUN_MINUTES * 5000, "they kept moving");
    cr_assert_lt(traffic->bytes - bytes, 60 * LONG_RUN_MINUTES * 15 * 2000 * 0.9);
}

Test(snapshots, a_large_match_arrives_in_paced_parts)
{
    game_open(
        "{'map': {'size': [512, 512]}, 'teams': [{'name': 'blue', 'seats': 2}],"
        " 'units': [{'type': 'dummy', 'team': 'blue', 'count': 19999, 'area': [0, 0, 500, 500]},"
        "           {'name': 'runner', 'type': 'dummy', 'team': 'blue', 'at': [1, 508]}],"
        " 'script': [{'time': 0, 'do': 'move', 'units': 'runner', 'to': [500, 508]}]}");
    MusterClient *first = game_join_as((MusterOptions){.flags = MUSTER_RAW}, PERFECT);
    RUN_UNTIL(unit_count(first) == 20000, 5);
    uint32_t runner = real_unit("runner").id;

    MusterClient *late =
        testbed_connect(&testbed, (MusterOptions){0}, (SimnetPath){.loss = 0.05, .delay_ms = 50});
    uint32_t parts = 0;
    for (uint32_t known = 0; known < 20000 && parts < 50; parts++) {
        cr_assert_leq(bytes_in(0.1, 1), MATCH_DEFAULT_BUDGET / 5);
        cr_assert_leq(sim_tick(testbed_world(&testbed)) - shown(first, runner).as_of, 3);
        known = unit_count(late);
    }
    cr_assert(parts > 5 && parts < 50, "%u parts", parts);
}

Test(snapshots, the_largest_map_arrives_while_the_game_goes_on)
{
    game_open(
        "{'map': {'size': [4096, 4096]}, 'teams': [{'name': 'blue', 'seats': 1}],"
        " 'units': [{'name': 'one', 'type': 'dummy', 'team': 'blue', 'at': [4095.5, 4095.5]}],"
        " 'script': [{'time': 0.5, 'do': 'set_cell', 'cell': [3, 3], 'to': 'wall'},"
        "            {'time': 0.5, 'do': 'set_cell', 'cell': [4000, 4000], 'to': 'wall'}]}");
    MusterClient *client = testbed_connect(&testbed, (MusterOptions){0}, PERFECT);
    RUN_UNTIL(unit_count(client) == 1, 1);
    cr_assert_not(match_of(client).flags & MUSTER_MATCH_LOADED);
    RUN_UNTIL(match_of(client).flags & MUSTER_MATCH_LOADED, 5);
    assert_copy_is_exact(client);
    cr_assert_lt(simnet_machine(0)->received.bytes, 50000);
}

Test(snapshots, a_still_world_costs_next_to_nothing)
{
    game_open("{'map': {'size': [64, 64]}, 'teams': [{'name': 'blue', 'seats': 1}],"
              " 'units': [{'name': 'all', 'type': 'soldier', 'team': 'blue', 'count': 300,"
              "            'area': [2, 2, 25, 25]}]}");
    MusterClient *client = game_join("blue", PERFECT);
    game_run(3);
    assert_copy_is_exact(client);
    cr_assert_lt(bytes_in(4, 0), 4 * 15 * 24);
}

Test(snapshots, a_client_that_stops_reading_is_sent_only_headers)
{
    open_patrols(30, 1000);
    MusterClient *client = game_join("blue", PERFECT);
    cr_assert_gt(bytes_in(2, 0), 8000);

    /* The connection stays up, but nothing above it looks at what comes. */
    testbed.frozen[0] = true;
    uint64_t last_seconds = 0;
    for (int step = 0; step < 1200; step++) {
        uint64_t bytes = bytes_in(0.01, 0);
        last_seconds += step >= 800 ? bytes : 0;
        link_poll(client->link, (uint64_t)((client->now += 0.01) * 1000));
        Message message;
        for (Channel channel; link_receive(client->link, &message, &channel);) {
        }
    }
    cr_assert_lt(last_seconds, 4 * 15 * 24);

    testbed.frozen[0] = false;
    client->has_time = false;
    RUN_UNTIL(sim_tick(testbed_world(&testbed)) - match_of(client).tick < 4 &&
                  share_fresh(client, 0, 512, 2) > 0.99,
              20);
}

Test(snapshots, a_battle_over_a_dreadful_link_ends_in_an_exact_copy)
{
    game_open("{'fog': true, 'map': {'size': [160, 60]},"
              " 'teams': [{'name': 'blue', 'seats': 2, 'gold': 0}, {'name': 'red', 'seats': 1}],"
              " 'types': {'grunt': {'base': 'soldier', 'hp': 30, 'bounty': 1}},"
              " 'units': [{'name': 'b', 'type': 'soldier', 'team': 'blue', 'count': 200, 'area': "
              "[20, 15, 25, 30]},"
              "           {'name': 'r', 'type': 'grunt', 'team': 'red', 'count': 150, 'area': [90, "
              "15, 25, 30]},"
              "           {'type': 'dummy', 'team': 'red', 'count': 20, 'area': [150, 2, 8, 8]}],"
              " 'spawners': [{'type': 'grunt', 'team': 'red', 'at': [70, 30], 'start': 14, "
              "'interval': 0.2, 'count': 30}],"
              " 'script': [{'time': 8, 'do': 'attack_move', 'units': 'b', 'to': [75, 30]},"
              "            {'time': 8, 'do': 'attack_move', 'units': 'r', 'to': [60, 30]},"
              "            {'time': 16, 'do': 'set_cell', 'cell': [70, 20], 'to': 'wall'}]}");
    MusterClient *whole = game_join("blue", DREADFUL);
    MusterClient *corner = game_join("blue", DREADFUL);
    MusterClient *loser = game_join("red", DREADFUL);
    muster_set_view(corner, 0, 0, 10, 10);
    game_run(70);
    assert_copy_is_exact(whole);
    assert_copy_is_exact(corner);
    assert_copy_is_exact(loser);
    cr_assert_gt(team_of(whole, 0).gold, 150);
    cr_assert_gt(count_events(whole, MUSTER_EVENT_HIT), 200);
    cr_assert_eq(count_events(corner, MUSTER_EVENT_HIT), 0);
    cr_assert_eq(count_events(corner, MUSTER_EVENT_GOLD), count_events(whole, MUSTER_EVENT_GOLD));
    cr_assert_eq(simnet_machine(0)->received.fragments, 0);
}

Test(snapshots, reliable_events_all_arrive_in_order_with_their_ticks)
{
    game_open("{'map': {'size': [40, 20]},"
              " 'teams': [{'name': 'blue', 'seats': 1, 'lives': 60}, {'name': 'red'}],"
              " 'routes': {'lane': [[2, 10], [8, 10]]},"
              " 'spawners': [{'type': 'creep', 'team': 'red', 'route': 'lane', 'against': 'blue',"
              "               'start': 10, 'interval': 0.1, 'count': 60}]}");
    MusterClient *client = game_join("blue", DREADFUL);
    RUN_UNTIL(count_events(client, MUSTER_EVENT_RESULT), 60);
    game_run(1);
    int32_t lives = 60;
    uint32_t tick = 0;
    for (uint32_t i = 0; i < events_of(client)->count; i++) {
        const MusterEvent *event = &events_of(client)->items[i];
        if (event->kind == MUSTER_EVENT_LIVES) {
            cr_assert_eq(event->amount, --lives);
            cr_assert(tick == 0 || event->tick == tick + 3);
            tick = event->tick;
        }
    }
    MusterMatch match = match_of(client);
    cr_assert_eq(lives, 0);
    cr_assert_eq(count_events(client, MUSTER_EVENT_GOAL), 60);
    cr_assert(match.phase == MUSTER_OVER && match.winners == 2 && match.result_tick == tick);
    cr_assert_str_eq(match.ending, "lives");
}

Test(snapshots, a_massacre_and_an_earthquake_do_not_flood_a_slow_link)
{
    game_config.directors = true;
    game_config.match.budget = 16000;
    game_open("{'map': {'size': [300, 300]}, 'teams': [{'name': 'blue', 'seats': 1, 'gold': 5}],"
              " 'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', 'count': 3000, 'area': "
              "[0, 0, 90, 90]}]}");
    MusterClient *client =
        game_join("blue", (SimnetPath){.delay_ms = 30, .bytes_per_second = 20000});
    MusterClient *director = game_join_as((MusterOptions){.role = MUSTER_DIRECTOR}, PERFECT);
    RUN_UNTIL(unit_count(client) == 3000, 10);
    uint64_t reliable = simnet_machine(0)->received.reliable_bytes;
    order(director, (MusterOrder){.kind = MUSTER_DAMAGE, .name = "all", .value = 1000});
    order(director, (MusterOrder){.kind = MUSTER_SET_CELL,
                                  .x = 100,
                                  .y = 100,
                                  .width = 190,
                                  .height = 190,
                                  .value = MUSTER_WALL});
    order(director, (MusterOrder){.kind = MUSTER_GOLD, .team = "blue", .value = 2});
    RUN_UNTIL(team_of(client, 0).gold == 7, 1);
    game_run(4);
    cr_assert_eq(unit_count(client), 0);
    assert_copy_is_exact(client);
    cr_assert_lt(simnet_machine(0)->received.reliable_bytes - reliable, 5000);
    cr_assert_gt(match_status(testbed_match(&testbed)).counters.events_shed, 3000);
}

Test(snapshots, the_budget_falls_under_congestion_and_recovers)
{
    open_patrols(30, 3000);
    MusterClient *client =
        game_join_as((MusterOptions){.flags = MUSTER_RAW}, (SimnetPath){.delay_ms = 30});
    game_run(4);
    cr_assert_eq(budget(), MATCH_DEFAULT_BUDGET);
    cr_assert_gt(bytes_in(1, 0), 14000);

    simnet_machine(0)->down =
        (SimnetPath){.delay_ms = 30, .bytes_per_second = 11000, .queue_ms = 3000};
    game_run(12);
    for (int second = 0; second < 6; second++) {
        game_run(1);
        cr_assert_lt(budget(), 30000);
        cr_assert_lt(sim_tick(testbed_world(&testbed)) - match_of(client).tick, 20,
                     "no queue stands");
        cr_assert_gt(share_fresh(client, 0, 512, 12), 0.95);
    }
    simnet_machine(0)->down = (SimnetPath){.delay_ms = 30};
    RUN_UNTIL(budget() > 40000, 8);
    cr_assert_gt(share_fresh(client, 0, 512, 0), 0.95);
}

static double loss_in(double seconds)
{
    SimnetTraffic before = simnet_machine(0)->received;
    game_run(seconds);
    const SimnetTraffic *after = &simnet_machine(0)->received;
    return (double)(after->lost - before.lost) / (double)(after->datagrams - before.datagrams);
}

Test(snapshots, a_link_that_drops_rather_than_queues_is_congested_too)
{
    open_patrols(30, 6000);
    game_join_as((MusterOptions){.flags = MUSTER_RAW}, (SimnetPath){.delay_ms = 30});
    game_run(4);
    uint32_t carried = (uint32_t)bytes_in(2, 0) / 2 * 7 / 10;
    simnet_machine(0)->down =
        (SimnetPath){.delay_ms = 30, .bytes_per_second = carried, .queue_ms = 70};
    game_run(10);
    uint64_t before = simnet_machine(0)->received.bytes;
    double loss = loss_in(20);
    cr_assert_lt(loss, 0.1);
    cr_assert_gt(simnet_machine(0)->received.bytes - before, 20 * carried * 0.7);

    simnet_machine(0)->down = (SimnetPath){.delay_ms = 30};
    RUN_UNTIL(budget() > 2 * carried, 30);
}

Test(snapshots, a_cut_that_leaves_the_loss_as_it_was_is_undone)
{
    open_patrols(30, 6000);
    game_join_as((MusterOptions){.flags = MUSTER_RAW}, (SimnetPath){.delay_ms = 30});
    game_run(4);
    uint64_t unhindered = bytes_in(2, 0) / 2;
    simnet_machine(0)->down.loss = 0.2;
    game_run(10);
    cr_assert_gt(bytes_in(10, 0), 9 * unhindered);
}

Test(snapshots, random_loss_and_a_longer_path_are_not_congestion)
{
    open_patrols(30, 500);
    game_join("blue", (SimnetPath){.delay_ms = 10});
    game_run(2);
    simnet_machine(0)->down = simnet_machine(0)->up = DREADFUL;
    game_run(20);
    cr_assert_gt(budget(), 40000);
}

Test(snapshots, the_view_goes_first_and_the_rest_comes_coarsely)
{
    game_config.match.budget = MATCH_MIN_BUDGET;
    open_patrols(30, 3000);
    MusterClient *client = game_join_as((MusterOptions){.flags = MUSTER_RAW}, PERFECT);
    muster_set_view(client, 100, 100, 40, 30);
    game_run(8);
    cr_assert_eq(unit_count(client), 3000);
    cr_assert_eq(share_fresh(client, 0, 512, 45), 1);
    uint32_t ids[3000], coarse = 0, in_view = 0;
    real_ids("all", ids, 3000);
    for (uint32_t i = 0; i < 3000; i++) {
        MusterUnit unit = shown(client, ids[i]);
        coarse += (unit.flags & MUSTER_UNIT_COARSE) != 0;
        if (unit.x > 100 && unit.x < 140 && unit.y > 100 && unit.y < 130) {
            cr_assert(unit.as_of == match_of(client).tick && !(unit.flags & MUSTER_UNIT_COARSE));
            in_view++;
        }
    }
    cr_assert(in_view > 30 && coarse > 2200, "%u in view, %u coarse", in_view, coarse);
}

Test(snapshots, units_that_scatter_change_blocks_without_blinking)
{
    game_open(
        "{'map': {'size': [300, 300]}, 'teams': [{'name': 'blue', 'seats': 1}],"
        " 'units': [{'name': 'all', 'type': 'dummy', 'team': 'blue', 'count': 100, 'area': [140, "
        "140, 20, 20]},"
        "           {'type': 'dummy', 'team': 'blue', 'count': 1900, 'area': [0, 290, 300, 10]}],"
        " 'types': {'dummy': {'base': 'dummy', 'speed': 12}}}");
    MusterClient *client =
        game_join("blue", (SimnetPath){.loss = 0.1, .delay_ms = 40, .jitter_ms = 40});
    RUN_UNTIL(unit_count(client) == 2000, 5);
    uint32_t ids[100], blocks = 0;
    real_ids("all", ids, 100);
    for (uint32_t i = 0; i < 100; i++) {
        order_move(client, ids[i], i % 2 ? 20 : 280, (float)(hash_mix(1, i) % 280));
    }
    for (int step = 0; step < 300; step++) {
        game_run(0.1);
        cr_assert_eq(unit_count(client), 2000);
        blocks +=
            client->tracks.count && tracks_find(&client->tracks, ids[step % 100])->holders > 1;
    }
    cr_assert_gt(blocks, 0, "some did change");
    assert_copy_is_exact(client);
}
