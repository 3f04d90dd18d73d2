/* Matches coming, ticking and going. */
#include "fixture.h"
#include "support/files.h"

#include <string.h>

#define ENDS_AFTER_A_SECOND "'script': [{'time': 1, 'do': 'end', 'winner': 'blue'}],"

static void begin(void)
{
    fixture_begin();
    scenario_file("maps/small.json", 16, "");
    fixture.config.scenario_folder = temp_path("maps");
}

TestSuite(table, .init = begin, .fini = fixture_end, .timeout = 120);

static RecordedReply create(const char *name, const char *scenario)
{
    RecordedReply answer;
    Error err;
    HostMatchRequest request = {.name = name, .scenario = scenario};
    HostResult result = host_create_match(host(), &request, reply_into(&answer), &err);
    host_step(host());
    cr_assert_eq(answer.calls, result == HOST_DONE);
    if (result != HOST_DONE) {
        answer.result = result;
        strcpy(answer.message, err.text);
    }
    return answer;
}

Test(table, fifty_matches_share_a_port_and_a_broken_one_harms_none)
{
    for (int i = 0; i < 50; i++) {
        char name[16], file[32];
        snprintf(name, sizeof name, "m%d", i);
        snprintf(file, sizeof file, "maps/%d.json", i);
        scenario_file(file, 10 + i, i == 17 ? "'fgo': true," : "");
        RecordedReply answer = create(name, file + strlen("maps/"));
        cr_assert_eq(answer.result, i == 17 ? HOST_BAD_REQUEST : HOST_DONE, "%s", answer.message);
        dial((LinkConfig){.match = name});
    }
    run_ms(1100);
    for (uint32_t i = 0; i < 50; i++) {
        const Client *client = &fixture.clients[i];
        cr_expect_eq(client->map_width, i == 17 ? 0 : 10 + i);
        cr_expect_eq(client->snapshots > 0, i != 17);
    }
    expect_closed(&fixture.clients[17], REASON_NO_SUCH_MATCH);
    cr_assert_eq(host_match_count(host()), 49);
    for (uint32_t i = 0; i < 49; i++) {
        MatchStatus status = host_match_at(host(), i).status;
        cr_expect(status.players == 1 && status.tick >= 30);
    }
}

Test(table, a_request_is_refused_for_its_own_reason)
{
    fixture.config.max_matches = 2;
    cr_expect_eq(create("a", "small.json").result, HOST_DONE);
    cr_expect_eq(create("a", "small.json").result, HOST_CONFLICT);
    const char *bad_names[] = {"", "a/b", "two\nlines", "\xff"};
    for (size_t i = 0; i < 4; i++) {
        cr_expect_eq(create(bad_names[i], "small.json").result, HOST_BAD_REQUEST);
    }
    cr_expect_eq(strlen(create(NULL, "small.json").message), 16);
    cr_expect_eq(create("c", "small.json").result, HOST_UNAVAILABLE);
    cr_expect_str_eq(host_why_not_ready(host()), "full");
    expect_closed(try_join((LinkConfig){0}), REASON_NO_SUCH_MATCH);
}

Test(table, nothing_outside_the_scenario_folder_is_loaded)
{
    const char *outside = scenario_file("outside.json", 16, "");
    cr_expect_eq(create("a", "../outside.json").result, HOST_BAD_REQUEST);
    cr_expect_eq(create("a", outside).result, HOST_BAD_REQUEST);
    stop_host();
    fixture.config.scenario_folder = NULL;
    RecordedReply answer = create("a", outside);
    cr_expect_eq(answer.result, HOST_BAD_REQUEST);
    cr_expect(strstr(answer.message, "--scenario-folder"), "%s", answer.message);
}

Test(table, ticks_do_not_drift)
{
    fixture.config.tick_rate = 70;
    host_duel("m");
    join((LinkConfig){0});
    uint32_t before = match_info("m").status.tick;
    run_ms(60000);
    cr_expect_eq(match_info("m").status.tick - before, 4200);
    cr_expect_eq(host_counters(host()).overruns, 0);
}

Test(table, after_a_stall_a_few_ticks_are_caught_up_and_the_rest_let_go)
{
    host_duel("m");
    join((LinkConfig){0});
    uint32_t before = match_info("m").status.tick;
    simnet_advance_us(100000);
    host_step(host());
    cr_expect_eq(match_info("m").status.tick - before, 3);
    simnet_advance_us(2000000);
    host_step(host());
    cr_expect_eq(match_info("m").status.tick - before, 3 + HOST_CATCH_UP_TICKS + 1);
    cr_expect_eq(host_counters(host()).ticks_skipped, 60 - HOST_CATCH_UP_TICKS - 1);
}

Test(table, an_empty_match_takes_no_ticks_and_the_host_sleeps)
{
    host_duel("m");
    leave(join((LinkConfig){0}));
    uint64_t ticks = host_counters(host()).ticks;
    run_ms(5000);
    cr_expect_eq(host_counters(host()).ticks, ticks);
    simnet_advance_us(1000000);
    cr_expect_geq(host_step(host()), simnet_now_us() + 200000);
    cr_expect(host_is_alive(host()));
}

static uint64_t tick_cost_us;

static void spend_time(void *context, const char *phase)
{
    static const char *first_phase;
    first_phase = first_phase ? first_phase : phase;
    simnet_advance_us(phase == first_phase ? *(uint64_t *)context : 0);
}

Test(table, new_matches_are_refused_before_any_tick_is_late)
{
    host_duel("m");
    sim_world_watch_phases((SimWorld *)match_world(host_peek(host(), "m")), spend_time,
                           &tick_cost_us);
    join((LinkConfig){0});
    tick_cost_us = 20000;
    run_ms(2000);
    cr_expect_null(host_why_not_ready(host()));

    tick_cost_us = 27000;
    run_ms(1000);
    cr_expect_eq(create("more", "small.json").result, HOST_UNAVAILABLE);
    HostCounters counters = host_counters(host());
    cr_expect(counters.overloaded && counters.matches_refused == 1);
    cr_expect_eq(counters.overruns, 0);
    cr_expect_float_eq(counters.load, 0.81, 0.03);

    tick_cost_us = 0;
    run_ms(2500);
    cr_expect_eq(create("more", "small.json").result, HOST_DONE);
}

Test(table, a_match_that_cannot_keep_up_is_slow_and_new_ones_are_still_taken)
{
    host_duel("m");
    sim_world_watch_phases((SimWorld *)match_world(host_peek(host(), "m")), spend_time,
                           &tick_cost_us);
    join((LinkConfig){0});
    tick_cost_us = 100000;
    run_ms(300);
    cr_expect(match_info("m").slow && match_info("m").late_ticks > 30);
    cr_expect_eq(host_counters(host()).slow_matches, 1);
    cr_expect_eq(create("more", "small.json").result, HOST_DONE);

    tick_cost_us = 0;
    run_ms(2500);
    cr_expect_not(match_info("m").slow);
}

Test(table, a_created_match_goes_when_it_is_over_or_abandoned)
{
    fixture.config.abandon_ms = 20000;
    scenario_file("maps/short.json", 16, ENDS_AFTER_A_SECOND);
    create("short", "short.json");
    create("unused", "small.json");
    create("deserted", "small.json");
    Client *winner = join((LinkConfig){.match = "short"});
    Client *deserter = join((LinkConfig){.match = "deserted"});
    run_ms(10000);
    cr_expect_str_eq(match_info("short").state, "over");
    cr_expect_eq(winner->status->state, LINK_JOINED);
    leave(deserter);
    run_ms(2000);
    expect_closed(winner, REASON_MATCH_OVER);
    cr_expect_eq(host_match_count(host()), 2);
    run_ms(10000);
    cr_assert_eq(host_match_count(host()), 1);
    cr_expect_str_eq(host_match_at(host(), 0).name, "deserted");
    run_ms(10000);
    cr_expect_eq(host_match_count(host()), 0);
    cr_expect_not(host_is_finished(host()));
}

Test(table, a_standing_match_starts_again_and_stays_the_default)
{
    fixture.config.abandon_ms = fixture.config.linger_ms = 1000;
    host_file("first", scenario_file("short.json", 16, ENDS_AFTER_A_SECOND));
    host_duel("second");
    Client *player = join((LinkConfig){0});
    scenario_file("short.json", 20, ENDS_AFTER_A_SECOND);
    run_ms(10000);
    expect_closed(player, REASON_MATCH_OVER);
    cr_expect_eq(match_info("first").status.tick, 0);
    player = join((LinkConfig){0});
    cr_expect_str_eq(player->status->match, "first");
    cr_expect_eq(player->map_width, 20);

    temp_file("short.json", "broken");
    run_ms(10000);
    expect_closed(player, REASON_MATCH_OVER);
    cr_expect_eq(join((LinkConfig){0})->map_width, 20);
    cr_expect_eq(host_match_count(host()), 2);
}

Test(table, draining_takes_players_but_no_matches_and_finishes_with_the_last)
{
    host_duel("idle");
    create("busy", "small.json");
    host_drain(host());
    Client *player = join((LinkConfig){.match = "busy"});
    cr_expect_eq(create("late", "small.json").result, HOST_UNAVAILABLE);
    run_ms(3000);
    cr_expect_eq(host_match_count(host()), 1);
    cr_expect_not(host_is_finished(host()));

    Error err;
    cr_assert_eq(host_end_match(host(), "busy", (HostReply){0}, &err), HOST_DONE);
    run_ms(200);
    expect_closed(player, REASON_MATCH_OVER);
    run_ms(1000);
    cr_expect(host_is_finished(host()));
}

Test(table, a_match_can_be_ended_while_it_loads)
{
    RecordedReply answer;
    Error err;
    HostMatchRequest request = {.name = "m", .scenario = "small.json"};
    cr_assert_eq(host_create_match(host(), &request, reply_into(&answer), &err), HOST_DONE);
    cr_expect_str_eq(match_info("m").state, "loading");
    cr_expect_eq(host_save_match(host(), "m", (HostReply){0}, &err), HOST_CONFLICT);
    cr_expect_eq(host_end_match(host(), "m", (HostReply){0}, &err), HOST_DONE);
    run_ms(10);
    cr_expect_eq(answer.calls, 1);
    cr_expect_eq(host_match_count(host()), 0);
}

Test(table, stopping_tells_every_client)
{
    host_duel("m");
    Client *client = join((LinkConfig){0});
    stop_host();
    expect_closed(client, REASON_SHUTDOWN);
}
